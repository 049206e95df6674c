"""The book of puzzles, and which of them a player gets."""

import random
from collections import Counter
from functools import reduce

import pytest

from bot.features.puzzles.model import book
from bot.features.puzzles.model.levels import TOP_LEVEL, Standing, Try, level_after
from rules.tactics.puzzles import Goal, is_evident, solves
from rules.turns import until_roll
from tests.playing import position
from tests.rules.tactics import brute_force

ENTRIES = list(book.entries().values())


def test_the_book_has_every_goal_for_every_table_and_level():
    kinds = Counter((entry.players, entry.goal) for entry in ENTRIES)
    levels = Counter(entry.level for entry in ENTRIES)
    assert (len(ENTRIES) >= 300, len(kinds), min(kinds.values()) >= 30) == (True, 9, True)
    assert (sorted(levels), min(levels.values()) >= 30) == (list(range(1, TOP_LEVEL + 1)), True)


def test_the_stored_solutions_solve_their_puzzles():
    for entry in ENTRIES[::5]:  # The miner has judged them all.
        puzzle = book.puzzle(entry)
        assert solves(puzzle.state, puzzle.goal, puzzle.solution), entry.id


def test_no_puzzles_stops_show_its_answer_before_a_paladin_is_placed():
    assert [entry.id for entry in ENTRIES if is_evident(book.puzzle(entry).state, entry.goal)] == []


@pytest.mark.parametrize("goal", [Goal.WIN, Goal.CASTLES])
def test_an_answer_is_evident_if_it_needs_no_paladin_even_at_a_far_stop(goal):
    assert is_evident(position("D::r GHIJKLMNO:white:", courts=("r", "")), goal)
    assert not is_evident(position("GHIJKLMNO:white:", courts=("r", "")), goal)


def prove(puzzle):
    """By brute force on the engine alone. Returns the right turns that it came across."""
    state, side = puzzle.state, puzzle.state.actor.side
    if puzzle.goal is Goal.DEFEND:
        after = until_roll(state, puzzle.solution).state
        assert not after.result
        for rival in (player for player in state.players if player.side is not side):
            moving = brute_force.moving_next(after, rival.seat, max(brute_force.discs_for_next_turn(after, rival.seat)))
            results = {reply.result for _, reply in brute_force.every_turn_but_for_far_land(moving)}
            assert (rival.side,) not in {result.winners for result in results if result}
        return [puzzle.solution]
    turns = dict(brute_force.every_turn_but_for_far_land(state))
    most = max(after.castles(side) for after in turns.values())
    right = [turn for turn, after in turns.items() if after.castles(side) == most]
    if puzzle.goal is Goal.WIN:
        right = [turn for turn, after in turns.items() if after.result and after.result.winners == (side,)]
    assert [turn for turn in turns if solves(state, puzzle.goal, turn)] == right
    assert 0 < len(right) < len(turns) / 2
    return right


@pytest.mark.parametrize("goal", Goal)
def test_brute_force_agrees_on_what_is_right(goal):
    prove(book.puzzle(next(entry for entry in ENTRIES if entry.goal is goal)))


@pytest.mark.parametrize(
    ("steps", "standing"),
    [
        ("solved", "solved"),
        ("hinted solved", "solved-with-hint"),
        ("missed hinted opened solved", "solved-late"),
        ("hinted missed", "missed"),
        ("shown solved", "shown"),
        ("solved shown missed", "solved"),
    ],
)
def test_a_try_remembers_help_and_misses(steps, standing):
    assert reduce(Standing.then, map(Standing, steps.split()), Standing.OPENED) == standing


def test_a_good_player_climbs_to_the_top_and_sees_no_puzzle_twice():
    tries, rng = [], random.Random(0)
    for _ in ENTRIES:
        entry = book.next_for(tries, rng)
        tries.append(Try(entry.id, entry.level, Standing.SOLVED if len(tries) != 50 else Standing.OPENED))
    assert [tried.level for tried in tries[:15]] == [1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5]
    assert len({tried.puzzle for tried in tries}) == len(ENTRIES)
    assert book.next_for(tries, rng).id == tries[50].puzzle


def test_misses_lower_the_level_and_hints_or_hard_puzzles_do_not():
    climbed = [Try("", 1, Standing.SOLVED)] * 3
    harmless = [Try("", 2, Standing.SOLVED_WITH_HINT), Try("", 4, Standing.MISSED), Try("", 2, Standing.OPENED)]
    assert level_after(climbed + harmless) == 2
    assert level_after(climbed + [Try("", 1, Standing.SHOWN)] * 9) == 1


def test_the_daily_puzzle_does_not_repeat_for_half_a_year():
    assert len({book.of_day(day) for day in range(20_000, 20_180)}) == 180
