"""What is stored in place of a secret."""

import hashlib


def digest(secret: str) -> str:
    """A quick hash is enough for secrets that are random and long."""
    return hashlib.sha256(secret.encode()).hexdigest()
