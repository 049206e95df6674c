"""Every colour in the pictures, and the fixed palette through which they are saved."""

import math
from functools import cache
from itertools import chain, combinations
from typing import NamedTuple

from PIL import Image

from rules.pieces import Clan, Side

Colour = tuple[int, int, int]
CLEAR = 255
"""The one palette index that no colour has, left for a GIF's transparency."""

_NAMED: list[Colour] = []


def _colour(code: int) -> Colour:
    """A colour that the palette holds exactly."""
    _NAMED.append((code >> 16, code >> 8 & 255, code & 255))
    return _NAMED[-1]


INK = _colour(0x1C1820)
WHITE = _colour(0xFFFFFF)
PARCHMENT = _colour(0xFCF4DC)
GOLD = _colour(0xF8C848)
OLD_GOLD = _colour(0xC08C28)
FLAME = _colour(0xFC7C14)
PURPLE = _colour(0x7828A0)
DEEP_PURPLE = _colour(0x501874)
LILAC = _colour(0xDCC4EC)
SKIN = _colour(0xF4C098)

NIGHT = _colour(0x0C2C40)
SEA = _colour(0x14486C)
SHOAL = _colour(0x1C5C80)
SHALLOWS = _colour(0x2C7C98)
SURF = _colour(0x78C0C8)
MIST = _colour(0xC4E0E8)
SAND = _colour(0xE0C488)
CLIFF = _colour(0x906840)


class Ground(NamedTuple):
    land: Colour
    hill: Colour
    leaf: Colour
    leaf_shade: Colour


GROUND: dict[Side | None, Ground] = {
    None: Ground(*map(_colour, (0xACC470, 0xBCD080, 0x789C50, 0x588044))),
    Side.WHITE: Ground(*map(_colour, (0xF0E8CC, 0xFCF4DC, 0xCCC898, 0xACAC7C))),
    Side.BLACK: Ground(*map(_colour, (0x504C5C, 0x5C586C, 0x747088, 0x383448))),
    Side.GREY: Ground(*map(_colour, (0x747C8C, 0x8890A0, 0xA8ACB4, 0x606878))),
}


class Livery(NamedTuple):
    """A side's colours: its stone in light and shade, the line around it, and its court with the writing on it."""

    stone: Colour
    shade: Colour
    line: Colour
    court: Colour
    text: Colour
    faint: Colour


LIVERY = {
    Side.WHITE: Livery(*map(_colour, (0xFFFFFF, 0xD4D4DC, 0x1C1820, 0xFCF4DC, 0x1C1820, 0x70603C))),
    Side.BLACK: Livery(*map(_colour, (0x282430, 0x100C14, 0xE8E4EC, 0x302C3C, 0xFFFFFF, 0xB8BCC4))),
    Side.GREY: Livery(*map(_colour, (0xC8CCD4, 0x8890A0, 0x1C1820, 0xA8ACB4, 0x1C1820, 0x444050))),
}


class Tincture(NamedTuple):
    """A clan's colours: the face of a paladin, its edge, and the count on it."""

    face: Colour
    edge: Colour
    text: Colour


TINCTURE = {
    Clan.RED: Tincture(*map(_colour, (0xD82C28, 0x901818, 0xFFFFFF))),
    Clan.YELLOW: Tincture(*map(_colour, (0xFCE444, 0xC08C28, 0x1C1820))),
    Clan.GREEN: Tincture(*map(_colour, (0x108040, 0x085830, 0xFFFFFF))),
    Clan.BLUE: Tincture(*map(_colour, (0x68B8FC, 0x3080E8, 0x1C1820))),
    Clan.PINK: Tincture(*map(_colour, (0xFCA4DC, 0xD870BC, 0x1C1820))),
}


@cache
def palette() -> Image.Image:
    """The named colours, and in the remaining places the blends that smooth their edges."""
    named = list(dict.fromkeys(_NAMED))
    pairs = [*combinations(named, 2), *((colour, end) for colour in named for end in (INK, WHITE) * 6)]
    blends = bytes((a * n + b * (4 - n)) // 4 for pair in pairs for n in (1, 2, 3) for a, b in zip(*pair, strict=True))
    rest = Image.frombytes("RGB", (len(blends) // 3, 1), blends).quantize(CLEAR - len(named)).getpalette() or []
    holder = Image.new("P", (1, 1))
    holder.putpalette([*chain.from_iterable(named), *rest])
    # Pillow allocates a palette's look-up table at first use, which must be over before threads share it.
    Image.new("RGB", (1, 1)).quantize(palette=holder, dither=Image.Dither.NONE)
    return holder


def indexed(image: Image.Image) -> Image.Image:
    return image.quantize(palette=palette(), dither=Image.Dither.NONE)


def blank(width: int, height: int, colour: Colour) -> Image.Image:
    """A canvas of one colour."""
    return indexed(Image.new("RGB", (width, height), colour))


@cache
def ground_at(index: int) -> Colour:
    """The colour to blend a sprite with, on a pixel of this index. The fewer there are, the fewer sprites are kept."""
    colour = (palette().getpalette() or [])[3 * index : 3 * index + 3]
    nearest = min(_NAMED, key=lambda named: math.dist(named, colour))
    hilly = (ground.land for side, ground in GROUND.items() if nearest == ground.hill and side is not Side.WHITE)
    return next(hilly, nearest)  # White's hills have the colour of its court.
