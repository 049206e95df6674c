"""Games played on with no search, many at once. Training learns from them, and forecasts look far ahead with them."""

import numpy as np

from rules.pieces import FACES
from rules.strategy.budget import Meter
from rules.strategy.learned.options import Judge, Options, even_rolls
from rules.strategy.learned.positions import Array, Positions
from rules.strategy.learned.slips import slips

WIDTH = 14
"""How many turns are weighed for each decision."""
PLAYOUTS = 16
WHIM = 0.02
"""The usual size of the noise on a move's chance. Without it every playout would repeat the same misjudgement."""
FADING = 0.95
"""What a surprise counts for, against one that came a decision earlier."""


def played_out(judge: Judge, position: Positions, meter: Meter, rng: np.random.Generator) -> Array:
    """By side: the network's opinion of one position, corrected by the surprises met in playing on from it.

    A surprise is how far an opinion is from the one after the best move, or from the mean after six rolls. So neither
    the dice that fall nor the whims count, except in where they lead. The result may lie a little outside 0 to 1.
    """
    found = judge.chances(position)[:, 0].astype(float)
    positions, expected, share = position.at(np.zeros(PLAYOUTS, np.intp)), found[:, None], 1 / PLAYOUTS
    while len(positions) and meter.spent(judge.weighed) < 1:
        likely = judge.options(positions, WIDTH)
        best = likely.best()
        chosen = picked(likely, WHIM * (best.worth < 1), rng)
        surprises = best.chances + slips(positions, likely, best) - expected
        following, expected = chosen.after(), chosen.chances.copy()
        rolling = np.flatnonzero((positions.laying == 0) & (following.over == 0))
        if len(rolling):
            rolled, mean = roll(judge, following.at(rolling), rng)
            surprises[:, rolling] += mean - expected[:, rolling]
            following.cells[:, rolling], expected[:, rolling] = rolled.after().cells, rolled.chances
        found = found + share * surprises.sum(1)
        going = np.flatnonzero(following.over == 0)
        positions, expected, share = following.at(going), expected[:, going], share * FADING
    return found


def picked(options: Options, noise: Array, rng: np.random.Generator) -> Options:
    """For each position, the move that looks best once noise of that position's size is added to every chance."""
    looks = options.worth + noise[options.parents] * rng.gumbel(size=len(options.worth))
    return options.at(np.lexsort((-looks, options.parents))[options.places() == 0])


def roll(judge: Judge, positions: Positions, rng: np.random.Generator) -> tuple[Options, Array]:
    """Each position after a roll, and by side the mean chance after that roll and five others."""
    count, six = len(positions), len(FACES)
    tried = judge.rolled(positions.at(np.arange(count).repeat(six)), even_rolls(rng, positions.seating.per_turn, count))
    return tried.at(np.arange(count) * six), tried.chances.reshape(-1, count, six).mean(2)
