"""A public message, and whom it may notify."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from bot.store.rows import User
from bot.tables.quiet import is_quiet
from bot.tables.table import Table
from bot.ui.markup import mention
from bot.ui.screens import Screen
from rules import Seat


@dataclass(frozen=True, slots=True)
class Letter:
    screen: Screen
    pings: Sequence[User] = ()
    asleep: Sequence[User] = ()
    """Those who are addressed, but in their quiet hours."""
    direct: Screen | None = None
    """What to send by direct message instead, if that can be done."""


def addressed(table: Table, seats: Iterable[Seat], screen: Screen, direct: Screen | None = None) -> Letter:
    """A letter for the people in these seats, whose mentions the screen holds."""
    pings: list[User] = []
    asleep: list[User] = []
    for chair in map(table.chair, seats):
        if chair.person and chair.user:
            (asleep if is_quiet(chair.person.preferences, table.now) else pings).append(chair.user)
    return Letter(screen, pings, asleep, direct)


def pinging(table: Table, seats: Sequence[Seat], screen: Screen, direct: Screen | None = None) -> Letter:
    """The same, with their mentions put first."""
    text = " ".join([*map(mention, table.users(seats)), screen.text])
    return addressed(table, seats, replace(screen, text=text), direct)
