"""The ways to pick paladins out of a reserve."""

from functools import lru_cache
from itertools import product
from operator import sub

from rules.strategy.model import Counts


@lru_cache(maxsize=8192)
def picks(heap: Counts, number: int) -> tuple[Counts, ...]:
    """Every distinct way to pick so many paladins from a heap."""
    ranges = (range(min(count, number) + 1) for count in heap)
    return tuple(pick for pick in product(*ranges) if sum(pick) == number)


@lru_cache(maxsize=2048)
def splits(reserve: Counts, due: int, no_split: bool) -> tuple[tuple[Counts, Counts, int], ...]:
    """Every choice of paladins for the court, with the reserve that it leaves and how many are still to be placed."""
    numbers = (due, 0) if no_split else range(due, -1, -1)
    return tuple((court, without(reserve, court), due - n) for n in numbers for court in picks(reserve, n))


def without(heap: Counts, taken: Counts) -> Counts:
    return tuple(map(sub, heap, taken))
