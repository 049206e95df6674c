"""The few turns, out of thousands, that are worth showing to the network.

A plan is a column of numbers: the clan of each paladin, then the place of each, then the Emperor's steps.
"""

import numpy as np

from rules.pieces import CLANS, DISCS
from rules.strategy.learned.network import shipped_weights
from rules.strategy.learned.outlines import CLAN_ROWS, Outlines
from rules.strategy.learned.positions import CELL, COURT, Array, Positions, legal_discs, total
from rules.strategy.learned.scout import rate, scouted

BEST_AT_STOP, BEST_OF_KIND = 1.5, 1.0
"""For variety: what is added to the best rating at each stop, and to the best there for each number sent."""
SMALL_RING = 6
BATCH = 64
"""How many positions are scouted at once. This bounds the memory."""


def parts(plans: Array) -> tuple[Array, Array, Array]:
    """The clans, the places and the steps."""
    per_turn = len(plans) // 2
    return plans[:per_turn], plans[per_turn:-1], plans[-1]


def likely_moves(p: Positions, ranks: Array) -> tuple[Array, Array]:
    """Every legal disc, or some of the plans that the scout rates highest; and the position that each is for.

    ``ranks`` has two rows: for each position, the range of its plans that is wanted, counted from 0 for the best.
    """
    discs, parents = (legal_discs(p) & (p.laying > 0)).nonzero()
    found, moving = [(np.tile(discs + 1, (2 * p.seating.per_turn + 1, 1)), parents)], np.flatnonzero(p.laying == 0)
    for first in range(0, len(moving), BATCH):
        some = moving[first : first + BATCH]
        plans, parents = _likely_plans(p.at(some), ranks[:, some])
        found.append((plans, some[parents]))
    return np.hstack([moves for moves, _ in found], dtype=CELL), np.hstack([parents for _, parents in found])


def _likely_plans(p: Positions, ranks: Array) -> tuple[Array, Array]:
    """No two differ only in the territory that they send to: that is left to ``variations``."""
    outlines, sight = scouted(p)
    ratings = rate(shipped_weights(len(p.seats), "-scout"), sight).ratings
    parents, best = outlines.parents[outlines.heaps], ratings.max(0)
    stops = parents * len(DISCS) + outlines.steps - 1
    kinds = stops * (p.seating.per_turn + 1) + total(outlines.sent)[outlines.heaps]
    best = best + BEST_AT_STOP * _leading(best, stops) + BEST_OF_KIND * _leading(best, kinds)
    order = np.argsort(parents * (np.ptp(best) + 1) - best)
    places = np.arange(len(order)) - np.searchsorted(parents, parents)
    chosen = order[(places >= ranks[0, parents]) & (places < ranks[1, parents])]
    return plans_of(outlines, chosen, ratings.take(chosen, axis=1).argmax(0)), parents[chosen]


def _leading(ratings: Array, groups: Array) -> Array:
    """Whether each rating is the highest in its group."""
    highest = np.full(groups.max() + 1, -np.inf, ratings.dtype)
    np.maximum.at(highest, groups, ratings)
    leading: Array = ratings == highest[groups]
    return leading


def plans_of(outlines: Outlines, chosen: Array, targets: Array) -> Array:
    """The plans of some outlines, each with the paladins that it sends in one slot."""
    heaps = outlines.heaps[chosen]
    sent = np.arange(len(outlines.clans))[::-1, None] < total(outlines.sent)[heaps]
    return np.vstack([outlines.clans[:, heaps], np.where(sent, targets, COURT), outlines.steps[chosen]], dtype=CELL)


def variations(p: Positions, plans: Array, parents: Array, *, any_change: bool) -> tuple[Array, Array]:
    """The plans with all their sent paladins in each other territory, and on a small ring with any one sent anywhere.

    With ``any_change``, any one paladin's clan or place is changed, or the steps.
    """
    clans, places, _ = parts(plans)
    per_turn, sent = len(clans), places != COURT
    changes = [(slice(per_turn, -1), np.where(sent, slot, COURT)) for slot in range(COURT)]
    if any_change:
        changes += [(slice(-1, None), np.array(steps)) for steps in DISCS]
        for row in range(per_turn):
            changes += [(slice(row, row + 1), np.array(clan)) for clan in CLANS]
            changes += [(slice(per_turn + row, per_turn + row + 1), np.array(place)) for place in range(COURT + 1)]
    else:
        for row in range(per_turn, 2 * per_turn):
            small = p.length[parents] <= SMALL_RING
            changes += [(slice(row, row + 1), np.where(small, slot, plans[row])) for slot in range(SMALL_RING)]
    varied = np.repeat(plans[:, None], len(changes), axis=1)
    for index, (rows, values) in enumerate(changes):
        varied[rows, index] = values
    change, plan = (varied != plans[:, None]).any(0).nonzero()
    varied, parents = varied[:, change, plan], parents[plan]
    legal = _legal(p, varied, parents)
    return varied[:, legal], parents[legal]


def _legal(p: Positions, plans: Array, parents: Array) -> Array:
    clans, places, steps = parts(plans)
    length = p.length[parents]
    legal: Array = (
        (total(clans[:, None] == CLAN_ROWS) <= p.reserves[0].take(parents, axis=1)).all(0)
        & ((places < length) | (places == COURT)).all(0)
        & ((places == places[0]).all(0) | (p.no_split[parents] == 0))
        & (steps <= np.minimum(p.laid[0][parents], length))
    )
    return legal
