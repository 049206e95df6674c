"""With pictures hidden, the words give every fact needed to move."""

from dataclasses import replace

import pytest

from render import Name, alt_text, text_board
from rules import Side
from rules.forecast import stops
from rules.pieces import Paladins
from rules.state import Ending, Result
from tests.playing import position, random_game
from tests.render.positions import NAMES, WIDEST, crowded, turns

STATE = position("A::r BC:black:ggr", courts=("rrb", "gb"), reserve="rrryyyg", no_split=True, rounds=5)


def test_the_text_board_gives_the_whole_position():
    assert {
        "Round 1 of 5. Adelheid (white) to take a turn.",
        "Turns go in the order: Adelheid, Pippin.",
        "Castles built (first to 10): white 0, black 2.",
        "Territories (ends at 3): 14.",
        "Stops: 1 is B–C, 2 is D, 3 is E.",
        "Out of reach: 4 is F, 5 is G.",
        "Adelheid (white): laid 3, discs 1 2 3 4 5. Reserve 3 red, 3 yellow, 1 green. "
        "Court 2 red, 1 blue. Controls red.",
        "A (Emperor): 1 red; strength white 1.",
        "B–C: 2 black castles, 1 red, 2 green; strength white 1, black 4.",
        "D: no paladins; strength none.",
        f"Supply: {STATE.supply}.",
        "House rules: no split (a turn's paladins all go to one place); round 5 is the last.",
    } <= set(text_board(STATE, NAMES).splitlines())


def test_the_alt_text_gives_what_a_move_turns_on():
    text = alt_text(STATE, NAMES)
    for fact in (
        "Adelheid (white) to take a turn.",
        "laid 3",
        "Reserve 3 red, 3 yellow, 1 green.",
        "Court 1 green, 1 blue. Controls green.",
        "Territories (ends at 3): 14.",
        "Stops: 1 is B–C, 2 is D, 3 is E.",
        "Out of reach: 4 is F, 5 is G.",
        "A (Emperor): 1 red. B–C: 2 black castles, 1 red, 2 green; black +3. D: no paladins; no lead.",
        "House rules: no split (a turn's paladins all go to one place); round 5 is the last.",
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
    assert text.endswith("round 99 is the last.")


@pytest.mark.parametrize("players", [2, 3, 4])
def test_crowded_alt_text_drops_whole_facts_the_furthest_first(players):
    text = alt_text(crowded(players), WIDEST)
    assert len(text) <= 1024
    assert "B: black castle, 20r 28y 30g 24b 26p; " in text
    assert "O: " not in text
    assert text.endswith(". The text board has the rest.")


@pytest.mark.parametrize(
    ("winners", "verdict"),
    [
        ((Side.WHITE,), "Adelheid and Hildegard (white) win."),
        (tuple(Side)[:2], "(black) share the win."),
        ((), "no result."),
    ],
)
def test_a_finished_game_says_who_won(winners, verdict):
    state = replace(position(courts=("",) * 4), result=Result(Ending.AWARDED, winners))
    for text in (text_board(state, NAMES), alt_text(state, NAMES)):
        assert text.startswith("Round 1. Game over. ")
        assert verdict in text


@pytest.mark.parametrize("words", [text_board, alt_text])
def test_the_stops_are_those_that_the_picture_numbers(words):
    assert "Stops: 2 is D." in words(STATE, stops=stops(STATE)[1:2])
    assert "Stops" not in words(STATE, stops=())
    laying = STATE.with_player(replace(STATE.player(1), laid=None, discs=(1, 4)))
    assert "Stops: 1 is B–C, 2 is D, 3 is E, 4 is F." in words(laying)
    assert "Territories (ends at 4): 15." in words(position(four_territories=True))
    assert "Stops: 1 is B–H, 2 is I–N, 3 is O, 4 is A, 5 is B–H." in words(
        position("BCDEFGH:white: IJKLMN:black:", disc=5)
    )


@pytest.mark.parametrize("words", [text_board, alt_text])
@pytest.mark.parametrize("result", [None, Result(Ending.CASTLES, (Side.WHITE,))])
def test_a_preview_does_not_read_as_fact(words, result):
    text = words(replace(crowded(2), result=result), NAMES, stops=(), banner="Preview: not played yet")
    assert text.startswith("Preview: not played yet. Round 98 of 99.")
    assert not any(claim in text for claim in ("Game over", "wins", "to take a turn", "The text board has"))


def test_names_are_verbatim_but_for_control_characters():
    text = text_board(STATE, ["**山田**\n@everyone\x07\u202e", Name(" ", "pippin")])
    assert "**山田** @everyone (white)" in text
    assert "pippin (black)" in text
