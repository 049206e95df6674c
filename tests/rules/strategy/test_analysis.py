"""The computer's opinion of a finished game."""

from dataclasses import replace

import pytest

from rules import Side, Turn, replay
from rules.records import outcomes
from rules.state import Ending, Result
from rules.strategy.analysis import analyse, chances
from rules.turns import until_roll
from tests.playing import load, position

NODES = 200


def test_a_finished_game_has_exact_chances():
    state = replay(load("whole-3-players"))
    assert chances(state) == {side: float(side in state.result.winners) for side in state.seating.sides}
    assert chances(replay(load("shared-win"))) == {Side.WHITE: 0.5, Side.BLACK: 0.5}


def test_a_side_with_the_castles_and_the_clans_is_the_favourite():
    assert chances(position("GHIJKLM:black:rrggbb", courts=("", "rrrgggbbb")))[Side.BLACK] > 0.9


@pytest.mark.parametrize("players", [2, 3, 4])
def test_there_are_chances_for_the_start_and_for_each_turn(players):
    record = load(f"whole-{players}-players")
    line = analyse(record, NODES).chances
    assert len(line) == 1 + sum(isinstance(play.move, Turn) for play in record.plays)
    assert [sum(each.values()) for each in line] == pytest.approx([1] * len(line))
    assert line[-1] == chances(replay(record))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_turning_points_are_the_three_largest_swings_in_the_order_of_the_game(players):
    record = load(f"whole-{players}-players")
    analysis, states = analyse(record, NODES), [outcome.state for outcome in outcomes(record)]
    line, points = analysis.chances, analysis.turning_points
    turns = [index for index, play in enumerate(record.plays) if isinstance(play.move, Turn)]
    sides = [states[index].actor.side for index in turns]
    swings = sorted(abs(line[n + 1][side] - line[n][side]) for n, side in enumerate(sides))
    assert sorted(abs(point.after - point.before) for point in points) == swings[-3:]
    assert [point.turn for point in points] == sorted(point.turn for point in points)
    for point in points:
        assert point.play == turns[point.turn - 1]
        assert point.after == line[point.turn][sides[point.turn - 1]]
        assert point.suggestion.seat == record.plays[point.play].move.seat
        until_roll(states[point.play], point.suggestion)
    assert analyse(record, NODES) == analysis


@pytest.mark.parametrize("ended", [Result(Ending.RESIGNED, (Side.BLACK,)), Result(Ending.ABANDONED)])
@pytest.mark.parametrize("turns", [0, 2])
def test_a_game_ended_off_the_board_has_only_the_turns_that_were_played(turns, ended):
    record = load("whole-2-players")
    cut = [index for index, play in enumerate(record.plays) if isinstance(play.move, Turn)][turns]
    record = replace(record, plays=record.plays[:cut], ended=ended)
    analysis = analyse(record, NODES)
    assert (len(analysis.chances), len(analysis.turning_points)) == (turns + 1, turns)
    assert sum(chances(replay(record)).values()) == 1
