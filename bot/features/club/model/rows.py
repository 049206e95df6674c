"""Seeks and adverts, as they are stored."""

from dataclasses import dataclass
from enum import StrEnum

from bot.values.rows import NO_SERVER, GameId, Person


@dataclass(frozen=True, slots=True)
class Seek:
    """A game that is asked for."""

    guild_id: int
    channel_id: int
    """The text channel under which its thread is to be opened."""
    players: int
    pace: int | None
    """None for a day or longer, and 0 for no limit."""

    @property
    def anywhere(self) -> bool:
        """Whether it looks across the bot, for a private game. It then has no channel, and is shown to nobody."""
        return self.guild_id == NO_SERVER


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


class ClubPost(StrEnum):
    RESULT = "club.result"
    ADVERT = "club.advert"
    """An advert's message is posted, brought up to date, or deleted."""
    LAPSED = "club.lapsed"
    OFFER = "club.offer"
    """A server's seek has waited a day, and could look everywhere."""
    NOT_OPENED = "club.not-opened"
    """A game that was matched or paired got no thread."""
    MATCHED = "club.matched"
    """Opens the game that a seek has found."""
    ARRANGED = "club.arranged"
    """Opens a lobby whose players a moderator has paired."""
    ARCHIVE = "club.archive"


def lane_of(channel_id: int) -> str:
    return f"club/{channel_id}"


class Lapse(StrEnum):
    """Why a seek has ended against its player's will."""

    TIME = "time"
    CHANNEL = "channel"
    """Games may no longer be opened there."""
    BUSY = "busy"
    """Its player has reached the limit of open games."""
    OFF = "off"
    """The host has turned private games between people off."""


@dataclass(frozen=True, slots=True)
class Advert:
    """A seek, or a game's free seats, as a channel shows them."""

    guild_id: int
    channel_id: int
    language: str | None
    """For a server that has set none."""
    made_at: float
    game_id: GameId | None = None
    seek_id: int | None = None
    held_until: float = 0
    lapses_at: float | None = None
    closed: bool = False
    """Whether its seek or seat is no longer to be had, so that its message is to be deleted."""
    message_id: int | None = None
    id: int = 0
