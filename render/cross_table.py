"""A pool's cross-table as a picture."""

from collections.abc import Sequence
from dataclasses import dataclass

from render.art.lettering import Face, drawable, line, shortened
from render.art.palette import FLAME, GOLD, INK, MIST, NIGHT, PARCHMENT, SEA, SHALLOWS, SHOAL, SURF, Colour, blank
from render.art.pen import Pen, oblong, oval
from render.art.png import png
from render.art.sprites import Sprite, paste
from render.words.language import ENGLISH, Language
from render.words.names import Name, shown

MOST_IN_A_GRID = 12
"""A larger pool is drawn without its single results."""
_MOST_ROWS = 32
_WIDTH, _MARGIN, _TOP, _ROW = 1050, 16, 216, 76
_NAME_LEFT, _GRID_RIGHT, _POINTS, _TIE_BREAK, _RANK = 76, 796, 832, 910, 992
_WIDEST_GRID, _WIDEST_CELL = 480, 54
_RESULT_COLOURS: dict[int, tuple[Colour, Colour]] = {2: (GOLD, INK), 1: (SURF, INK), 0: (SHOAL, MIST)}
"""By points: the cell, and the figure on it."""


@dataclass(frozen=True, slots=True)
class Row:
    name: Name
    rank: int
    results: Sequence[int | None]
    """The points won against the player of each row, where that game is decided."""
    points: int
    sonneborn_berger: float
    playing: Sequence[int] = ()
    """The rows, counted from 0, against which a game is under way."""
    note: str = ""
    """Why the player is listed last, such as a withdrawal."""
    forfeits: Sequence[int] = ()
    """The rows against which a game was won or lost by forfeit."""


def halves(figure: float) -> str:
    """``12½``, which needs no language's decimal mark."""
    return f"{int(figure) or ''}½" if figure % 1 else str(int(figure))


def draw_cross_table(title: str, subtitle: str, rows: Sequence[Row], *, lang: Language = ENGLISH) -> bytes:
    """As a PNG. The rows are in rank order. Each has a number of its own, which heads its column."""
    rows = rows[:_MOST_ROWS]
    columns = len(rows) if len(rows) <= MOST_IN_A_GRID else 0
    cell = min(_WIDEST_CELL, _WIDEST_GRID // max(1, columns))
    left, bottom = _GRID_RIGHT - columns * cell, _TOP + len(rows) * _ROW
    pen = Pen((0, _TOP, _WIDTH, bottom + 80), fineness=2)
    sprites = [
        line(
            drawable(title) or lang.say("Tournament"), 56 if len(title) < 28 else 44, GOLD, Face.TITLE, "l", _WIDTH - 64
        ).at(32, 58),
        line(subtitle, 36, MIST, Face.PLAIN, "l", _WIDTH - 64).at(32, 118),
        line(lang.say_as("picture, 4 letters", "Pts"), 32, MIST, room=72).at(_POINTS, _TOP - 28),
        line(lang.say_as("picture, 4 letters", "SB"), 32, MIST, room=66).at(_TIE_BREAK, _TOP - 28),
        line(lang.say_as("picture, 5 letters", "Place"), 32, MIST, room=88).at(_RANK, _TOP - 28),
    ]
    for number, row in enumerate(rows):
        y = _TOP + (number + 0.5) * _ROW
        pen.shape(oblong(_MARGIN, y - _ROW / 2 + 3, _WIDTH - _MARGIN, y + _ROW / 2 - 3, 10), NIGHT)
        sprites += _figures(row, number + 1, y, left - _NAME_LEFT - 8, lang)
        for column in range(columns):
            sprites += _cell(pen, row, column, left + (column + 0.5) * cell, y, cell, own=column == number)
        if columns:
            sprites.append(
                line(str(number + 1), 34 if columns < 10 else 30, MIST, room=cell - 4).at(
                    left + (number + 0.5) * cell, _TOP - 28
                )
            )
    legend = _legend(pen, rows, bottom + 40, lang) if columns else []
    canvas = blank(_WIDTH, bottom + (84 if legend else 20), SEA)
    paste(canvas, [pen.sprite().blended(SEA), *sprites, *legend])
    return png(canvas)


def _figures(row: Row, number: int, y: float, room: int, lang: Language) -> list[Sprite]:
    colour = SURF if row.note else GOLD if row.rank == 1 and row.points else PARCHMENT
    name = shown(row.name, drawable) or lang.say_as("picture", "Player {number}", number=number)
    sprites = [
        line(str(number), 34, MIST).at(44, y),
        line(shortened(name, 32, Face.BOLD, room - 8), 38, colour, Face.BOLD, "l", room).at(
            _NAME_LEFT, y - 14 if row.note else y
        ),
        line(str(row.points), 44, colour).at(_POINTS, y),
        line(halves(row.sonneborn_berger), 34, MIST, Face.PLAIN, room=88).at(_TIE_BREAK, y),
        line(str(row.rank), 38, colour).at(_RANK, y),
    ]
    if row.note:
        sprites.append(line(row.note, 28, SURF, Face.PLAIN, "l", room).at(_NAME_LEFT, y + 19))
    return sprites


def _cell(pen: Pen, row: Row, column: int, x: float, y: float, width: int, *, own: bool) -> list[Sprite]:
    points, across, down = row.results[column], width / 2 - 3, _ROW / 2 - 10
    if own:
        pen.stroke([(x - across + 6, y - down + 6), (x + across - 6, y + down - 6)], SHALLOWS, 4)
        return []
    fill, figure = (SEA, MIST) if points is None else _RESULT_COLOURS[points]
    if column in row.forfeits:
        figure = GOLD if points else MIST
        pen.shape(oblong(x - across + 1, y - down + 1, x + across - 1, y + down - 1, 8), NIGHT, figure, 3)
    else:
        pen.shape(oblong(x - across, y - down, x + across, y + down, 8), fill)
    if column in row.playing:
        pen.shape(oval(x, y, 11), FLAME)
    return [] if points is None else [line(str(points), 40, figure).at(x, y)]


def _legend(pen: Pen, rows: Sequence[Row], y: float, lang: Language) -> list[Sprite]:
    sprites, x = [], 44
    if any(row.playing for row in rows):
        pen.shape(oval(x, y, 11), FLAME)
        sprites.append(line(lang.say_as("picture", "being played"), 34, MIST, Face.PLAIN, "l").at(x + 32, y))
        x += sprites[0].width + 90
    if any(row.forfeits for row in rows):
        pen.shape(oblong(x - 14, y - 18, x + 14, y + 18, 6), NIGHT, GOLD, 3)
        sprites.append(line(lang.say("by forfeit"), 34, MIST, Face.PLAIN, "l").at(x + 32, y))
    return sprites
