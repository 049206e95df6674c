"""Whatever bears a number or a letter: paladins, discs, crowns, stops, labels and leads."""

import math
from functools import cache

from PIL import Image

from render.art.lettering import SMALLEST, Face, font, line, shortened
from render.art.palette import (
    DEEP_PURPLE,
    FLAME,
    GOLD,
    INK,
    LILAC,
    LIVERY,
    MIST,
    PARCHMENT,
    PURPLE,
    SHOAL,
    TINCTURE,
    WHITE,
    Colour,
)
from render.art.pen import Pen, mirrored, moved, oblong, oval, polar, rounded, star
from render.art.sprites import Point, Sprite, art, pieces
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
            lobe = [(0.0, -0.54), (0.2, -0.97), (0.82, -1.0), (1.13, -0.5), (0.98, 0.12), (0.5, 0.62), (0.02, 1.02)]
            return rounded(mirrored(lobe), 0.2)
        case Clan.BLUE:
            return mirrored([(0, -1.0), (0.62, -0.57), (1.15, 0), (0.62, 0.57), (0, 1.0)])
        case Clan.PINK:
            return polar(lambda a: 0.65 + 0.44 * abs(math.cos(2.5 * (a + math.pi / 2))) ** 0.9, 120, (0, 0.08))


def _figures(count: int, size: int) -> int:
    """The type size of a count on a piece of this height."""
    return max(SMALLEST, round(size * (0.7 if count < 10 else 0.56 if count < 100 else 0.5)))


@art
def token(clan: Clan, size: int, on_dark: bool) -> Sprite:
    """A clan's piece. On dark ground its rim is light, so that the shape shows without its colour."""
    pen, colours = Pen((-size, -size * 0.6, size, size * 0.6)), TINCTURE[clan]
    face = moved(_outline(clan), 0, -1.5, size / 2 - 3.5)
    pen.shape(moved(face, 0, 3), colours.edge)
    pen.shape(face, colours.face)
    pen.rim(PARCHMENT if on_dark else INK, 2)
    return pen.sprite()


@pieces
def paladin(clan: Clan, count: int, size: int, on_dark: bool) -> Sprite:
    return _bearing(token(clan, size, on_dark), _number(count, _figures(count, size), TINCTURE[clan].text))


@art
def _number(count: int, size: int, colour: Colour) -> Sprite:
    return line(str(count), size, colour).at(0, -1)


def _bearing(shape: Sprite, number: Sprite) -> Sprite:
    lefts, tops, rights, bottoms = zip(shape.box, number.box, strict=True)
    left, top = min(lefts), min(tops)
    image = Image.new("RGBA", (max(rights) - left, max(bottoms) - top))
    image.paste(shape.image, (shape.left - left, shape.top - top))
    image.alpha_composite(number.image, (number.left - left, number.top - top))
    return Sprite.of(image, left, top)


@art
def courtiers(count: int, side: Side) -> Sprite:
    """Paladins at the court of a player who does not control their clan: a bare number."""
    return line(str(count), 38, LIVERY[side].text if count else LIVERY[side].faint, Face.PLAIN, room=54).at(0, -1)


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
    pen, livery = Pen((-size, -size, size, size)), LIVERY[side]
    pen.shape(_octagon(size - 2), livery.stone, livery.faint, 2)
    pen.text(0, 0, str(number), max(SMALLEST, round(size * 0.82)), livery.text)
    return pen.sprite()


@art
def laid(number: int, size: int) -> Sprite:
    """The disc laid this round, in the purple of the stops that it reaches."""
    pen = Pen((-size, -size, size, size))
    pen.shape(_octagon(size - 3), PURPLE, GOLD, 3)
    pen.text(0, 0, str(number), round(size * 0.82), WHITE)
    return pen.sprite()


@art
def unlaid(side: Side, size: int) -> Sprite:
    """The place for a disc that is still to be laid."""
    pen, corners = Pen((-size, -size, size, size)), _octagon(size - 8)
    pen.stroke([*corners, corners[0]], LIVERY[side].faint, 1.5)
    return pen.sprite()


@art
def stop(steps: int, heading: int, in_reach: bool) -> Sprite:
    """An arrow in the Emperor's purple, pale if out of reach. It points so many degrees clockwise from the east."""
    pen = Pen((-48, -48, 48, 48))
    arrow = moved(mirrored([(0, -27), (19.5, -12), (19.5, 17.5)]), turn=math.radians(heading + 90))
    if in_reach:
        pen.shape(arrow, PURPLE, WHITE, 2.5)
        pen.rim(DEEP_PURPLE, 1)
    else:
        pen.shape(moved(arrow, scale=0.94), LILAC, PURPLE, 2)
    pen.text(0, 0, str(steps), 38 if in_reach else 34, WHITE if in_reach else DEEP_PURPLE)
    return pen.sprite()


@art
def seal(number: int, size: int) -> Sprite:
    """The number of a marked turn on a chart."""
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
def label(text: str, tie: str) -> Sprite:
    """A territory's letters, on a blue that is no side's. A tie is a word here, where it cannot pass for a badge."""
    tie = shortened(tie, 32, Face.PLAIN, 46)
    word = font(Face.PLAIN, 32).getlength(tie) + 12 if tie else 0
    half = max(19, font(Face.TITLE, 36).getlength(text) / 2 + 6) + word / 2
    pen = Pen((-half - 2, -22, half + 2, 22))
    pen.shape(oblong(-half, -20, half, 20, 7), SHOAL)
    pen.text(-word / 2, -2 if "J" in text else 0, text, 36, PARCHMENT, Face.TITLE)
    if tie:
        pen.text(half - word / 2 - 1, 0, tie, 32, MIST, Face.PLAIN)
    return pen.sprite()


@art
def badge(side: Side, text: str, size: int = 34, room: int = 980) -> Sprite:
    """A side's number: white's on a round badge, black's on a square one, grey's on a notched one."""
    text, livery = shortened(text, size, Face.BOLD, room - 6), LIVERY[side]
    half, most = max(19, font(Face.BOLD, size).getlength(text) / 2 + 6), room / 2 - 2
    half = min(half + {Side.WHITE: 2, Side.BLACK: 0, Side.GREY: 7}[side], most)
    notch = 4 if half == most else 9
    pen = Pen((-half - 4, -22, half + 4, 22))
    outline, fill = {
        Side.WHITE: (oblong(-half, -19, half, 19, 19), WHITE),
        Side.BLACK: (oblong(-half, -18.5, half, 18.5), INK),
        Side.GREY: (mirrored([(half, -18.5), (half - notch, 0), (half, 18.5)]), livery.court),
    }[side]
    pen.shape(outline, fill, INK if side is Side.WHITE else LIVERY[Side.BLACK].line, 2.5)
    pen.text(0, 0, text, size, livery.text)
    return pen.sprite()


@art
def halo(clan: Clan, size: int) -> Sprite:
    """Lies under a paladin whose number has just grown."""
    pen = Pen((-size, -size, size, size))
    pen.shape(moved(_outline(clan), scale=size / 2 - 2), WHITE)
    pen.rim(WHITE, 2)
    pen.rim(FLAME, 5.5)
    return pen.sprite()


@art
def burst(size: int) -> Sprite:
    """Lies under a castle that has just been won."""
    pen = Pen((-size, -size, size, size))
    pen.shape(star(14, size / 2, size * 0.37), GOLD, FLAME, 3)
    return pen.sprite()


@art
def underline() -> Sprite:
    """Lies below a bare number that has just grown."""
    pen = Pen((-24, -6, 24, 6))
    pen.stroke([(-17, 0), (17, 0)], FLAME, 7)
    return pen.sprite()


@art
def highlight(width: int, height: int) -> Sprite:
    """Fills the cell of a clan that has just been won."""
    pen = Pen((-width, -height, width, height))
    pen.shape(oblong(-width / 2, -height / 2, width / 2, height / 2, 9), FLAME)
    return pen.sprite()
