"""Made-up verdicts on a real game, for testing what is concluded from them."""

from rules import Side, Turn
from rules.records import outcomes
from rules.strategy.analysis import Decision
from tests.playing import load

GAME = load("whole-2-players")
STATES = [outcome.state for outcome in outcomes(GAME)]
TURNS = [index for index, play in enumerate(GAME.plays) if isinstance(play.move, Turn)]


def judged(chances, *, costs=(), lucks=()):
    """``chances`` are the winner's at the start and after each turn. The last one holds until the game is won."""
    (winner,), decisions = STATES[-1].result.winners, []
    for index, play in enumerate(GAME.plays):
        chance = chances[min(sum(turn < index for turn in TURNS), len(chances) - 1)]
        before = tuple(chance if side is winner else 1 - chance for side in (Side.WHITE, Side.BLACK))
        decisions.append(Decision(play.move, 0.5, dict(costs).get(index, 0), dict(lucks).get(index, 0), before))
    return decisions


DECIDED_EARLY = judged([0.5, 0.8, 0.99, 0.98, 0.99], costs={1: 0.25, 8: 0.02}, lucks={TURNS[1]: -0.12})
"""White lays a bad first disc, and then rolls badly."""
