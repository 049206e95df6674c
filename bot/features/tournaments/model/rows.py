"""A tournament, as it is stored."""

from dataclasses import dataclass, field
from enum import StrEnum

from bot.values.rows import GameId, Person, PlayerId

Pair = tuple[PlayerId, PlayerId]


class Phase(StrEnum):
    SIGN_UP = "sign-up"
    RUNNING = "running"
    OVER = "over"
    CALLED_OFF = "called-off"


class Withdrawal(StrEnum):
    FORFEITS = "forfeits"
    GONE = "gone"
    ERASED = "erased"
    REMOVED = "removed"
    OWN_WISH = "own-wish"


class Trouble(StrEnum):
    """Why a tournament was called off, if no obstacle to its threads was the cause."""

    TOO_FEW = "too-few"
    MODERATOR = "moderator"
    DELETED = "deleted"
    """Its channel is gone."""


class HappeningKind(StrEnum):
    """Each is a kind of post for the tournament's channel."""

    SIGN_UP = "tournament.sign-up"
    """The sign-up is posted, or brought up to date."""
    STAGE = "tournament.stage"
    POOL_OVER = "tournament.pool-over"
    """The subject is the pool."""
    WITHDRAWN = "tournament.withdrawn"
    """The subject is the player."""
    STRUCK_OFF = "tournament.struck-off"
    """A moderator has taken the subject off the sign-up."""
    NEW_DATE = "tournament.new-date"
    """The start was moved, or the sign-up opened again. The subject is as for ``CALLED_OFF``."""
    STUCK = "tournament.stuck"
    OVER = "tournament.over"
    CALLED_OFF = "tournament.called-off"
    """The subject says how many of those to be pinged an earlier post has reached."""
    CALLED_OFF_DIRECTLY = "tournament.called-off-directly"
    """The channel is gone, so the subject is told by direct message."""


PAIRED, UNPAIRED = "tournament.paired", "tournament.unpaired"
"""The kinds of post that open a game, with a ``Billing`` as the detail, and that release it from its tournament."""


@dataclass(frozen=True, slots=True)
class Happening:
    """What a tournament has to tell."""

    kind: HappeningKind
    stage: int
    subject: int = 0


@dataclass(frozen=True, slots=True)
class Entrant:
    person: Person
    seed: int
    withdrawal: Withdrawal | None = None
    withdrawn_in: int | None = None
    played: bool = False
    """Whether they have taken a turn in one of its finished games."""
    removed_by: PlayerId | None = None
    """The moderator who withdrew them, if that is an entrant too."""


@dataclass(frozen=True, slots=True)
class Pairing:
    number: int
    stage: int
    pool: int
    pair: Pair
    """The first has seat 1."""
    begun: bool = False
    game_id: GameId | None = None
    points: tuple[int, int] | None = None
    forfeited_by: PlayerId | None = None
    """Who lost it on time."""
    forfeit: bool = False
    """Whether its game was opened, and then lost on time or by a withdrawal."""


@dataclass(slots=True)
class Tournament:
    guild_id: int
    channel_id: int
    name: str
    rules: str
    pace: int
    pool_size: int
    at_once: int
    language: str | None
    starts_at: float
    id: int = 0
    season: int = 1
    previous_id: int | None = None
    phase: Phase = Phase.SIGN_UP
    stage: int = 0
    trouble: str | None = None
    message_id: int | None = None
    due_at: float | None = None
    entrants: dict[PlayerId, Entrant] = field(default_factory=dict)
    """In the order of their seeds."""
    pairings: dict[int, Pairing] = field(default_factory=dict)
    """By number, in the order in which they are to be played."""
    happenings: list[Happening] = field(default_factory=list)
    """What has happened since it was loaded."""


@dataclass(frozen=True, slots=True)
class Billing:
    """What names a pool. As text, it is the detail of the post that opens each of its games."""

    name: str
    season: int
    stage: int
    pool: int
    alone: bool
    """Whether it is its stage's only pool."""

    def __str__(self) -> str:
        return f"{self.season} {self.stage} {self.pool} {self.alone:d} {self.name}"

    @classmethod
    def read(cls, text: str) -> "Billing":
        season, stage, pool, alone, name = text.split(" ", 4)
        return cls(name, int(season), int(stage), int(pool), alone == "1")
