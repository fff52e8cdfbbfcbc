"""An OpenID Connect provider on loopback."""

import threading
from contextlib import contextmanager
from operator import attrgetter

import oidc_provider_mock
import pytest
import requests
from authlib.integrations.flask_oauth2.requests import FlaskOAuth2Request
from werkzeug.serving import make_server


class Provider(requests.Session):
    def __init__(self, url):
        super().__init__()
        self.url, self.trust_env = url, False
        self.environment = {
            "MANEUVRA_OIDC_URL": url,
            "MANEUVRA_OIDC_CLIENT_ID": "maneuvra",
            "MANEUVRA_OIDC_CLIENT_SECRET": "a secret for tests",
            "MANEUVRA_OIDC_NAME": "Hospital ID",
            "no_proxy": "127.0.0.1",
        }

    def add_account(self, subject, **claims):
        self.put(f"{self.url}/users/{subject}", json=claims).raise_for_status()

    def answer(self, url, **form):
        """Where it sends the browser back to, once its form is filled in."""
        return self.post(url, data=form, allow_redirects=False).headers["Location"]


def _adapt(patch):
    """oidc-provider-mock 0.3.4 is written for an older Authlib than 1.10."""
    for name in ("redirect_uri", "data"):
        patch.setattr(FlaskOAuth2Request, name, property(attrgetter(f"payload.{name}")), raising=False)
    hooks = {
        "get_client_claims": lambda self, _: {"iss": self.get_jwt_config(None)["iss"]},
        "get_client_algorithm": lambda self, _: self.get_jwt_config(None)["alg"],
        "resolve_client_private_key": lambda self, _: self.get_jwt_config(None)["key"],
    }
    for name, hook in hooks.items():
        patch.setattr(f"oidc_provider_mock._app.OpenIDCode.{name}", hook, raising=False)


@contextmanager
def running_provider():
    server = make_server("127.0.0.1", 0, oidc_provider_mock.app(), threaded=True)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    try:
        with pytest.MonkeyPatch.context() as patch, Provider(f"http://127.0.0.1:{server.server_port}") as provider:
            patch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")  # its library expects TLS
            _adapt(patch)
            yield provider
    finally:
        server.shutdown()
        server.server_close()
