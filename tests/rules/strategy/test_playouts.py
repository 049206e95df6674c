"""Playouts: what they add to the network's opinion, and what they leave out."""

import numpy as np
import pytest

from rules.records import outcomes
from rules.strategy.budget import Budget, Meter
from rules.strategy.learned import playouts
from rules.strategy.learned.network import shipped_weights
from rules.strategy.learned.options import Judge
from rules.strategy.learned.playouts import PLAYOUTS, WIDTH, picked, played_out
from rules.strategy.learned.positions import positions_of
from tests.playing import load


def judged(players, index):
    judge = Judge(shipped_weights(players))
    states = [outcome.state for outcome in outcomes(load(f"whole-{players}-players"))]
    return judge, judge.settled(positions_of([states[index]]))


def estimate(judge, position, nodes, seed=0):
    return played_out(judge, position, Meter(Budget(nodes=nodes)), np.random.default_rng(seed))


def test_with_no_budget_the_networks_opinion_stands():
    judge, position = judged(2, 30)
    assert estimate(judge, position, 0) == pytest.approx(judge.chances(position)[:, 0])


def test_they_find_a_win_that_the_network_doubts_and_stop_at_the_end_of_the_game():
    judge, position = judged(4, -5)
    assert judge.chances(position)[1, 0] < 0.7
    assert estimate(judge, position, 10**9)[1] == pytest.approx(1, abs=0.03)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_they_keep_to_their_budget_and_leave_the_position_as_it_was(players):
    judge, position = judged(players, 20)
    before = position.cells.copy()
    assert estimate(judge, position, 2000).sum() == pytest.approx(1, abs=1e-4)
    assert 2000 <= judge.weighed < 2000 + PLAYOUTS * 60
    assert np.array_equal(position.cells, before)


def test_after_one_disc_the_estimate_is_that_of_the_best_whatever_the_whims():
    judge, position = judged(2, 0)
    best = judge.options(position, WIDTH).best()
    assert estimate(judge, position, judge.weighed + 2) == pytest.approx(best.chances[:, 0], abs=1e-4)


def test_after_one_turn_the_estimate_is_the_mean_of_its_rolls_whatever_the_dice(monkeypatch):
    monkeypatch.setattr(playouts, "WHIM", 0)
    judge, position = judged(2, 30)
    mean = judge.before_roll(judge.options(position, WIDTH).best().after())[:, 0]
    found = np.array([estimate(judge, position, judge.weighed + 2, seed) for seed in range(40)])
    assert np.sqrt(np.mean((found - mean) ** 2)) < 0.01  # With the luck left in, it is 0.04.


def test_only_a_position_with_noise_strays_from_its_best_move():
    judge, position = judged(2, 30)
    options = judge.options(position.at(np.zeros(40, np.intp)), WIDTH)
    noise = np.repeat([0, 1], 20)
    lost = options.best().worth - picked(options, noise, np.random.default_rng(0)).worth
    assert not lost[:20].any()
    assert np.count_nonzero(lost[20:]) > 5
