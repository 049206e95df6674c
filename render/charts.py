"""Line charts in the board's colours: who was ahead in a game, and a player's rating."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from render.art import counters, figures
from render.art.lettering import Face, drawable, line
from render.art.palette import FLAME, GOLD, GROUND, INK, LIVERY, MIST, NIGHT, PARCHMENT, SEA, SHALLOWS, SHOAL, blank
from render.art.pen import Pen, oblong, oval
from render.art.png import png
from render.art.sprites import Point, Sprite, paste
from render.words.language import ENGLISH, Language, capitalised
from render.words.names import Name, shown
from rules.pieces import Side

_WIDTH, _HEIGHT = 1050, 840
_LEFT, _RIGHT, _TOP, _BOTTOM = 150, 990, 200, 710
_MARK = 54


@dataclass(frozen=True, slots=True)
class _Axes:
    first: float
    last: float
    low: float
    high: float

    def x(self, value: float) -> float:
        share = (value - self.first) / (self.last - self.first) if self.last > self.first else 0.5
        return _LEFT + (_RIGHT - _LEFT) * share

    def y(self, value: float) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * (value - self.low) / (self.high - self.low)


def _step(span: float, most: int) -> int:
    """The least round number that divides a span into no more than so many parts."""
    return next(step for power in count() for n in (1, 2, 5) if span <= most * (step := int(n * 10**power)))


def _heading(title: str, subtitle: str) -> list[Sprite]:
    return [
        line(title, 58, GOLD, Face.TITLE, "l", _WIDTH - 88).at(44, 60),
        line(subtitle, 36, MIST, Face.PLAIN, "l", _WIDTH - 88).at(44, 118),
    ]


def _ticks(axes: _Axes, caption: str) -> list[Sprite]:
    step = _step(axes.last - axes.first, 6)
    ticks = [n for n in range(0, int(axes.last) + 1, step) if n >= axes.first]
    numbers = [line(str(n), 34, MIST, Face.PLAIN).at(axes.x(n), _BOTTOM + 34) for n in ticks]
    return [*numbers, line(caption, 34, MIST, Face.PLAIN).at((_LEFT + _RIGHT) / 2, _BOTTOM + 82)]


def _plot() -> Pen:
    pen = Pen((_LEFT - 20, _TOP - 50, _RIGHT + 20, _BOTTOM + 20), fineness=2)
    pen.shape(oblong(_LEFT, _TOP, _RIGHT, _BOTTOM), NIGHT)
    return pen


def _finish(pen: Pen, sprites: list[Sprite], height: int = _HEIGHT) -> bytes:
    canvas = blank(_WIDTH, height, SEA)
    paste(canvas, [pen.sprite().blended(SEA), *sprites])
    return png(canvas)


def draw_chances(
    chances: Sequence[Mapping[Side, float]],
    labels: Mapping[Side, str],
    marked: Sequence[int],
    *,
    lang: Language = ENGLISH,
) -> bytes:
    """Each side's chance of winning as a band, white's at the bottom, as a PNG.

    ``chances[0]`` is the start and ``chances[i]`` is after turn i. The ``marked`` turns are numbered from 1.
    """
    sides = [side for side in Side if side in chances[0]]
    series = chances if len(chances) > 1 else [chances[0], chances[0]]
    axes, pen = _Axes(0, len(series) - 1, 0, 1), _plot()
    for n, side in reversed(list(enumerate(sides, 1))):
        edge = [(axes.x(turn), axes.y(_share(chance, sides[:n]))) for turn, chance in enumerate(series)]
        fill = LIVERY[side].court if side is not Side.BLACK else INK
        pen.shape([*edge, (_RIGHT, _BOTTOM), (_LEFT, _BOTTOM)], fill)
        if n < len(sides):
            pen.stroke(edge, GOLD, 5)
    sprites = _heading(lang.say("Who was ahead"), lang.say("Chance of winning, by the computer's estimate"))
    sprites += _ticks(axes, lang.say_as("axis", "turn"))
    for percent in (0, 25, 50, 75, 100):
        y = axes.y(percent / 100)
        sprites.append(
            line(lang.say_as("axis", "{percent}%", percent=percent), 34, MIST, Face.PLAIN, "r", 104).at(_LEFT - 16, y)
        )
        for dash in range(_LEFT + 6, _RIGHT, 20) if 0 < percent < 100 else ():
            pen.shape(oblong(dash, y - 1, dash + 8, y + 1), GROUND[Side.GREY].leaf_shade)
    pen.stroke([*(frame := oblong(_LEFT, _TOP, _RIGHT, _BOTTOM)), frame[0]], MIST, 2)
    for (number, turn), x in _spread(axes, marked):
        pen.stroke([(x, _TOP - 22), (axes.x(turn), _TOP + 14), (axes.x(turn), _BOTTOM)], FLAME, 5)
        sprites.append(counters.seal(number, _MARK).at(x, _TOP - 28))
    return _finish(pen, sprites + _legend(sides, labels, lang), _HEIGHT + 20 + 62 * len(sides))


def _legend(sides: Sequence[Side], labels: Mapping[Side, str], lang: Language) -> list[Sprite]:
    badges = {side: counters.badge(side, capitalised(lang.side(side))) for side in sides}
    column = max(124, *(badge.width for badge in badges.values()))
    sprites, x = [], _LEFT + 76 + column
    for row, side in enumerate(reversed(sides)):
        y, name = _HEIGHT + 20 + 62 * row, drawable(labels.get(side, ""))
        sprites += [figures.castle(side, 48).at(_LEFT + 24, y + 24), badges[side].at(_LEFT + 64 + column / 2, y)]
        if name.lower() != lang.side(side).lower():
            sprites.append(line(name, 40, PARCHMENT, Face.BOLD, "l", _RIGHT - x).at(x, y))
    return sprites


def _share(chance: Mapping[Side, float], sides: Sequence[Side]) -> float:
    total = sum(chance.values())
    return sum(chance[side] for side in sides) / total if total else len(sides) / len(chance)


def _spread(axes: _Axes, marked: Sequence[int]) -> list[tuple[tuple[int, int], float]]:
    """Each mark's number and turn, and a place for its number, pushed clear of its neighbours."""
    marks = sorted(enumerate(marked, 1), key=lambda mark: mark[1])
    places = [-math.inf]
    for n, (_, turn) in enumerate(marks):
        furthest = _RIGHT - 10 - (len(marks) - 1 - n) * (_MARK + 4)
        places.append(min(furthest, max(axes.x(turn), places[-1] + _MARK + 4)))
    return list(zip(marks, places[1:], strict=True))


def draw_ratings(ratings: Sequence[float], name: Name, *, lang: Language = ENGLISH) -> bytes:
    """A player's rating after each rated game, as a PNG. There must be at least one."""
    step = max(20, _step(max(ratings) - min(ratings), 4))
    low, high = math.floor(min(ratings) / step - 0.2) * step, math.ceil(max(ratings) / step + 0.2) * step
    axes, pen = _Axes(1, len(ratings), low, high), _plot()
    points: list[Point] = [(axes.x(game), axes.y(rating)) for game, rating in enumerate(ratings, 1)]
    pen.shape([*points, (points[-1][0], _BOTTOM), (points[0][0], _BOTTOM)], SHOAL)
    sprites = _ticks(axes, lang.say_as("axis", "rated games"))
    for level in range(low, high + 1, step):
        pen.stroke([(_LEFT, axes.y(level)), (_RIGHT, axes.y(level))], SHALLOWS, 2)
        sprites.append(line(str(level), 34, MIST, Face.PLAIN, "r").at(_LEFT - 18, axes.y(level)))
    pen.stroke(points, GOLD, 7 if len(points) < 200 else 4)
    for point in points if len(points) <= 30 else ():
        pen.shape(oval(*point, 9), GOLD, NIGHT, 3)
    pen.shape(oval(*points[-1], 13), FLAME, PARCHMENT, 4)
    summary = lang.plural(
        "{rating} after {n} game; best {best}",
        "{rating} after {n} games; best {best}",
        len(ratings),
        rating=round(ratings[-1]),
        best=round(max(ratings)),
    )
    title, subtitle = _heading(lang.say_as("chart", "Rating"), summary)
    room = min(720, _RIGHT - title.box[2] - 24)
    player = line(shown(name, drawable), 48, PARCHMENT, Face.BOLD, "r", room).at(_RIGHT, 62)
    return _finish(pen, [*sprites, title, subtitle, player])
