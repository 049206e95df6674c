from itertools import combinations, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.features.tournaments.model.standings import cross_table, firsts, walkover
from tests.bot.features.tournaments.test_pairing import QUICK

# Two chess clubs' published tables, without the names: the results, the points and the Sonneborn-Berger figure.
# SG Solingen's rapid tournament, https://www.schachgesellschaft.de/2020/07/24/
SOLINGEN = """
    * 1 ½ 1 1 1 1 1  6.5 19.25
    0 * ½ 1 1 1 1 1  5.5 13.75
    ½ ½ * 0 1 ½ 1 1  4.5 12.25
    0 0 1 * 0 1 1 1  4.0  9.00
    0 0 0 1 * 1 0 1  3.0  6.50
    0 0 ½ 0 0 * 1 1  2.5  4.25
    0 0 0 0 1 0 * 1  2.0  3.00
    0 0 0 0 0 0 0 *  0.0  0.00"""
# SV Bad Bevensen's, https://sv-bad-bevensen.de/?p=4917. The fourth is ahead of the fifth, who won their game.
BAD_BEVENSEN = """
    * 1 1 1 1 1 1 1  7.0 21.00
    0 * 1 ½ 1 1 1 1  5.5 13.50
    0 0 * ½ 1 1 1 1  4.5  9.00
    0 ½ ½ * 0 1 1 1  4.0  8.00
    0 0 0 1 * 1 1 1  4.0  7.00
    0 0 0 0 0 * 1 1  2.0  1.00
    0 0 0 0 0 0 * 1  1.0  0.00
    0 0 0 0 0 0 0 *  0.0  0.00"""


@pytest.mark.parametrize("published", [SOLINGEN, BAD_BEVENSEN], ids=["Solingen", "Bad Bevensen"])
def test_a_published_cross_table(published):
    """A win is worth 1 in chess and 2 here, so every figure doubles."""
    rows = [row.split() for row in published.strip().splitlines()]
    results = {(a, b): ("0½1".index(rows[a][b]), "0½1".index(rows[b][a])) for a, b in combinations(range(8), 2)}
    table = cross_table(range(7, -1, -1), results)
    assert [(line.player, line.rank, line.points / 2, line.sonneborn_berger / 2) for line in table] == [
        (number, number + 1, float(row[8]), float(row[9])) for number, row in enumerate(rows)
    ]


def wins(games):
    return dict.fromkeys(games.split(), (2, 0))


def test_the_game_between_them_decides_when_sonneborn_berger_cannot():
    table = cross_table("bacde", wins("ab bc cd de"))
    assert [(line.player, line.rank, line.points, line.sonneborn_berger) for line in table[:3]] == [
        ("a", 1, 2, 2),
        ("b", 2, 2, 2),
        ("c", 3, 2, 2),
    ]


def test_a_circle_of_wins_shares_first_place():
    table = cross_table("abcd", wins("ab bc ca ad bd cd"))
    assert ([line.rank for line in table], firsts(table)) == ([1, 1, 1, 4], ["a", "b", "c"])


def test_the_withdrawn_keep_their_points_but_cannot_come_first():
    table = cross_table("abc", wins("ab ac bc"), withdrawn={"a"})
    assert [(line.player, line.points) for line in table] == [("b", 2), ("c", 0), ("a", 4)]
    assert (firsts(table), firsts(cross_table("ab", wins("ab"), withdrawn="ab"))) == (["b"], [])
    assert [walkover(("a", "b"), out) for out in ("", "a", "b", "ab")] == [None, (0, 2), (2, 0), (0, 0)]


@st.composite
def pools(draw):
    players = list(range(draw(st.integers(2, 8))))
    scores = st.sampled_from([(2, 0), (0, 2), (1, 1), (0, 0), None])
    results = {pair: score for pair in combinations(players, 2) if (score := draw(scores))}
    return players, results, draw(st.sets(st.sampled_from(players), max_size=2))


@QUICK
@given(pools(), st.randoms())
def test_ranks_follow_the_figures_and_not_the_order_of_entry(pool, rng):
    players, results, withdrawn = pool
    table = cross_table(players, results, withdrawn)
    assert sum(line.points for line in table) == sum(map(sum, results.values()))
    assert [line.rank for line in table] == [1 + sum(other.rank < line.rank for other in table) for line in table]
    figures = [(not line.withdrawn, line.points, line.sonneborn_berger) for line in table]
    for (above, high), (below, low) in pairwise(zip(table, figures, strict=True)):
        assert high >= low
        assert high == low or above.rank < below.rank
        if high == low and figures.count(high) == 2:
            margin = above.against.get(below.player, 0) - below.against.get(above.player, 0)
            assert margin > 0 if above.rank < below.rank else margin == 0
    swapped = {pair[::-1]: score[::-1] for pair, score in results.items()}
    again = cross_table(rng.sample(players, len(players)), swapped, withdrawn)
    assert {line.player: line for line in again} == {line.player: line for line in table}
    assert bool(firsts(table)) == (len(withdrawn) < len(players))
