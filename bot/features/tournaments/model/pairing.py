"""Round-robin pools: who is in which, who meets whom in what order, and which games can start."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import chain, combinations
from typing import TypeVar

P = TypeVar("P", bound=Hashable)
"""A player."""


def pools(seeds: Sequence[P], size: int, pools_before: int | None = None) -> list[list[P]]:
    """Deal the players, strongest first, to and fro into as few pools as will hold them.

    A stage has fewer pools than the one before it, even if ties sent so many on that a pool grows past its size.
    Otherwise players who always tie would never reach a final.
    """
    count = math.ceil(len(seeds) / size)
    if pools_before:
        count = max(1, min(count, pools_before - 1))
    dealt: list[list[P]] = [[] for _ in range(count)]
    for number, player in enumerate(seeds):
        lap, place = divmod(number, count)
        dealt[count - 1 - place if lap % 2 else place].append(player)
    return dealt


def round_robin(pool: Sequence[P]) -> list[tuple[P, P]]:
    """Every pair once, round by round, with the first seat first. Each player has it in half their games, or nearly."""
    rounds = len(pool) if len(pool) % 2 else len(pool) - 1

    def round_of(pair: tuple[int, int]) -> int:
        # The circle method. In an even pool, the last player meets whoever would otherwise sit the round out.
        low, high = pair
        return (2 * low if high == rounds else low + high) % rounds

    ordered = sorted(combinations(range(len(pool)), 2), key=round_of)
    return [(pool[low], pool[high]) if (low + high) % 2 else (pool[high], pool[low]) for low, high in ordered]


def startable(waiting: Iterable[tuple[P, P]], under_way: Iterable[tuple[P, P]], at_once: int) -> list[tuple[P, P]]:
    """The waiting games, in their order, for which both players are free."""
    busy = Counter(chain.from_iterable(under_way))
    starting = []
    for pair in waiting:
        if all(busy[player] < at_once for player in pair):
            busy.update(pair)
            starting.append(pair)
    return starting
