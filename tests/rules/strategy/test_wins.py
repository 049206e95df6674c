"""Normal and hard always take a win in one turn, held against every legal turn on the engine."""

from dataclasses import replace

import pytest

from rules import Side, legal_moves
from rules.pieces import Paladins
from rules.records import outcomes
from rules.state import Ending
from rules.strategy import Budget, Level, choose
from rules.turns import until_roll
from tests.playing import position, random_game

NO_TIME = Budget(nodes=0)
levels = pytest.mark.parametrize("level", [Level.NORMAL, Level.HARD])


def result_of(state, level):
    return until_roll(state, choose(state, level, NO_TIME)).state.result


def share(state, turn):
    result = until_roll(state, turn).state.result
    return (state.actor.side in result.winners) / len(result.winners) if result else 0


def last_turn(state):
    """Seat 1 takes the last turn of a game of one round."""
    return replace(state, order=(*state.order[1:], 1), done=len(state.order) - 1, rules=replace(state.rules, rounds=1))


@levels
def test_the_last_castle_is_taken_with_paladins_on_both_court_and_stop(level):
    state = position("B:black:bbbbb C:black:g GHIJKLMNO:white:", courts=("", "gbbbbbb"), reserve="gggbbbb", disc=2)
    assert result_of(state, level).winners == (Side.WHITE,)


@levels
def test_a_rival_is_left_to_build_when_that_shrinks_the_ring_to_a_win(level):
    state = position("MNOA:black: B::gggggg CD:black: EFGHIJKL:white:", courts=("", "gggg"), disc=1)
    result = result_of(state, level)
    assert (result.reason, result.winners) == (Ending.TERRITORIES, (Side.WHITE,))


@levels
def test_the_last_turn_wins_the_clans_that_break_a_tie(level):
    state = last_turn(position("B:black:bbbbb H:white:", courts=("", "bb"), reserve="rrrbbyy", disc=1))
    assert result_of(state, level).winners == (Side.WHITE,)


@levels
def test_a_shared_win_is_taken_when_there_is_no_better(level):
    state = last_turn(position("B:black:bbbbb H:white:", courts=("", "bbbb"), reserve="rbbbbbb", disc=1))
    assert result_of(state, level).winners == (Side.WHITE, Side.BLACK)


def late_turn(seed, players, house):
    """The last turn of a random game, with the reserve cut down and the stop kept near, so brute force is quick."""
    record = random_game(seed, players, **house)
    *_, state, _ = (outcome.state for outcome in outcomes(record))
    held = [clan for clan, count in state.actor.reserve.items() for _ in range(count)]
    reserve = Paladins.of(held[seed % 4 :][:4])
    disc = min(state.actor.laid, 1 if players == 3 else 2)
    emperor = state.ahead(record.plays[-1].move.steps - disc).tiles[0]
    return replace(state, emperor=emperor).with_player(replace(state.actor, reserve=reserve, laid=disc))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_no_legal_turn_wins_more_than_the_chosen_one(players):
    houses = [{}, {"four_territories": True}, {"rounds": 12}, {"no_split": True}, {"no_split": True, "rounds": 2}]
    shares = set()
    for seed, house in enumerate(houses * 2):
        state, best = late_turn(seed, players, house), 0
        for turn in legal_moves(state):
            if (best := max(best, share(state, turn))) == 1:
                break
        shares.add(best)
        for level in (Level.NORMAL, Level.HARD):
            assert share(state, choose(state, level, NO_TIME)) == best, seed
    assert {0, 1} <= shares
