"""What pages may load, how much and how often the site may be asked, and the audit log."""

from csp.constants import NONCE, NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from maneuvra.settings.api import REST_FRAMEWORK
from maneuvra.settings.environment import env

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [NONE],
        "script-src": [SELF],
        "style-src": [SELF, NONCE],
        "img-src": [SELF, "data:"],
        "media-src": [SELF],
        "connect-src": [SELF],
        "form-action": [SELF],
        "base-uri": [NONE],
        "frame-ancestors": [NONE],
    }
}

RATE_LIMIT = int(env.str("MANEUVRA_RATE_LIMIT", "") or 12_000)  # a member's requests to one web process, in a minute
if RATE_LIMIT < 1:
    raise ImproperlyConfigured("MANEUVRA_RATE_LIMIT must be a number of requests a minute, above 0.")
DATA_UPLOAD_MAX_MEMORY_SIZE = 16 * 1024**2  # the longest timeline takes about half of it

REST_FRAMEWORK["DEFAULT_THROTTLE_CLASSES"] = ["apps.core.rates.RateLimit", "apps.audit.middleware.RecordFirst"]
AUDIT_DELAY: float | None = 0.25  # seconds for which reads' entries gather, to be written together
