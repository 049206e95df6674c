"""Reading a file that a person has saved."""

import math

from charset_normalizer import from_bytes


def text_of(saved: bytes) -> str | None:
    """UTF-8, UTF-16 with a byte-order mark, or Windows-1252. None if it is none of them."""
    # However odd the text looks, what reads as UTF-8 is UTF-8: players call themselves ★Ada★.
    found = from_bytes(saved, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=math.inf)
    best = min(found, key=lambda match: "utf_8" not in match.could_be_from_charset, default=None)
    return None if best is None or "\0" in str(best) else str(best)
