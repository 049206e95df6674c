import io
import random

import pytest
from PIL import Image

from render import draw_board
from render.art.palette import CLEAR, SEA, blank
from render.art.png import png
from render.board.layout import lay_out
from tests.playing import random_game
from tests.render.positions import turns


def board():
    state, events = turns(random_game(1, 3))[12]
    return lay_out(state, ["Ada", "Bo", "Cy"], events).paint()


def noise(width, height):
    canvas = blank(width, height, SEA)
    canvas.putdata(random.Random(width).choices(range(CLEAR), k=width * height))
    return canvas


def assert_read_back(canvas):
    file = png(canvas)
    Image.open(io.BytesIO(file)).verify()
    read = Image.open(io.BytesIO(file))
    assert (read.format, read.size) == ("PNG", canvas.size)
    assert read.convert("RGB").tobytes() == canvas.convert("RGB").tobytes()


def test_a_board_is_read_back_pixel_for_pixel():
    assert_read_back(board())


def test_a_board_painted_in_the_files_own_rows_is_the_same_file():
    state, events = turns(random_game(1, 3))[12]
    assert draw_board(state, ["Ada", "Bo", "Cy"], events) == png(board())


@pytest.mark.parametrize("size", [(1, 1), (7, 3), (3, 250)])
def test_a_canvas_of_any_shape_is_read_back(size):
    assert_read_back(noise(*size))


def test_a_canvas_that_cannot_be_made_small_is_still_saved_whole():
    assert_read_back(noise(500, 500))


def test_a_board_that_quick_compression_leaves_too_large_gets_more_care(monkeypatch):
    canvas = board()
    quick = len(png(canvas))
    monkeypatch.setattr("render.art.png._SMALL_ENOUGH", quick - 1)
    assert len(png(canvas)) < quick
