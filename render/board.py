"""The picture of a position."""

import io
from collections.abc import Sequence

from PIL import Image, ImageDraw

from render.names import Names
from render.text import text_board
from rules.events import Event
from rules.forecast import Stop
from rules.state import State


def plain_picture(text: str, kind: str = "PNG") -> bytes:
    image, out = Image.new("L", (1000, 1000), 255), io.BytesIO()
    ImageDraw.Draw(image).multiline_text((30, 30), text)
    image.save(out, kind)
    return out.getvalue()


def draw_board(
    state: State,
    names: Names = (),
    events: Sequence[Event] = (),
    *,
    stops: Sequence[Stop] | None = None,
    banner: str | None = None,
) -> bytes:
    """The position as a PNG."""
    return plain_picture(f"{banner or ''}\n{text_board(state, names)}")
