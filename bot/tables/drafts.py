"""A turn in the making, kept for its player alone."""

from __future__ import annotations

from dataclasses import dataclass, replace

from bot.tables import play
from bot.tables.table import Table
from rules import Phase, Placement, State, Turn
from rules.notation import read_number, read_placements, write_placements
from rules.turns import check_placements, check_steps, reach


@dataclass(frozen=True, slots=True)
class Draft:
    placements: tuple[Placement, ...] = ()
    steps: int | None = None

    def __str__(self) -> str:
        return f"{write_placements(self.placements)}/{self.steps or ''}"

    @classmethod
    def read(cls, text: str) -> Draft:
        placements, _, steps = text.partition("/")
        return cls(read_placements(placements), read_number(steps, "The steps") if steps else None)

    def missing(self, state: State) -> int:
        """How many paladins are still to be chosen."""
        return state.seating.per_turn - len(self.placements)

    def turn(self, state: State) -> Turn | None:
        """The whole move, once nothing is left to choose."""
        steps = self.steps or (1 if len(reach(state)) == 1 else None)
        return Turn(state.actor.seat, self.placements, steps) if steps and not self.missing(state) else None

    def undone(self, state: State) -> Draft:
        """Without the last choice."""
        if self.steps and not self.missing(state) and len(reach(state)) > 1:
            return Draft(self.placements)
        return Draft(self.placements[:-1])


def stored(table: Table) -> Draft:
    return Draft.read(play.mover(table, Phase.TURN).draft)


def save(table: Table, draft: Draft) -> None:
    chair = play.mover(table, Phase.TURN)
    check_placements(table.state, draft.placements, partial=True)
    if draft.steps is not None:
        check_steps(table.state, draft.steps)
    table.put(replace(chair, draft=str(draft)))
