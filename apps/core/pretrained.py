"""Pretrained weights. Those in one machine's folder reach the other machines through the store."""

from pathlib import Path

from django.conf import settings
from django.core.files import File

from apps.core import files
from ml.weights import PUBLISHED, WeightsName, find_weights


def stored_name(name: WeightsName) -> str:
    return f"weights/{PUBLISHED[name].filename}"


def has_weights(name: WeightsName) -> bool:
    """Whether every worker can get them."""
    return _share(name) is not None or files.store.exists(stored_name(name))


def weights_path(name: WeightsName) -> Path | None:
    """For a job."""
    return _share(name) or (files.local_path(stored_name(name)) if has_weights(name) else None)


def share_weights() -> None:
    for name in PUBLISHED:
        _share(name)


def _share(name: WeightsName) -> Path | None:
    """This machine's own file, which a bucket is given if it has none."""
    path, stored = find_weights(settings.WEIGHTS_DIR, name), stored_name(name)
    if path and files.store.place(stored) is None and not files.store.exists(stored):
        with path.open("rb") as file:
            files.store.save(stored, File(file))
    return path
