"""The computer's opinion of a game: who was ahead, and which turns mattered most."""

from dataclasses import dataclass

from rules.moves import NameCrowns, Turn
from rules.pieces import Side
from rules.records import Record, outcomes
from rules.state import State
from rules.strategy.budget import Budget
from rules.strategy.candidates import with_likely_crowns
from rules.strategy.evaluation import Evaluator
from rules.strategy.fitted import WEIGHTS
from rules.strategy.levels import Level, choose
from rules.strategy.model import position_of

TURNING_POINTS = 3
USUAL_NODES = 15_000


@dataclass(frozen=True)
class TurningPoint:
    """A turn that mattered. ``before`` and ``after`` are the chances of the side that played it."""

    turn: int
    """An index into ``Analysis.chances``."""
    play: int
    """An index into ``Record.plays``."""
    before: float
    after: float
    suggestion: Turn
    """What the computer would have played."""


@dataclass(frozen=True)
class Analysis:
    chances: tuple[dict[Side, float], ...]
    """At the start, then after each turn with its dice and crowns."""
    turning_points: tuple[TurningPoint, ...]
    """In the order of the game."""


def chances(state: State) -> dict[Side, float]:
    """Each side's estimated chance of winning. Winners share 1 once it is over; with no winner, all sides do."""
    sides = state.seating.sides
    if state.result:
        winners = state.result.winners or sides
        return {side: (side in winners) / len(winners) for side in sides}
    position = with_likely_crowns(position_of(state), state.players)
    return dict(zip(sides, Evaluator(position.table, WEIGHTS[len(state.players)]).chances(position), strict=True))


def analyse(record: Record, nodes: int = USUAL_NODES) -> Analysis:
    """The chances turn by turn, and the turns that moved their player's most. ``nodes`` is for each suggestion.

    An ending off the board is no turn, so it does not show in the chances.
    """
    states, plays = [outcome.state for outcome in outcomes(record)], record.plays
    turns = [index for index, play in enumerate(plays) if isinstance(play.move, Turn)]
    settled = [
        index + 1 + (index + 1 < len(plays) and isinstance(plays[index + 1].move, NameCrowns)) for index in turns
    ]
    line = tuple(chances(states[index]) for index in (0, *settled))

    def swing(turn: int) -> tuple[float, float]:
        side = states[turns[turn - 1]].actor.side
        return line[turn - 1][side], line[turn][side]

    by_swing = sorted(range(1, len(line)), key=lambda turn: -abs(swing(turn)[1] - swing(turn)[0]))
    points = []
    for turn in sorted(by_swing[:TURNING_POINTS]):
        suggestion = choose(states[turns[turn - 1]], Level.HARD, Budget(nodes=nodes))
        assert isinstance(suggestion, Turn)
        points.append(TurningPoint(turn, turns[turn - 1], *swing(turn), suggestion))
    return Analysis(line, tuple(points))
