"""A tree of moves and imagined dice, grown many leaves at a time so that the network can weigh them together."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from rules.pieces import FACES
from rules.setups import Seating
from rules.strategy.learned.nodes import Choice, Growth, Leaves, Node, Roll
from rules.strategy.learned.options import Judge, Options, even_rolls
from rules.strategy.learned.positions import Positions
from rules.strategy.learned.slips import slips

WIDTH, KEPT = 14, 5
"""How many turns are weighed at a leaf, and how many of them can be followed further."""
WIDER, KEPT_WIDER = 48, 6
"""The same for the second look, which also varies the best turn."""
FUTURES, STRIDE = 251, 31
"""The sets of six rolls to draw from, and a step that keeps different draws apart."""


class Tree:
    """Grows under any nodes that it is given."""

    def __init__(self, judge: Judge, seating: Seating, rng: np.random.Generator) -> None:
        self._judge, self._seating = judge, seating
        self._dice = even_rolls(rng, seating.per_turn, FUTURES)

    def grow(self, roots: list[Node], times: int) -> None:
        """Visit each of these roots so many times."""
        growth = Growth()
        for root in roots:
            root.visit(times, growth)
        if growth.rolls:
            self._roll(growth)
        if growth.choices:
            self._open(growth.choices)
        if growth.busy_rolls:
            self._average(growth.busy_rolls)
        if growth.busy_choices:
            self._widen(growth.busy_choices)
        for node in reversed(growth.path):
            node.update()

    def _roll(self, growth: Growth) -> None:
        """In one future, a seat has the same dice in the same round, whatever the order of play."""
        nodes = [node for node, _ in growth.rolls]
        futures = [node.future + number * (STRIDE if node.future else 1) for node, number in growth.rolls]
        positions, seats = self._positions(nodes), len(self._seating.seats)
        roller = (positions.actor + positions.lacking().argmax(0)) % seats
        occasion = (positions.rounds_left + positions.laying) * seats + roller
        draws = (occasion * STRIDE * len(FACES) + futures) % self._dice.shape[1]
        rolled = self._judge.rolled(positions, self._dice[:, draws])
        outcomes = zip(nodes, rolled.after().cells.T, rolled.chances.T.tolist(), futures, strict=True)
        for node, cells, chances, future in outcomes:
            child = Choice(cells, chances, future)
            node.children.append(child)
            growth.choices.append(child)

    def _open(self, choices: list[Choice]) -> None:
        positions = self._positions(choices)
        likely = self._judge.options(positions, WIDTH)
        options, added = likely.best(KEPT), slips(positions, likely, likely.best()).T.tolist()
        leaves = Leaves(options)
        for node, side, span, slip in zip(choices, positions.side.tolist(), _spans(options), added, strict=True):
            node.open(side, leaves, *span, slip)

    def _average(self, rolls: list[Roll]) -> None:
        for node, mean in zip(rolls, self._judge.before_roll(self._positions(rolls)).T.tolist(), strict=True):
            node.mean = mean

    def _widen(self, choices: list[Choice]) -> None:
        """Only the best variation joins the turns, or they would crowd out all that differ from it."""
        positions = self._positions(choices)
        likely = self._judge.options(positions, WIDER).best(KEPT_WIDER)
        varied = self._judge.varied(positions, likely, 1)
        options = varied.at(np.flatnonzero((varied.places() == 0) | (varied.columns < len(likely.pool))))
        leaves = Leaves(options)
        for node, (first, end) in zip(choices, _spans(options), strict=True):
            node.widen(leaves, first, end)

    def _positions(self, nodes: list[Roll] | list[Choice]) -> Positions:
        return Positions(self._seating, np.array([node.cells for node in nodes]).T.copy())


def _spans(options: Options) -> Iterator[tuple[int, int]]:
    """By position: where its options start and end."""
    return pairwise(np.searchsorted(options.parents, range(options.parents[-1] + 2)).tolist())
