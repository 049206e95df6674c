"""The map: where each tile's island lies, how its coast runs, and the Emperor's route around the lagoon."""

import math
import random
from collections.abc import Callable
from functools import cache
from itertools import pairwise

from render.art.pen import moved, oblong, polar
from render.art.sprites import Point
from rules.pieces import TILES, Tile

WIDTH, HEIGHT = 1050, 1312
MIDDLE = WIDTH // 2
LAGOON = (272, 300, 778, 1012)
"""The open water inside the route, where the courts are."""

_EAST = [(734, 149), (920, 286), (922, 508), (922, 729), (920, 950), (846, 1164), (632, 1168)]
CENTRES: dict[str, Point] = dict(
    zip(TILES, [(MIDDLE, 147), *_EAST, *((WIDTH - x, y) for x, y in reversed(_EAST))], strict=True)
)
_CHANNEL = 20
BEACH = 7


def after(tile: str, steps: int = 1) -> str:
    return TILES[(TILES.index(Tile(tile)) + steps) % len(TILES)]


def ripple(seed: str, height: float, waves: tuple[int, ...]) -> Callable[[float], float]:
    """An irregular wave around a circle, always the same for a seed."""
    lot = random.Random(seed)
    parts = [(n, lot.random() * math.tau, height * (waves[0] / n) ** 0.6) for n in waves]
    return lambda angle: sum(size * math.sin(n * angle + phase) for n, phase, size in parts)


@cache
def _radius(tile: str) -> Callable[[float], float]:
    """A squarish island, which leaves a channel to each neighbour."""
    (x, y), bays, crags = CENTRES[tile], ripple(tile, 3.2, (3, 5, 7)), ripple(tile * 2, 1.7, (9, 13, 19, 29))
    others = [CENTRES[after(tile, steps)] for steps in (-1, 1)]
    limits = [(math.atan2(oy - y, ox - x), (math.hypot(ox - x, oy - y) - _CHANNEL) / 2) for ox, oy in others]

    def radius(angle: float) -> float:
        free = (abs(math.cos(angle) / 111) ** 2.7 + abs(math.sin(angle) / 108) ** 2.7) ** (-1 / 2.7) + bays(angle)
        walls = [far / math.cos(angle - bearing) for bearing, far in limits if math.cos(angle - bearing) > 0.1]
        return float(min(free, *walls, math.inf) + crags(angle))

    return radius


@cache
def coast(tile: str, offshore: float = 0) -> list[Point]:
    """An island's coast, or a line so far out to sea from it."""
    x, y = CENTRES[tile]
    radius = _radius(tile)
    return polar(lambda angle: radius(angle) + offshore, 150, (x, y - 3))


def across(tile: str, points: list[Point]) -> list[Point]:
    """Points measured from midway between a tile and the next, with x pointing at the next."""
    (x, y), (nx, ny) = CENTRES[tile], CENTRES[after(tile)]
    return moved(points, (x + nx) / 2, (y + ny) / 2 - 3, turn=math.atan2(ny - y, nx - x))


def isthmus(tile: str, offshore: float = 0) -> list[Point]:
    """The land that joins a tile to the next when they merge."""
    outline: list[Point] = []
    for hand in (-1, 1):
        crags = ripple(f"{tile}{hand}", 2.2, (5, 11, 19))
        outline += [(hand * x, hand * (87 + (x / 26) ** 2 + crags(x / 70) + offshore)) for x in range(-64, 65, 4)]
    return across(tile, outline)


@cache
def _route() -> list[Point]:
    """Points about a pixel apart, clockwise."""
    corners = oblong(251, 279, WIDTH - 251, 1038, 56)
    route: list[Point] = []
    for (x, y), (nx, ny) in pairwise([*corners, corners[0]]):
        steps = round(math.hypot(nx - x, ny - y))
        route += [(x + (nx - x) * n / steps, y + (ny - y) * n / steps) for n in range(steps)]
    return route


@cache
def _quay(tile: str) -> int:
    route = _route()
    x, y = CENTRES[tile]
    # Near the top corners the closest points of two islands would crowd each other.
    return min(range(len(route)), key=lambda n: math.dist(route[n], (x, y + (50 if 200 < y < 300 else 0))))


def quay(tile: str, onward: int = 0) -> Point:
    """Where the route passes a tile, or so many pixels further on."""
    route = _route()
    return route[(_quay(tile) + onward) % len(route)]


def heading(tile: str, onward: int = 0) -> float:
    """The direction of travel there, in radians clockwise from the east."""
    (x, y), (nx, ny) = quay(tile, onward - 4), quay(tile, onward + 4)
    return math.atan2(ny - y, nx - x)


def leg(tile: str) -> list[Point]:
    """The route from a tile to the next."""
    return [quay(tile, n) for n in range((_quay(after(tile)) - _quay(tile)) % len(_route()) + 1)]
