"""The best margin that one turn could give each seat in each territory, by taking clans and by sending paladins."""

from itertools import combinations

import numpy as np

from rules.pieces import CLANS
from rules.strategy.learned.positions import CELL, Array, Positions, best_rival, clamp, total

MOST_TAKEN = 3
TAKINGS = [clans for number in range(MOST_TAKEN + 1) for clans in combinations(range(len(CLANS)), number)]
"""The sets of clans that a turn might take. Four at once is too rare to count."""
_MEMBERS = np.array([[clan in clans for clan in range(len(CLANS))] for clans in TAKINGS], CELL)
_OUT_OF_REACH = CELL(-999)


def against_one_rival(p: Positions, strengths: Array, takeable: Array) -> Array:
    """By seat and slot. A quick guess: the clans worth taking are added up, less a third if they cost too much."""
    per_turn, needed, side_of = p.seating.per_turn, p.needed(), np.arange(len(p.seats)) % p.sides
    ours = p.by_side(p.controls)[side_of]
    swing = (1 + p.controls.max(0)) * takeable * (1 - ours)
    gains = clamp(swing[:, :, None] * p.paladins - needed[:, :, None], 0, 99)
    spent = total(clamp(gains, 0, 1) * needed[:, :, None], 1)
    together = total(gains, 1)
    together -= (together + 2) // 3 * (spent > per_turn)
    loyal = clamp(total(p.reserves * (ours | takeable), 1) + p.lacking() // 2, 0, per_turn)
    best: Array = (strengths - best_rival(strengths))[side_of] + np.maximum(gains.max(1), together) + loyal[:, None]
    return best


def against_two_rivals(p: Positions, strengths: Array) -> Array:
    """By seat and slot. A clan taken from one rival does not weaken the other, so every set of clans is tried.

    Half of the paladins that a seat has still to roll are taken to be of the clans that it wants.
    """
    per_turn, needed, hoped = CELL(p.seating.per_turn), p.needed(), p.lacking() // 2
    takeable = (needed > 0) & (needed <= p.reserves + hoped[:, None])
    prices = np.where(takeable, needed, per_turn + 1)
    spare = per_turn - np.einsum("kc,scn->ksn", _MEMBERS, prices)
    loyal = np.einsum("kc,scn->ksn", _MEMBERS, p.reserves - needed) + (total(p.reserves * p.controls, 1) + hoped)
    sent = np.where((spare >= 0) & (loyal >= 0), np.minimum(spare, loyal), _OUT_OF_REACH)

    taken = _by_taking(p.paladins[:, None] * (1 + p.controls.swapaxes(0, 1))[:, :, None])
    taken -= strengths
    best = np.empty_like(strengths)
    for seat in range(len(best)):
        leads = np.minimum(taken[:, seat - 1], taken[:, seat - 2])
        leads += sent[:, seat, None]
        leads.max(0, out=best[seat])
    return best + strengths


def _by_taking(by_clan: Array) -> Array:
    """The sum for each of ``TAKINGS``."""
    sums = np.empty((len(TAKINGS), *by_clan.shape[1:]), CELL)
    sums[0] = 0
    for row, first, smaller in _STEPS:
        np.add(sums[smaller], by_clan[first], out=sums[row])
    return sums


_STEPS = [(row, clans[0], TAKINGS.index(clans[1:])) for row, clans in enumerate(TAKINGS) if clans]
