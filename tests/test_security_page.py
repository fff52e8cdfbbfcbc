import re
from pathlib import Path


def test_each_test_that_the_security_page_names_exists():
    named = set(re.findall(r"`(test_\w+)`", Path("docs/security.md").read_text()))
    written = {
        name for path in Path("tests").rglob("test_*.py") for name in re.findall(r"def (test_\w+)", path.read_text())
    }
    assert len(named) > 30
    assert named - written == set()
