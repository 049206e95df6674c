"""Lays out the ring: each territory with what stands on it, and the Emperor's route."""

import math
from collections.abc import Sequence

from render.art import counters, figures
from render.board import terrain
from render.board.changes import Changes
from render.board.geography import CENTRES, after, heading
from render.board.islands import Plan, capital, plans
from render.board.scene import Scene
from render.board.terrain import Trail
from render.words.status import NumberedStop, numbered_stops
from rules.events import EmperorMoved
from rules.forecast import Stop
from rules.pieces import TILES, Side
from rules.state import State, Territory


def lay_ring(scene: Scene, state: State, changes: Changes, stops: Sequence[Stop] | None) -> None:
    """With ``stops`` None, the next five are numbered if a disc or a turn is due."""
    numbered = numbered_stops(state, stops)
    for territory in state.territories:
        if owner := territory.owner:
            scene.ground += [terrain.province(tile, owner) for tile in territory.tiles]
            scene.ground += [terrain.junction(tile, owner) for tile in territory.tiles[:-1]]
        own = [stop for stop in numbered if stop.territory.tiles == territory.tiles]
        for tile, plan in plans(territory, state.emperor, bool(own)).items():
            _lay_pieces(scene, territory, tile, plan, changes)
            if tile == capital(territory):
                _lay_plate(scene, state, territory, CENTRES[tile][0], CENTRES[tile][1] + plan.plate)
                _lay_stops(scene, own, tile, plan)
    scene.marks += [terrain.stitches(tile) for tile in sorted(changes.joins)]
    _lay_route(scene, state, changes)


def _lay_pieces(scene: Scene, territory: Territory, tile: str, plan: Plan, changes: Changes) -> None:
    x, y = CENTRES[tile]
    if plan.emperor:
        dx, dy, size = plan.emperor
        scene.ground.append(figures.nimbus(size - 4).at(x + dx, y + dy - size * 0.52))
        scene.facts.append(figures.emperor(size).at(x + dx, y + dy))
    if territory.owner and plan.castle:
        dx, dy, size = plan.castle
        scene.facts.append(figures.castle(territory.owner, size).at(x + dx, y + dy))
        if tile in changes.castles:
            scene.marks.append(counters.burst(size * 7 // 5).at(x + dx, y + dy - size * 0.52))
    landed = [clan for place, clan in changes.landed if place in territory.tiles]
    for clan, (dx, dy, size) in plan.paladins.items():
        piece = counters.paladin(clan, territory.paladins[clan], size, territory.owner is Side.BLACK)
        scene.facts.append(piece.at(x + dx, y + dy))
        if clan in landed:
            scene.marks.append(counters.halo(clan, size).at(x + dx, y + dy))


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


def _lay_stops(scene: Scene, stops: Sequence[NumberedStop], tile: str, plan: Plan) -> None:
    """On a ring of four, the first stop is also the fifth."""
    (x, y), quarter = CENTRES[tile], round(heading(tile) / (math.pi / 2)) % 4
    for stop, (dx, dy) in zip(stops, plan.stops, strict=False):
        arrow = counters.stop(stop.steps, 90 * quarter, stop.in_reach)
        left, top, right, bottom = arrow.box
        scene.facts.append(arrow.at(x + dx - (left + right) / 2, y + dy - (top + bottom) / 2))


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
    scene.marks += [terrain.route(tile, trail) for tile, trail in trails.items()] + ends
