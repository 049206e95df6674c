"""Which turns get shown to the network."""

import numpy as np
import pytest

from rules.strategy.learned.candidates import BATCH, likely_moves, plans_of
from rules.strategy.learned.network import shipped_weights
from rules.strategy.learned.options import Judge
from rules.strategy.learned.scout import rate, scouted
from rules.strategy.learned.tree import WIDTH
from tools.training.scouting import lesson_of, turns_in_play

MOST_LOST = {2: 0.015, 3: 0.02, 4: 0.015}
"""By players: the chance that a turn may lose on average. With two rivals, the scout has more to overlook."""
ROUNDING = 1e-3


@pytest.fixture(scope="module", params=[2, 3, 4])
def turns(request):
    return turns_in_play(shipped_weights(request.param), request.param, 120, np.random.default_rng(0))


def listed(positions, first, end):
    moves, parents = likely_moves(positions, np.tile([[first], [end]], len(positions)))
    return [(parent, *move) for parent, move in zip(parents.tolist(), moves.T.tolist(), strict=True)]


def test_on_a_small_ring_the_shortlist_holds_nearly_the_best_turn(turns):
    """There the territory that spare paladins go to often decides the game."""
    small, weights = turns.at(np.flatnonzero(turns.length <= 7)[:400]), shipped_weights(len(turns.seats))
    assert len(small) > 200
    each = (small.at(np.array([column])) for column in range(len(small)))
    best = [np.nanmax(lesson_of(weights, position).worth) for position in each]
    assert np.mean(best - Judge(weights).options(small, WIDTH).best().worth) < MOST_LOST[len(turns.seats)]


def test_a_further_range_of_turns_goes_on_where_the_first_ended(turns):
    some = turns.at(np.arange(20))
    first, further = listed(some, 0, 5), listed(some, 5, 9)
    assert len(set(first)) == 5 * len(some)
    assert sorted(first + further) == sorted(listed(some, 0, 9))


def test_a_positions_likeliest_turn_does_not_depend_on_its_company(turns):
    """Rounding may put any of the turns that are rated the same first."""
    some, scout = turns.at(np.arange(BATCH + 2)), shipped_weights(len(turns.seats), "-scout")
    likeliest = listed(some, 0, 1)
    assert [column for column, *_ in likeliest] == list(range(len(some)))
    for column, *plan in likeliest:
        outlines, sight = scouted(some.at(np.array([column])))
        ratings = rate(scout, sight).ratings
        targets, best = (ratings > ratings.max() - ROUNDING).nonzero()
        assert plan in plans_of(outlines, best, targets).T.tolist()
