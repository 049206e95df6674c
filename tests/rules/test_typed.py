import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.ui.panel import spelled
from rules import Clan, IllegalMoveError, Placement, RefusalError, UnreadableError
from rules.notation import write_placements
from rules.pieces import CLANS, TILES
from rules.turns import by_place
from rules.typed import read_crowns, read_paladins, readings
from tests.playing import position

STATE = position("ABC:white:", reserve="rrryyygggbbbppp")
TYPED = {
    "r r b": [
        "red red blue",
        "r r b",
        "rrb",
        "RRB",
        "  Red  red blue. ",
        "2 red, 1 blue",
        "2x red and blue",
        "2xred blue",
        "2r1b",
        "red x2, blue",
        "red 2 blue 1",
        "two reds and a blue",
        "🔴🔴🔵",
        "🟥 🟥 🔷",
        "❤️❤️💙",
        ":red_circle: :red_circle: :blue_circle:",
        "red + red + blue",
        "red red blue to court",
        "red, red, and blue",
        "“red red blue”",
        "ｒｒｂ",
        "2 × red; blue",
        "red/red/blue",
    ],
    "r r b>D": [
        "r r b>D",
        "r r b > d",
        "red, red, blue to D",
        "2 red, blue on D.",
        "r r b->D",
        "r r b → D",
        "2 red to my court and 1 blue onto tile D",
        "red, red, blue D",
    ],
    "y y y>F": ["2 yellow to court, yellow on F"],
    "g>A g>A g>A": ["3 green to A-C", "3 green to A–C", "3 green to a - c", "3g>abc", "A: green green green"],
    "g>B g>G b": ["green to b, g on g, b"],
    "p p p": ["purple pink 🟣"],
}


@pytest.mark.parametrize(("text", "meant"), [(text, meant) for meant, texts in TYPED.items() for text in texts])
def test_paladins_are_read_as_people_type_them(text, meant):
    assert [write_placements(reading) for reading in read_paladins(text, STATE)] == [meant]


@pytest.mark.parametrize("text", ["red red blue to D", "2 red and 1 blue on D", "rrb>D"])
def test_text_with_two_sensible_readings_gives_both(text):
    assert [write_placements(reading) for reading in read_paladins(text, STATE)] == ["r>D r>D b>D", "r r b>D"]


def test_a_reading_that_the_house_rules_forbid_is_no_reading():
    (only,) = read_paladins("red red yellow to D", position(no_split=True))
    assert write_placements(only) == "r>D r>D y>D"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "No paladins"),
        ("red red orange", "“orange” is not a clan"),
        ("rr, b to", "destination is missing"),
        ("rr, b to Z", "“Z” is not the court or a tile"),
        ("3 red to C-E", "C lies in A–C"),
        ("to D", "No paladins are named for “D”"),
        ("red, red, 1", "clan is missing"),
        ("99999999999 red", "not a number of paladins"),
        ("0 red, 3 blue", "not a number of paladins"),
        ("r" * 201, "longer than 200"),
    ],
)
def test_unreadable_text_is_refused_with_its_cause(text, cause):
    with pytest.raises(UnreadableError, match=cause):
        read_paladins(text, STATE)


def test_readable_text_can_still_be_illegal():
    with pytest.raises(IllegalMoveError, match="takes 3 blue, but the reserve has 3 red, 3 yellow, 1 green"):
        read_paladins("bbb", position())


def test_crowns_are_spelled_like_paladins_but_go_nowhere():
    assert read_crowns("Red, 2 purple.", STATE) == (Clan.RED, Clan.PINK, Clan.PINK)
    with pytest.raises(UnreadableError, match="only clans"):
        read_crowns("red to D", STATE)


@settings(derandomize=True)
@given(st.lists(st.builds(Placement, st.sampled_from(CLANS), st.sampled_from([None, *TILES])), min_size=1, max_size=4))
def test_record_notation_and_the_bots_own_words_have_one_reading(placements):
    assert readings(write_placements(placements), STATE) == [tuple(placements)]
    (reading,) = readings(spelled(STATE, placements), STATE)
    assert by_place(STATE, reading) == by_place(STATE, placements)


@settings(derandomize=True, max_examples=400)
@given(
    st.lists(
        st.sampled_from(["r", "red", "2", "x", "to", ">", ",", "A-C", "d", ":", "court", "and"]) | st.text(max_size=3)
    )
)
def test_any_text_is_read_or_refused(words):
    try:
        found = read_paladins(" ".join(words), STATE)
    except RefusalError:
        return
    assert {len(reading) for reading in found} == {3}
