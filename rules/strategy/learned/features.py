"""What the network is told about a position: facts about each clan, each territory, and the game as a whole."""

from typing import NamedTuple

import numpy as np

from rules.strategy.learned.margins import against_one_rival, against_two_rivals
from rules.strategy.learned.positions import CELL, NUMBERS, Array, Positions, best_rival, clamp, total

SOFT_MARGINS = 4
"""The rows of a territory's features that the network fills in itself."""
NEAR_END = 6
"""The number of rounds from which the last one is felt."""

Scaled = tuple[Array, float]


class Features(NamedTuple):
    clans: Array
    """By feature and clan."""
    territories: Array
    """By feature and slot. An empty slot is all zeros."""
    game: Array
    paladins: Array
    """By clan and slot, scaled down where there are many."""
    sizes: Array


def features_of(positions: Positions) -> Features:
    needed, lacking = positions.needed(), positions.lacking()
    ready = clamp(positions.reserves, 0, positions.seating.per_turn)
    takeable = ((needed <= ready) & (needed > 0)).astype(CELL)
    played = (positions.ranks < positions.ranks[0]) & (positions.laying == 0)
    crowds = total(positions.paladins)
    scale = 1 / np.sqrt(crowds.astype(np.float32) + 2)
    return Features(
        _clans(positions, needed, ready, takeable, lacking, played),
        _territories(positions, takeable, played, crowds, scale),
        _game(positions, lacking, played),
        positions.paladins.astype(np.float32) * scale,
        positions.sizes.astype(np.float32),
    )


def _clans(p: Positions, needed: Array, ready: Array, takeable: Array, lacking: Array, played: Array) -> Array:
    claims, armed = p.courts + p.reserves, p.courts + ready
    owned = np.einsum("stn,ctn->scn", (p.castles > 0).astype(CELL), p.paladins)
    return stacked(
        p.courts.shape[1:],
        (p.controls, 1),
        (takeable, 1),
        (clamp(needed, 0, 9), 1 / 3),
        (p.reserves, 1 / 2),
        (clamp(claims - best_rival(claims), -9, 9), 1 / 3),
        (clamp(armed - best_rival(armed), -4, 4), 1 / 3),
        (clamp(owned, 0, 24), 1 / 4),
        (clamp(total(p.paladins, 1), 0, 36)[None], 1 / 6),
        (clamp(total(p.paladins[:, : len(NUMBERS)], 1), 0, 24)[None], 1 / 4),
        (lacking[:, None], 1 / 3),
        (played[1:, None], 1),
        (p.laying[None, None], 1),
    )


def _territories(p: Positions, takeable: Array, played: Array, crowds: Array, scale: Array) -> Array:
    exists, owned = (p.sizes > 0).astype(CELL), (p.castles > 0).astype(CELL)
    strengths = p.strengths()
    margins = strengths - best_rival(strengths)
    neighbours, decisive = stakes(p, owned)

    side_of = np.arange(len(p.seats)) % p.sides
    best = (against_one_rival(p, strengths, takeable) if p.sides == 2 else against_two_rivals(p, strengths)) * exists
    highest = (p.hands * NUMBERS).max(1)
    highest[highest == 0] = len(NUMBERS)
    reach = np.where(played | (p.laid == 0), highest, p.laid)
    reached = (reach[:, None] > p.slots) * exists
    threats = reached * (best > 0) * (1 - owned[side_of])
    wins: list[Scaled] = []
    if p.sides > 2:
        winning = wins_outright(p, decisive)
        wins = [(winning, 1), (winning * (best > 0), 1), (winning * threats, 1), (winning * (margins > 0), 1)]
    return stacked(
        p.sizes.shape,
        (np.zeros((SOFT_MARGINS, 1, 1), np.float32), 1),
        (exists[None], 1),
        ((p.slots * exists)[None], 1 / 8),
        (clamp(crowds, 0, 30)[None], 1 / 6),
        (owned, 1),
        (p.castles * scale, 1),
        (clamp(margins[: 1 if p.sides == 2 else 3], -8, 8), 1 / 3),
        (neighbours, 1),
        (decisive, 1),
        (clamp(best, -4, 5), 1 / 3),
        (reached, 1),
        (threats, 1),
        (p.by_side(threats) * decisive, 1),
        *wins,
    )


def wins_outright(p: Positions, decisive: Array) -> Array:
    """By side and slot: whether its building there ends the game with it ahead in castles."""
    built = total(p.castles, 1)[:, None]
    winning: Array = decisive & (built - p.castles + p.sizes > best_rival(built - p.castles))
    return winning


def stakes(p: Positions, owned: Array) -> tuple[Array, Array]:
    """By side and slot: how many of the two neighbours the side owns, and whether its building there ends the game."""
    last = (p.length - 1 == p.slots).astype(CELL)
    neighbours: Array = last * owned[:, :1]
    neighbours[:, 0] += total(owned * last, 1)
    neighbours[:, 1:] += owned[:, :-1] * (p.length > p.slots[1:])
    neighbours[:, :-1] += owned[:, 1:]
    lacks = p.seating.castles - total(p.castles, 1)
    return neighbours, ((p.sizes >= lacks[:, None]) | (p.length - neighbours <= p.final)) & (p.castles < p.sizes)


def _game(p: Positions, lacking: Array, played: Array) -> Array:
    count, castles = len(p), total(p.castles, 1)
    lowest = np.where(p.laid * p.laying > 0, p.laid, len(NUMBERS) + 1 - (p.hands * NUMBERS[::-1]).max(1))
    return stacked(
        (count,),
        (p.hands.reshape(-1, count), 1),
        (((p.laid * ~played)[:, None] >= NUMBERS).reshape(-1, count), 1),
        (clamp(best_rival(-lowest) + lowest, -1, 1), 1),
        (p.ranks, 1 / 2),
        (played, 1),
        (lacking, 1 / 3),
        (castles, 1 / 4),
        (clamp(castles - best_rival(castles), -2, 2), 1 / 2),
        (clamp(castles + 4 - p.seating.castles, 0, 4), 1 / 2),
        (p.length - p.final <= NUMBERS[:4], 1),
        (p.rounds_left < NUMBERS[:2], 1),
        (np.array([p.length - p.final, clamp(NEAR_END - p.rounds_left, 0, NEAR_END)]), 1 / 6),
        (np.array([p.laying, p.no_split]), 1),
        *([(p.careful, 1)] if p.sides > 2 else []),
    )


def stacked(shape: tuple[int, ...], *parts: Scaled) -> Array:
    """The parts one above the other, each scaled to about the range of 1."""
    rows = np.empty((sum(len(part) for part, _ in parts), *shape), np.float32)
    start = 0
    for part, scale in parts:
        block = rows[start : start + len(part)]
        block[:] = part
        if scale != 1:
            block *= scale
        start += len(part)
    return rows
