"""What is stored, as values. The migrations describe each column."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, NamedTuple, NewType

from bot.values.clock import Clock, Pings
from bot.values.quiet_hours import QuietHours
from rules import Seat

GameId = NewType("GameId", str)
PlayerId = NewType("PlayerId", int)
NO_SERVER = NO_CHANNEL = 0
"""Those of a private game. Names and ratings that belong to no server are stored under it too."""


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    DORMANT = "dormant"
    OVER = "over"
    CANCELLED = "cancelled"


@dataclass(frozen=True, slots=True)
class User:
    """Someone on Discord, under the names that they have in one server."""

    discord_id: int
    name: str
    username: str
    discord_name: str | None = field(default=None, compare=False)
    """The name that they show everywhere, if it is known."""

    def known_in(self, guild_id: int) -> "User":
        """Outside servers nobody has a nickname, so that none reaches a stranger."""
        return self if guild_id != NO_SERVER else replace(self, name=self.discord_name or self.username)


@dataclass(frozen=True, slots=True)
class Preferences:
    """What a player has set with ``/carolus me``, for all their games."""

    remind_after: int = 86_400
    remind_by_dm: bool = False
    zone: str | None = None
    quiet_from: int = 0
    quiet_until: int = 0
    language: str | None = None
    away_until: float = 0
    away_year: int = 0
    away_used: float = 0
    """The seconds booked since ``away_year`` began. What reaches into the next year is charged to that."""

    @property
    def quiet(self) -> QuietHours:
        return QuietHours(self.zone, self.quiet_from, self.quiet_until)

    def rest_at(self, at: float) -> bool:
        """Whether they would rather not be pinged then."""
        return self.away_until > at or self.quiet.hold(at)


@dataclass(frozen=True, slots=True)
class ServerSettings:
    """What moderators have set with ``/carolus-admin settings``."""

    by_name: Mapping[str, Any] = field(default_factory=dict)

    def get(self, name: str) -> Any:
        """None if it is not set."""
        return self.by_name.get(name)

    @property
    def language(self) -> str | None:
        return self.by_name.get("language")

    @property
    def pace(self) -> int | None:
        return self.by_name.get("pace")

    @property
    def threads(self) -> bool:
        return bool(self.by_name.get("threads"))

    @property
    def channels(self) -> tuple[int, ...]:
        """Where games may be opened. With none, anywhere."""
        return tuple(self.by_name.get("allow", ()))

    def allows(self, channel_id: int) -> bool:
        """For a thread, ask about its parent."""
        return not self.channels or channel_id in self.channels


@dataclass(frozen=True, slots=True)
class Person:
    """A player. ``user`` is None once they have been erased."""

    id: PlayerId
    user: User | None
    gone: bool = False
    preferences: Preferences = Preferences()
    direct_channel: int | None = field(default=None, compare=False)
    spoken: str | None = field(default=None, compare=False)
    """In private games: the language in which they were last answered."""


@dataclass(slots=True)
class Game:
    id: GameId
    guild_id: int
    channel_id: int
    parent_id: int | None
    opener_id: PlayerId
    players: int
    rules: str
    format: int
    dice_scheme: str
    secret: bytes
    opened_at: float
    clock: Clock
    """A lobby's too, which closes when it runs out."""
    pings: Pings
    status: Status = Status.LOBBY
    setup: str | None = None
    version: int = 0
    to_act: Seat | None = None
    result: str | None = None
    ended_at: float | None = None
    lobby_message: int | None = None
    unposted: int = 0
    waiting_seq: int = 0
    parked: str | None = None
    pace: int | None = None
    active_at: float = 0
    looked_at: float = 0
    hints: bool = False
    imported: str | None = None
    language: str | None = None
    strict: bool = False
    """Others wait for its result: it has forfeits in place of votes and substitutes, and never goes dormant."""
    dice_after: int | None = None
    rated: bool = False
    """Whether it began rated and, once it is over, whether it was rated."""
    arranged: bool = False
    """Whether its lobby is a moderator's, for the players whom they chose."""
    code: str | None = None
    """Lets someone into a private lobby."""

    @property
    def private(self) -> bool:
        """It has no server, channel, moderator or spectator, and is told in each person's direct messages."""
        return self.guild_id == NO_SERVER

    def __repr__(self) -> str:  # Never the secret.
        return f"game {self.id} at move {self.version}"


@dataclass(frozen=True, slots=True)
class Chair:
    """A seat and whoever sits in it."""

    seat: Seat
    person: Person | None = None
    starter_id: PlayerId | None = None
    team: int | None = None
    kept: bool = False
    draft: str = ""
    plan: str = ""
    ping_owed: bool = False
    computer: str | None = None
    shut_out: bool = False
    warned: bool = False
    excused: float = 0
    excused_since: float | None = None
    timed_out_until: float = 0
    has_waited: bool = False
    code: str | None = None
    """Lets someone take it, while it is open in a private game."""

    @property
    def is_open(self) -> bool:
        return self.person is None and self.computer is None

    @property
    def user(self) -> User | None:
        return self.person.user if self.person else None


class EntryKind(StrEnum):
    MOVE = "move"
    """The body is a line of a record."""
    END = "end"
    """The body is a record's ``ended`` header."""
    TAKEBACK = "takeback"
    """The body is the number of the entry whose position returns."""
    SEAT = "seat"
    """The body is a ``SeatChange``, or the level of the computer that sits down."""


class SeatChange(StrEnum):
    OPENED = "opened"
    RESIGNED = "resigned"
    TAKEN = "taken"


class Origin(StrEnum):
    HUMAN = "human"
    FORCED = "forced"
    PLAN = "plan"
    COMPUTER = "computer"
    IMPORT = "import"
    VOTE = "vote"
    """The entry names the last to agree, if it was their answer that settled it."""
    SILENCE = "silence"
    """A question's time ran out, and nobody had said no."""
    DISPUTE = "dispute"
    """A question's time ran out, and someone had said no."""
    MODERATOR = "moderator"
    """The entry names them only if they are one of the game's players."""
    ERASURE = "erasure"
    STRICT = "tournament"
    """The terms of a strict game ended it. Logs have the value."""


class Absence(StrEnum):
    """Why the others may decide about a seat."""

    EMPTY = "empty"
    GONE = "gone"
    LATE = "late"
    SILENT = "silent"
    """Seven days on the clock, in a game with no pace."""
    TIMED_OUT = "timed-out"
    """Out of time, during a moderator's time-out."""
    WITHDRAWN = "withdrawn"
    """From what a strict game is part of."""


class Entry(NamedTuple):
    """One line of a game's log. ``player_id`` is who made it, and ``seat`` whom it concerns."""

    seq: int
    kind: str
    seat: Seat | None
    body: str
    at: float
    player_id: PlayerId | None
    origin: str
    absence: str | None = None


class Motion(StrEnum):
    END = "end"
    TAKEBACK = "takeback"
    OPEN = "open"
    CLAIM = "claim"
    COMPUTER = "computer"


@dataclass(frozen=True, slots=True)
class Vote:
    motion: str
    subject: int
    voter: Seat
    spent: bool = False
    """The question was declined or withdrawn, so this voter cannot put it again just yet."""
    refused: bool = False
    """A no that leaves the question open."""
    due: float | None = None
    """When a question about an absent player is decided without those who have not answered."""

    @property
    def is_yes(self) -> bool:
        return not (self.spent or self.refused)


@dataclass(frozen=True, slots=True)
class Skill:
    """A rating: the estimate, and how uncertain it is."""

    mu: float
    sigma: float


class PostKind(StrEnum):
    """The kinds of post that any game may have."""

    LOBBY = "lobby"
    BOARD = "board"
    """A range of the log and its picture, with a ping if its decision is still due."""
    PICTURE = "picture"
    """The same with no ping."""
    MOTION = "motion"
    DECLINED = "declined"
    REMINDER = "reminder"
    DEADLINE = "deadline"
    EXTENDED = "extended"
    DORMANT = "dormant"
    MOVED = "moved"
    MOVED_AWAY = "moved-away"
    """For the channel that the detail names, whose last post still calls a player."""
    MORNING = "morning"
    """The detail is a player whose quiet hours have ended."""
    AGREED = "agreed"
    """One more voter has agreed, and others are still missing."""
    REFUSED = "refused"
    """A voter has said no to a question about an absent player, which stays open."""
    SEAT_ASKED = "seat-asked"
    """Someone would like the open seat that the detail names, and needs a player's yes."""
    AWAY = "away"
    BACK = "back"
    GONE = "gone"
    SHUT_OUT = "shut-out"
    ACCESS = "access"
    """Nothing is said: Discord is asked whether those who are awaited can see the channel."""
    RESUMED = "resumed"
    RESTORED = "restored"
    NEW_DICE = "new-dice"
    """Gives the new hash of a game that was dormant during a restore, once it is resumed."""
    INVITATION_DECLINED = "invitation-declined"
    RELEASED = "released"
    LOBBY_CLOSED = "lobby-closed"
    WARNED = "warned"
    EXCUSED_NO_LONGER = "excused-no-longer"
    REHOUSED = "rehoused"
    RETITLE = "retitle"
    """Nothing is said: a thread that the bot opened is named after those who are still in the game.

    With a detail, that is a thread which the game has left, and it is named after nobody.
    """


@dataclass(frozen=True, slots=True)
class Happening:
    """What a table has to tell: who did what to whom, never its words."""

    kind: str
    """A ``PostKind``, or a feature's own."""
    first_seq: int
    last_seq: int
    detail: str = ""
    by: PlayerId | None = None
    by_moderator: bool = False
    whom: tuple[PlayerId, ...] = ()
    """Those whom it concerns, beyond what the log and the table show. For a board: whose plans were dropped."""
