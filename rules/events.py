"""What a move brought about, in order. Territories are given by their tiles at that moment."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.pieces import Clan, Paladins, Roll, Seat, Side
from rules.state import Result


@dataclass(frozen=True, slots=True)
class DiscLaid:
    seat: Seat
    number: int
    forced: bool = field(default=False, compare=False)
    """Whether no other disc was legal."""
    kept: tuple[int, ...] = field(default=(), compare=False)
    """The discs that stay in hand."""


@dataclass(frozen=True, slots=True)
class PaladinsPlaced:
    """Those of a turn's paladins that went to one place: a territory, or the court if ``tiles`` is None."""

    seat: Seat
    paladins: Paladins
    tiles: str | None


@dataclass(frozen=True, slots=True)
class ClanWon:
    seat: Seat
    clan: Clan
    previous: Seat | None


@dataclass(frozen=True, slots=True)
class EmperorMoved:
    seat: Seat
    origin: str
    stop: str
    steps: int


@dataclass(frozen=True, slots=True)
class Resolved:
    """The Emperor's stop was weighed. ``owner`` differs from ``previous`` if a side built or took over."""

    tiles: str
    strengths: tuple[tuple[Side, int], ...]
    previous: Side | None
    owner: Side | None

    @property
    def gainer(self) -> Side | None:
        return None if self.owner is self.previous else self.owner


@dataclass(frozen=True, slots=True)
class Merged:
    side: Side
    parts: tuple[str, ...]

    @property
    def tiles(self) -> str:
        return "".join(self.parts)


@dataclass(frozen=True, slots=True)
class DiceRolled:
    seat: Seat
    roll: Roll


@dataclass(frozen=True, slots=True)
class CrownsNamed:
    seat: Seat
    clans: tuple[Clan, ...]


@dataclass(frozen=True, slots=True)
class ClanExhausted:
    """The supply had none: every court returned one, or else the paladin is a ``spare`` from the box."""

    clan: Clan
    spare: bool


@dataclass(frozen=True, slots=True)
class RoundBegan:
    round: int
    discs_returned: bool


@dataclass(frozen=True, slots=True)
class GameEnded:
    result: Result


Event = (
    DiscLaid
    | PaladinsPlaced
    | ClanWon
    | EmperorMoved
    | Resolved
    | Merged
    | DiceRolled
    | CrownsNamed
    | ClanExhausted
    | RoundBegan
    | GameEnded
)


def since_last_turn(moves: Sequence[Sequence[Event]]) -> list[Event]:
    """Given each move's events, those of the last turn and of the moves after it."""
    turns = [index for index, events in enumerate(moves) if any(isinstance(event, EmperorMoved) for event in events)]
    return [event for events in moves[max(turns, default=0) :] for event in events]
