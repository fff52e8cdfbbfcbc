"""One POST to a receiver. http.client follows no redirect and knows no proxy, and is given a socket that we checked."""

import socket
import ssl
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPSConnection

from django.conf import settings

from apps.integrations.addresses import Target, refusal, target_of
from ml.errors import BadInputError


@dataclass(frozen=True)
class Outcome:
    status: int | None
    problem: str  # in our own words, never the receiver's; empty if it was delivered
    retry_after: int = 0


def post(url: str, body: bytes, headers: dict[str, str]) -> Outcome:
    deadline = time.monotonic() + settings.WEBHOOK_TIMEOUT
    try:
        target = target_of(url)
        with _connect(target, deadline) as plain, _cut_off(plain, deadline):
            outcome = _exchange(plain, target, body, headers)
    except BadInputError as error:
        return Outcome(None, str(error))
    except (OSError, HTTPException, ValueError) as error:
        outcome = Outcome(None, _explain(error))
    if time.monotonic() >= deadline:  # headers that were cut short can look like a whole answer
        return Outcome(None, f"The receiver did not answer within {settings.WEBHOOK_TIMEOUT:g} seconds.")
    return outcome


def _connect(target: Target, deadline: float) -> socket.socket:
    """The name is looked up once, and the socket gets the very address that was checked."""
    found = socket.getaddrinfo(target.host, target.port, type=socket.SOCK_STREAM)
    allowed = [(family, address) for family, *_, address in found if not refusal(str(address[0]), target)]
    if not allowed:
        raise BadInputError(refusal(str(found[0][4][0]), target))
    failure: OSError = TimeoutError()
    for index, (family, address) in enumerate(allowed):
        with ExitStack() as cleanup:
            try:
                plain = cleanup.enter_context(socket.socket(family, socket.SOCK_STREAM))
                plain.settimeout(max(deadline - time.monotonic(), 0.001) / (len(allowed) - index))
                plain.connect(address)
            except OSError as error:
                failure = error
            else:
                cleanup.pop_all()
                return plain
    raise failure


@contextmanager
def _cut_off(plain: socket.socket, deadline: float) -> Iterator[None]:
    """A socket's time-out is for each read, so alone it would let a receiver drip bytes for ever."""
    plain.settimeout(settings.WEBHOOK_TIMEOUT)
    with plain.dup() as twin:  # TLS takes the original over

        def cut() -> None:
            with suppress(OSError):
                twin.shutdown(socket.SHUT_RDWR)

        timer = threading.Timer(deadline - time.monotonic(), cut)
        timer.daemon = True
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()


def _exchange(plain: socket.socket, target: Target, body: bytes, headers: dict[str, str]) -> Outcome:
    """Reads the status and the headers, of which http.client takes 100 at most, and never the body."""
    client: HTTPConnection
    if target.is_secure:
        client = HTTPSConnection(target.host, target.port, context=_tls())
        client.sock = _tls().wrap_socket(plain, server_hostname=target.host)
    else:
        client = HTTPConnection(target.host, target.port)
        client.sock = plain
    client.auto_open = 0  # it must never connect by itself
    with closing(client):
        client.request("POST", target.path, body, headers | {"Connection": "close"})
        with client.getresponse() as answer:
            wait = answer.getheader("Retry-After", "")
            return Outcome(answer.status, _judge(answer.status), int(wait[:9]) if wait.isdecimal() else 0)


def _judge(status: int) -> str:
    if HTTPStatus.OK <= status < HTTPStatus.MULTIPLE_CHOICES:
        return ""
    if HTTPStatus.MULTIPLE_CHOICES <= status < HTTPStatus.BAD_REQUEST:
        return f"The receiver answered {status}. Redirects are not followed: give the final address."
    return f"The receiver answered {status}."


def _explain(error: Exception) -> str:
    reasons = {
        socket.gaierror: "The host's name was not found.",
        ConnectionRefusedError: "Nothing listens at this address.",
        ssl.SSLCertVerificationError: "The receiver's certificate is not trusted, has expired or is for another name.",
        ssl.SSLError: "No encrypted connection could be made.",
        OSError: "The receiver could not be reached, or closed the connection.",
    }
    return next((text for kind, text in reasons.items() if isinstance(error, kind)), "The answer was not valid HTTP.")
