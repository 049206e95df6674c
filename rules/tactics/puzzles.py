"""A position with a goal for one turn. An answer is judged by playing it, so every right one counts."""

from dataclasses import dataclass
from enum import StrEnum

from rules.forecast import stops
from rules.moves import Placement, Turn
from rules.state import Phase, State
from rules.tactics.search import Way, richest_way, winning_way
from rules.tactics.threats import threats
from rules.turns import until_roll


class Goal(StrEnum):
    WIN = "win"
    """Win alone with this turn."""
    CASTLES = "castles"
    """Gain as many castles as any turn can."""
    DEFEND = "defend"
    """Leave no rival a turn that wins alone."""


@dataclass(frozen=True, slots=True)
class Puzzle:
    state: State
    goal: Goal
    solution: Turn
    """One right answer, to hint at and to show."""


def solves(state: State, goal: Goal, turn: Turn) -> bool:
    """Whether a turn meets the goal. Refuses one that is illegal."""
    side, after = state.actor.side, until_roll(state, turn).state
    if goal is Goal.CASTLES:
        return after.castles(side) - state.castles(side) == most_castles(state)
    if after.result:
        return after.result.winners == (side,)
    return goal is Goal.DEFEND and not threats(after, only_wins=True)


def is_evident(state: State, goal: Goal) -> bool:
    """Whether the forecast of the stops tells the answer before a paladin is placed. It never tells a defence."""
    side, ends = state.actor.side, [stop.state for stop in stops(state, ())]
    if goal is Goal.CASTLES:
        return any(end.castles(side) - state.castles(side) == most_castles(state) for end in ends)
    return any(end.result and end.result.winners == (side,) for end in ends)


def most_castles(state: State) -> int:
    """The most castles that the player to act can gain with this turn."""
    way = best_gain(state)
    return len(state.ahead(way.steps).tiles) if way else 0


def best_gain(state: State) -> Way | None:
    return richest_way(state, [None, *(side for side in state.seating.sides if side is not state.actor.side)])


def as_played(state: State, goal: Goal, way: Way) -> Turn:
    """A right way as a whole turn, with the paladins that it does not need at court unless they would spoil it."""
    turn = Turn(state.actor.seat, (*way.placements(state), *map(Placement, way.spare(state))), way.steps)
    return turn if solves(state, goal, turn) else way.turn(state)


def win_in(state: State) -> Puzzle | None:
    """The position as a puzzle, if the player to act can win alone with their turn."""
    way = winning_way(state) if state.phase is Phase.TURN else None
    return Puzzle(state, Goal.WIN, as_played(state, Goal.WIN, way)) if way else None


def misses_a_win(state: State, turn: Turn) -> bool:
    """Whether another turn would have won alone, where this one does not."""
    return winning_way(state) is not None and not solves(state, Goal.WIN, turn)
