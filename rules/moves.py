"""What a player can decide. The dice that follow a turn are kept beside it, in a ``Play``."""

from dataclasses import dataclass

from rules.pieces import Clan, Roll, Seat, Tile


@dataclass(frozen=True, slots=True)
class Placement:
    """One paladin, bound for the territory that holds ``tile``, or for the court if that is None."""

    clan: Clan
    tile: Tile | None = None


@dataclass(frozen=True, slots=True)
class LayDisc:
    seat: Seat
    number: int


@dataclass(frozen=True, slots=True)
class Turn:
    seat: Seat
    placements: tuple[Placement, ...]
    steps: int


@dataclass(frozen=True, slots=True)
class NameCrowns:
    seat: Seat
    clans: tuple[Clan, ...]


Move = LayDisc | Turn | NameCrowns


@dataclass(frozen=True, slots=True)
class Play:
    """A move as it was played: one line of a record."""

    move: Move
    roll: Roll = ()
