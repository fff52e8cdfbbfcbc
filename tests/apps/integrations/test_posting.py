"""Where a delivery may go, and how long it may take. Refused addresses meet only a mock resolver and a mock socket."""

import datetime
import socket
import ssl
import time
from ipaddress import ip_network
from unittest.mock import MagicMock

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from apps.integrations import posting
from apps.integrations.addresses import UNENCRYPTED, UNLISTED
from apps.integrations.posting import post
from tests.apps.integrations.receiver import Receiver, answering

PRIVATE = """
    127.0.0.1 127.8.9.1 0.0.0.0 10.0.0.1 172.31.0.1 192.168.1.1 169.254.0.7 100.64.0.1 192.0.0.100 198.18.0.1 224.0.0.1
    240.0.0.1 255.255.255.255 :: ::1 fe80::1 fe80::1%1 fec0::1 fd00::1 ff0e::1 ::ffff:127.0.0.1 ::ffff:169.254.0.7
    ::10.0.0.1 ::ffff:0:10.0.0.1 64:ff9b::10.0.0.1 64:ff9b:1::1 2002:a00:1:: 2001::1 2001:db8::1
""".split()  # noqa: SIM905
PUBLIC = ["11.22.33.44", "2a00:1::1", "::ffff:11.22.33.44", "64:ff9b::11.22.33.44"]


def resolved(*addresses, port=443):
    return [
        (socket.AF_INET6 if ":" in one else socket.AF_INET, socket.SOCK_STREAM, 6, "", (one, port)) for one in addresses
    ]


@pytest.fixture
def attempt(monkeypatch):
    """Posts with no real network. Gives the problem, and the addresses that the mock socket was told to reach."""

    def run(url, *addresses):
        resolver, sockets = MagicMock(side_effect=[resolved(*addresses)]), MagicMock()
        connect = sockets.return_value.connect
        connect.side_effect = ConnectionRefusedError
        sockets.return_value.__enter__.return_value = sockets.return_value
        with monkeypatch.context() as patch:
            patch.setattr(socket, "getaddrinfo", resolver)  # it answers once: a second look-up would fail the test
            patch.setattr(socket, "socket", sockets)
            problem = post(url, b"{}", {}).problem
        return problem, [call.args[0][0] for call in connect.call_args_list]

    return run


def test_a_private_address_is_reached_only_where_it_is_listed(attempt, settings):
    url = "https://receiver.invalid/"
    for address in PRIVATE:
        assert attempt(url, address) == (UNLISTED, []), address
    assert attempt(url, *PRIVATE, *PUBLIC) == ("Nothing listens at this address.", PUBLIC)
    assert attempt("http://receiver.invalid/", *PUBLIC) == (UNENCRYPTED, [])
    settings.WEBHOOK_NETWORKS = [ip_network("10.4.0.0/16")]
    listed = ["10.4.0.1", "::ffff:10.4.0.1"]
    assert attempt("http://receiver.invalid/", *PRIVATE, *PUBLIC, *listed)[1] == listed


def test_an_address_that_cannot_work_is_refused_when_it_is_saved(admin, monkeypatch):
    resolver = MagicMock()
    monkeypatch.setattr(socket, "getaddrinfo", resolver)
    for url in [
        *("https://127.0.0.1/", "https://[::ffff:10.0.0.1]/", "http://receiver.invalid/", "ftp://receiver.invalid/"),
        *("receiver.invalid", "https://", "https://a:b@receiver.invalid/", "https://receiver.invalid:99999/"),
        *("https://receiver.invalid/a\r\nHost: b", "https://a..invalid/", "https://[", "https://receiver.invalid:0"),
    ]:
        assert list(admin.post("webhooks/", {"url": url}).json()["errors"]) == ["url"], url
    assert admin.post("webhooks/", {"url": "https://bücher.invalid/ü?a=b"}).status_code == 201
    assert not [call for call in resolver.call_args_list if "invalid" in str(call)]


def test_no_redirect_is_followed_and_no_proxy_used(receiver, monkeypatch):
    with Receiver() as other:
        for name in ("http_proxy", "HTTP_PROXY", "all_proxy"):
            monkeypatch.setenv(name, other.url)
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        receiver.answer = answering(307, Location=other.url)
        assert "Redirects are not followed" in post(receiver.url, b"{}", {}).problem
        assert (len(receiver.requests), other.requests) == (1, [])


def endless(opening, piece, pause=0):
    def answer(handler):
        handler.wfile.write(opening)
        while True:
            handler.wfile.write(piece)
            time.sleep(pause)

    return answer


@pytest.mark.parametrize(
    ("answer", "seconds", "problem"),
    [
        (endless(b"HTTP/1.1 200 OK\r\n\r\n", b"x" * 4096), 60, ""),
        (endless(b"HTTP/1.1 200 OK\r\n", b"A: b\r\n"), 60, "The answer was not valid HTTP."),
        (endless(b"Something private", b"x" * 4096), 60, "The answer was not valid HTTP."),
        (endless(b"HTTP/1.1 200 OK\r\nA: ", b"b", 0.02), 0.2, "The receiver did not answer within 0.2 seconds."),
    ],
    ids=["body", "headers", "line", "drip"],
)
def test_an_endless_answer_is_not_read_to_its_end(receiver, settings, answer, seconds, problem):
    settings.WEBHOOK_TIMEOUT, receiver.answer = seconds, answer
    assert post(receiver.url, b"{}", {}).problem == problem


def self_signed(path, host):
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string(f"CN={host}")
    now, day = datetime.datetime.now(datetime.UTC), datetime.timedelta(days=1)
    draft = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    signed = draft.add_extension(x509.SubjectAlternativeName([x509.DNSName(host)]), False).sign(key, hashes.SHA256())
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(signed.public_bytes(pem) + private)
    return path


def test_https_needs_a_trusted_certificate_for_the_name(settings, tmp_path, monkeypatch, request):
    certificate, context = (
        self_signed(tmp_path / "own.pem", "receiver.invalid"),
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER),
    )
    context.load_cert_chain(certificate)
    server = Receiver()
    server.socket = context.wrap_socket(server.socket, server_side=True)
    settings.WEBHOOK_NETWORKS = [ip_network("127.0.0.1")]
    request.addfinalizer(posting._tls.cache_clear)
    with server, monkeypatch.context() as patch:
        patch.setattr(socket, "getaddrinfo", lambda *_, **__: resolved("127.0.0.1", port=server.server_port))
        assert "not trusted" in post("https://receiver.invalid/", b"{}", {}).problem
        patch.setenv("SSL_CERT_FILE", str(certificate))
        posting._tls.cache_clear()
        assert "another name" in post("https://other.invalid/", b"{}", {}).problem
        assert post("https://receiver.invalid/", b"{}", {}).status == 204
    assert [headers["Host"] for _, headers in server.requests] == ["receiver.invalid"]
