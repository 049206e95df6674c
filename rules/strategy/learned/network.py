"""The evaluation: each side's chance of winning, from a position alone.

One small layer is shared by all clans. It gives each clan's soft control, which makes soft margins in each territory.
Another is shared by all territories. Both are pooled, and two more layers lead to the chances.
"""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from rules.strategy.learned.features import SOFT_MARGINS, Features, features_of
from rules.strategy.learned.positions import Array, Positions, in_order_of_play, swap_rivals, turned

NEAR_SLOTS, NEAR_UNITS = 6, 6
"""So many units of the territories just ahead of the Emperor are also passed on one by one."""
HOPE = 1e-4
"""The least chance while a game goes on, so that no lost position looks as bad as losing at once."""
BATCH = 768
"""More positions at once would fall out of the processor's cache."""

Weights = dict[str, Array]

# Once it has freed a block this large, glibc keeps smaller ones for reuse instead of asking the system for each.
np.empty(16 << 20, np.uint8)


class Layers(NamedTuple):
    """What each layer gave. Training needs them all."""

    clans: Array
    control: Array
    territories: Array
    pooled: Array
    first: Array
    second: Array
    chances: Array
    """By side, counted from the player to act."""


@cache
def shipped_weights(players: int, suffix: str = "") -> Weights:
    with (files("data") / "weights" / f"{players}-players{suffix}.npz").open("rb") as file, np.load(file) as arrays:
        return dict(arrays)


def chances_of(weights: Weights, positions: Positions) -> Array:
    """By side at the real table. They sum to 1, and are exact once the game is over."""
    if len(positions) > BATCH:
        parts = np.array_split(positions.cells, -(-len(positions) // BATCH), axis=1)
        return np.hstack([chances_of(weights, Positions(positions.seating, part.copy())) for part in parts])
    chances = _opinion(weights, positions) * (1 - HOPE * positions.sides) + HOPE
    if positions.over.any():
        chances = np.where(positions.over, positions.shares().astype(np.float32), chances)
    return turned(chances, -positions.actor % positions.sides)


def _opinion(weights: Weights, positions: Positions) -> Array:
    """By side, counted from the player to act."""
    if positions.sides == 2:
        return forward(weights, features_of(positions.trimmed(NEAR_SLOTS))).chances
    ordered, swapped = in_order_of_play(positions)
    chances = forward(weights, features_of(ordered.trimmed(NEAR_SLOTS))).chances
    swap_rivals(chances, swapped)
    return chances


def forward(w: Weights, features: Features) -> Layers:
    """Fills in the soft margins of ``features``."""
    count = features.game.shape[1]
    clans = layer(w["clan"], features.clans, w["clan_bias"])
    control = np.tanh(w["control"] @ clans.reshape(len(clans), -1)).reshape(SOFT_MARGINS, -1, count)
    np.einsum("kcn,ctn->ktn", control, features.paladins, out=features.territories[:SOFT_MARGINS])
    territories = layer(w["territory"], features.territories)
    half = len(territories) // 2
    pooled = np.concatenate(
        [
            territories[:half].max(1),
            territories[:half].sum(1) / 4,
            np.einsum("htn,tn->hn", territories[half:], features.sizes) / 8,
            territories[:NEAR_UNITS, :NEAR_SLOTS].reshape(-1, count),
            clans.sum(1) / 4,
            features.game,
        ]
    )
    first = layer(w["first"], pooled, w["first_bias"])
    second = layer(w["second"], first, w["second_bias"])
    scores = w["last"] @ second
    odds = np.exp(scores - scores.max(0))
    return Layers(clans, control, territories, pooled, first, second, odds / odds.sum(0))


def layer(weights: Array, inputs: Array, bias: Array | None = None) -> Array:
    units: Array = weights @ inputs.reshape(len(inputs), -1)
    if bias is not None:
        units += bias
    # Against a row of zeros, NumPy uses vector instructions that it does not use against the number 0.
    np.maximum(units, np.zeros(units.shape[1], units.dtype), out=units)
    return units.reshape(len(units), *inputs.shape[1:])
