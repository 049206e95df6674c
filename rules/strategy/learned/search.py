"""Choosing a move: shortlist by the network's opinion, then grow a tree under each, and drop those that fall behind."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from math import ceil, inf, sqrt
from typing import NamedTuple

import numpy as np
from threadpoolctl import ThreadpoolController

from rules.moves import Move
from rules.state import Phase, State
from rules.strategy.budget import Meter
from rules.strategy.learned.candidates import parts
from rules.strategy.learned.network import shipped_weights
from rules.strategy.learned.nodes import FIRST_ROLLS, Leaves, Node
from rules.strategy.learned.options import Judge, Options, merged
from rules.strategy.learned.positions import COURT, Array, positions_of
from rules.strategy.learned.translation import move_of
from rules.strategy.learned.tree import Tree


class Thoroughness(NamedTuple):
    """How a quick search and a thorough one differ."""

    runners: int
    """How many turns run, for each square root of the number of first sights that the budget would pay for."""
    most_runners: int
    broader: int
    """For a large field, so many times as many turns are weighed and varied."""
    alike: int
    """How many turns may run that have the same stop and the same paladins for the court."""
    hopeless: float
    """A move that is so far behind at first sight is dropped. The margin narrows as the visits grow."""
    every_roll: bool
    """Whether a busy roll follows every outcome, instead of a sample."""


QUICK = Thoroughness(runners=3, most_runners=48, broader=3, alike=2, hopeless=0.4, every_roll=False)
THOROUGH = Thoroughness(runners=9, most_runners=108, broader=6, alike=4, hopeless=0.8, every_roll=True)
"""On a small ring the network can misjudge a move by half the scale. Only a thorough search finds that out."""
THOROUGH_SECONDS, THOROUGH_NODES = 1.0, 60_000
"""From this budget on, a search is thorough unasked."""
FEWEST_RUNNERS = 12
LARGE_FIELD = 20
"""From so many runners on, the first sight is made broader."""
WIDTH, VARIED = 80, 4
"""How many turns are weighed at first sight, and how many of the best are varied."""
NARROWING = 0.33
FIRST_OPINION = 1.5
"""At the square of so many visits, the tree and the first opinion count the same."""
DRASTIC = 0.25
DECIDED = 0.003
"""With a chance this near to 0 or 1, more thought changes nothing."""
WAVE, WAVE_GROWTH, WIDEST_WAVE = 56, 0.06, 240
"""How many leaves are grown at once, and how many more for each visit so far. Wide waves are quicker but blinder."""
LEAST_WAVE = 20
"""What is left of a budget once it cannot pay for so many leaves goes unused."""
MOST_VISITS = 20_000
"""This bounds the tree's memory."""
_LIBRARIES = ThreadpoolController()


class Thought:
    """One decision of the player to act."""

    def __init__(self, state: State, meter: Meter, seed: int) -> None:
        self.state, self._meter, self.rng = state, meter, np.random.default_rng(seed % 2**64)
        self._thoroughness = THOROUGH if meter.thorough or meter.allows(THOROUGH_SECONDS, THOROUGH_NODES) else QUICK
        self.side = state.seating.sides.index(state.actor.side)
        self.judge = Judge(shipped_weights(len(state.players)))
        position = positions_of([state])
        self._seat = (state.actor.seat - 1 - position.actor) % len(state.players)
        self.position = self.judge.settled(position, but=int(self._seat[0]))
        """Other players' starting crowns are named for them."""

    def take_care(self) -> None:
        """From here on, expect slips only of the others."""
        self.position.careful[self._seat] = 1

    def move(self, options: Options, index: int) -> Move:
        return move_of(self.state, options.moves[:, index])

    def first_opinions(self, width: int, varied: int = 0) -> Options:
        """Every disc or naming of crowns; or so many likely turns, with variations of the best few."""
        if self.state.phase is Phase.CROWNS:
            return self.judge.crowns(self.position, self._seat)
        options = self.judge.options(self.position, width)
        return self.judge.varied(self.position, options, varied) if varied else options

    def shortlist(self) -> Options:
        """The best moves at first sight. The larger the budget, the more are weighed and the more are kept."""
        if self.state.phase is not Phase.TURN:
            return self.first_opinions(WIDTH).best(FEWEST_RUNNERS)
        thoroughness, options, spent = self._thoroughness, self._first_sight(1), self._meter.spent(self.judge.weighed)
        affordable = round(thoroughness.runners / sqrt(spent)) if spent else thoroughness.most_runners
        runners = max(FEWEST_RUNNERS, min(thoroughness.most_runners, affordable))
        if runners >= LARGE_FIELD:
            options = merged(options, self._first_sight(thoroughness.broader))
        return options.at(np.array(list(islice(_distinct(options.moves, thoroughness.alike), runners))))

    def _first_sight(self, breadth: int) -> Options:
        options = self.first_opinions(WIDTH * breadth, VARIED * breadth)
        return self.judge.varied(self.position, options, VARIED * breadth, any_change=True)

    def race(self, options: Options) -> Array:
        """The chance after each option, or at most the winner's. The field shrinks to two as the budget is spent."""
        judge, leaves = self.judge, Leaves(options, FIRST_ROLLS)
        tree = Tree(judge, self.state.seating, self.rng, every_roll=self._thoroughness.every_roll)
        roots = [leaves.node(index, 0) for index in range(len(options.worth))]
        running, starters = roots, len(roots)
        visits, spent, leaf_cost = 0, self._meter.spent(judge.weighed), 0.0
        while spent + LEAST_WAVE * leaf_cost < 1 and visits < MOST_VISITS:
            leader = running[0]
            enough = self._worth(leader) - self._thoroughness.hopeless / (1 + leader.visits) ** NARROWING
            room = max(2, ceil(starters ** (1 - max(spent, visits / MOST_VISITS))))
            running = [node for node in running[:room] if self._worth(node) >= enough]
            if len(running) == 1:
                break
            wave = min(WAVE + WAVE_GROWTH * visits, WIDEST_WAVE, (1 - spent) / leaf_cost if leaf_cost else inf)
            times, weighed = min(max(1, int(wave / len(running))), 4 + leader.visits), judge.weighed
            tree.grow(running, times)
            running.sort(key=self._worth, reverse=True)
            visits += times * len(running)
            decided = abs(self._worth(running[0]) - 0.5) > 0.5 - DECIDED
            if leader.visits > WAVE and (decided or judge.weighed == weighed):
                break  # If nothing was weighed, every line that matters has been followed to the end of the game.
            now = self._meter.spent(judge.weighed)
            spent, leaf_cost = now, (now - spent) / (times * len(running))
        best = self._worth(running[0])
        return np.array([best if node is running[0] else min(self._worth(node), best - 1e-9) for node in roots])

    def _worth(self, node: Node) -> float:
        """A small tree is noisy, so the first opinion still counts, unless the tree has found something drastic."""
        found = max(0, min(1, node.chances[self.side]))
        doubt = FIRST_OPINION / (FIRST_OPINION + sqrt(node.visits))
        return found + doubt * max(-DRASTIC, min(DRASTIC, node.opinion[self.side] - found))


def _distinct(plans: Array, alike: int) -> Iterator[int]:
    """The indexes of the plans, without too many that are nearly the same."""
    seen, kinds = set(), Counter[object]()
    for index, plan in enumerate(plans.T):
        clans, places, steps = parts(plan)
        placed = tuple(sorted(zip(places.tolist(), clans.tolist(), strict=True)))
        kind = (steps, *(clan for place, clan in placed if place == COURT))
        if (steps, placed) not in seen and kinds[kind] < alike:
            seen.add((steps, placed))
            kinds[kind] += 1
            yield index


@contextmanager
def thinking(state: State, meter: Meter, seed: int) -> Iterator[Thought]:
    """On one thread: with matrices this small, more only burn CPU time."""
    with _LIBRARIES.limit(limits=1):
        yield Thought(state, meter, seed)
