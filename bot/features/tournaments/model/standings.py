"""A pool's cross-table: points, tie-breaks and ranks."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

P = TypeVar("P", bound=Hashable)
"""A player."""
WIN, SHARED, LOSS = 2, 1, 0


@dataclass(frozen=True, slots=True)
class Line(Generic[P]):
    player: P
    rank: int
    points: int
    sonneborn_berger: float
    """The points of each beaten opponent, and half those of each with whom a win was shared."""
    against: Mapping[P, int]
    """The points from each game that is decided."""
    withdrawn: bool
    idle: bool
    """They never took a turn, though a game waited for them."""


def walkover(pair: tuple[P, P], withdrawn: Collection[P]) -> tuple[int, int] | None:
    """The points for a game that was not played out, if a withdrawal decides it."""
    first, second = (player in withdrawn for player in pair)
    return (LOSS if first else WIN, LOSS if second else WIN) if first or second else None


def cross_table(
    players: Sequence[P],
    results: Mapping[tuple[P, P], tuple[int, int]],
    withdrawn: Collection[P] = (),
    idle: Collection[P] = (),
) -> list[Line[P]]:
    """In rank order: by points, Sonneborn-Berger and the games between the tied. The idle and withdrawn come last.

    Players whom nothing separates share a rank, and stay in the order in which they were given.
    """
    against: dict[P, dict[P, int]] = {player: {} for player in players}
    for (first, second), scored in results.items():
        against[first][second], against[second][first] = scored
    points = {player: sum(against[player].values()) for player in players}
    quality = {p: sum(scored * points[other] for other, scored in against[p].items()) / WIN for p in players}
    lines: list[Line[P]] = []
    for level in _levels({p: (p not in withdrawn, p not in idle, points[p], quality[p]) for p in players}):
        for tied in _by_their_own_games(level, against):
            rank = len(lines) + 1
            lines += [Line(p, rank, points[p], quality[p], against[p], p in withdrawn, p in idle) for p in tied]
    return lines


def firsts(table: Iterable[Line[P]]) -> list[P]:
    """Who advances from a pool, or wins the final. Nobody, if all are withdrawn or idle."""
    return [line.player for line in table if line.rank == 1 and not line.withdrawn and not line.idle]


def _by_their_own_games(tied: list[P], against: Mapping[P, Mapping[P, int]]) -> list[list[P]]:
    """Any who are still level after that are compared again, without the others."""
    levels = _levels({player: (sum(against[player].get(other, 0) for other in tied),) for player in tied})
    if len(levels) == 1:
        return levels
    return [group for level in levels for group in _by_their_own_games(level, against)]


def _levels(figures: Mapping[P, tuple[float, ...]]) -> list[list[P]]:
    """The players in groups with equal figures, the highest first."""
    descending = sorted(set(figures.values()), reverse=True)
    return [[player for player, own in figures.items() if own == figure] for figure in descending]
