"""A move in the making, kept for its player alone."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bot.game import play
from bot.game.table import Table
from rules import Clan, NameCrowns, Phase, Placement, State, Tile, Turn
from rules.notation import read_clans, read_number, read_placements, write_faces, write_placements
from rules.turns import check_placements, check_steps, reach
from rules.wording import phrase


@dataclass(frozen=True, slots=True)
class Draft:
    placements: tuple[Placement, ...] = ()
    steps: int | None = None
    aim: Tile | None = None
    """The territory that the player has picked to place on."""
    pictured: bool = field(default=False, compare=False)
    """Whether the player has asked to see each paladin arrive in the picture."""

    def __str__(self) -> str:
        text = f"{write_placements(self.placements)}/{self.steps or ''}"
        if self.pictured:
            return f"{text}/{self.aim or ''}/p"
        return f"{text}/{self.aim}" if self.aim else text

    @classmethod
    def read(cls, text: str) -> Draft:
        """The inverse of ``str``: ``r g>C/2/C/p``. The later parts may be left out."""
        placements, _, rest = text.partition("/")
        steps, _, rest = rest.partition("/")
        aim, _, pictured = rest.partition("/")
        number = read_number(steps, phrase("The steps")) if steps else None
        return cls(read_placements(placements), number, Tile(aim) if aim else None, bool(pictured))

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
            return replace(self, steps=None)
        return replace(self, placements=self.placements[:-1], steps=None)


def stored(table: Table) -> Draft:
    return Draft.read(play.mover(table, Phase.TURN).draft)


def save(table: Table, draft: Draft) -> None:
    chair = play.mover(table, Phase.TURN)
    check_placements(table.state, draft.placements, partial=True)
    if draft.steps is not None:
        check_steps(table.state, draft.steps)
    if draft.aim:
        table.state.territory(draft.aim)
    table.put(replace(chair, draft=str(draft)))


def crowns_so_far(table: Table) -> tuple[Clan, ...]:
    draft = play.mover(table, Phase.CROWNS).draft
    return tuple(read_clans(draft)) if draft else ()


def name_crowns(table: Table, clans: Sequence[Clan]) -> None:
    """Keep these as all the crowns that are named so far, and make the move if none is missing."""
    chair = play.mover(table, Phase.CROWNS)
    if len(clans) >= table.state.actor.crowns:
        play.make(table, NameCrowns(chair.seat, tuple(clans)))
    else:
        table.put(replace(chair, draft=write_faces(clans)))


def add_crown(table: Table, clan: Clan) -> bool:
    """For a button that stays as it is when tapped. False for a clan that is named already: it may be a double tap."""
    named = crowns_so_far(table)
    if clan in named:
        return False
    name_crowns(table, (*named, clan))
    return True
