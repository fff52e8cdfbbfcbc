"""Telling whether a stored result still rests on what it was made from."""

import hashlib

import msgspec


def fingerprint(*inputs: object) -> str:
    return hashlib.sha256(msgspec.json.encode(inputs)).hexdigest()
