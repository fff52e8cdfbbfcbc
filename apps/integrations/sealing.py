"""Encryption with the site's secret key, which is in neither the database nor a backup."""

import base64

from cryptography.fernet import Fernet, InvalidToken
from django.utils.crypto import salted_hmac


def digest(purpose: str, text: str) -> str:
    return salted_hmac(f"maneuvra.digest.{purpose}", text, algorithm="sha256").hexdigest()


def _cipher(purpose: str) -> Fernet:
    return Fernet(base64.urlsafe_b64encode(salted_hmac("maneuvra.seal", purpose, algorithm="sha256").digest()))


def seal(content: bytes, purpose: str) -> str:
    """Fit for a URL as it is."""
    return _cipher(purpose).encrypt(content).decode().rstrip("=")


def unseal(sealed: str, purpose: str) -> bytes | None:
    """None if it was changed, or sealed for another purpose or with another secret key."""
    try:
        return _cipher(purpose).decrypt((sealed + "=" * (-len(sealed) % 4)).encode())
    except InvalidToken:
        return None
