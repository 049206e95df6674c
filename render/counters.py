"""Whatever bears a number or a letter: paladins, discs, crowns, stops, labels and leads."""

import math
from functools import cache

from PIL import Image

from render.lettering import SMALLEST, Face, font, line
from render.palette import (
    DEEP_PURPLE,
    FLAME,
    GOLD,
    INK,
    LIVERY,
    NIGHT,
    PARCHMENT,
    PURPLE,
    SHALLOWS,
    TINCTURE,
    WASH,
    WHITE,
)
from render.pen import Pen, mirrored, moved, oblong, oval, polar, rounded, star
from render.sprites import Point, Sprite, art, trimmed
from rules.pieces import Clan, Side

PALADIN = 56
"""The height of a paladin on the board."""


@cache
def _outline(clan: Clan) -> list[Point]:
    """A clan's shape, within 1 of the origin: square, circle, heart, diamond or flower."""
    match clan:
        case Clan.RED:
            return oblong(-0.87, -0.87, 0.87, 0.87, 0.16)
        case Clan.YELLOW:
            return oval(0, 0, 0.95)
        case Clan.GREEN:
            lobe = [(0.02, -0.7), (0.26, -0.98), (0.8, -0.98), (1.1, -0.5), (1.0, 0.1), (0.55, 0.66), (0.03, 1.05)]
            return rounded(mirrored(lobe))
        case Clan.BLUE:
            return rounded(mirrored([(0.03, -0.99), (0.62, -0.56), (1.14, 0), (0.62, 0.56), (0.03, 1.01)]), 0.08)
        case Clan.PINK:
            return polar(lambda a: 0.7 + 0.35 * abs(math.cos(2.5 * (a + math.pi / 2))) ** 0.7, 120, (0, 0.05))


def _figures(count: int, size: int) -> int:
    """The type size of a count on a piece of this height."""
    return max(SMALLEST, round(size * (0.7 if count < 10 else 0.56 if count < 100 else 0.5)))


@art
def token(clan: Clan, size: int, on_black: bool) -> Sprite:
    """A clan's piece. On black's land and card its rim is light, so that the shape shows without its colour."""
    pen, colours = Pen((-size, -size * 0.6, size, size * 0.6)), TINCTURE[clan]
    face = moved(_outline(clan), 0, -1.5, size / 2 - 3.5)
    pen.shape(moved(face, 0, 3), colours.edge)
    pen.shape(face, colours.face)
    pen.rim(PARCHMENT if on_black else INK, 2)
    return pen.sprite()


@art
def paladin(clan: Clan, count: int, size: int, on_black: bool) -> Sprite:
    piece = token(clan, size, on_black)
    number = line(str(count), _figures(count, size), TINCTURE[clan].text).at(0, -3 if clan is Clan.GREEN else -1)
    image = Image.new("RGBA", (2 * size, 2 * size))
    for part in (piece, number):
        image.alpha_composite(part.image, (size + part.left, size + part.top))
    return trimmed(image, -size, -size)


@art
def courtier(clan: Clan, count: int, size: int, side: Side) -> Sprite:
    """A clan at the court of a player who does not control it: a faint shape."""
    pen, livery = Pen((-size, -size * 0.6, size, size * 0.6)), LIVERY[side]
    pen.shape(moved(_outline(clan), scale=size / 2 - 4), WASH[clan, side])
    pen.text(0, -1, str(count), _figures(count, size - 6), livery.text if count else livery.faint)
    return pen.sprite()


@art
def gap(side: Side) -> Sprite:
    """The place of a disc that is spent, or of a clan that a reserve lacks."""
    pen = Pen((-5, -5, 5, 5))
    pen.shape(oval(0, 0, 3), LIVERY[side].faint)
    return pen.sprite()


def _octagon(size: float) -> list[Point]:
    return moved(polar(lambda _: size * 0.54, 8), turn=math.pi / 8)


@art
def disc(number: int, side: Side, size: int) -> Sprite:
    """A disc in hand."""
    pen = Pen((-size, -size, size, size))
    pen.shape(_octagon(size - 2), WHITE, LIVERY[side].faint, 2)
    pen.text(0, 0, str(number), max(SMALLEST, round(size * 0.74)), INK)
    return pen.sprite()


@art
def seal(number: int, size: int) -> Sprite:
    """A number of the Emperor's steps, in his purple: a disc that is laid, or a stop in reach."""
    pen = Pen((-size, -size, size, size))
    pen.shape(_octagon(size - 7), PURPLE, WHITE, 3)
    pen.rim(DEEP_PURPLE, 2)
    pen.text(0, 0, str(number), max(SMALLEST, round(size * 0.7)), WHITE)
    return pen.sprite()


@art
def crowns(count: int | None, size: int) -> Sprite:
    """The crown of a die, bearing the number still to be named."""
    pen = Pen((-size, -size, size, size))
    outline = mirrored([(0, -1), (0.42, -0.42), (1.05, -0.88), (0.85, 0.9)])
    pen.shape(moved(outline, scale=size / 2 - 2), GOLD, INK, 2.5)
    if count is not None:
        pen.text(0, size * 0.11, str(count), max(SMALLEST, round(size * 0.6)), INK)
    return pen.sprite()


@art
def label(text: str) -> Sprite:
    half = max(19, font(Face.TITLE, 36).getlength(text) / 2 + 6)
    pen = Pen((-half - 2, -22, half + 2, 22))
    pen.shape(oblong(-half, -20, half, 20, 7), NIGHT)
    pen.text(0, -2 if "J" in text else 0, text, 36, PARCHMENT, Face.TITLE)
    return pen.sprite()


@art
def badge(side: Side | None, text: str, size: int = 34) -> Sprite:
    """A side's number: white's on a round badge, black's on a square one, grey's on a notched one."""
    half = max(19, font(Face.BOLD, size).getlength(text) / 2 + size * 0.6 - 14.5)
    pen = Pen((-half - 10, -22, half + 10, 22))
    if side is None:
        pen.shape(oval(0, 0, 16), SHALLOWS)
        pen.text(0, 0, text, size, WHITE)
        return pen.sprite()
    outline, fill = {
        Side.WHITE: (oblong(-half - 2, -19, half + 2, 19, 19), WHITE),
        Side.BLACK: (oblong(-half, -18.5, half, 18.5), INK),
        Side.GREY: (mirrored([(half + 6, -19), (half - 1.5, 0), (half + 6, 19)]), LIVERY[side].court),
    }[side]
    pen.shape(outline, fill, LIVERY[side].line, 1.5 if side is Side.GREY else 2.5)
    pen.text(0, 0, text, size, LIVERY[side].text)
    return pen.sprite()


@art
def underline(clan: Clan) -> Sprite:
    pen = Pen((-26, -4, 26, 4))
    pen.shape(oblong(-25, -3, 25, 3, 3), TINCTURE[clan].face)
    return pen.sprite()


@art
def halo(clan: Clan, size: int) -> Sprite:
    """Lies under a paladin whose number has just grown."""
    pen = Pen((-size, -size, size, size))
    pen.shape(moved(_outline(clan), scale=size / 2 - 2), WHITE)
    pen.rim(WHITE, 3)
    pen.rim(FLAME, 3.5)
    return pen.sprite()


@art
def burst(size: int) -> Sprite:
    """Lies under a castle or a clan that has just been won."""
    pen = Pen((-size, -size, size, size))
    pen.shape(star(14, size / 2, size * 0.37), GOLD, FLAME, 3)
    return pen.sprite()


@art
def spark() -> Sprite:
    """Marks whatever has just changed."""
    pen = Pen((-20, -20, 20, 20))
    pen.shape(star(4, 14, 5), WHITE)
    pen.rim(FLAME, 2)
    pen.rim(INK, 1.2)
    return pen.sprite()
