"""The merges that would end the game. This counts castles and territories, and does not ask who can bring one about."""

from dataclasses import dataclass

from rules.pieces import Side
from rules.state import State, Territory


@dataclass(frozen=True, slots=True)
class LastMerge:
    territory: Territory
    gainer: Side
    level: bool
    """Whether the endangered side would be level with the best in castles. If not, it would be behind."""


def last_merges(state: State, side: Side, within: int | None = None) -> list[LastMerge]:
    """Those that would not leave this side ahead in castles, nearest first: all, or those within so many steps."""
    ring, found = len(state.territories), []
    for steps in range(1, 1 + (ring if within is None else min(within, ring))):
        stop, beside = state.ahead(steps), [state.ahead(steps + step).owner for step in (-1, 1)]
        for gainer in state.seating.sides:
            if gainer is stop.owner or ring - beside.count(gainer) > state.rules.final_territories:
                continue
            castles = {each: state.castles(each) for each in state.seating.sides}
            castles[gainer] += len(stop.tiles)
            if stop.owner:
                castles[stop.owner] -= len(stop.tiles)
            lead = castles.pop(side) - max(castles.values())
            if lead <= 0:
                found.append(LastMerge(stop, gainer, level=lead == 0))
    return found
