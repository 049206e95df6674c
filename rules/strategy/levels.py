"""The three levels of play."""

import random
from enum import StrEnum
from math import log

from rules.moves import Move
from rules.state import Phase, State
from rules.strategy.budget import Budget, Meter
from rules.strategy.candidates import with_likely_crowns
from rules.strategy.evaluation import Evaluator
from rules.strategy.fitted import WEIGHTS
from rules.strategy.model import position_of, turn_of
from rules.strategy.novice import novice_move
from rules.strategy.options import options
from rules.strategy.race import race
from rules.strategy.wins import winning_plan

NORMAL_ERROR = 0.08
"""The deviation, in log odds, of normal's error in judging a move."""
TINY = 1e-9


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


def choose(state: State, level: Level, budget: Budget, seed: int = 0) -> Move:
    """A legal move for the player to act, however small the budget. Refused once the game is over."""
    seat = state.actor.seat
    meter, rng = Meter(budget), random.Random(seed)
    position = with_likely_crowns(position_of(state), (player for player in state.players if player.seat != seat))
    if level is Level.EASY:
        return novice_move(state, position, rng)
    if state.phase is Phase.TURN and (win := winning_plan(position)):
        return turn_of(position, win)
    evaluator = Evaluator(position.table, WEIGHTS[len(state.players)])
    found = options(state, position, evaluator, meter)
    if level is Level.HARD:
        return race(found, position.table.side_of[seat - 1], evaluator, meter, rng).move
    return max(found, key=lambda option: _log_odds(option.chance) + rng.gauss(0, NORMAL_ERROR)).move


def _log_odds(chance: float) -> float:
    return log((chance + TINY) / (1 - chance + TINY))
