"""Matching, against a search through every group."""

import random
import sys
from itertools import combinations

import pytest

from bot.features.club.model.matching import Wish, match
from tests.bench.matching import MIXES, newcomer
from tests.bot.club import DAY, HOUR

EVERYWHERE = frozenset({1, 2})


def wish(number, rating=1000, players=2, pace=None, player=None, seek=None):
    return Wish(number, player or number, rating, seek or number, players, pace, 1, EVERYWHERE)


def fits(group, blocked):
    return (
        {one.players for one in group} == {len({one.player for one in group})} == {len(group)}
        and len({one.pace for one in group} - {None}) <= 1
        and not any({a.player, b.player} in blocked for a, b in combinations(group, 2))
        and not {None, HOUR} <= {one.pace for one in group}
        and any(all(host.channel in one.sees for one in group) for host in group)
    )


def drawbacks(group, playing):
    ratings = [one.rating for one in group]
    return sum({a.player, b.player} in playing for a, b in combinations(group, 2)), max(ratings) - min(ratings)


@pytest.mark.parametrize("seed", range(20))
def test_wishes_that_fit_never_wait_and_no_better_game_was_to_be_had(seed):
    rng, waiting, playing, games = random.Random(seed), [], set(), 0
    ratings = {player: rng.randrange(900, 1400, 50) for player in range(1, 9)}
    blocked = {frozenset(rng.sample(list(ratings), 2)) for _ in range(seed % 2 * 8)}
    for number in range(1, 41):
        player, channel = rng.choice(list(ratings)), rng.choice([1, 2])
        sees, pace = rng.choice([EVERYWHERE, frozenset({channel})]), rng.choice([None, None, 0, HOUR, DAY, 2 * DAY])
        new = Wish(number, player, ratings[player], number, rng.choice([2, 2, 3, 4]), pace, channel, sees)
        possible = [(*rest, new) for rest in combinations(waiting, new.players - 1) if fits((*rest, new), blocked)]
        found = match(new, rng.sample(waiting, len(waiting)), playing, blocked)
        assert bool(found) == bool(possible)
        waiting.append(new)
        if found:
            assert found.wishes in possible
            assert drawbacks(found.wishes, playing) == min(drawbacks(group, playing) for group in possible)
            assert all(found.channel in one.sees and one.pace in (None, found.pace) for one in found.wishes)
            assert found.channel in {one.channel for one in found.wishes}
            assert found.pace in {one.pace for one in found.wishes}
            playing |= {frozenset((a.player, b.player)) for a, b in combinations(found.wishes, 2)}
            waiting, games = [one for one in waiting if one not in found.wishes], games + 1
    assert games > 3


def test_a_new_opponent_counts_before_a_close_rating_and_that_before_a_long_wait():
    far, close, as_close = wish(1, 1400, pace=DAY), wish(2, 1010, pace=2 * DAY), wish(3, 990, pace=0)
    waiting, new = [far, close, as_close], wish(4)
    assert match(new, waiting, set()).wishes == (close, new)
    assert match(new, waiting, {frozenset((2, 4))}).wishes == (as_close, new)
    assert match(new, waiting, {frozenset((2, 4)), frozenset((3, 4))}).wishes == (far, new)


def test_whoever_accepts_a_post_gets_its_player():
    posted, closer = wish(1, 1400), wish(2, 1000, pace=DAY)
    assert match(wish(3, seek=1), [posted, closer], {frozenset((1, 3))}).wishes[0] == posted


def lines_run(work):
    count, before = 0, sys.gettrace()

    def trace(*_):
        nonlocal count
        count += 1
        return trace

    sys.settrace(trace)
    try:
        work()
    finally:
        sys.settrace(before)
    return count


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("mix", MIXES)
def test_the_work_grows_no_faster_than_the_number_of_seeks(mix, players):
    def work(count):
        (waiting, blocked), new = mix(count, players), newcomer(count, players)
        return lines_run(lambda: match(new, waiting, set(), blocked))

    few, more, most = map(work, (1000, 3000, 5000))
    assert 0 < most - more <= 1.01 * (more - few)


def test_a_game_is_found_behind_a_crowd_who_have_all_blocked_each_other():
    crowd = [wish(number, players=4) for number in range(1, 101)]
    late = [wish(number, 2000, players=4) for number in (101, 102)]
    blocked = {frozenset((a.player, b.player)) for a, b in combinations(crowd, 2)}
    new = wish(103, players=4)
    assert match(new, crowd + late, set(), blocked).wishes == (crowd[0], *late, new)
