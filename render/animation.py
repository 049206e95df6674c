"""A whole game as an animated GIF."""

from render.board import plain_picture
from render.text import text_board
from rules.records import Record, replay


def draw_replay(record: Record, max_bytes: int = 8 * 2**20) -> bytes:
    return plain_picture(text_board(replay(record), record.names), "GIF")
