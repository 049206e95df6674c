"""What to call the players."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from render.words.language import ENGLISH, Language, capitalised
from rules.pieces import Seat
from rules.state import State

LONGEST = 32
"""Discord's limit. A record may hold longer names, which are cut."""

_DIRECTION_CONTROLS = frozenset("\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


@dataclass(frozen=True, slots=True)
class Name:
    """A player's display name, and the username that stands in where it cannot be shown."""

    display: str
    username: str = ""


Names = Sequence[str | Name]
"""By seat. It may be short, or hold blanks."""


def plain(text: str) -> str:
    """A name as it was given, but on one line and without control characters."""
    if not text.isprintable():
        kept = (c for c in text if c.isspace() or unicodedata.category(c) not in ("Cc", "Cs"))
        text = "".join(c for c in kept if c not in _DIRECTION_CONTROLS)
    name = " ".join(text.split())
    return name if len(name) <= LONGEST else name[: LONGEST - 1] + "…"


def shown(name: str | Name, clean: Callable[[str], str]) -> str:
    """The display name, or else the username, once cleaned; blank if nothing is left of either."""
    return clean(name) if isinstance(name, str) else clean(name.display) or clean(name.username)


def by_seat(state: State, names: Names, clean: Callable[[str], str], lang: Language = ENGLISH) -> dict[Seat, str]:
    """A name for every seat. The last resort is its side, with the seat's number when partners play."""
    called = {}
    for player in state.players:
        given = shown(names[player.seat - 1], clean) if player.seat <= len(names) else ""
        number = f" {player.seat}" if state.seating.has_teams else ""
        called[player.seat] = given or capitalised(lang.side(player.side)) + number
    return called
