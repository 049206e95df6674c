import io

from PIL import Image

from render.art.png import png
from render.board.layout import lay_out
from tests.playing import random_game
from tests.render.positions import turns


def board():
    state, events = turns(random_game(1, 3))[12]
    return lay_out(state, ["Ada", "Bo", "Cy"], events).paint()


def assert_read_back(canvas):
    file = png(canvas)
    Image.open(io.BytesIO(file)).verify()
    read = Image.open(io.BytesIO(file))
    assert (read.format, read.size) == ("PNG", canvas.size)
    assert read.convert("RGB").tobytes() == canvas.convert("RGB").tobytes()


def test_a_board_is_read_back_pixel_for_pixel():
    assert_read_back(board())
