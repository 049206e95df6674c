"""What the features add to the core's screens."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import TypeVar

from bot.game.table import Table
from bot.services.repository import Repository
from bot.ui.messages.screens import Button, Screen
from bot.ui.wording.refusals import Wording
from bot.values.callers import Caller
from bot.values.rows import GameId
from render.words.language import Language

Parts = TypeVar("Parts", "UnderPost", "Additions")
Amend = Callable[[Repository, Table, Screen, Language], Awaitable[Screen]]


@dataclass(frozen=True, slots=True)
class Beside:
    """What a feature adds to a player's list of games."""

    lines: Sequence[str] = ()
    buttons: Sequence[Button] = ()
    events: Mapping[GameId, str] = field(default_factory=dict)
    """By game, the name of what it is part of."""


@dataclass(frozen=True, slots=True)
class UnderPost:
    """What a feature offers under a post with the board. The post shows the parts that fit its position."""

    on_position: Sequence[Button] = ()
    """Under any."""
    afterwards: Sequence[Button] = ()
    """Under the closing post."""
    lastly: Sequence[Button] = ()
    """In a row of their own below those."""
    beside_move: Sequence[Button] = ()
    """This and the rest, where a person is to move."""
    before_advice: Sequence[str] = ()
    last_lines: Sequence[str] = ()
    explaining: Sequence[Button] = ()
    """In place of the button that explains the move."""


@dataclass(frozen=True, slots=True)
class Additions:
    refusals: Sequence[Wording] = ()
    to_post: Sequence[Callable[[Repository, Table, int, Language], Awaitable[UnderPost]]] = ()
    """The number is the entry of the log whose position it shows."""
    to_board: Sequence[Amend] = ()
    """For ``/carolus board`` and the briefing."""
    to_panel: Sequence[Amend] = ()
    """For the turn panel, as it is opened."""
    to_games: Sequence[Callable[[Repository, Caller, Language], Awaitable[Beside]]] = ()
    to_erasing: Sequence[Callable[[Repository, Caller, Language], Awaitable[str | None]]] = ()
    """A warning for the question before an erasure."""


def joined(kind: type[Parts], parts: Sequence[Parts]) -> Parts:
    """Each field has what all the parts have in it, in their order."""
    return kind(*([added for part in parts for added in getattr(part, each.name)] for each in fields(kind)))


async def amended(by: Iterable[Amend], repository: Repository, table: Table, screen: Screen, lang: Language) -> Screen:
    for amend in by:
        screen = await amend(repository, table, screen, lang)
    return screen
