"""The two bits of English grammar that every message needs."""

from collections.abc import Iterable


def counted(count: int, noun: str, plural: str = "") -> str:
    """``1 castle``, ``2 castles``."""
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Iterable[object], last: str = "and") -> str:
    """``1, 2 and 3``."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)
