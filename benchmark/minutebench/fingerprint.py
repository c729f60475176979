"""Digests of plain data, by which stored results are known to be current."""

import hashlib

import msgspec


def fingerprint(*parts: object) -> str:
    """Return the SHA-256 of the parts as JSON, whatever the order of their dictionaries' keys."""
    return hashlib.sha256(msgspec.json.encode(parts, order="deterministic")).hexdigest()
