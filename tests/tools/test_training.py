"""The trainer, and the network that it makes."""

import subprocess
import sys
from itertools import islice

import numpy as np
import pytest

from rules.records import outcomes
from rules.strategy.learned.features import Features, features_of
from rules.strategy.learned.network import BATCH, chances_of, forward, shipped_weights
from rules.strategy.learned.positions import positions_of
from rules.strategy.learned.scout import scouted
from tests.playing import load
from tools.training.learning import Units, first_weights, gradient, step, widened
from tools.training.scouting import first_scout, lesson_of, scout_gradient, turns_in_play
from tools.training.stages import Stage, train, train_scout

NARROW, WIDE = Units(8, 16, 12, 6), Units(12, 24, 20, 10)


def positions_in(players):
    return positions_of([outcome.state for outcome in outcomes(load(f"whole-{players}-players"))])


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_gradient_is_the_slope_of_the_loss(players):
    rng, positions = np.random.default_rng(players), positions_in(players)
    weights = {name: array.astype(float) for name, array in first_weights(players, WIDE, rng).items()}
    features = Features(*(array.astype(float) for array in features_of(positions)))
    targets = rng.dirichlet(np.ones(positions.sides), len(positions)).T

    def loss(weights):
        return -(targets * np.log(forward(weights, features).chances)).sum(0).mean()

    for name, slope in gradient(weights, features, targets)[0].items():
        nudge = rng.normal(0, 1e-8, slope.shape)
        change = loss(weights | {name: weights[name] + nudge}) - loss(weights)
        assert change == pytest.approx((slope * nudge).sum(), rel=1e-3, abs=1e-15), name


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_scouts_gradient_is_the_slope_of_its_loss(players):
    rng, weights = np.random.default_rng(players), shipped_weights(players)
    lesson = lesson_of(weights, turns_in_play(weights, players, 1, rng))
    scout = {name: array.astype(float) for name, array in first_scout(scouted(lesson.positions)[1], rng).items()}
    found, loss = scout_gradient(scout, lesson)
    assert found.keys() == scout.keys()
    for name, slope in found.items():
        nudge = rng.normal(0, 1e-7, slope.shape)
        change = scout_gradient(scout | {name: scout[name] + nudge}, lesson)[1] - loss
        assert change == pytest.approx((slope * nudge).sum(), rel=1e-3), name


def test_a_fitted_scout_does_better_on_other_games_than_a_new_one(tmp_path):
    weights = shipped_weights(2)
    np.savez(tmp_path / "2-players.npz", **weights)
    lesson, losses = lesson_of(weights, turns_in_play(weights, 2, 12, np.random.default_rng(0))), []
    for steps in (0, 200):
        train_scout(2, 20, steps, 1, tmp_path)
        with np.load(tmp_path / "2-players-scout.npz") as scout:
            losses.append(scout_gradient(dict(scout), lesson)[1])
    assert losses[1] < 0.8 * losses[0]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_widened_network_gives_the_same_chances(players):
    rng, positions = np.random.default_rng(players), positions_in(players)
    narrow = {name: array + np.float32(0.05) for name, array in first_weights(players, NARROW, rng).items()}
    wide = widened(narrow, first_weights(players, WIDE, rng))
    assert len(wide["territory"]) == WIDE.territory
    assert np.allclose(chances_of(wide, positions), chances_of(narrow, positions), atol=1e-5)


def test_a_step_stays_small_when_the_main_axes_change_places():
    weights, memory = {"layer": np.zeros((2, 2), np.float32)}, {}
    for slopes in ([1, 0], [0, 2]):
        step(weights, memory, {"layer": np.diag(slopes).astype(np.float32)}, rate=0.01)
    assert (weights["layer"].diagonal() < 0).all()
    assert np.abs(weights["layer"]).max() < 0.01


def test_a_stopped_run_goes_on_to_the_same_weights(tmp_path):
    stages = [Stage(units, generations=2, games=2, rate=1e-3, batch=64, passes=1) for units in (NARROW, WIDE)]
    assert len(list(train(2, stages, 5, tmp_path / "whole", tmp_path / "whole"))) == 4
    for lines in (1, 2, None):
        assert not (tmp_path / "2-players.npz").exists()
        progress = list(islice(train(2, stages, 5, tmp_path / "stopped", tmp_path), lines))
    assert [line.split(":")[0] for line in progress] == ["2 players, stage 2 of 2, generation 2 of 2"]
    with np.load(tmp_path / "whole" / "2-players.npz") as whole, np.load(tmp_path / "2-players.npz") as resumed:
        assert all(np.array_equal(whole[name], resumed[name]) for name in whole)
        assert whole["last"][:, NARROW.second :].any(), "the new units have learnt"


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_positions_chances_do_not_depend_on_its_company(players):
    positions, weights = positions_in(players), shipped_weights(players)
    columns = np.arange(BATCH + 1) % len(positions)
    alone = np.hstack([chances_of(weights, positions.at(np.array([column]))) for column in range(len(positions))])
    assert np.allclose(chances_of(weights, positions.at(columns)), alone[:, columns], atol=1e-4)


def test_the_bot_and_the_rules_load_without_numpy():
    code = "import sys, bot.app, bot.cli.commands, rules.strategy.analysis; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
