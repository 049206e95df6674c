"""Any name is legible in the picture, or falls back."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ImageFont

from render import Name
from render.art.lettering import Face, drawable, font, line, shortened
from render.art.palette import INK
from render.board.layout import lay_out
from render.words.names import by_seat
from tests.playing import position
from tests.render.looking import cropped, overlapping, writing
from tests.render.positions import crowded


@pytest.mark.parametrize(
    ("display", "shown"),
    [
        ("Zoë Łukasz", "Zoë Łukasz"),
        ("Карл Κάρολος", "Карл Κάρολος"),
        ("𝓐𝓭𝓮𝓵𝓱𝓮𝓲𝓭", "Adelheid"),
        ("Ｐｉｐｐｉｎ", "Pippin"),
        ("ᴋᴀʀʟ 🅚🅰", "KARL KA"),
        ("👑 Karl 🏰", "Karl"),
        ("Z\u0351\u036b\u0343\u036a\u0302e\u0301d\u0359\u0354", "Zéd"),
        ("\u202eKarl\n\x00II", "Karl II"),
        ("**<@1>**", "**<@1>**"),
        ("山田 Taro", "Taro"),
        ("山田太郎 7", "username"),
        ("شارلمان", "username"),
        ("👨‍👩‍👧🇫🇷", "username"),
        ("\u3164", "username"),
        ("", "username"),
    ],
)
def test_a_name_is_folded_to_letters_the_font_has_or_gives_way_to_the_username(display, shown):
    assert shown in writing(lay_out(position(), [Name(display, "username")]))


def test_the_last_resort_is_the_side_with_the_seat_when_four_play():
    assert list(by_seat(crowded(3), [Name("😀", "山"), ""], drawable).values()) == ["White", "Black", "Grey"]
    assert list(by_seat(crowded(4), ["Ann"], drawable).values()) == ["Ann", "Black 2", "White 3", "Black 4"]


def test_a_long_name_shrinks_and_then_is_cut_to_its_room():
    assert 280 < line("W" * 32, 40, INK, room=310).image.width <= 310


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.text(max_size=40) | st.text("ẲỄǺЙjgÇ|_W", min_size=32, max_size=32))
def test_no_name_overlaps_anything(name):
    scene = lay_out(crowded(4), [name] * 4)
    assert cropped(scene) == overlapping(scene) == []


def test_type_is_set_the_same_with_or_without_libraqm():
    assert {font(face, 30).layout_engine for face in Face} == {ImageFont.Layout.BASIC}


def test_a_name_that_is_cut_short_keeps_the_number_that_tells_it_from_another():
    cut = [shortened(f"Master computer {seat}", 32, Face.BOLD, 200) for seat in (2, 3)]
    assert [name[-3:] for name in cut] == ["… 2", "… 3"]
    assert all(name.startswith("Master") and font(Face.BOLD, 32).getlength(name) <= 200 for name in cut)
    assert shortened("Master computer 2", 32, Face.BOLD, 400) == "Master computer 2"
