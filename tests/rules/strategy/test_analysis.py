"""The computer's opinion of a finished game."""

from dataclasses import replace
from functools import cache
from itertools import product
from pathlib import Path

import pytest

from rules import CROWN, HouseRules, LayDisc, Play, Record, Side, Turn, apply, legal_moves, read_record, replay, start
from rules.dice import Dice
from rules.pieces import FACES
from rules.records import outcomes
from rules.state import Ending, Result
from rules.strategy import Budget
from rules.strategy.analysis import SLIP, SURPRISE, SWING, analyse, chances, hint, judge_plays, summed_up
from rules.strategy.learned import verdicts
from rules.strategy.learned.verdicts import roll_luck
from rules.turns import until_roll
from tests.playing import load, position
from tests.rules.strategy.judged import DECIDED_EARLY, GAME, TURNS, judged

NODES = 200


@cache
def analysed(players):
    return analyse(load(f"whole-{players}-players"), NODES)


def test_a_finished_game_has_exact_chances():
    state = replay(load("whole-3-players"))
    assert chances(state) == {side: float(side in state.result.winners) for side in state.seating.sides}
    assert chances(replay(load("shared-win"))) == {Side.WHITE: 0.5, Side.BLACK: 0.5}


def test_a_side_with_the_castles_and_the_clans_is_the_favourite():
    assert chances(position("GHIJKLM:black:rrggbb", courts=("", "rrrgggbbb")))[Side.BLACK] > 0.9


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_win_in_one_turn_is_certain(players):
    *_, before, end = (outcome.state for outcome in outcomes(load(f"whole-{players}-players")))
    assert chances(before) == chances(end)


def test_the_search_sees_a_win_coming_that_the_network_alone_does_not():
    states = [outcome.state for outcome in outcomes(load("whole-4-players"))]
    near_end, (winner,) = states[-9], states[-1].result.winners
    assert verdicts.chances(near_end, Budget(nodes=0))[near_end.seating.sides.index(winner)] < 0.8
    assert chances(near_end)[winner] > 0.9


def test_a_search_that_calls_it_even_does_not_silence_the_network(monkeypatch):
    def grow(_tree, roots, _times):
        roots[0].chances, roots[0].visits = [0.5, 0.5], verdicts.FORECAST_VISITS

    state = position("GHIJ:black:rrggbb", courts=("", "rrrgggbbb"))
    at_sight = verdicts.chances(state, Budget(nodes=0))[1]
    monkeypatch.setattr(verdicts.Tree, "grow", grow)
    assert 0.65 < chances(state)[Side.BLACK] < at_sight


def test_the_chart_shows_the_chances_of_its_positions_with_or_without_the_decisions_help():
    record = load("whole-2-players")
    record = replace(record, plays=record.plays[:6])
    analysis = analyse(record)
    assert analysis.chances[0] == chances(start(record.setup))
    assert summed_up(record, [replace(each, before=()) for each in analysis.decisions]).chances == analysis.chances


def test_a_large_cost_is_the_one_found_by_a_second_and_longer_look(monkeypatch):
    record, looks = load("whole-2-players"), []

    def compare(state, best, played, budget, seed):
        looks.append((budget.nodes, seed))
        return next(answers)

    monkeypatch.setattr(verdicts, "compare", compare)
    answers = iter([(0.5, 0.49), (0.5, 0.4), (0.5, 0.48)])
    assert [each.cost for each in judge_plays(record, range(2), 300)] == pytest.approx([0.01, 0.02])
    assert looks == [(100, 1), (100, 1), (300, 2)]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_there_are_chances_for_the_start_and_for_each_turn(players):
    record = load(f"whole-{players}-players")
    line = analysed(players).chances
    assert len(line) == 1 + sum(isinstance(play.move, Turn) for play in record.plays)
    assert [sum(each.values()) for each in line] == pytest.approx([1] * len(line))
    assert line[-1] == chances(replay(record))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_turning_points_are_large_swings_in_the_order_of_the_game(players):
    record = load(f"whole-{players}-players")
    analysis, states = analysed(players), [outcome.state for outcome in outcomes(record)]
    line, points = analysis.chances, analysis.turning_points
    turns = [index for index, play in enumerate(record.plays) if isinstance(play.move, Turn)]
    sides = [states[index].actor.side for index in turns]
    swings = sorted(abs(line[n + 1][side] - line[n][side]) for n, side in enumerate(sides))
    shown = sorted(abs(point.after - point.before) for point in points)
    assert shown[0] >= SWING
    assert [swing for swing in shown if swing >= SURPRISE] == [swing for swing in swings[-3:] if swing >= SURPRISE]
    assert [point.turn for point in points] == sorted(point.turn for point in points)
    for point in points:
        assert point.play == turns[point.turn - 1]
        assert point.after == line[point.turn][sides[point.turn - 1]]
        assert point.suggestion.seat == record.plays[point.play].move.seat
        until_roll(states[point.play], point.suggestion)


def test_a_game_that_was_decided_early_has_no_later_turning_point():
    points = summed_up(GAME, DECIDED_EARLY).turning_points
    assert [(point.turn, point.slip, point.by_dice) for point in points] == [(1, 1, False), (2, None, True)]


def test_a_small_swing_counts_only_with_a_cause():
    line = [0.85, 0.99]
    assert summed_up(GAME, judged(line)).turning_points == ()
    assert len(summed_up(GAME, judged(line, lucks={TURNS[0]: 0.1})).turning_points) == 1


def test_what_worked_against_a_swing_is_not_its_cause():
    decisions = judged([0.5, 0.99], costs={TURNS[0]: 0.3}, lucks={TURNS[0]: -0.3})
    (point,) = summed_up(GAME, decisions).turning_points
    assert (point.after > point.before, point.slip, point.by_dice) == (True, None, False)


def test_on_a_small_ring_the_hint_and_the_analysis_see_what_a_quick_search_misjudges():
    """The 1 has more than an even chance, and every other disc less than one in seven."""
    record = read_record(Path(__file__).with_name("misjudged-disc.txt").read_bytes())
    state, last = replay(record), range(len(record.plays), len(record.plays) + 1)
    right, wrong = (LayDisc(state.actor.seat, number) for number in (1, 2))
    (decision,) = judge_plays(replace(record, plays=(*record.plays, Play(wrong))), last)
    assert (hint(state), decision.best, decision.cost > 0.3) == (right, right, True)


@pytest.mark.parametrize("ended", [Result(Ending.RESIGNED, (Side.BLACK,)), Result(Ending.ABANDONED)])
@pytest.mark.parametrize("turns", [0, 2])
def test_a_game_ended_off_the_board_has_only_the_turns_that_were_played(turns, ended):
    record = load("whole-2-players")
    cut = [index for index, play in enumerate(record.plays) if isinstance(play.move, Turn)][turns]
    record = replace(record, plays=record.plays[:cut], ended=ended)
    analysis = analyse(record, NODES)
    assert len(analysis.chances) == turns + 1
    assert all(point.turn <= turns for point in analysis.turning_points)
    assert sum(chances(replay(record)).values()) == 1


def test_an_analysis_made_in_parts_is_the_same():
    record = load("whole-2-players")
    parts = [judge_plays(record, part, NODES) for part in (range(7), range(7, len(record.plays)))]
    assert summed_up(record, parts[0] + parts[1]) == analysed(2)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_whoever_follows_the_hints_is_never_blamed_however_the_move_is_spelled(players):
    dice, nodes = Dice(b"hints"), 1800
    setup = dice.setup(players, HouseRules(rounds=2))
    state, plays, hints = start(setup), [], []
    while not state.result:
        hints.append(move := hint(state, nodes))
        if isinstance(move, Turn):
            move = replace(move, placements=move.placements[::-1])
        elif not isinstance(move, LayDisc):
            move = replace(move, clans=move.clans[::-1])
        plays.append(Play(move, dice.roll(state, move)))
        state = apply(state, move, plays[-1].roll).state
    analysis = analyse(Record(setup, tuple(plays)), nodes)
    assert [decision.best for decision in analysis.decisions] == hints
    assert [(analysis.cost(seat), analysis.costliest(seat)) for seat in state.seating.seats] == [(0, [])] * players


def test_a_missed_win_costs_the_same_whatever_is_rolled_after_it():
    record = load("whole-3-players")
    before = replace(record, plays=record.plays[:-1])
    state, last = replay(before), range(len(record.plays) - 1, len(record.plays))
    miss = next(turn for turn in legal_moves(state) if not until_roll(state, turn).state.result)
    lucky, unlucky = (
        judge_plays(replace(before, plays=(*before.plays, Play(miss, (face,) * 4))), last, 3000)[0]
        for face in (CROWN, FACES[0])
    )
    assert until_roll(state, lucky.best).state.result.winners == (state.actor.side,)
    assert lucky.cost == unlucky.cost == pytest.approx(1 - lucky.chance)
    assert lucky.cost > 0.1
    assert lucky.luck > max(0, unlucky.luck)


def test_the_luck_of_all_rolls_adds_up_to_nothing():
    record = load("whole-2-players")
    index = [index for index, play in enumerate(record.plays) if play.roll][6]
    state, turn = replay(replace(record, plays=record.plays[:index])), record.plays[index].move
    luck = cache(lambda roll: roll_luck(state, turn, apply(state, turn, roll).state))
    lucks = [luck(tuple(sorted(roll, key=FACES.index))) for roll in product(FACES, repeat=3)]
    assert sum(lucks) / len(lucks) == pytest.approx(0, abs=1e-5)
    assert max(lucks) > 0.005


def test_a_deal_of_crowns_is_luckier_than_a_deal_of_one_clan():
    setup = replace(load("whole-2-players").setup, deal=((CROWN,) * 7, (FACES[0],) * 7))
    analysis = analyse(Record(setup))
    assert analysis.luck(1) > 0 > analysis.luck(2)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_each_players_costliest_decisions_are_their_own_and_the_worst_come_first(players):
    analysis, plays = analysed(players), load(f"whole-{players}-players").plays
    assert min(decision.cost for decision in analysis.decisions) == 0
    for seat in range(1, players + 1):
        own = [each.cost for each, play in zip(analysis.decisions, plays, strict=True) if play.move.seat == seat]
        assert [analysis.decisions[play].cost for play in analysis.costliest(seat)] == [
            c for c in sorted(own)[:-4:-1] if c >= SLIP
        ]
        assert analysis.cost(seat) == pytest.approx(sum(own))
