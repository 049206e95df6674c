"""The reason that comes with a hint."""

import pytest

from bot.ui.wording.hints import reason
from render.words.language import ENGLISH
from rules import read_move
from tests.playing import position

NONE = "This is the computer's choice."


@pytest.mark.parametrize(
    ("ring", "turn", "said"),
    [
        ("DEFGH:black:", "y>D y>D y>D", NONE),  # Yellow is black's.
        ("", "g>D y>D y>E", NONE),  # Green is nobody's.
        ("", "r>D y>E r>F", "This adds to your strength on D and F."),
        ("", "y y>D y>D", "This strengthens your court."),
        ("", "g r>B y>D", "This wins you green. This builds a castle on B."),
        ("B:black:", "r>B r>B y>D", "This takes over B."),
        ("B::r GHIJKLMNO:white:", "y y y", "This wins the game."),
        ("B::y GHIJKLMNO:black:", "g r r", NONE),  # It wins green, and loses the game.
    ],
)
def test_a_reason_is_what_the_turn_brings_its_own_side(ring, turn, said):
    state = position(ring, courts=("r", "yyyy"))
    assert reason(state, read_move(f"1 turn {turn} move 1").move, ENGLISH) == said
