"""How often players go wrong, where that changes what is best to do.

With two sides a rival's slip can only help. With three it may hand the game to the third, so a player who leaves it to
a rival to stop the leader takes a risk. The network learns with these slips, and the search allows for them.
"""

import numpy as np

from rules.strategy.learned.options import Options
from rules.strategy.learned.positions import Array, Positions

TURN_SLIPS, DISC_SLIPS = 0.3, 0.5
"""How often a player picks any of the likely moves instead of the best. Nobody misses a win."""


def slip_rates(positions: Positions) -> Array:
    """For the player to act. A careful one never slips."""
    rates: Array = np.where(positions.laying, DISC_SLIPS, TURN_SLIPS) * (1 - positions.careful[0])
    return rates.astype(np.float32) * (positions.sides > 2)


def slips(positions: Positions, likely: Options, best: Options) -> Array:
    """By side at the real table: what the actor's slips add to the chances after the best move."""
    firsts = np.flatnonzero(likely.places() == 0)
    mean = np.add.reduceat(likely.chances, firsts, axis=1) / np.bincount(likely.parents).astype(np.float32)
    added: Array = slip_rates(positions) * (best.worth < 1) * (mean - best.chances)
    return added
