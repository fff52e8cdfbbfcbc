"""The installed package, away from the checkout."""

import re
import subprocess
import sys
from pathlib import Path

from tests.running_site import Site


def test_an_install_from_git_serves_the_frontend_from_any_folder(tmp_path):
    target = tmp_path / "installed"
    options = ["--quiet", "--no-deps", "--no-build-isolation", "--target", target]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, f"git+{Path.cwd().as_uri()}"], check=True)
    with Site(tmp_path, command=[target / "bin/maneuvra"], PYTHONPATH=str(target)) as site:
        code = "import apps, maneuvra, ml; print(apps.__file__, maneuvra.__file__, ml.__file__)"
        used = subprocess.check_output([sys.executable, "-c", code], env=site.env, cwd=tmp_path, text=True)
        assert all(Path(file).is_relative_to(target) for file in used.split())
        api = site.start().api("owner")
        script = re.search(r'src="(/static/assets/[^"]+)"', api.get("/").text).group(1)
        assert api.get(script).ok
        assert api.list("cases/") == []
