"""Lays out the three tables in the lagoon: discs, courts and reserves. Each has a row in every player's colour."""

from collections.abc import Mapping
from typing import NamedTuple

from render.art import counters
from render.art.lettering import SMALLEST, Face, line, name_line, wrapped
from render.art.palette import GOLD, INK, LIVERY, MIST, SEA, SHALLOWS
from render.art.pen import Pen, oblong
from render.art.sprites import Sprite, art
from render.board.changes import Changes
from render.board.geography import LAGOON
from render.board.headings import round_name
from render.board.scene import Scene
from rules.pieces import CLANS, DISCS, Seat, Side
from rules.state import Player, State

_LEFT, _, _RIGHT, _ = LAGOON
_NAMES = _LEFT + 12
_PITCH = 60
COLUMNS = [_RIGHT - 34 - _PITCH * (len(CLANS) - 1 - clan) for clan in CLANS]
"""By clan, at court and in the reserves alike."""
_HIGHLIGHT = _PITCH + 4
_NAMES_END = COLUMNS[0] - _HIGHLIGHT // 2 - 2
_HAND_PITCH = 40
_HAND = [COLUMNS[-1] - 12 - _HAND_PITCH * n for n in reversed(DISCS)]
_LINE = 28
_LEADS = 10
"""How much higher the court's heading is, for its badges."""


class Rows(NamedTuple):
    """The height of a table's heading, and of a row in each table. A table whose rows have none is left out."""

    heading: int
    discs: int
    court: int
    reserve: int

    def height(self, players: int) -> int:
        return sum(self.heading + players * row for row in self[1:] if row) + _LEADS


def rows_for(players: int, *, over: bool) -> Rows:
    """Once the game is over, only the courts still count."""
    rows = {2: Rows(54, 68, 80, 68), 3: Rows(43, 56, 62, 56), 4: Rows(36, 43, 50, 43)}[players]
    return rows._replace(discs=0, court=max(66, rows.court), reserve=0) if over else rows


def lay_tables(scene: Scene, state: State, names: Mapping[Seat, str], changes: Changes, rows: Rows, top: int) -> None:
    players = len(state.players)
    if rows.discs:
        top += rows.heading
        _lay_discs(scene, state, names, rows.discs, top)
        top += players * rows.discs
    top += rows.heading + _LEADS
    _lay_courts(scene, state, names, changes, rows.court, top)
    if rows.reserve:
        _lay_reserves(scene, state, names, rows.reserve, top + players * rows.court + rows.heading)


@art
def _table(sides: tuple[Side, ...], row: int) -> Sprite:
    width, height = _RIGHT - _LEFT, len(sides) * row
    pen = Pen((-3, -3, width + 3, height + 3), fineness=2)
    pen.shape(oblong(-2, -2, width + 2, height + 2, 13), SHALLOWS)
    for n, side in enumerate(sides):
        top, colour = n * row, LIVERY[side].court
        pen.shape(oblong(0, top, width, top + row, 11), colour)
        pen.shape(oblong(0, top + 12 * (n == 0), width, top + row - 12 * (n == len(sides) - 1)), colour)
    return pen.sprite().blended(SEA)


def _lay_table(scene: Scene, state: State, caption: str, row: int, top: int) -> list[tuple[Player, float]]:
    """The empty table under its caption. Gives each player with the middle of their row."""
    scene.ground.append(_table(tuple(player.side for player in state.players), row).at(_LEFT, top))
    scene.facts.append(line(caption, 30, MIST, Face.BOLD, "l", 200).at(_NAMES, top - 18))
    return [(player, top + (n + 0.5) * row) for n, player in enumerate(state.players)]


def _lay_name(scene: Scene, name: str, side: Side, row: int, y: float, right: float, *, bold: bool = False) -> None:
    """A long name takes two lines where the row has room."""
    room, face, colour = round(right - _NAMES), Face.BOLD if bold else Face.PLAIN, LIVERY[side].text
    lines = wrapped(name, face, room) if row >= 2 * _LINE else [name]
    size = SMALLEST if len(lines) > 1 else min(38, row * 3 // 8 * 2) if bold else 30
    for n, text in enumerate(lines):
        scene.facts.append(name_line(text, size, colour, room, face).at(_NAMES, y + (n - (len(lines) - 1) / 2) * _LINE))


@art
def _pointer() -> Sprite:
    pen = Pen((-14, -18, 14, 18))
    pen.shape([(-9, -14), (10, 0), (-9, 14)], GOLD, INK, 2.5)
    return pen.sprite()


def _lay_discs(scene: Scene, state: State, names: Mapping[Seat, str], row: int, top: int) -> None:
    lang, size = scene.lang, min(56, row - 1)
    for caption, x, room in (
        (lang.say_as("picture, 7 letters", "discs"), _HAND[2], 120),
        (lang.say_as("picture, 5 letters", "laid"), COLUMNS[-1], 72),
    ):
        scene.facts.append(line(caption, SMALLEST, MIST, Face.PLAIN, room=room).at(x, top - 17))
    for player, y in _lay_table(scene, state, round_name(state, lang), row, top):
        side = player.side
        if player.seat == state.to_act:
            scene.facts.append(_pointer().at(_LEFT - 2, y))
        _lay_name(scene, names[player.seat], side, row, y, _HAND[0] - 26, bold=True)
        for number, x in zip(DISCS, _HAND, strict=True):
            sprite = counters.disc(number, side, _HAND_PITCH - 2) if number in player.discs else counters.gap(side)
            scene.facts.append(sprite.at(x, y))
        sprite = counters.laid(player.laid, size) if player.laid else counters.unlaid(side, size)
        scene.facts.append(sprite.at(COLUMNS[-1], y))


def _lay_courts(scene: Scene, state: State, names: Mapping[Seat, str], changes: Changes, row: int, top: int) -> None:
    """Only a clan's holder has its piece, under their side's badge with their lead over the next court."""
    lang, size = scene.lang, min(counters.PALADIN, row - 2)
    for clan, x in zip(CLANS, COLUMNS, strict=True):
        if state.control[clan] is None:
            scene.facts.append(counters.token(clan, 38, True).at(x, top - 24))
    for player, y in _lay_table(scene, state, lang.say_as("picture, 9 letters", "Court"), row, top):
        seat, side = player.seat, player.side
        _lay_name(scene, names[seat], side, row, y, _NAMES_END)
        for clan, x in zip(CLANS, COLUMNS, strict=True):
            count, grown = player.court[clan], (seat, clan) in changes.at_court
            if state.control[clan] != seat:
                scene.facts.append(counters.courtiers(count, side).at(x, y))
                if grown:
                    scene.marks.append(counters.underline().at(x, y + 20))
                continue
            lead = state.court_lead(seat, clan)
            margin = f"+{lead}" if lead else lang.say_as("picture, 3 letters", "tie")
            scene.facts.append(counters.badge(side, margin, SMALLEST, _PITCH).at(x, top - 24))
            scene.facts.append(counters.paladin(clan, count, size, side is Side.BLACK).at(x, y))
            if (seat, clan) in changes.clans_won:
                scene.marks.append(counters.highlight(_HIGHLIGHT, min(row, 72)).at(x, y))
            elif grown:
                scene.marks.append(counters.halo(clan, size).at(x, y))


def _lay_reserves(scene: Scene, state: State, names: Mapping[Seat, str], row: int, top: int) -> None:
    size = min(48, row - 2)
    for player, y in _lay_table(scene, state, scene.lang.say_as("picture, 9 letters", "Reserve"), row, top):
        side, right = player.side, _NAMES_END
        if player.crowns:
            scene.facts.append(counters.crowns(player.crowns, size).at(right - 20, y))
            right -= 46
        _lay_name(scene, names[player.seat], side, row, y, right)
        for clan, x in zip(CLANS, COLUMNS, strict=True):
            count = player.reserve[clan]
            sprite = counters.paladin(clan, count, size, side is Side.BLACK) if count else counters.gap(side)
            scene.facts.append(sprite.at(x, y))
