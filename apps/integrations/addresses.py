"""Where a webhook may point: the public internet by https, and the networks that the operator has listed."""

from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

from django.conf import settings
from django.utils.encoding import iri_to_uri

from ml.errors import BadInputError

PUBLIC_IPV6 = ip_network("2000::/3")
NAT64 = ip_network("64:ff9b::/96")
# What some versions of Python call global: protocol assignments, tunnels to any IPv4 address, and Azure's host agent.
NOT_PUBLIC = [
    ip_network(network)
    for network in ("192.0.0.0/24", "192.88.99.0/24", "168.63.129.16/32", "2001::/23", "2002::/16", "3fff::/20")
]
UNLISTED = "This address is private, and the site's operator has not listed it in MANEUVRA_WEBHOOK_NETWORKS."
UNENCRYPTED = "Use https. Plain http reaches only the networks listed in MANEUVRA_WEBHOOK_NETWORKS."


@dataclass(frozen=True)
class Target:
    is_secure: bool
    host: str
    port: int
    path: str


def target_of(url: str) -> Target:
    try:
        parts = urlsplit(url)
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError as error:
        raise BadInputError("This address has no valid host and port.") from error
    if parts.scheme not in ("http", "https") or not host or port == 0:
        raise BadInputError("Give a whole address, such as https://example.org/maneuvra.")
    if not url.isprintable() or " " in url + host or "%" in host or "\\" in parts.netloc:
        raise BadInputError("An address cannot have spaces or such marks in it.")
    if "@" in parts.netloc:
        raise BadInputError("Leave the user name and password out. The receiver knows a delivery by its signature.")
    is_secure = parts.scheme == "https"
    path = iri_to_uri((parts.path or "/") + (f"?{parts.query}" if parts.query else ""))
    return Target(is_secure, host, port or (443 if is_secure else 80), path)


def refusal(address: str, target: Target) -> str:
    """Why this numeric address may not be connected to, or nothing."""
    ip = ip_address(address)
    ip = (ip.ipv4_mapped or ip) if isinstance(ip, IPv6Address) else ip
    if any(ip in network for network in settings.WEBHOOK_NETWORKS):
        return ""
    if not _is_public(ip):
        return UNLISTED
    return "" if target.is_secure else UNENCRYPTED


def _is_public(ip: IPv4Address | IPv6Address) -> bool:
    if ip in NAT64:
        return _is_public(IPv4Address(ip.packed[-4:]))
    if isinstance(ip, IPv6Address) and ip not in PUBLIC_IPV6:
        return False
    return ip.is_global and not ip.is_multicast and not any(ip in network for network in NOT_PUBLIC)


def check_url(url: str) -> None:
    """Refuses early what is sure to be refused. It looks no name up: what counts is where that leads at each try."""
    target = target_of(url)
    try:
        reason = refusal(target.host, target)
    except ValueError:
        reason = "" if target.is_secure or settings.WEBHOOK_NETWORKS else UNENCRYPTED
    if reason:
        raise BadInputError(reason)
