"""The variables without which a site must not start. Only a data folder, as `serve` opens one, supplies any itself."""

import os
import re
from urllib.parse import SplitResult, urlsplit

from ml.errors import BadInputError

SHORTEST_KEY = 50  # as in Django's own check
SHARED_SERVICES = ("DATABASE_URL", "REDIS_URL", "MANEUVRA_S3_URL")


def public_address() -> SplitResult | None:
    """MANEUVRA_URL, as a browser writes it in an Origin header."""
    url = os.environ.get("MANEUVRA_URL", "").strip().lower()
    if not url:
        return None
    if not re.fullmatch(r"https?://[a-z0-9.-]+(:\d{1,5})?", url):  # with a slash, Caddy would serve that path alone
        raise BadInputError("MANEUVRA_URL must have no path and no closing slash, as in https://maneuvra.example.org")
    return urlsplit(url.removesuffix(":443" if url.startswith("https") else ":80"))


def require_identity() -> None:
    """Whatever starts a web server or a worker."""
    if len(os.environ.get("MANEUVRA_SECRET_KEY", "")) < SHORTEST_KEY:
        raise BadInputError(f"Set MANEUVRA_SECRET_KEY to a random text of {SHORTEST_KEY} characters or more.")
    if not public_address() and not os.environ.get("MANEUVRA_HOSTS"):
        raise BadInputError("Set MANEUVRA_URL to the site's address, such as https://maneuvra.example.org")


def require_shared_site() -> None:
    """A process that fell back on its own folder would keep a database, jobs or files from all the others."""
    require_identity()
    address = public_address()
    if not address or address.scheme != "https":
        raise BadInputError("Set MANEUVRA_URL to the site's address, beginning with https://")
    if missing := [name for name in SHARED_SERVICES if not os.environ.get(name)]:
        raise BadInputError(f"Set {', '.join(missing)}. For a site on one machine, use `maneuvra serve`.")
