"""Fast games of the computer against itself, on its own model of the rules, as material for fitting."""

import random

from rules import HouseRules, start
from rules.dice import Dice
from rules.strategy.budget import Budget, Meter
from rules.strategy.candidates import likely_plans, with_likely_crowns
from rules.strategy.evaluation import Evaluator
from rules.strategy.lookahead import Future, Lookahead
from rules.strategy.model import Position, lay, legal_discs, play, position_of
from rules.strategy.weights import Weights
from rules.strategy.wins import winning_plan

PLANS = 14
EXPLORATION = 0.06
"""How often a turn is any of the likely ones, so that the weights also learn what poor turns lead to."""
HOUSES = [HouseRules()] * 7 + [HouseRules(rounds=5), HouseRules(rounds=8), HouseRules(four_territories=True)]


def self_play(seed: str, players: int, weights: Weights) -> list[Position]:
    """One game, as the positions at its start, before and after each roll, and at its end."""
    rng = random.Random(seed)
    state = start(Dice(seed.encode()).setup(players, rng.choice(HOUSES)))
    position, luck = with_likely_crowns(position_of(state), state.players), Future(rng)
    evaluator, seen = Evaluator(position.table, weights), []
    while True:
        seen.append(position)
        while position.laying:
            position = _after_disc(position, evaluator, rng)
        position = _after_turn(position, evaluator, rng)
        seen.append(position)
        if position.winners:
            return seen
        position = luck.roll(position)


def _after_disc(position: Position, evaluator: Evaluator, rng: random.Random) -> Position:
    """Two players look to the end of the round. More draw lots, but for the last, who weighs the order it makes."""
    side, choices = position.table.side_of[position.actor], [lay(position, disc) for disc in legal_discs(position)]
    if len(choices) == 1 or (len(position.order) > 2 and choices[0].laying):
        return rng.choice(choices)
    if len(position.order) > 2:
        return max(choices, key=lambda choice: evaluator.chances(choice)[side])
    lookahead = Lookahead(evaluator, Meter(Budget()), side, Future(rng), position.round, 1)
    best, best_value = choices[0], -1.0
    for choice in choices:
        if (value := lookahead.value(choice, alpha=best_value)) > best_value:
            best, best_value = choice, value
    return best


def _after_turn(position: Position, evaluator: Evaluator, rng: random.Random) -> Position:
    if win := winning_plan(position):
        return play(position, win)
    side, plans = position.table.side_of[position.actor], likely_plans(position, 2)
    if rng.random() < EXPLORATION:
        return play(position, rng.choice(plans[: 2 * PLANS]))
    return max((play(position, plan) for plan in plans[:PLANS]), key=lambda after: evaluator.chances(after)[side])
