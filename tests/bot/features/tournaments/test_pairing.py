import math
import random
from collections import Counter
from itertools import chain, combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.features.tournaments.model.pairing import pools, round_robin, startable

QUICK = settings(max_examples=60, derandomize=True, deadline=None, database=None)


def test_pools_hold_everyone_once_and_are_as_few_and_as_even_as_they_can_be():
    for entrants in range(3, 129):
        for size in range(3, 13):
            dealt = pools(range(entrants), size)
            sizes = sorted(map(len, dealt))
            assert sorted(chain(*dealt)) == list(range(entrants))
            assert len(dealt) == math.ceil(entrants / size)
            assert 2 <= sizes[0] <= sizes[-1] <= min(size, sizes[0] + 1)
            assert [pool[0] for pool in dealt] == list(range(len(dealt)))  # The top seeds are kept apart.


def test_full_pools_are_equally_strong():
    assert pools(range(1, 9), 4) == [[1, 4, 5, 8], [2, 3, 6, 7]]
    assert len({sum(pool) for pool in pools(range(128), 8)}) == 1


@pytest.mark.parametrize("size", [3, 8, 12])
def test_a_final_is_reached_even_if_everyone_always_advances(size):
    counts = [len(pools(range(128), size))]
    while counts[-1] > 1 and len(counts) < 128:
        counts.append(len(pools(range(128), size, counts[-1])))
    assert counts == list(range(counts[0], 0, -1))


@pytest.mark.parametrize("size", range(2, 17))
def test_everyone_meets_everyone_once_in_rounds_with_the_first_seat_shared_out(size):
    games = round_robin(range(size))
    assert sorted(tuple(sorted(pair)) for pair in games) == list(combinations(range(size), 2))
    first_seats = Counter(first for first, _ in games)
    assert {first_seats[player] for player in range(size)} == {(size - 1) // 2, size // 2}
    for start in range(0, len(games), size // 2):
        assert len(set(chain(*games[start : start + size // 2]))) == size // 2 * 2


@QUICK
@given(st.integers(2, 12), st.integers(1, 7), st.builds(random.Random, st.integers()))
def test_in_whatever_order_games_end_all_are_played_and_nobody_free_is_kept_waiting(size, at_once, rng):
    waiting, under_way, played = round_robin(range(size)), [], []
    while waiting or under_way:
        under_way += startable(waiting, under_way, at_once)
        waiting = [pair for pair in waiting if pair not in under_way]
        busy = Counter(chain(*under_way))
        assert max(busy.values()) <= at_once
        assert all(at_once in (busy[first], busy[second]) for first, second in waiting)
        played.append(under_way.pop(rng.randrange(len(under_way))))
    assert sorted(played) == sorted(round_robin(range(size)))
