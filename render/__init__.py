"""A position as a picture or as text. What ``__all__`` lists is kept in every later release."""

from render.board import draw_board
from render.names import Name
from render.text import alt_text, text_board

__all__ = ["Name", "alt_text", "draw_board", "text_board"]
