from ipaddress import ip_network

import pytest

from maneuvra.middleware import trust_proxy


@pytest.mark.parametrize(
    ("peer", "forwarded", "client", "is_secure"),
    [
        ("10.0.0.2", "192.0.2.7", "192.0.2.7", True),
        ("10.0.0.2", "2001:db8::7", "2001:db8::7", True),
        ("10.0.0.2", "192.0.2.7, 10.0.0.3", "192.0.2.7", True),  # two proxies
        ("10.0.0.2", "10.0.0.3, 198.51.100.1, 192.0.2.7", "192.0.2.7", True),  # the client wrote the first two
        ("10.0.0.2", "192.0.2.7, unknown", "10.0.0.2", True),
        ("10.0.0.2", "", "10.0.0.2", True),
        ("192.0.2.7", "198.51.100.1", "192.0.2.7", False),
    ],
)
def test_only_a_listed_proxy_is_believed(rf, settings, peer, forwarded, client, is_secure):
    settings.TRUSTED_PROXIES = [ip_network("10.0.0.0/24")]
    sent = rf.get("/", REMOTE_ADDR=peer, headers={"X-Forwarded-For": forwarded, "X-Forwarded-Proto": "https"})
    request = trust_proxy(lambda request: request)(sent)
    assert (request.META["REMOTE_ADDR"], request.is_secure()) == (client, is_secure)
    assert "X-Forwarded-For" not in request.headers
