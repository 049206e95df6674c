"""Games of the network against itself, all at once, and what each of their positions turned out to be worth."""

from typing import NamedTuple

import numpy as np

from rules import HouseRules, start
from rules.dice import Dice
from rules.pieces import FACES
from rules.strategy.learned.network import Weights
from rules.strategy.learned.options import Judge, even_rolls
from rules.strategy.learned.positions import (
    Array,
    Positions,
    in_order_of_play,
    joined,
    positions_of,
    swap_rivals,
    turned,
)
from rules.strategy.learned.slips import slip_rates, slips

WIDTH = 14
LAMBDA = 0.75
"""How much of a later surprise is passed back over each decision."""
WHIM = 0.01
"""The usual size of the noise on a move's chance, so that the network also learns what second-best moves lead to."""
WILD = 0.04
"""How often a move is any of the likely ones, at the least."""
REAL_SLIPS = 0.3
"""The part of the slips that are really played. The targets allow for them all."""
CAREFUL = 0.7
"""The share of games in which one seat never slips."""


class Decisions(NamedTuple):
    """One decision in each of the games that are still being played."""

    playing: Array
    positions: Positions
    worth: Array
    expected: Array
    """The chances of the move that was played."""
    luck: Array
    rolling: Array
    """The columns in which a roll followed."""
    unrolled: Positions


def house_rules(rng: np.random.Generator) -> HouseRules:
    """No game goes beyond 30 rounds: the network cannot tell a distant last round from none."""
    rounds = int(rng.choice([5, int(rng.integers(1, 13)), 30], p=[0.08, 0.07, 0.85]))
    return HouseRules(no_split=bool(rng.random() < 0.1), four_territories=bool(rng.random() < 0.12), rounds=rounds)


def self_play(weights: Weights, players: int, games: int, rng: np.random.Generator) -> tuple[Positions, Array]:
    """The positions met, and their TD(λ) targets, by side counted from the player to act."""
    judge = Judge(weights)
    setups = [Dice(rng.bytes(16)).setup(players, house_rules(rng)) for _ in range(games)]
    positions = judge.settled(positions_of([start(setup) for setup in setups]))
    if positions.sides > 2:
        positions.careful[rng.integers(players, size=games), np.arange(games)] = rng.random(games) < CAREFUL
    playing: Array = np.arange(games)
    steps = []
    while len(playing):
        likely = judge.options(positions, WIDTH)
        options = judge.varied(positions, likely, 1)
        wild = rng.random(len(playing)) < np.maximum(WILD, REAL_SLIPS * slip_rates(positions))
        noise = np.where(wild, 1, WHIM)[options.parents]
        order = np.lexsort((-options.worth - noise * rng.gumbel(size=len(noise)), options.parents))
        firsts = np.flatnonzero(options.places() == 0)
        best, chosen = options.at(firsts), options.at(order[firsts])
        worth = best.chances + slips(positions, likely, best)
        following = chosen.after()
        rolling = np.flatnonzero((positions.laying == 0) & (following.over == 0))
        unrolled, luck = following.at(rolling), np.zeros_like(chosen.chances)
        if len(rolling):
            following.cells[:, rolling], luck[:, rolling] = _roll(judge, unrolled, rng)
        steps.append(Decisions(playing, positions, worth, chosen.chances, luck, rolling, unrolled))
        going = np.flatnonzero(following.over == 0)
        playing, positions = playing[going], following.at(going)
    return _labelled(steps, games)


def _roll(judge: Judge, positions: Positions, rng: np.random.Generator) -> tuple[Array, Array]:
    """The cells after a roll, and its luck: how much better it was than the mean of six."""
    count, six = len(positions), len(FACES)
    tried = judge.rolled(positions.at(np.arange(count).repeat(six)), even_rolls(rng, positions.seating.per_turn, count))
    real = tried.at(np.arange(count) * six)
    return real.after().cells, real.chances - tried.chances.reshape(-1, count, six).mean(2)


def _labelled(steps: list[Decisions], games: int) -> tuple[Positions, Array]:
    """A position is worth its best move and the slips, corrected by how the move played turned out, apart from luck."""
    later = np.full((steps[0].positions.sides, games), np.nan, np.float32)
    seen, targets = [], []
    for playing, positions, worth, expected, luck, rolling, unrolled in reversed(steps):
        outcome = later[:, playing] - luck
        later[:, playing] = worth + LAMBDA * np.nan_to_num(outcome - expected)
        seen += [positions, unrolled]
        targets += [later[:, playing], outcome[:, rolling]]
    positions = joined(seen)
    labels = turned(np.hstack(targets), positions.side)
    if positions.sides > 2:
        positions, swapped = in_order_of_play(positions)
        swap_rivals(labels, swapped)
    return positions, labels
