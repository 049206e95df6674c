"""Fitting the scout to a finished network: it learns to rate highest the turns that the network likes best."""

from typing import NamedTuple

import numpy as np

from rules.strategy.learned.candidates import plans_of
from rules.strategy.learned.network import Weights
from rules.strategy.learned.options import Judge
from rules.strategy.learned.positions import Array, Positions, total
from rules.strategy.learned.scout import ZONES, Sight, rate, scouted
from tools.training.learning import step
from tools.training.selfplay import self_play

CLAN_UNITS, TERRITORY_UNITS = 16, 28
BATCH, RATE = 32, 0.02
SOFTNESS = 0.015
"""A turn that is so much worse than the best should be rated lower by 1."""
LEAST_WEIGHT = 0.02
"""A position counts by how much its best turn is worth above its mean one, and this."""


class Lesson(NamedTuple):
    """Some positions, and the network's opinion of every outline in them with every territory to send to."""

    positions: Positions
    worth: Array
    """By slot and outline; not a number for an empty slot."""


def fit_scout(weights: Weights, players: int, games: int, steps: int, rng: np.random.Generator) -> Weights:
    turns = turns_in_play(weights, players, games, rng)
    batches = np.array_split(np.arange(len(turns)), 1 + len(turns) // BATCH)
    lessons = [lesson_of(weights, turns.at(batch)) for batch in batches]
    scout = first_scout(scouted(lessons[0].positions)[1], rng)
    memory: Weights = {}
    for done in range(steps):
        step(scout, memory, scout_gradient(scout, lessons[rng.integers(len(lessons))])[0], RATE * (1 - done / steps))
    return scout


def turns_in_play(weights: Weights, players: int, games: int, rng: np.random.Generator) -> Positions:
    """The positions of some self-play in which a turn is to be played, shuffled."""
    positions, _ = self_play(weights, players, games, rng)
    return positions.at(rng.permutation(np.flatnonzero((positions.laying == 0) & ~positions.lacking().any(0))))


def first_scout(sight: Sight, rng: np.random.Generator) -> Weights:
    shapes = {
        "clan": (CLAN_UNITS, len(sight.clans)),
        "court": (1, CLAN_UNITS),
        "territory": (TERRITORY_UNITS, len(sight.territories)),
        "zones": (2 * ZONES, TERRITORY_UNITS),
    }
    return {name: rng.normal(0, (2 * shape[1]) ** -0.5, shape).astype(np.float32) for name, shape in shapes.items()}


def lesson_of(weights: Weights, positions: Positions) -> Lesson:
    """An outline that sends nothing is the same turn for every slot, and is weighed once."""
    outlines, slots = scouted(positions)[0], positions.trimmed(1).slots
    parents, sends = outlines.parents[outlines.heaps], total(outlines.sent)[outlines.heaps] > 0
    exists = slots < positions.length[parents]
    targets, chosen = (exists & (sends | (slots == 0))).nonzero()
    options = Judge(weights).tried(positions, plans_of(outlines, chosen, targets), parents[chosen])
    worth = np.full(exists.shape, np.nan, np.float32)
    worth[targets[options.columns], chosen[options.columns]] = options.worth
    return Lesson(positions, np.where(exists & ~sends, worth[0], worth))


def scout_gradient(w: Weights, lesson: Lesson) -> tuple[Weights, float]:
    """The gradient of the cross-entropy between the scout's liking for each turn and the network's, and that loss."""
    outlines, sight = scouted(lesson.positions)
    layers, parents = rate(w, sight), outlines.parents[outlines.heaps]
    exists, worth = ~np.isnan(lesson.worth), np.nan_to_num(lesson.worth, nan=-1)
    mean = _summed(worth * exists, parents) / _summed(exists, parents)
    weight = (_greatest(worth, parents) - mean + LEAST_WEIGHT) * exists
    wanted, given = _liking(worth / SOFTNESS, parents), _liking(layers.ratings, parents)
    aided = weight * (given - wanted)
    whole = aided.sum(0)

    picks, size = sight.picks.ravel(), ZONES * sight.exists.size
    rated = np.array([np.bincount(picks, error.ravel(), size) for error in (whole * exists, aided)], w["zones"].dtype)
    rated, heaps = rated.reshape(2 * ZONES, -1), np.bincount(sight.heaps, whole).astype(rated.dtype)
    territories = _rows(layers.territories)
    found = {
        "zones": rated @ territories.T,
        "territory": (w["zones"].T @ rated * (territories > 0)) @ _rows(sight.territories).T,
        "court": heaps[None] @ layers.clans.sum(1).T,
        "clan": _rows(w["court"].T[:, None] * heaps * (layers.clans > 0)) @ _rows(sight.clans).T,
    }
    return found, float(-(weight * wanted * np.log(given)).sum())


def _liking(ratings: Array, parents: Array) -> Array:
    """Each turn's share of its position's softmax."""
    odds = np.exp((ratings - _greatest(ratings, parents)).clip(-40))
    shares: Array = odds / _summed(odds, parents)
    return shares


def _greatest(values: Array, parents: Array) -> Array:
    """By outline: the greatest value in its position."""
    return np.maximum.reduceat(values.max(0), np.unique(parents, return_index=True)[1])[parents]


def _summed(values: Array, parents: Array) -> Array:
    """By outline: the sum of its position's values."""
    return np.bincount(parents, values.sum(0))[parents]


def _rows(array: Array) -> Array:
    return array.reshape(len(array), -1)
