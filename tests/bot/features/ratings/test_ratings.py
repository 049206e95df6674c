"""Which games count, and what they do to the figures."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis.strategies import builds, floats, lists

from bot.features.ratings import model as ratings
from bot.game import moderation, play, rated, seats
from bot.values.rows import Person, Skill, User
from rules import Phase
from tests.bot.game.promises.referee import Referee
from tests.bot.game.promises.venue import Venue
from tests.playing import random_move


def after_turns(players, turns):
    people = [Person(n, User(n, str(n), str(n))) for n in range(1, players + 1)]
    venue, rng = Venue(Referee(Counter()), 1000, people, players, None, b"secret"), Random(0)
    venue.start(computers=0)
    table = venue.load()
    while turns:
        table.caller, turns = table.acting.person, turns - (table.state.phase is Phase.TURN)
        play.make(table, random_move(table.state, rng))
    return table


def resigned(table, *losers):
    for seat in losers:
        table.caller = table.chair(seat).person
        seats.resign(table)
    return table


ENDED = [resigned(after_turns(2, 2), 1), resigned(after_turns(3, 3), 1, 2), resigned(after_turns(4, 4), 1)]


@pytest.mark.parametrize(("players", "turns", "counts"), [(2, 0, False), (2, 1, False), (2, 2, True), (4, 3, False)])
def test_a_game_counts_once_every_seat_has_taken_a_turn(players, turns, counts):
    assert rated.is_rated(resigned(after_turns(players, turns), 1)) == counts


@pytest.mark.parametrize("plays", [True, False])
def test_an_award_counts_unless_the_moderator_plays(plays):
    table = after_turns(2, 2)
    table.caller, table.moderating = table.chair(1).person if plays else None, True
    moderation.end(table, table.seating.side(1))
    assert rated.is_rated(table) != plays


@pytest.mark.parametrize("table", ENDED, ids=["two", "three", "four"])
@settings(derandomize=True, database=None, deadline=None, max_examples=40)
@given(skills=lists(builds(Skill, floats(-20, 70), floats(0.5, 8.4)), min_size=4, max_size=4))
def test_a_loss_never_raises_a_figure_nor_a_sole_win_lower_it(table, skills):
    before = dict(enumerate(skills, 1))
    after = ratings.rated(table, before)
    for chair in table.chairs:
        change = ratings.points(after[chair.starter_id]) - ratings.points(before[chair.starter_id])
        assert change >= 0 if (table.seating.side(chair.seat),) == table.state.result.winners else change <= 0


def test_partners_share_a_rank_after_one_game_for_four():
    after = ratings.rated(ENDED[2], dict.fromkeys(range(1, 5), ratings.UNRATED))
    figures = sorted(map(ratings.points, after.values()), reverse=True)
    assert ratings.ranks(figures) == [1, 1, 3, 3]
    assert figures[0] > ratings.points(ratings.UNRATED) == 1000 >= figures[-1]
