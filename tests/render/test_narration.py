import pytest

from render.narration import narrate, verdict
from rules import Turn, apply, replay
from rules.notation import read_faces, read_placements
from tests.playing import load, position

NAMES = ["Ada", "Bob", "Cy", "Di"]


def test_a_turn_is_told_in_three_lines():
    state = position("B:white: C:black:rr", courts=("", "r"))
    _, events = apply(state, Turn(1, read_placements("r r y"), 2), read_faces("rb*"))
    assert narrate(events, NAMES) == [
        "Ada sent 2 red, 1 yellow to court, which took yellow and red from Bob.",
        "The Emperor moved 2 to C: white took it from black (white 2, black 1). It merged into B–C, with 2 castles.",
        "Ada rolled red, blue, crown.",
    ]


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ("spare-paladin", "Ada (white) wins by building all 8 castles."),
        ("whole-2-players", "Bob (black) wins, level on castles but with more clans: only 3 territories remain."),
        ("double-merge", "Bob and Di (black) win with most castles: round 2 was the last."),
        ("shared-win", "Ada (white) and Bob (black) share the win, level on castles and clans: round 1 was the last."),
    ],
)
def test_the_verdict_names_the_winner_and_why(game, words):
    assert verdict(replay(load(game)), NAMES) == words
