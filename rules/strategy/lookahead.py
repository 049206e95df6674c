"""What a position is worth some turns on, in one imagined future of the dice."""

import random

from rules.pieces import CLANS, FACES
from rules.strategy.budget import Meter
from rules.strategy.candidates import likely_crown, likely_plans
from rules.strategy.evaluation import Evaluator
from rules.strategy.model import NOBODY, Position, lay, legal_discs, play, take

WEIGHED = 6
"""How many of a player's likely turns are weighed."""
HASTE = 1e-4
"""What a round's delay takes off a win, and adds to a loss."""


class Future:
    """Imagined luck. It depends only on the round and the seat, so every move is tried against the same."""

    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        self._draws: dict[tuple[int, int], list[float]] = {}

    def draws(self, round_: int, seat: int) -> list[float]:
        """Numbers from 0 to 1: one for each die, and the last for a disc."""
        if (round_, seat) not in self._draws:
            self._draws[round_, seat] = [self._rng.random() for _ in range(5)]
        return self._draws[round_, seat]

    def roll(self, position: Position) -> Position:
        """Give the seat that has just played its dice, with crowns named."""
        seat, rolled = position.rolling, [0] * len(CLANS)
        for draw in self.draws(position.round - position.laying, seat)[: position.table.per_turn]:
            face = int(draw * len(FACES))
            rolled[face if face < len(CLANS) else likely_crown(position, seat)] += 1
        return take(position, seat, tuple(rolled))


class Lookahead:
    """A narrow alpha-beta search for one side, to the end of round ``horizon``.

    Each player considers only the ``width`` turns that look best to their own side. Among those, rivals are taken to
    choose the worst for the searching side.
    """

    def __init__(self, evaluator: Evaluator, meter: Meter, side: int, future: Future, horizon: int, width: int) -> None:
        self._evaluator, self._meter, self._side = evaluator, meter, side
        self._future, self._horizon, self._width = future, horizon, width

    def value(self, position: Position, alpha: float = -1.0, beta: float = 2.0) -> float:
        """The side's chance of winning."""
        if position.winners:
            chance = self._evaluator.chances(position)[self._side]
            return chance + HASTE * (self._horizon - position.round) * (2 * chance - 1)
        if position.round > self._horizon:
            return self._evaluator.chances(position)[self._side]
        if position.rolling != NOBODY:
            position = self._future.roll(position)
        if position.laying:
            children = [lay(position, disc) for disc in self._discs(position)]
        else:
            best = self._best_turns(position)
            if best[0][1].round > self._horizon:
                return best[0][0][self._side]
            children = [child for _, child in best]
        ours = position.table.side_of[position.actor] == self._side
        for child in children:
            value = self.value(child, alpha, beta)
            alpha, beta = (max(alpha, value), beta) if ours else (alpha, min(beta, value))
            if alpha >= beta:
                break
        return alpha if ours else beta

    def _best_turns(self, position: Position) -> list[tuple[list[float], Position]]:
        self._meter.spend(WEIGHED)
        side, chances = position.table.side_of[position.actor], self._evaluator.chances
        children = [play(position, plan) for plan in likely_plans(position, 1)[:WEIGHED]]
        weighed = sorted(((chances(child), child) for child in children), key=lambda pair: -pair[0][side])
        return weighed[: self._width]

    def _discs(self, position: Position) -> list[int]:
        """The discs to try. More than two players have too many orders of play to try, so theirs are drawn by lot."""
        discs = legal_discs(position)
        if len(position.order) > 2:
            return [discs[int(self._future.draws(position.round, position.actor)[-1] * len(discs))]]
        if not position.done:
            return list(discs)
        before = [disc for disc in discs if disc < max(position.laid)]
        return list(dict.fromkeys([*before[-1:], discs[-1]]))
