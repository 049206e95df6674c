"""Making an image ready to paste on a canvas.

A canvas is in palette mode from the start, which spares blending and quantising a whole picture each time. So that
edges are smooth all the same, an image is first blended with the colour that it will lie on.
"""

from collections.abc import Iterable
from typing import NamedTuple

from PIL import Image

from render.art.palette import Colour, indexed

_Box = tuple[int, int, int, int]
_FAINTEST = 24
"""The least alpha that shows once it is blended."""
_COUNTS = {least: [255 * (alpha >= least) for alpha in range(256)] for least in (_FAINTEST, 255)}
_LARGE = 20_000
"""From so many pixels it pays to paste the middle apart from the edges: without a mask, it goes 15 times as fast."""
_OBJECTS = 1000
"""About the bytes that an image takes beside its pixels."""


class Patch(NamedTuple):
    """A rectangle of palette indices, and which of them count if not all."""

    pixels: Image.Image
    mask: Image.Image | None
    left: int
    top: int
    right: int
    bottom: int


Blend = tuple[Patch, ...]
"""An image blended with one ground, in the canvas's palette."""


def blended_with(image: Image.Image, ground: Colour | None, like: Blend = ()) -> Blend:
    """With no ground, the edge is left hard. ``like`` is the image's blend on another, whose masks serve again."""
    flat = Image.new("RGB", image.size, ground or 0)
    flat.paste(image, mask=image if ground else None)
    # Only the indices are kept, since the canvas has the palette.
    indices = Image.frombytes("P", image.size, indexed(flat).tobytes())
    parts = [(patch.mask, patch[2:]) for patch in like] or _parts(image, _FAINTEST if ground else 255)
    return tuple(Patch(indices.crop(box), mask, *box) for mask, box in parts)


def whole(canvas: Image.Image) -> Blend:
    """A piece of another canvas, as it is."""
    return (Patch(canvas, None, 0, 0, *canvas.size),)


def weight(blends: Iterable[Blend]) -> int:
    """In bytes. An image has a pointer to each of its rows."""
    held = {id(image): image.size for patches in blends for patch in patches for image in patch[:2] if image}
    return sum((width + 8) * height + _OBJECTS for width, height in held.values())


def _parts(image: Image.Image, least: int) -> list[tuple[Image.Image | None, _Box]]:
    """Masks with their boxes: a solid middle and the four edges around it, or else the whole."""
    width, height = image.size
    mask = image.getchannel("A").point(_COUNTS[least])
    for edge in range(4, min(width, height) // 4 if width * height >= _LARGE else 0, 4):
        middle = left, top, right, bottom = edge, edge, width - edge, height - edge
        if mask.crop(middle).getextrema()[0]:
            edges = (0, 0, width, top), (0, top, left, bottom), (right, top, width, bottom), (0, bottom, width, height)
            return [(None, middle), *((mask.crop(box), box) for box in edges)]
    return [(mask, (0, 0, width, height))]
