"""What happens in a unit of work, as typed events, so that the core need not know who cares."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from bot.game.table import Table
from bot.values.rows import Chair, Game, PlayerId, ServerSettings

Event = TypeVar("Event")
Work = TypeVar("Work")


@dataclass(frozen=True, slots=True)
class TableSaved:
    table: Table


@dataclass(frozen=True, slots=True)
class GameChanged:
    """The status, the channel or the chairs of a game or a lobby. Any draft changes a chair."""

    table: Table
    game_before: Game
    chairs_before: Sequence[Chair]


@dataclass(frozen=True, slots=True)
class GameOver:
    """On the board or off it. A lobby that closes was never a game."""

    table: Table
    """Already written, and not to be changed. A damaged game has no position, so read ``game.result``."""


@dataclass(frozen=True, slots=True)
class ParkedGameVisited:
    """Someone has looked at a game whose channel refuses the bot's posts."""

    table: Table


@dataclass(frozen=True, slots=True)
class Erased:
    """A player's Discord id and names are removed, right after the reactions to this."""

    player: PlayerId


@dataclass(frozen=True, slots=True)
class ChannelDeleted:
    guild_id: int
    channel_id: int


@dataclass(frozen=True, slots=True)
class SettingsChanged:
    guild_id: int
    before: ServerSettings
    after: ServerSettings


class Events(Generic[Work]):
    def __init__(self) -> None:
        self._reactions: defaultdict[type, list[Callable[[Work, Any], Awaitable[None]]]] = defaultdict(list)
        self._listeners: defaultdict[type, list[Callable[[Any], None]]] = defaultdict(list)

    def react(self, kind: type[Event], reaction: Callable[[Work, Event], Awaitable[None]]) -> None:
        """It runs in the event's own unit of work. If it raises, nothing is saved, so it must catch refusals."""
        self._reactions[kind].append(reaction)

    def listen(self, kind: type[Event], listener: Callable[[Event], None]) -> None:
        """It is called once the event is committed, as a rule to wake a worker."""
        self._listeners[kind].append(listener)

    async def run_reactions(self, work: Work, event: object) -> None:
        for reaction in self._reactions[type(event)]:
            await reaction(work, event)

    def tell_listeners(self, event: object) -> None:
        for listener in self._listeners[type(event)]:
            listener(event)
