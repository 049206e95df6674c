"""The codes that let someone into a private game: making one, showing it, and reading it back."""

import re
import secrets
import unicodedata

_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
"""Crockford's base 32, which leaves out the letters that look like digits."""
_LOOKALIKES = str.maketrans("OIL", "011")
LENGTH = 12
"""60 bits. With 10,000 codes alive, a hit takes an account 300,000 years at the usual limit of commands."""
_AS_SHOWN = re.compile(r"(?<![^\W_])(?<!-)[A-Z0-9]{4}-[A-Z0-9]{4}-[A-Z0-9]{4}(?![^\W_]|-\w)")


def new() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(LENGTH))


def shown(code: str) -> str:
    return f"{code[:4]}-{code[4:8]}-{code[8:]}"


def found_in(typed: str) -> list[str]:
    """A code however it is spaced, or else those in a pasted message, since a phone copies all of one."""
    text = unicodedata.normalize("NFKC", typed).upper()
    alone = re.sub(r"[\W_]", "", text.rpartition("CODE:")[2])
    found = [each.replace("-", "") for each in _AS_SHOWN.findall(text)]
    if not found and len(alone) == LENGTH:
        found = [alone]
    return list(dict.fromkeys(code.translate(_LOOKALIKES) for code in found))
