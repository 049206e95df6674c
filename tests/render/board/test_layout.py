"""On a phone, shrunk and cropped, every fact can still be read."""

from collections import OrderedDict
from dataclasses import replace

import pytest
from PIL import Image, ImageChops

from render.art import lettering, pen, sprites
from render.art.palette import SEA, SHALLOWS, SHOAL
from render.board.geography import LAGOON, WIDTH
from render.board.layout import lay_out
from render.words.language import languages
from rules import Side
from rules.pieces import TILES, Paladins
from rules.state import Ending, Result
from tests.playing import position, random_game
from tests.render.looking import cropped, of_kind, overlapping, touching, writing
from tests.render.positions import NAMES, WIDEST, crowded, everywhere, rings, turns

PLAYERS = (2, 3, 4)


def assert_readable(scene):
    assert cropped(scene) == []
    assert overlapping(scene) == []
    assert all(table.box[3] <= LAGOON[3] + 4 for table in of_kind(scene.ground, "_table"))


@pytest.mark.parametrize("players", PLAYERS)
def test_nothing_is_cropped_or_covered_in_the_course_of_a_game(players):
    for seed in range(2):
        played = turns(random_game(seed, players))
        for state, events in played[:: -len(played) // 10]:
            assert_readable(lay_out(state, NAMES, events))


@pytest.mark.parametrize("players", PLAYERS)
def test_any_tile_holds_five_clans_a_castle_and_the_emperor(players):
    for tile in TILES:
        assert_readable(lay_out(crowded(players, emperor=tile), WIDEST))


@pytest.mark.parametrize("clans", [1, 3, 4])
@pytest.mark.parametrize("owned", [False, True])
def test_fewer_clans_leave_room_for_larger_figures(clans, owned):
    for tile in TILES:
        state = crowded(2, emperor=tile, clans=clans)
        if not owned:
            state = replace(state, territories=tuple(replace(t, owner=None) for t in state.territories))
        assert_readable(lay_out(state, WIDEST))


@pytest.mark.parametrize("clans", [2, 4, 5])
@pytest.mark.parametrize("sizes", [(2, 2, 2, 9), (1, 1, 1, 12), (3, 2, 2, 2, 2, 2, 2)])
def test_merged_territories_and_stops_that_go_right_round_fit_anywhere_on_the_ring(sizes, clans):
    for ring in rings(*sizes):
        for emperor in (ring[0][0], ring[-1][0]):
            assert_readable(lay_out(crowded(4, ring, emperor, clans), WIDEST))


@pytest.mark.parametrize("players", PLAYERS)
@pytest.mark.parametrize("reason", Ending)
def test_every_verdict_fits(players, reason):
    state = crowded(players)
    for winners in ((), (Side.BLACK,), state.seating.sides):
        assert_readable(lay_out(replace(state, result=Result(reason, winners)), WIDEST))


@pytest.mark.parametrize("players", PLAYERS)
def test_a_count_of_castles_past_the_goal_fits_its_corner(players):
    state = crowded(players, ["A", "B", "CDEFGHIJKLMNO"])
    for side in state.seating.sides:
        *small, large = state.territories
        assert_readable(lay_out(replace(state, territories=(*small, replace(large, owner=side)))))


def test_spare_paladins_may_take_a_count_into_three_figures():
    state = crowded(2, ["A", "BC", "DEFGHIJ", "KLMNO"])
    heaped = tuple(replace(territory, paladins=Paladins((108,) * 5)) for territory in state.territories)
    assert_readable(lay_out(replace(state, territories=heaped)))


def hidden_by_marks(state, events):
    """The facts of which the marks change a solid pixel."""
    bare = lay_out(state, NAMES)
    change = ImageChops.difference(bare.paint(), lay_out(state, NAMES, events).paint())
    change = Image.frombytes("L", change.size, change.tobytes())
    assert change.getbbox()
    solid = ((fact, fact.image.getchannel("A").point(lambda alpha: 255 * (alpha == 255))) for fact in bare.facts)
    return [fact.subject for fact, ink in solid if ImageChops.darker(change.crop(fact.box), ink).getbbox()]


@pytest.mark.parametrize("players", PLAYERS)
def test_no_mark_covers_a_figure(players):
    played = turns(random_game(5, players))
    for state, events in [*played[::-4], (crowded(players), everywhere(crowded(players)))]:
        assert hidden_by_marks(state, events) == []


@pytest.mark.parametrize("players", PLAYERS)
def test_no_mark_lies_behind_a_bare_number_at_court(players):
    scene = lay_out(crowded(players), NAMES, everywhere(crowded(players)))
    numbers = of_kind(scene.facts, "courtiers")
    assert len(numbers) == len(of_kind(scene.marks, "underline")) == 5 * (players - 1)
    assert not any(touching(number, mark) for number in numbers for mark in scene.marks if mark.subject[0] != "route")


@pytest.mark.parametrize("lang", languages(), ids=lambda lang: lang.code)
def test_the_territories_left_are_written_on_open_water(lang):
    for ring in (TILES, ["NOA", "BCD", "EFG", "HIJ", "KLM"]):
        scene = lay_out(crowded(2, ring), lang=lang)
        corner = [words for words in of_kind(scene.facts, "line") if words.box[2] < 200]
        sea = replace(scene, facts=[], ground=of_kind(scene.ground, "junction")).paint().convert("RGB")
        assert len(corner) == 3
        for words in corner:
            assert {colour for _, colour in sea.crop(words.box).getcolors()} <= {SEA, SHOAL, SHALLOWS}


@pytest.mark.parametrize(
    ("players", "name"), [(2, "Maximiliane Habsburg"), (3, "Computer (schwer)"), (4, "Hard computer")]
)
def test_a_long_name_is_whole_in_every_table(players, name):
    state = position(courts=("",) * players)
    assert " ".join(writing(lay_out(state, ["Ada", name]))).count(name) == 3


def test_a_banner_of_any_length_fits():
    assert_readable(lay_out(crowded(4), WIDEST, banner="Preview " * 50))


def test_no_type_is_under_nine_pixels_on_a_phone(monkeypatch):
    sizes = []
    glyph, text = lettering._glyph, pen.Pen.text
    monkeypatch.setattr(lettering, "_glyph", lambda *args: sizes.append(args[1]) or glyph(*args))
    monkeypatch.setattr(pen.Pen, "text", lambda *args: sizes.append(args[4]) or text(*args))
    for cache in (sprites.art, sprites.pieces, sprites.words):
        monkeypatch.setattr(cache, "_kept", {})
        monkeypatch.setattr(cache, "_queue", OrderedDict())
        monkeypatch.setattr(cache, "size", 0)
    lay_out(crowded(4), WIDEST)
    lay_out(replace(crowded(3), result=Result(Ending.ROUNDS, (Side.GREY,))), WIDEST)
    assert min(sizes) * 350 / WIDTH >= 9
