"""Seeks and the club's notices, as they are stored."""

from dataclasses import dataclass
from enum import StrEnum

from bot.values.rows import GameId, Person, PlayerId


@dataclass(frozen=True, slots=True)
class Seek:
    """A game that is asked for."""

    guild_id: int
    channel_id: int
    """The text channel under which its thread is to be opened."""
    players: int
    pace: int | None
    """None for a day or longer, and 0 for no limit."""


@dataclass(frozen=True, slots=True)
class Seeker:
    """One player who waits for a seek's game. The ids rise with time."""

    id: int
    seek_id: int
    seek: Seek
    person: Person
    lapses_at: float
    resting_since: float | None = None
    """While its player is away. Its lapse is put off by as long as it has rested."""

    def is_away(self, now: float) -> bool:
        return self.person.preferences.away_until > now


class NoticeKind(StrEnum):
    RESULT = "result"
    SEEK = "seek"
    VACANCY = "vacancy"
    """A lobby's free seats, or a running game's open ones."""
    LAPSED = "lapsed"
    NOT_OPENED = "not-opened"
    """A game that was matched or paired got no thread."""


KEPT_UP_TO_DATE = (NoticeKind.SEEK, NoticeKind.VACANCY)


class Lapse(StrEnum):
    """Why a seek has ended against its player's will."""

    TIME = "time"
    CHANNEL = "channel"
    """Games may no longer be opened there."""


@dataclass(frozen=True, slots=True)
class Notice:
    """One message. Like a game's post it holds what happened, and is worded when it is sent."""

    kind: NoticeKind
    guild_id: int
    channel_id: int
    language: str | None
    """For a server that has set none."""
    game_id: GameId | None = None
    seek_id: int | None = None
    whom: tuple[PlayerId, ...] = ()
    """Those whom it pings."""
    cause: str | None = None
    lapses_at: float | None = None
    closed: bool = False
    """Whether its seek or seat is no longer to be had, so that its message is to be deleted."""
    id: int = 0
    revision: int = 0
    """Raised by each change, so that one which comes while the message is on its way is not lost."""
    message_id: int | None = None
    due_at: float | None = 0
    tried_at: float | None = None
    """When it first went out with no refusal for an answer. From then on its message may exist."""
    refused_at: float | None = None
    """Since when its channel has been shut."""
