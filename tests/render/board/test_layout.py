"""On a phone, shrunk and cropped, every fact can still be read."""

from collections import OrderedDict
from dataclasses import replace

import pytest
from PIL import Image

from render.art import counters, lettering, pen, sprites
from render.board.geography import LAGOON, WIDTH
from render.board.layout import lay_out
from rules import Side
from rules.pieces import TILES, Paladins
from rules.state import Ending, Result
from tests.playing import random_game
from tests.render.looking import cropped, of_kind, overlapping, touching
from tests.render.positions import NAMES, WIDEST, crowded, everywhere, turns

PLAYERS = (2, 3, 4)


def assert_readable(scene):
    assert cropped(scene) == []
    assert overlapping(scene) == []
    assert all(card.box[3] <= LAGOON[3] + 4 for card in of_kind(scene.ground, "_panel"))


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


@pytest.mark.parametrize("sizes", [(2, 2, 2, 9), (1, 1, 1, 12), (3, 2, 2, 2, 2, 2, 2)])
def test_merged_territories_and_stops_that_go_right_round_fit_anywhere_on_the_ring(sizes):
    for turn in range(len(TILES)):
        letters = iter(TILES[turn:] + TILES[:turn])
        ring = ["".join(next(letters) for _ in range(size)) for size in sizes]
        for emperor in (ring[0][0], ring[-1][0]):
            assert_readable(lay_out(crowded(4, ring, emperor), WIDEST))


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


def count_on(piece):
    """The figures of a paladin or a courtier, by themselves."""
    kind, *args = piece.subject
    unplaced = getattr(counters, kind)(*args)
    figures = lettering.line(str(args[1]), counters._figures(args[1], args[2]), (0, 0, 0))
    return figures.at(piece.left - unplaced.left, piece.top - unplaced.top - 1)


@pytest.mark.parametrize("players", PLAYERS)
@pytest.mark.parametrize("owned", [False, True])
def test_no_spark_touches_a_count(players, owned):
    state = crowded(players)
    if not owned:
        state = replace(state, territories=tuple(replace(t, owner=None) for t in state.territories))
    scene = lay_out(state, NAMES, everywhere(state))
    counts = [count_on(piece) for kind in ("paladin", "courtier") for piece in of_kind(scene.facts, kind)]
    assert len(scene.sparks) == 5 * (len(TILES) + players)
    assert [count.box for count in counts for spark in scene.sparks if touching(count, spark)] == []


@pytest.mark.parametrize("players", PLAYERS)
def test_the_stops_keep_clear_of_the_cards(players):
    for tile in TILES[::5]:
        scene = lay_out(crowded(players, emperor=tile))
        for card in of_kind(scene.ground, "_panel"):
            left, top, right, bottom = card.box
            reach = sprites.Sprite.of(Image.new("RGBA", (right - left + 4, bottom - top + 4), "red"), left - 2, top - 2)
            assert not any(touching(arrow, reach) for arrow in of_kind(scene.facts, "stop"))


def test_a_banner_of_any_length_fits():
    assert_readable(lay_out(crowded(4), WIDEST, banner="Preview " * 50))


def test_no_type_is_under_nine_pixels_on_a_phone(monkeypatch):
    sizes = []
    glyph, text = lettering._glyph, pen.Pen.text
    monkeypatch.setattr(lettering, "_glyph", lambda *args: sizes.append(args[1]) or glyph(*args))
    monkeypatch.setattr(pen.Pen, "text", lambda *args: sizes.append(args[4]) or text(*args))
    for shelf in (sprites.art, sprites.pieces, sprites.words):
        monkeypatch.setattr(shelf, "_kept", {})
        monkeypatch.setattr(shelf, "_queue", OrderedDict())
        monkeypatch.setattr(shelf, "size", 0)
    lay_out(crowded(4), WIDEST)
    lay_out(replace(crowded(3), result=Result(Ending.ROUNDS, (Side.GREY,))), WIDEST)
    assert min(sizes) * 350 / WIDTH >= 9
