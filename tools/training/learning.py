"""The network's first weights, the gradient of its log loss, and the optimiser."""

from typing import NamedTuple

import numpy as np

from rules import HouseRules, start
from rules.dice import Dice
from rules.strategy.learned.features import SOFT_MARGINS, Features, features_of
from rules.strategy.learned.network import NEAR_SLOTS, NEAR_UNITS, Weights, forward
from rules.strategy.learned.positions import Array, positions_of

MOMENTUM, MEMORY = 0.9, 0.98
DECAY = 0.005
TURN_EVERY = 40
WARM_UP = 20


class Units(NamedTuple):
    """The width of each layer."""

    clan: int
    territory: int
    first: int
    second: int


def first_weights(players: int, units: Units, rng: np.random.Generator) -> Weights:
    positions = positions_of([start(Dice(b"any").setup(players, HouseRules()))])
    features = features_of(positions)
    pooled = units.territory * 3 // 2 + NEAR_SLOTS * NEAR_UNITS + units.clan + len(features.game)
    shapes = {
        "clan": (units.clan, len(features.clans)),
        "control": (SOFT_MARGINS, units.clan),
        "territory": (units.territory, len(features.territories)),
        "first": (units.first, pooled),
        "second": (units.second, units.first),
        "last": (positions.sides, units.second),
    }
    weights = {name: rng.normal(0, shape[1] ** -0.5, shape) for name, shape in shapes.items()}
    weights |= {f"{name}_bias": np.zeros((shapes[name][0], 1)) for name in ("clan", "first", "second")}
    return {name: array.astype(np.float32) for name, array in weights.items()}


def widened(learnt: Weights, fresh: Weights) -> Weights:
    """A network as wide as the fresh one that gives the learnt one's chances, as no learnt unit hears a new one yet."""
    half, new_half = len(learnt["territory"]) // 2, len(fresh["territory"]) // 2
    near, clans, new_clans = NEAR_SLOTS * NEAR_UNITS, len(learnt["clan"]), len(fresh["clan"])
    game = learnt["first"].shape[1] - 3 * half - near - clans
    moved_rows = {"territory": _places([half] * 2, [new_half] * 2)}
    moved_columns = {"first": _places([half] * 3 + [near, clans, game], [new_half] * 3 + [near, new_clans, game])}
    weights = {name: array.copy() for name, array in fresh.items()}
    for name, array in learnt.items():
        rows = moved_rows.get(name, np.arange(array.shape[0]))
        columns = moved_columns.get(name, np.arange(array.shape[1]))
        weights[name][rows] = 0
        weights[name][np.ix_(rows, columns)] = array
    return weights


def _places(blocks: list[int], wider_blocks: list[int]) -> Array:
    """Where the entries of some blocks lie once each block has grown at its end."""
    starts = np.cumsum([0, *wider_blocks[:-1]])
    return np.concatenate([first + np.arange(size) for first, size in zip(starts, blocks, strict=True)])


def gradient(w: Weights, features: Features, targets: Array) -> tuple[Weights, float]:
    """The gradient of the mean log loss, and the mean squared error."""
    layers, found = forward(w, features), {}
    count = targets.shape[1]

    def back(name: str, error: Array, inputs: Array) -> Array:
        """Note a layer's gradient, and give the error in its inputs."""
        error = error.reshape(len(error), -1)
        found[name] = error @ inputs.reshape(len(inputs), -1).T
        if f"{name}_bias" in w:
            found[f"{name}_bias"] = error.sum(1, keepdims=True)
        passed_back: Array = w[name].T @ error
        return passed_back.reshape(inputs.shape)

    miss = layers.chances - targets
    second = back("last", miss / count, layers.second) * (layers.second > 0)
    first = back("second", second, layers.first) * (layers.first > 0)
    pooled = back("first", first, layers.pooled)

    half = len(layers.territories) // 2
    ends = np.cumsum([half, half, half, NEAR_UNITS * NEAR_SLOTS, len(layers.clans)])
    greatest, summed, by_size, near, clans, _ = np.split(pooled[:, None], ends)
    territories = np.empty_like(layers.territories)
    territories[:half] = greatest * (layers.territories[:half] == layers.pooled[:half, None]) + summed / 4
    territories[half:] = by_size / 8 * features.sizes
    territories[:NEAR_UNITS, :NEAR_SLOTS] += near.reshape(NEAR_UNITS, NEAR_SLOTS, count)
    territories *= layers.territories > 0
    margins = back("territory", territories, features.territories)[:SOFT_MARGINS]
    control = np.einsum("ktn,ctn->kcn", margins, features.paladins) * (1 - layers.control**2)
    back("clan", (back("control", control, layers.clans) + clans / 4) * (layers.clans > 0), features.clans)
    return found, float((miss**2).mean())


def step(weights: Weights, memory: Weights, found: Weights, rate: float) -> None:
    """SOAP: Adam's step, taken along the main axes of each layer's recent gradients. Changes both in place."""
    steps = int(memory.get("steps", 0)) + 1
    memory["steps"] = np.array(steps)
    share = np.float32(max(1 - MEMORY, 1 / steps))
    for name, slope in found.items():
        news = {"mean": slope, "rows": slope @ slope.T, "columns": slope.T @ slope}
        mean, rows, columns = (memory.setdefault(f"{name}/{kind}", np.zeros_like(new)) for kind, new in news.items())
        mean += (1 - MOMENTUM) * (slope - mean)
        rows += share * (news["rows"] - rows)
        columns += share * (news["columns"] - columns)
        if steps % TURN_EVERY == 0 or steps < WARM_UP:
            for kept in (mean, rows, columns):
                kept[np.abs(kept) < 1e-20] = 0  # Numbers too small for the usual form slow the processor down.
            memory[f"{name}/left"], memory[f"{name}/right"] = np.linalg.eigh(rows)[1], np.linalg.eigh(columns)[1]
        left, right = memory[f"{name}/left"], memory[f"{name}/right"]
        square = memory.setdefault(f"{name}/square", np.zeros_like(slope))
        square += share * ((left.T @ slope @ right) ** 2 + 1e-14 - square)
        # Just after a turn, a steep axis may have the squares of a flat one.
        along_axes = (left.T @ mean @ right / np.sqrt(square)).clip(-1, 1)
        change = left @ along_axes @ right.T + DECAY * weights[name]
        weights[name] -= np.float32(rate * min(1, steps / WARM_UP)) * change
