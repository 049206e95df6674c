"""Choosing between moves by trying them all against the same futures, and dropping those that fall behind."""

import random
from contextlib import suppress
from dataclasses import dataclass, field
from math import sqrt

from rules.strategy.budget import BudgetSpentError, Meter
from rules.strategy.evaluation import Evaluator
from rules.strategy.lookahead import Future, Lookahead
from rules.strategy.model import NOBODY
from rules.strategy.options import Option

ENTRANTS = 16
"""How many moves are followed to the end of the round."""
RUNNERS = 8
"""How many of those are followed through the next round. The number falls as the laps go on."""
LAPS = 64
OPINION = 1.5
"""How many laps the look to the end of the round counts for."""
SPREAD = 0.08
"""How much two moves are expected to differ from one future to another, until the laps show better."""
CONFIDENCE = 1.5
"""How many standard errors behind the leader a move is dropped."""
TRIFLE = 0.003
"""A gain in the chance of winning that is not worth thinking on for."""


@dataclass
class Runner:
    option: Option
    opinion: float
    laps: list[float] = field(default_factory=list)

    @property
    def mean(self) -> float:
        return (OPINION * self.opinion + sum(self.laps)) / (OPINION + len(self.laps))

    def may_catch(self, leader: "Runner") -> bool:
        gaps = [theirs - ours for theirs, ours in zip(leader.laps, self.laps, strict=True)]
        usual = sum(gaps) / len(gaps)
        variance = (SPREAD**2 + sum((gap - usual) ** 2 for gap in gaps)) / len(gaps)
        return leader.mean - self.mean + TRIFLE < CONFIDENCE * sqrt(variance / len(gaps))


def race(options: list[Option], side: int, evaluator: Evaluator, meter: Meter, rng: random.Random) -> Option:
    """The best of some options, which come best first."""
    if len(options) == 1:
        return options[0]
    first = options[0].after
    this_round = first.round - (first.laying and first.rolling != NOBODY)
    duel = len(first.order) == 2
    runners: list[Runner] = []
    with suppress(BudgetSpentError):
        near = Lookahead(evaluator, meter, side, Future(rng), this_round, 2)
        for option in options[:ENTRANTS]:
            runners.append(Runner(option, (option.chance + 2 * near.value(option.after)) / 3))
        runners = sorted(runners, key=lambda runner: -runner.mean)[:RUNNERS]
        for lap in range(1, LAPS + 1):
            far = Lookahead(evaluator, meter, side, Future(rng), this_round + 1, 2 if duel and lap > 8 else 1)
            values = [far.value(runner.option.after) for runner in runners]
            for runner, value in zip(runners, values, strict=True):
                runner.laps.append(value)
            leader, *others = sorted(runners, key=lambda runner: -runner.mean)
            room = max(2, round(RUNNERS / lap**0.4) - 1)
            runners = [leader, *[runner for runner in others if runner.may_catch(leader)][:room]]
            if len(runners) == 1:
                break
    return max(runners, key=lambda runner: runner.mean).option if runners else options[0]
