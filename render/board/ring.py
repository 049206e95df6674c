"""Lays out the ring: each territory with what stands on it, and the Emperor's route."""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from render.art import counters, figures
from render.art.counters import PALADIN
from render.art.sprites import Point
from render.board import terrain
from render.board.changes import Changes
from render.board.geography import CENTRES, after, heading, quay
from render.board.scene import Scene
from render.board.terrain import Trail
from render.words.status import numbered_stops
from rules.events import EmperorMoved
from rules.forecast import Stop
from rules.pieces import TILES, Side
from rules.state import State, Territory

_PITCH = 60
_STOP_PITCH = 66
_STOP_SHIFTS = ((0, -2), (4, 0), (0, 7), (-4, 0))
"""How far a stop stands off each side of the route, clockwise from the top, to keep clear of the cards."""


class _Figure(NamedTuple):
    """Where a castle or the Emperor stands, and its size."""

    x: float
    y: float
    size: int


class _Plan(NamedTuple):
    """The places on one island, from its centre and in reading order. Those for figures that are absent stay empty."""

    paladins: list[Point]
    plate: float
    castle: _Figure = _Figure(0, 0, 0)
    emperor: _Figure = _Figure(0, 0, 0)


def _row(count: int, y: float) -> list[Point]:
    return [((n - (count - 1) / 2) * _PITCH, y) for n in range(count)]


@cache
def _plan(clans: int, castle: bool, emperor: bool) -> _Plan:
    """The fewer the pieces, the larger the figures."""
    if not castle and not emperor:
        return _Plan(_row(clans, -18), 40) if clans <= 3 else _Plan(_row(clans - 3, -50) + _row(3, 7), 60)
    if clans <= 3 and emperor:
        shift = 40 if castle else 0
        return _Plan(_row(clans, 32), 82, _Figure(-shift, 2, 76), _Figure(shift, -1, 102))
    if clans <= 3:
        return _Plan(_row(clans, 22), 72, castle=_Figure(0, -8, 80))
    if castle and emperor:
        places: list[Point] = [(-_PITCH, -24), (_PITCH, -24), *_row(3, 33)]
        return _Plan(places, 82, _Figure(-56, -53, 44), _Figure(0, 0, 102))
    places = [(-_PITCH - 2, -30), (_PITCH + 2, -30)][: clans - 3] + _row(3, 28)
    return _Plan(places, 78, _Figure(0, -3, 66), _Figure(0, -5, 98))


def _capital(tiles: str) -> str:
    """The tile that shows a territory's paladins, label and lead."""
    return tiles[len(tiles) // 2]


def _residence(state: State) -> str:
    """The tile on which the Emperor is shown: his own, unless he can make way for the paladins on a capital."""
    tiles = state.territory(state.emperor).tiles
    return tiles[len(tiles) // 2 - 1] if state.emperor == _capital(tiles) else state.emperor


def lay_ring(scene: Scene, state: State, changes: Changes, stops: Sequence[Stop] | None) -> None:
    """With ``stops`` None, those in reach are numbered if a turn is due."""
    residence = _residence(state)
    for territory in state.territories:
        if owner := territory.owner:
            scene.ground += [terrain.province(tile, owner) for tile in territory.tiles]
            scene.ground += [terrain.junction(tile, owner) for tile in territory.tiles[:-1]]
        for tile in territory.tiles:
            _lay_tile(scene, state, territory, tile, tile == residence, changes)
    scene.ground += [terrain.clasps(tile) for tile in sorted(changes.joins)]
    _lay_route(scene, state, changes)
    _lay_stops(scene, numbered_stops(state, stops))


def _lay_tile(scene: Scene, state: State, territory: Territory, tile: str, emperor: bool, changes: Changes) -> None:
    x, y = CENTRES[tile]
    if tile == _capital(territory.tiles):
        paladins = territory.paladins.items()
        plan = _plan(len(paladins), territory.owner is not None, emperor)
        dark = territory.owner is Side.BLACK
        landed = [clan for place, clan in changes.landed if place in territory.tiles]
        for (clan, count), (dx, dy) in zip(paladins, plan.paladins, strict=False):
            scene.facts.append(counters.paladin(clan, count, PALADIN, dark).at(x + dx, y + dy))
            if clan in landed:
                scene.glows.append(counters.halo(clan, PALADIN).at(x + dx, y + dy))
                scene.spark(PALADIN, x + dx, y + dy)
        _lay_plate(scene, state, territory, x, y + plan.plate)
    elif emperor:
        plan = _Plan([], 0, _Figure(-46, 42, 80), _Figure(40, 56, 128))
    else:
        plan = _Plan([], 0, _Figure(0, 42, 100))
    if emperor:
        dx, dy, size = plan.emperor
        scene.ground.append(figures.nimbus(size - 4).at(x + dx, y + dy - size * 0.52))
        scene.facts.append(figures.emperor(size).at(x + dx, y + dy))
    if territory.owner:
        dx, dy, size = plan.castle
        scene.facts.append(figures.castle(territory.owner, size).at(x + dx, y + dy))
        if tile in changes.castles:
            scene.ground.append(counters.burst(size * 3 // 2).at(x + dx, y + dy - size * 0.46))
            scene.spark(size, x + dx, y + dy - size * 0.46)


def _lay_plate(scene: Scene, state: State, territory: Territory, x: float, y: float) -> None:
    """A territory's label, and beside it who leads there, unless no side has any strength."""
    side, margin = state.lead(territory)
    tied = not side and any(state.strengths(territory).values())
    label = counters.label(territory.label, scene.lang.say_as("picture, 3 letters", "tie") if tied else "")
    if side:
        lead = counters.badge(side, f"+{margin}")
        scene.facts.append(lead.at(x + label.width / 2 + 1, y))
        x -= lead.width / 2 + 1
    scene.facts.append(label.at(x, y))


def _legs(journey: EmperorMoved) -> list[str]:
    """The tiles that he left, from the end of one territory to the start of another."""
    legs = [journey.origin[-1]]
    while after(legs[-1]) != journey.stop[0]:
        legs.append(after(legs[-1]))
    return legs


def _lay_route(scene: Scene, state: State, changes: Changes) -> None:
    trails = dict.fromkeys(map(str, TILES), Trail.UNTRODDEN)
    ends = []
    if changes.journeys:
        *earlier, last = changes.journeys
        for journey in earlier:
            trails |= dict.fromkeys(_legs(journey), Trail.EARLIER)
        lapped = last.steps > len(state.territories) + changes.absorbed
        trails |= dict.fromkeys(trails if lapped else _legs(last), Trail.LATEST)
        ends = [terrain.landing(last.origin[-1], False), terrain.landing(last.stop[0], True)]
    scene.glows += [terrain.route(tile, trail) for tile, trail in trails.items()] + ends


def _lay_stops(scene: Scene, stops: dict[int, Territory]) -> None:
    """On a small ring two stops may be the same territory: they stand one behind the other."""
    by_tile: dict[str, list[int]] = {}
    for steps, territory in stops.items():
        by_tile.setdefault(_capital(territory.tiles), []).append(steps)
    for tile, numbers in by_tile.items():
        for n, number in enumerate(numbers):
            onward = (2 * n + 1 - len(numbers)) * _STOP_PITCH // 2
            (x, y), quarter = quay(tile, onward), round(heading(tile, onward) / (math.pi / 2)) % 4
            dx, dy = _STOP_SHIFTS[quarter]
            scene.facts.append(counters.stop(number, 90 * quarter).at(x + dx, y + dy))
