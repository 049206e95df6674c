"""Soft control: how likely each side is to hold a clan, soon and in the long run."""

from collections.abc import Callable
from functools import lru_cache
from math import exp

from rules.strategy.weights import ClanWeights

SIDES = 3
"""Sums are always kept for three sides, since written-out arithmetic is faster than a loop."""
Standing = tuple[int, ...]
"""One clan: its paladins in each court, then in each reserve, then the seat that controls it."""
Stage = tuple[int, bool, int]
"""The seat that has or could have the next turn, whether that is settled, and the seat whose dice are to come."""
Shares = Callable[[Standing, Stage], tuple[float, ...]]


@lru_cache(maxsize=3)
def clan_shares(side_of: tuple[int, ...], per_turn: int, w: ClanWeights) -> Shares:
    """A remembering function from a clan's standing to six numbers.

    They are black's and grey's share in territories, each less white's; how much that share is in doubt; and white's,
    black's and grey's share in the long run.
    """
    seats = len(side_of) - 1

    def by_side(claims: list[float], sharpness: float) -> list[float]:
        best, shares = max(claims), [0.0] * SIDES
        for seat, claim in enumerate(claims):
            shares[side_of[seat]] += exp((claim - best) * abs(sharpness))
        total = sum(shares)
        return [share / total for share in shares]

    @lru_cache(maxsize=1 << 15)
    def shares(standing: Standing, stage: Stage) -> tuple[float, ...]:
        first, settled, rolling = stage
        claims, hurried = [], []
        for seat in range(seats):
            reserve = standing[seats + seat]
            ready = min(reserve, per_turn)
            claim = standing[seat] + w.reserve * ready + w.reserve_beyond * (reserve - ready)
            claims.append(claim + w.holding * (seat == standing[-1]) + w.unrolled * (seat == rolling))
            hurried.append(claims[-1] + (seat == first) * ready * (w.reserve_first if settled else w.reserve_favoured))
        soon, later = by_side(hurried, w.sharp_soon), by_side(claims, w.sharp_later)
        white, black, grey = (a + w.mix * (b - a) for a, b in zip(soon, later, strict=True))
        doubt = max(0.0, 2 * (1 - white * white - black * black - grey * grey))
        return (black - white, grey - white, doubt, *later)

    return shares
