"""A tree of moves and imagined dice, grown many leaves at a time so that the network can weigh them together."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from rules.pieces import FACES
from rules.setups import Seating
from rules.strategy.learned.candidates import likely_moves, variations
from rules.strategy.learned.nodes import SECOND_LOOK, Choice, Growth, Leaves, Node, Roll
from rules.strategy.learned.options import Judge, Options, even_rolls
from rules.strategy.learned.positions import Positions, joined
from rules.strategy.learned.slips import slips

WIDTH, KEPT = 12, 5
"""How many turns are weighed at a leaf, and how many of them can be followed further."""
FURTHER_LOOKS = {SECOND_LOOK: (WIDTH, 28), 64: (28, 64)}
"""At so many visits, this range of the likely turns is weighed too."""
ADDED = 3
"""How many turns a further look adds. It also adds one variation: more would crowd out all that differ from it."""
EVERY_ROLL = 50
"""With ``every_roll``, a roll with so many visits stops sampling, and follows everything that the dice can bring."""
FUTURES, STRIDE = 251, 31
"""The sets of six rolls to draw from, and a step that keeps different draws apart."""


class Tree:
    """Grows under any nodes that it is given."""

    def __init__(self, judge: Judge, seating: Seating, rng: np.random.Generator, *, every_roll: bool = False) -> None:
        self._judge, self._seating, self._every_roll = judge, seating, every_roll
        self._dice = even_rolls(rng, seating.per_turn, FUTURES)

    def grow(self, roots: list[Node], times: int) -> None:
        """Visit each of these roots so many times."""
        growth = Growth()
        for root in roots:
            root.visit(times, growth)
        if growth.rolls:
            self._roll(growth)
        if growth.busy_rolls:
            self._average(growth.busy_rolls)
        if growth.choices or growth.busy_choices:
            self._look(growth.choices, growth.busy_choices)
        for node in reversed(growth.path):
            if self._every_roll and node.visits >= EVERY_ROLL and isinstance(node, Roll) and not node.odds:
                self._complete(node)
            node.update()

    def _roll(self, growth: Growth) -> None:
        """In one future, a seat has the same dice in the same round, whatever the order of play."""
        nodes = [node for node, _ in growth.rolls]
        futures = [_future(node, number) for node, number in growth.rolls]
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

    def _look(self, fresh: list[Choice], busy: list[Choice]) -> None:
        """Give the fresh nodes their first moves, and the busy ones more."""
        options = self._options(fresh, busy)
        room = np.repeat([KEPT, ADDED, 1], [len(fresh), len(busy), len(busy)])
        kept = options.at(np.flatnonzero(options.places() < room[options.parents]))
        leaves, spans = Leaves(kept), _spans(kept, len(room))
        if fresh:
            positions, likely = self._positions(fresh), options.at(np.flatnonzero(options.parents < len(fresh)))
            added = slips(positions, likely, likely.best()).T.tolist()
            for node, side, laying, slip in zip(fresh, positions.side.tolist(), positions.laying, added, strict=True):
                node.open(side, leaves, *next(spans), slip)
                node.due = [] if laying else list(FURTHER_LOOKS)
        for node, (first, end) in zip(busy + busy, spans, strict=True):
            node.widen(leaves, first, end)

    def _options(self, fresh: list[Choice], busy: list[Choice]) -> Options:
        """The next likely moves of each node, and then variations of the busy ones' favourites, all in one batch."""
        ranks = [(0, WIDTH)] * len(fresh) + [FURTHER_LOOKS[node.due.pop(0)] for node in busy]
        positions = self._positions(fresh + busy)
        moves, parents = likely_moves(positions, np.array(ranks).T)
        if busy:
            favourites, again = np.array([node.favourite().move for node in busy]).T, self._positions(busy)
            plans, origins = variations(again, favourites, np.arange(len(busy)), any_change=True)
            moves, parents = np.hstack([moves, plans]), np.hstack([parents, origins + len(positions)])
            positions = joined([positions, again])
        return self._judge.tried(positions, moves, parents)

    def _average(self, rolls: list[Roll]) -> None:
        for node, mean in zip(rolls, self._judge.before_roll(self._positions(rolls)).T.tolist(), strict=True):
            node.mean = mean

    def _complete(self, roll: Roll) -> None:
        after, chances, odds = self._judge.outcomes(self._positions([roll]))
        outcomes = enumerate(zip(after.cells.T, chances[:, 0].T.tolist(), strict=True), EVERY_ROLL)
        roll.complete([Choice(*outcome, _future(roll, number)) for number, outcome in outcomes], odds[0].tolist())

    def _positions(self, nodes: list[Roll] | list[Choice]) -> Positions:
        return Positions(self._seating, np.array([node.cells for node in nodes]).T.copy())


def _future(roll: Roll, number: int) -> int:
    """The future of a roll's child of this number."""
    return roll.future + number * (STRIDE if roll.future else 1)


def _spans(options: Options, positions: int) -> Iterator[tuple[int, int]]:
    """By position: where its options start and end."""
    return pairwise(np.searchsorted(options.parents, range(positions + 1)).tolist())
