"""Where things lie on disk."""

import os
import secrets
from pathlib import Path

from filelock import FileLock

DEFAULT_DATA = Path.home() / ".maneuvra"
FRONTEND = Path(__file__).with_name("web")
OWN_ORGANIZATION = "My organization"


def use_data_folder(folder: Path) -> None:
    """Makes the folder and its secret key if they are new, and points this process and its children at it."""
    use_working_folder(folder)
    for name in ("files", "broker/messages", "broker/control"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    key = folder / "secret-key"
    with setup_lock(folder):
        if not key.exists():
            write_private(key, secrets.token_urlsafe(48))
    os.environ.setdefault("MANEUVRA_SECRET_KEY", key.read_text())
    os.environ.setdefault("MANEUVRA_HOSTS", "127.0.0.1,localhost")


def use_working_folder(folder: Path) -> None:
    """All that a process of a hospital's site has on its own disk. Nothing in it needs keeping."""
    folder = folder.resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for name in ("scratch", "cache"):
        (folder / name).mkdir(exist_ok=True)
    os.environ["MANEUVRA_DATA"] = str(folder)
    os.environ["YOLO_CONFIG_DIR"] = str(folder / "cache")
    os.environ["DJANGO_SETTINGS_MODULE"] = "maneuvra.settings"


def weights_folder() -> Path:
    """Where pretrained weights lie, for the site and for the commands that need no site."""
    return Path(os.environ.get("MANEUVRA_WEIGHTS") or Path(os.environ.get("MANEUVRA_DATA", DEFAULT_DATA), "weights"))


def setup_lock(folder: Path) -> FileLock:
    """Keeps two commands from setting up one folder at once."""
    return FileLock(folder / "setup.lock")


def write_private(path: Path, text: str) -> None:
    path.touch(mode=0o600)
    path.write_text(text)
