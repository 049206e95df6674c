"""The nodes of the search tree: how each passes visits down, and takes chances back up."""

from __future__ import annotations

from collections import Counter
from math import exp, sqrt
from operator import add

import numpy as np

from rules.strategy.learned.options import Options
from rules.strategy.learned.positions import Array

CURIOSITY = 0.2
"""How readily a move that looks worse is followed."""
DOUBT = 0.06
"""A move that at first looks so much worse than the best gets a third as much curiosity."""
FIRST_ROLLS, LATER_ROLLS = 0.9, 0.6
"""The breadth of the roll after the turn that is being chosen, and of those after it. Less leaves more for depth."""
TRUST = 10
"""The number of rolls at which their mean and the network's opinion before the roll count the same."""
SECOND_LOOK = 8
"""A node with so many visits is worth a closer look: at every roll, or at more turns."""
SAME = 2e-6
"""Two moves whose chances are this close are taken for the same."""

Chances = list[float]


class Node:
    """A position. Its ``chances`` start as the network's ``opinion``, and change as the tree grows under it."""

    __slots__ = ("cells", "chances", "children", "future", "move", "opinion", "visits")
    move: Array
    """What led here, unless it was a roll."""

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

    __slots__ = ("breadth", "mean", "odds")
    breadth: float
    """The number of rolls imagined, for each square root of the visits."""
    mean: Chances
    """After the second look: the mean of the network's opinions after every possible roll."""
    odds: list[float]
    """Each child's probability. It is empty while the children are a sample."""

    def complete(self, outcomes: list[Node], odds: list[float]) -> None:
        """Replace the sample with every outcome, keeping what has grown under those that were in it."""
        grown = {child.cells.tobytes(): child for child in sorted(self.children, key=lambda child: child.visits)}
        self.children, self.odds = [grown.get(outcome.cells.tobytes(), outcome) for outcome in outcomes], odds

    def visit(self, times: int, growth: Growth) -> None:
        if self.visits < SECOND_LOOK <= self.visits + times:
            growth.busy_rolls.append(self)
        self.visits += times
        growth.path.append(self)
        if self.odds:
            self._visit_by_odds(times, growth)
        else:
            self._visit_sample(times, growth)

    def _visit_by_odds(self, times: int, growth: Growth) -> None:
        """Each visit goes to the outcome that has had the fewest for its probability."""
        loads = [(child.visits + 0.5) / odds for child, odds in zip(self.children, self.odds, strict=True)]
        shares = Counter[int]()
        for _ in range(times):
            index = loads.index(min(loads))
            shares[index] += 1
            loads[index] += 1 / self.odds[index]
        for index, share in shares.items():
            self.children[index].visit(share, growth)

    def _visit_sample(self, times: int, growth: Growth) -> None:
        children = self.children
        fresh = min(times, int(self.breadth * sqrt(self.visits) + 0.99) - len(children))
        growth.rolls += [(self, len(children) + number) for number in range(fresh)]
        if children and (left := times - fresh):
            each, more = divmod(left, len(children))
            for place, child in enumerate(sorted(children, key=lambda child: child.visits)[:left]):
                child.visit(each + (place < more), growth)

    def update(self) -> None:
        self.chances = self._chances_by_odds() if self.odds else self._chances_by_sample()

    def _chances_by_odds(self) -> Chances:
        """An outcome not yet followed is expected to surprise as the others did."""
        followed = [(child, odds) for child, odds in zip(self.children, self.odds, strict=True) if child.visits]
        covered = sum([odds for _, odds in followed])
        return [
            chance + sum([odds * (child.chances[side] - child.opinion[side]) for child, odds in followed]) / covered
            for side, chance in enumerate(self.mean)
        ]

    def _chances_by_sample(self) -> Chances:
        """Few rolls may be lucky ones, so their luck, as the network sees it, is taken out again."""
        children, count = self.children, len(self.children)
        usual, trust = (self.mean, 1.0) if self.visits >= SECOND_LOOK else (self.opinion, TRUST / (TRUST + count))
        return [
            trust * chance + sum([child.chances[side] - trust * child.opinion[side] for child in children]) / count
            for side, chance in enumerate(usual)
        ]


class Choice(Node):
    """A player is to lay a disc or take a turn. Its moves become children one by one, the likeliest first."""

    __slots__ = ("due", "first", "leaves", "opinions", "pulls", "side", "slip")
    due: list[int]
    """The numbers of visits at which it is still to get more moves."""

    def open(self, side: int, leaves: Leaves, first: int, end: int, slip: Chances) -> None:
        """Its moves are these leaves. ``slip`` is what the player's mistakes add to the chances after the best."""
        self.side, self.leaves, self.first, self.opinions = side, leaves, first, leaves.worth[first:end]
        self.pulls: list[float] = []
        self.visits += 1
        self._add_child()
        self.slip = slip
        self._expect(self.children[0].opinion)

    def widen(self, leaves: Leaves, first: int, end: int) -> None:
        """Add these leaves to its moves."""
        while len(self.children) < len(self.opinions):
            self._add_child()
        for index in range(first, end):
            if all(abs(leaves.worth[index] - opinion) > SAME for opinion in self.opinions):
                self.children.append(leaves.node(index, self.future))
                self.opinions.append(leaves.worth[index])
        self.pulls = []
        if max(self.opinions) == 1:
            self.slip = [0] * len(self.slip)

    def favourite(self) -> Node:
        return max(self.children, key=lambda child: child.visits)

    def _add_child(self) -> None:
        self.children.append(self.leaves.node(self.first + len(self.children), self.future))

    def visit(self, times: int, growth: Growth) -> None:
        if not self.children:
            growth.choices.append(self)
            return
        if self.due and self.visits + times >= self.due[0]:
            growth.busy_choices.append(self)
        growth.path.append(self)
        self.visits += times
        children, visits = self.children, self._shared_out(times)
        while len(children) < len(visits) and visits[len(children)]:
            self._add_child()
        for child, wanted in zip(children, visits, strict=False):
            if wanted > child.visits:
                child.visit(wanted - child.visits, growth)

    def _shared_out(self, times: int) -> list[int]:
        """Each move's visits, with so many more. One not yet followed is expected to surprise as the others did."""
        side, opinions = self.side, self.opinions
        pulls = self.pulls = self.pulls or _pulls(opinions)
        followed = [(index, child) for index, child in enumerate(self.children) if child.visits]
        surprises = sum([child.visits * (child.chances[side] - child.opinion[side]) for _, child in followed])
        surprise, scale = surprises / max(1, self.visits - times - 1), sqrt(self.visits)
        worth, visits = [opinion + surprise for opinion in opinions], [0] * len(opinions)
        for index, child in followed:
            worth[index], visits[index] = child.chances[side], child.visits
        urges = [worth[index] + scale * pull / (1 + visits[index]) for index, pull in enumerate(pulls)]
        for _ in range(times):
            index = urges.index(max(urges))
            visits[index] += 1
            urges[index] = worth[index] + scale * pulls[index] / (1 + visits[index])
        return visits

    def update(self) -> None:
        """The most visited moves count the most."""
        chances, weight = self.children[0].opinion, 0
        for child in self.children:
            if child.visits:
                weight += child.visits**2
                share = child.visits**2 / weight
                chances = [mean + share * (chance - mean) for mean, chance in zip(chances, child.chances, strict=True)]
        self._expect(chances)

    def _expect(self, after_best: Chances) -> None:
        self.chances = list(map(add, after_best, self.slip))


def _pulls(opinions: list[float]) -> list[float]:
    """Each move's part of the curiosity."""
    best = max(opinions)
    likings = [exp((opinion - best) / DOUBT) for opinion in opinions]
    part = CURIOSITY / sum(likings)
    return [part * liking for liking in likings]


class Leaves:
    """Where some options lead. Most are never followed, so they become nodes only when asked for."""

    def __init__(self, options: Options, breadth: float = LATER_ROLLS) -> None:
        after, self._breadth = options.after(), breadth
        self.worth: list[float] = options.worth.tolist()
        self._cells, self._moves, self._chances = after.cells.T, options.moves.T, options.chances.T
        self._kinds = np.where(after.over, 0, np.where(after.lacking().any(0), 1, 2)).tolist()

    def node(self, index: int, future: int) -> Node:
        node = (Node, Roll, Choice)[self._kinds[index]](self._cells[index], self._chances[index].tolist(), future)
        node.move = self._moves[index]
        if isinstance(node, Roll):
            node.breadth, node.odds = self._breadth, []
        return node


class Growth:
    """The leaves that one wave of visits has reached, the nodes on the way, and those due for a closer look."""

    def __init__(self) -> None:
        self.path: list[Node] = []
        self.rolls: list[tuple[Roll, int]] = []
        self.choices: list[Choice] = []
        self.busy_rolls: list[Roll] = []
        self.busy_choices: list[Choice] = []
