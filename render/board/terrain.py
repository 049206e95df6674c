"""Sea, land and the Emperor's route, painted where the map puts them."""

import math
import random
from enum import IntEnum, auto
from functools import cache
from itertools import product

from PIL import Image, ImageDraw

from render.art import figures
from render.art.palette import (
    CLIFF,
    FLAME,
    GROUND,
    MIST,
    NIGHT,
    SAND,
    SEA,
    SHALLOWS,
    SHOAL,
    SURF,
    WHITE,
    Ground,
    indexed,
)
from render.art.pen import Pen, bounds, mirrored, moved, oblong, oval, polar
from render.art.sprites import Point, Sprite, art, paste
from render.board.geography import (
    BEACH,
    CENTRES,
    HEIGHT,
    MIDDLE,
    WIDTH,
    across,
    after,
    coast,
    heading,
    isthmus,
    leg,
    quay,
    ripple,
)
from rules.pieces import TILES, Side

_CLIFF_HEIGHT = 8


class Trail(IntEnum):
    """How a leg of the route is drawn."""

    UNTRODDEN = auto()
    EARLIER = auto()
    LATEST = auto()


@cache
def seascape(festive: bool) -> Image.Image:
    """The fifteen islands, unowned. It is shared: draw on a copy."""
    image = indexed(_sea(festive))
    paste(image, [*map(_island, TILES), figures.ship().at(52, 1274), figures.compass().at(WIDTH - 50, 1256)])
    return image


def _sea(festive: bool) -> Image.Image:
    """Its blues are too close for smooth edges to show, and those would make every picture a tenth larger."""
    pen = Pen((0, 0, WIDTH, HEIGHT), fineness=1)
    pen.shape(oblong(0, 0, WIDTH, HEIGHT), SEA)
    if festive:
        for ray in range(28):
            pen.shape(moved([(0, 0), (1300, -70), (1300, 70)], MIDDLE, 400, turn=math.tau * ray / 28), SHOAL)
    lot = random.Random("waves")
    for y in range(20, HEIGHT, 46):
        for x in range(y % 92, WIDTH, 120):
            start = x + 60 * lot.random()
            pen.stroke([(start + n, y - 4 * abs(math.sin(n / 5))) for n in range(0, 33, 2)], SHOAL, 2.5)
    for offshore, colour in ((26, SHOAL), (13, SHALLOWS)):
        for tile in TILES:
            pen.shape(moved(coast(tile, offshore), 0, 4), colour)
    return pen.sprite().image.convert("RGB")


def _island(tile: str) -> Sprite:
    pen = Pen(bounds(coast(tile), _CLIFF_HEIGHT + 4), fineness=2)
    for drop in (_CLIFF_HEIGHT, 0):
        pen.shape(moved(coast(tile, 2.5), 0, drop), SURF)
    pen.shape(moved(coast(tile), 0, _CLIFF_HEIGHT), CLIFF)
    pen.shape(coast(tile), SAND)
    _cover(pen, tile, None)
    return pen.sprite().blended(SHALLOWS)


def _cover(pen: Pen, tile: str, owner: Side | None) -> None:
    x, y = CENTRES[tile]
    hills = ripple(f"hills {tile}", 7, (2, 3, 5, 8))
    pen.shape(coast(tile, -BEACH), GROUND[owner].land)
    if owner is Side.GREY:
        _pave(pen, tile, GROUND[owner])
    else:
        pen.patch(polar(lambda angle: 66 + hills(angle), centre=(x, y - 6)), GROUND[owner].hill)
        for foot, pine in _groves(tile):
            _tree(pen, foot, pine, GROUND[owner])


def _pave(pen: Pen, tile: str, ground: Ground) -> None:
    """Flagstones in place of trees, so that grey's land is not taken for open land when colour is lost."""
    x, y = CENTRES[tile]
    shore = coast(tile, -BEACH - 3)
    for row, column in product(range(-5, 6), range(-4, 4)):
        left, top = x + 32 * column + 16 * (row % 2), y + 20 * row - 11
        stone = left, top, left + 28, top + 16
        bearings = [(math.atan2(py - y + 3, px - x), math.hypot(px - x, py - y + 3)) for px, py in oblong(*stone)]
        if all(far < math.dist(shore[round(a / math.tau * len(shore))], (x, y - 3)) for a, far in bearings):
            pen.shape(oblong(*stone), ground.hill)


def _groves(tile: str) -> list[tuple[Point, bool]]:
    """Where an island's trees stand, from back to front, and whether each is a pine."""
    lot, rim = random.Random(f"trees {tile}"), coast(tile, -29)
    trees = []
    for grove in range(4):
        start, pine = int((grove + 0.3 + lot.random() / 4) * len(rim) / 4), lot.random() < 0.5
        for n in range(2 + int(lot.random() * 2)):
            x, y = rim[(start + 5 * n) % len(rim)]
            trees.append(((x + lot.random() * 8 - 4, y + 11 + lot.random() * 5), pine))
    return sorted(trees, key=lambda tree: tree[0][1])


def _tree(pen: Pen, foot: Point, pine: bool, ground: Ground) -> None:
    pen.stroke(moved([(0, 0), (0, -8)], *foot), ground.leaf_shade, 3)
    if pine:
        half: list[Point] = [(0, -27), (6, -16), (3.5, -16), (9, -5), (0, -5)]
        pen.shape(moved(mirrored(half), *foot), ground.leaf)
        pen.shape(moved(half, *foot), ground.leaf_shade)
    else:
        pen.shape(moved(oval(0, -13, 10, 9), *foot), ground.leaf_shade)
        pen.shape(moved(oval(-2, -15.5, 8, 7.5), *foot), ground.leaf)


@art
def province(tile: str, owner: Side) -> Sprite:
    """An island's land in its owner's colours."""
    pen = Pen(bounds(coast(tile), 0), fineness=2)
    _cover(pen, tile, owner)
    return pen.sprite().blended(SAND)


@art
def junction(tile: str, owner: Side) -> Sprite:
    """The land between a tile and the next, once they have merged. It is laid over both provinces."""
    pen = Pen(bounds(isthmus(tile), 16), fineness=2)
    # Each layer leaves alone the islands' own next layer up, so the two coasts run on unbroken.
    for offshore, drop, colour, kept in (
        (8, 4, SHALLOWS, ((2, 0), (2, _CLIFF_HEIGHT))),
        (2.5, 0, SURF, ((-1, 0), (-1, _CLIFF_HEIGHT))),
        (2.5, _CLIFF_HEIGHT, SURF, ((-1, 0), (-1, _CLIFF_HEIGHT))),
        (0, _CLIFF_HEIGHT, CLIFF, ((-1, 0),)),
        (0, 0, SAND, ((1 - BEACH, 0),)),
        (-BEACH, 0, GROUND[owner].land, ((-BEACH - 3, 0),)),
    ):
        pen.shape(moved(isthmus(tile, offshore), 0, drop), colour)
        for island, (inset, fall) in product((tile, after(tile)), kept):
            pen.erase(moved(coast(island, inset), 0, fall))
    return pen.sprite().blended(None)


@art
def stitches(tile: str) -> Sprite:
    """Across a join that has just been made."""
    threads = [across(tile, [(-8, y - 3), (8, y + 3)]) for y in range(-60, 61, 20)]
    pen = Pen(bounds([point for thread in threads for point in thread], 8), fineness=3)
    for thread in threads:
        pen.stroke(thread, FLAME, 7)
    return pen.sprite()


@art
def route(tile: str, trail: Trail) -> Sprite:
    """The leg from a tile to the next, with an arrow for the direction of travel."""
    points = leg(tile)
    pen, half = Pen(bounds(points, 18), fineness=3), len(points) // 2
    colour = MIST if trail is Trail.UNTRODDEN else FLAME
    if trail is Trail.LATEST:
        pen.stroke(points[::3] + points[-1:], FLAME, 9)
    else:
        for n in range(0, len(points) - 6, 14):
            if abs(n - half) > 15:
                pen.shape(oval(*points[n], 2.4 if trail is Trail.UNTRODDEN else 4), colour)
    arrow = [(11, 0), (-9, 11), (-4, 0), (-9, -11)]
    pen.shape(moved(arrow, *points[half], 1.4 if trail is Trail.LATEST else 1, heading(tile, half)), colour)
    sprite = pen.sprite()
    if trail is Trail.LATEST:
        # The soft edges of its ends would show as seams on the neighbouring legs.
        for x, y in (quay(tile, -7), quay(after(tile), 7)):
            ImageDraw.Draw(sprite.image).circle((x - sprite.left, y - sprite.top), 6, (0, 0, 0, 0))
    return sprite.blended(SHOAL)


@art
def landing(tile: str, arrived: bool) -> Sprite:
    """An end of the Emperor's last move: a hollow ring where he left, a full one where he came ashore."""
    x, y = quay(tile)
    pen = Pen((x - 18, y - 18, x + 18, y + 18))
    pen.shape(oval(x, y, 12), FLAME if arrived else NIGHT, WHITE if arrived else FLAME, 5)
    return pen.sprite()
