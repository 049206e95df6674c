"""Nonces, by which Discord drops a message that is sent twice."""

import hashlib

TRUSTED_SECONDS = 60
"""Discord keeps a nonce for "a few minutes". A post that may have gone out longer ago than this is looked for first."""


def nonce_for(key: str) -> str:
    """The same for the same key, in the 25 characters that Discord allows."""
    return hashlib.sha256(key.encode()).hexdigest()[:25]
