"""A tree of moves and imagined dice, grown many leaves at a time so that the network can weigh them together."""

from __future__ import annotations

from math import sqrt

import numpy as np

from rules.pieces import FACES
from rules.strategy.learned.options import Judge, Options, even_rolls
from rules.strategy.learned.positions import Array, Positions

WIDTH = 14
"""How many turns are weighed at a leaf."""
KEPT = 5
"""How many of a leaf's moves can be followed further."""
CURIOSITY = 0.25
"""How readily a move that looks worse is followed."""
DOUBT = 0.04
"""A move that at first looks so much worse than the best gets a third as much curiosity."""
ROLLS = 1.0
"""The number of rolls imagined after a turn, for each square root of its visits."""
TRUST = 10
"""The number of rolls at which their mean and the network's opinion before the roll count the same."""
FUTURES, STRIDE = 251, 31
"""The sets of six rolls to draw from, and a step that keeps different draws apart."""

Chances = list[float]


class Node:
    """A position. Its ``chances`` start as the network's ``opinion``, and change as the tree grows under it."""

    __slots__ = ("cells", "chances", "children", "future", "opinion", "visits")

    def __init__(self, cells: Array, opinion: Chances, future: int) -> None:
        self.cells, self.opinion, self.chances = cells, opinion, opinion
        self.future = future
        """Which dice are imagined from here on. Rival moves share it, so that they are compared on the same luck."""
        self.visits = 0
        self.children: list[Node] = []

    def visit(self, times: int, growth: Growth) -> None:
        """Pass so many visits down to leaves. A finished game has none."""
        self.visits += times

    def update(self) -> None:
        """Take the children's chances into account."""


class Roll(Node):
    """A turn has been played, and its dice are to come."""

    __slots__ = ()

    def visit(self, times: int, growth: Growth) -> None:
        self.visits += times
        growth.path.append(self)
        children = self.children
        fresh = min(times, int(ROLLS * sqrt(self.visits) + 0.99) - len(children))
        growth.rolls += [(self, len(children) + number) for number in range(fresh)]
        if children and (left := times - fresh):
            each, more = divmod(left, len(children))
            for place, child in enumerate(sorted(children, key=lambda child: child.visits)[:left]):
                child.visit(each + (place < more), growth)

    def update(self) -> None:
        """Few rolls may be lucky ones, so their luck, as the network sees it, is mostly taken out again."""
        children = self.children
        trust, count = TRUST / (TRUST + len(children)), len(children)
        self.chances = [
            trust * opinion + sum([child.chances[side] - trust * child.opinion[side] for child in children]) / count
            for side, opinion in enumerate(self.opinion)
        ]


class Choice(Node):
    """A player is to lay a disc or take a turn. Its moves become children one by one, the likeliest first."""

    __slots__ = ("first", "leaves", "opinions", "pulls", "side")

    def open(self, side: int, leaves: Leaves, first: int, opinions: list[float], pulls: list[float]) -> None:
        """Its moves start at ``first`` among the leaves. Each has a chance for this side, and a pull on curiosity."""
        self.side, self.leaves, self.first, self.opinions, self.pulls = side, leaves, first, opinions, pulls
        self.visits += 1
        self.children.append(leaves.node(first, self.future))
        self.chances = self.children[0].opinion

    def visit(self, times: int, growth: Growth) -> None:
        if not self.children:
            growth.choices.append(self)
            return
        growth.path.append(self)
        self.visits += times
        side, children, opinions, pulls = self.side, self.children, self.opinions, self.pulls
        if len(opinions) == 1:
            children[0].visit(times, growth)
            return
        surprise, scale = self.chances[side] - opinions[0], sqrt(self.visits)
        worth, visits = [opinion + surprise for opinion in opinions], [0] * len(opinions)
        for index, child in enumerate(children):
            if child.visits:
                worth[index], visits[index] = child.chances[side], child.visits
        urges = [worth[index] + scale * pull / (1 + visits[index]) for index, pull in enumerate(pulls)]
        for _ in range(times):
            index = urges.index(max(urges))
            visits[index] += 1
            urges[index] = worth[index] + scale * pulls[index] / (1 + visits[index])
        while len(children) < len(visits) and visits[len(children)]:
            children.append(self.leaves.node(self.first + len(children), self.future))
        for child, wanted in zip(children, visits, strict=False):
            if wanted > child.visits:
                child.visit(wanted - child.visits, growth)

    def update(self) -> None:
        """The most visited moves count by far the most."""
        chances, weight = self.children[0].chances, self.children[0].visits ** 2
        for child in self.children[1:]:
            weight += child.visits**2
            share = child.visits**2 / weight
            chances = [mean + share * (chance - mean) for mean, chance in zip(chances, child.chances, strict=True)]
        self.chances = chances


class Leaves:
    """Where some options lead. Most are never followed, so they become nodes only when asked for."""

    def __init__(self, options: Options) -> None:
        after = options.after()
        self._cells, self._chances = after.cells.T, options.chances.T
        self._kinds = np.where(after.over, 0, np.where(after.lacking().any(0), 1, 2)).tolist()

    def node(self, index: int, future: int) -> Node:
        return (Node, Roll, Choice)[self._kinds[index]](self._cells[index], self._chances[index].tolist(), future)


class Growth:
    """The leaves that one wave of visits has reached, and the nodes on the way to them."""

    def __init__(self) -> None:
        self.path: list[Node] = []
        self.rolls: list[tuple[Roll, int]] = []
        self.choices: list[Choice] = []


class Tree:
    """Grows under the positions that some options lead to."""

    def __init__(self, judge: Judge, options: Options, rng: np.random.Generator) -> None:
        self._judge, self._seating = judge, options.pool.seating
        leaves = Leaves(options)
        self.roots = [leaves.node(index, 0) for index in range(len(options.parents))]
        self._dice = even_rolls(rng, self._seating.per_turn, FUTURES)

    def grow(self, roots: list[Node], times: int) -> None:
        """Visit each of these roots so many times."""
        growth = Growth()
        for root in roots:
            root.visit(times, growth)
        if growth.rolls:
            self._roll(growth)
        if growth.choices:
            self._open(growth.choices)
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
        options = self._judge.options(positions, WIDTH).best(KEPT)
        leaves, firsts = Leaves(options), np.searchsorted(options.parents, range(len(choices) + 1))
        pulls = np.exp((options.worth - options.worth[firsts[options.parents]]) / DOUBT)
        pulls *= CURIOSITY / np.bincount(options.parents, pulls)[options.parents]
        opinions, pull, starts = options.worth.tolist(), pulls.tolist(), firsts.tolist()
        for node, side, first, end in zip(choices, positions.side.tolist(), starts, starts[1:], strict=False):
            node.open(side, leaves, first, opinions[first:end], pull[first:end])

    def _positions(self, nodes: list[Roll] | list[Choice]) -> Positions:
        return Positions(self._seating, np.array([node.cells for node in nodes]).T.copy())
