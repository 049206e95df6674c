"""With pictures hidden, the words give every fact needed to move."""

from dataclasses import replace

import pytest

from render import Name, alt_text, text_board
from rules import Side
from rules.pieces import Paladins
from rules.state import Ending, Result
from tests.playing import position, random_game
from tests.render.positions import NAMES, WIDEST, crowded, turns

STATE = position("A::r BC:black:ggr", courts=("rrb", "gb"), reserve="rrryyyg", no_split=True, rounds=5)


def test_the_text_board_gives_the_whole_position():
    assert {
        "Round 1 of 5. Adelheid (white) to take a turn.",
        "Turns go in the order: Adelheid, Pippin.",
        "Castles left, of 10: white 10, black 8.",
        "Adelheid (white): laid 3, discs 1 2 3 4 5. Reserve 3 red, 3 yellow, 1 green. "
        "Court 2 red, 1 blue. Controls red.",
        "A (Emperor): 1 red; strength white 1.",
        "B–C: 2 black castles, 1 red, 2 green; strength white 1, black 4.",
        "D: no paladins; strength none.",
        f"Supply: {STATE.supply}.",
        "Rules: no-split rounds=5.",
    } <= set(text_board(STATE, NAMES).splitlines())


def test_the_alt_text_gives_what_a_move_turns_on():
    text = alt_text(STATE, NAMES)
    for fact in (
        "Adelheid (white) to take a turn.",
        "laid 3",
        "Reserve 3 red, 3 yellow, 1 green.",
        "Pippin (black): Court 1 green, 1 blue. Controls green.",
        "A (Emperor): 1 red. B–C: 2 black castles, 1 red, 2 green.",
        "Rules: no-split rounds=5.",
    ):
        assert fact in text


@pytest.mark.parametrize("players", [2, 3, 4])
def test_in_real_games_both_name_every_territory_within_their_limits(players):
    for state, _ in turns(random_game(1, players)):
        board, alt = text_board(state, WIDEST), alt_text(state, NAMES)
        assert len(board) <= 1700
        assert len(alt) <= 1024
        assert all(f"\n{territory.label}" in board for territory in state.territories)
        assert all(f" {state.ahead(steps).label}: " in alt for steps in range(1, min(6, len(state.territories))))


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("result", [None, Result(Ending.TERRITORIES, (Side.BLACK,))])
def test_the_most_crowded_position_keeps_every_fact_by_using_initials(players, result):
    state = replace(crowded(players), result=result, supply=Paladins((10,) * 5))
    text = text_board(state, ["x" * 500] * 4)
    assert len(text) <= 1700
    assert "r red, y yellow" in text
    assert text.count("20r 28y 30g 24b 26p") == 15


@pytest.mark.parametrize("players", [2, 3, 4])
def test_crowded_alt_text_drops_whole_facts_the_furthest_first(players):
    text = alt_text(crowded(players), WIDEST)
    assert len(text) <= 1024
    assert "B: black castle, 20r 28y 30g 24b 26p." in text
    assert "O: " not in text
    assert text.endswith(". The text board has the rest.")


@pytest.mark.parametrize(
    ("winners", "verdict"),
    [((Side.WHITE,), "Won by Adelheid and Hildegard."), (tuple(Side)[:2], "Shared by white and black."), ((), "No w")],
)
def test_a_finished_game_says_who_won(winners, verdict):
    state = replace(crowded(4), result=Result(Ending.ROUNDS, winners))
    assert f"Game over: last round played. {verdict}" in text_board(state, NAMES)


def test_names_are_verbatim_but_for_control_characters():
    text = text_board(STATE, ["**山田**\n@everyone\x07\u202e", Name(" ", "pippin")])
    assert "**山田** @everyone (white)" in text
    assert "pippin (black)" in text
