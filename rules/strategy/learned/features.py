"""What the network is told about a position: facts about each clan, each territory, and the game as a whole."""

from typing import NamedTuple

import numpy as np

from rules.strategy.learned.positions import CELL, NUMBERS, Array, Positions, best_rival, total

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
        _territories(positions, needed, takeable, lacking, played, crowds, scale),
        _game(positions, lacking, played),
        positions.paladins.astype(np.float32) * scale,
        positions.sizes.astype(np.float32),
    )


def clamp(array: Array, low: int, high: int) -> Array:
    clamped: Array = array.clip(CELL(low), CELL(high))
    return clamped


def _clans(p: Positions, needed: Array, ready: Array, takeable: Array, lacking: Array, played: Array) -> Array:
    claims, armed = p.courts + p.reserves, p.courts + ready
    owned = np.einsum("stn,ctn->scn", (p.castles > 0).astype(CELL), p.paladins)
    return _stacked(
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


def _territories(
    p: Positions, needed: Array, takeable: Array, lacking: Array, played: Array, crowds: Array, scale: Array
) -> Array:
    exists, owned = (p.sizes > 0).astype(CELL), (p.castles > 0).astype(CELL)
    clans = p.by_side(p.controls)
    strengths = np.einsum("scn,ctn->stn", clans, p.paladins) + p.castles
    margins = strengths - best_rival(strengths)
    neighbours, decisive = stakes(p, owned)

    side_of = np.arange(len(p.seats)) % p.sides
    best = (margins[side_of] + _most_gained(p, clans[side_of], needed, takeable, lacking)) * exists
    highest = (p.hands * NUMBERS).max(1)
    highest[highest == 0] = len(NUMBERS)
    reach = np.where(played | (p.laid == 0), highest, p.laid)
    reached = (reach[:, None] > p.slots) * exists
    threats = reached * (best > 0) * (1 - owned[side_of])
    return _stacked(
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
    )


def _most_gained(p: Positions, ours: Array, needed: Array, takeable: Array, lacking: Array) -> Array:
    """By seat and slot: about the most that one turn could add to the side's margin, by taking clans and by sending."""
    per_turn = p.seating.per_turn
    swing = (1 + p.controls.max(0)) * takeable * (1 - ours)
    gains = clamp(swing[:, :, None] * p.paladins - needed[:, :, None], 0, 99)
    spent = total(clamp(gains, 0, 1) * needed[:, :, None], 1)
    together = total(gains, 1)
    together -= (together + 2) // 3 * (spent > per_turn)
    loyal = clamp(total(p.reserves * (ours | takeable), 1) + lacking // 2, 0, per_turn)
    gained: Array = np.maximum(gains.max(1), together) + loyal[:, None]
    return gained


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
    return _stacked(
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
    )


def _stacked(shape: tuple[int, ...], *parts: Scaled) -> Array:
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
