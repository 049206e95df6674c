"""A turn up to its roll: place, move the Emperor, resolve, merge, check the end."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from rules.endings import result_after_turn
from rules.events import ClanWon, EmperorMoved, Event, GameEnded, Merged, PaladinsPlaced, Resolved
from rules.moves import Placement, Turn
from rules.pieces import CLANS, TILES, Clan, Paladins, Tile
from rules.refusals import Illegal, IllegalMoveError
from rules.state import State, Territory
from rules.wording import phrase, plural_phrase


class Outcome(NamedTuple):
    """A new position, and what happened on the way to it."""

    state: State
    events: tuple[Event, ...]


def by_place(state: State, placements: Sequence[Placement]) -> dict[str | None, Paladins]:
    """Placements gathered by their territory's tiles; None is the court, which comes last."""
    places: dict[str | None, list[Clan]] = {}
    for placement in placements:
        tiles = None if placement.tile is None else state.territory(placement.tile).tiles
        places.setdefault(tiles, []).append(placement.clan)
    if None in places:
        places[None] = places.pop(None)
    return {tiles: Paladins.of(clans) for tiles, clans in places.items()}


def check_placements(state: State, placements: Sequence[Placement], *, partial: bool = False) -> None:
    """Refuse placements that the player to act may not make. ``partial`` ones may still be too few."""
    due, reserve = state.seating.per_turn, state.actor.reserve
    if len(placements) > due or (len(placements) < due and not partial):
        why = phrase("A turn places exactly {due} paladins, not {given}.", due=due, given=len(placements))
        raise IllegalMoveError(Illegal.PALADIN_COUNT, why)
    places = by_place(state, placements)
    clans = [placement.clan for placement in placements]
    for clan in sorted(set(clans)):
        if (count := clans.count(clan)) > reserve[clan]:
            why = phrase("That takes {n} {clan}, but the reserve has {reserve}.", n=count, clan=clan, reserve=reserve)
            raise IllegalMoveError(Illegal.NOT_IN_RESERVE, why)
    if state.rules.no_split and len(places) > 1:
        why = phrase("Under the no-split rule all the paladins go to one place: the court, or one territory.")
        raise IllegalMoveError(Illegal.SPLIT, why)


def reach(state: State) -> range:
    """The numbers of steps that the player to act may move the Emperor."""
    return range(1, (state.actor.laid or 0) + 1)


def check_steps(state: State, steps: int) -> None:
    if steps not in reach(state):
        why = plural_phrase(
            "With disc {n} the Emperor moves exactly 1 step, not {steps}.",
            "With disc {n} the Emperor moves 1 to {n} steps, not {steps}.",
            len(reach(state)),
            steps=steps,
        )
        raise IllegalMoveError(Illegal.STEPS, why)


def place(state: State, placements: Sequence[Placement]) -> Outcome:
    """Place some or all of the turn's paladins. Control of a clan changes at once."""
    check_placements(state, placements, partial=True)
    player, territories, control = state.actor, list(state.territories), list(state.control)
    seat, court, reserve = player.seat, player.court, player.reserve
    events: list[Event] = []
    for tiles, paladins in by_place(state, placements).items():
        events.append(PaladinsPlaced(seat, paladins, tiles))
        reserve -= paladins
        if tiles is None:
            court += paladins
        else:
            land = territories[index := state.index_of(tiles[0])]
            territories[index] = replace(land, paladins=land.paladins + paladins)
    state = replace(state, territories=tuple(territories)).with_player(replace(player, court=court, reserve=reserve))
    won = [clan for clan in CLANS if control[clan] != seat and state.court_lead(seat, clan) > 0]
    for clan in sorted(won, key=lambda clan: control[clan] or 0):
        events.append(ClanWon(seat, clan, control[clan]))
        control[clan] = seat
    return Outcome(replace(state, control=tuple(control)), tuple(events))


def travel(state: State, steps: int) -> Outcome:
    """Move the Emperor, resolve his stop and check the end."""
    check_steps(state, steps)
    stop = state.ahead(steps)
    owner = state.lead(stop)[0] or stop.owner
    events: list[Event] = [
        EmperorMoved(state.actor.seat, state.ahead(0).tiles, stop.tiles, steps),
        Resolved(stop.tiles, tuple(state.strengths(stop).items()), stop.owner, owner),
    ]
    territories = state.territories
    if owner and owner is not stop.owner:
        left, right = state.ahead(steps - 1), state.ahead(steps + 1)
        parts = [t for t in (left, stop, right) if t is stop or t.owner is owner]
        merged = Territory("".join(t.tiles for t in parts), sum((t.paladins for t in parts), Paladins()), owner)
        ring = [merged, *(t for t in territories if t.tiles[0] not in merged.tiles)]
        territories = tuple(sorted(ring, key=lambda t: (TILES[0] not in t.tiles, t.tiles)))
        if len(parts) > 1:
            events.append(Merged(owner, tuple(t.tiles for t in parts)))
    state = replace(state, territories=territories, emperor=Tile(stop.tiles[0]))
    if result := result_after_turn(state):
        return Outcome(replace(state, result=result), (*events, GameEnded(result)))
    return Outcome(state, tuple(events))


def until_roll(state: State, turn: Turn) -> Outcome:
    """All of a turn that does not depend on the dice."""
    check_placements(state, turn.placements)
    placed = place(state, turn.placements)
    moved = travel(placed.state, turn.steps)
    return Outcome(moved.state, placed.events + moved.events)
