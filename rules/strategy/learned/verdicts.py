"""What the analysis asks of the network: chances, what a choice cost, and what a roll gave."""

from dataclasses import replace

import numpy as np

from rules.moves import LayDisc, Move, NameCrowns, Turn
from rules.pieces import FACES, Paladins, Seat
from rules.state import State
from rules.strategy.budget import Budget, Meter
from rules.strategy.learned.network import shipped_weights
from rules.strategy.learned.nodes import Choice
from rules.strategy.learned.options import Judge, Options, even_rolls, merged
from rules.strategy.learned.positions import Array, Positions, positions_of
from rules.strategy.learned.search import VARIED, WAVE, WIDTH, Thought, thinking
from rules.strategy.learned.translation import move_of, plan_of
from rules.strategy.learned.tree import Tree

DEALS = 120
"""How many other deals a starting reserve is compared with."""
FORECAST_VISITS = 500
"""This ends a forecast whose every line has reached the end of the game, and so uses no more of its budget."""
CONFIDENCE = {2: 1.1, 3: 0.9, 4: 1.0}
"""By the number of players: the power that a forecast's odds are raised to, fitted to how games ended."""
UNLIKELY = 1e-3
"""The least chance that a search is believed, since its dice are only a sample."""


def chances(state: State, budget: Budget) -> list[float]:
    """By side, once any crowns are named well. A win in one move is certain.

    The network's opinions before and after the best move err in different ways, so their mean is nearer the truth than
    either. A search sees threats that both miss, but counts on the players to find all that it finds. So it has half
    the say, in a geometric mean, where a forced win still comes out as nearly certain.
    """
    meter = Meter(budget)
    with thinking(state, meter, seed=0) as thought:
        judge = thought.judge
        position = judge.settled(thought.position)
        best = judge.varied(position, judge.options(position, WIDTH), VARIED).best()
        found = best.chances[:, 0].astype(float)
        if best.worth[0] < 1:
            opinion = judge.chances(position)[:, 0]
            root, tree = Choice(position.cells[:, 0], opinion.tolist(), 0), Tree(judge, state.seating, thought.rng)
            while meter.spent(judge.weighed) < 1 and root.visits < FORECAST_VISITS:
                tree.grow([root], min(WAVE, 1 + root.visits))
            at_sight, searched = (found + opinion) / 2, np.clip(root.chances, UNLIKELY, 1)
            found = np.sqrt(at_sight * searched) ** CONFIDENCE[len(state.players)]
    return [float(chance) for chance in found / found.sum()]


def roll_luck(state: State, turn: Turn, rolled: State) -> float:
    """The side's chance with the dice that followed this turn, less its mean over every roll."""
    judge, side = _judge(state), state.seating.sides.index(state.actor.side)
    unrolled = judge.tried(positions_of([state]), plan_of(state, turn), np.array([0])).after()
    return float(_settled_chances(rolled)[side] - judge.before_roll(unrolled)[side, 0])


def deal_luck(opening: State, seat: Seat) -> float:
    """The side's chance with this seat's starting dice, less its mean over other deals."""
    judge, player = _judge(opening), opening.player(seat)
    empty = positions_of([opening.with_player(replace(player, reserve=Paladins(), crowns=0))])
    undealt = judge.settled(empty, but=seat - 1).at(np.zeros(DEALS, np.intp))
    deals = even_rolls(np.random.default_rng(0), opening.seating.reserve, DEALS // len(FACES))
    side = opening.seating.sides.index(player.side)
    return float(_settled_chances(opening)[side] - judge.rolled(undealt, deals).chances[side].mean())


def compare(state: State, best: Move, played: Move, budget: Budget, seed: int) -> tuple[float, float]:
    """The chances after the best move and after the one played, searched alike. The second is never the greater."""
    with thinking(state, Meter(budget), seed) as thought:
        both = merged(_option(thought, best), _option(thought, played))
        if _alike(both.after()):
            return float(both.worth[0]), float(both.worth[0])
        after_best, after_played = thought.race(both)[both.columns.argsort()]
    return float(max(after_best, after_played)), float(after_played)


def _option(thought: Thought, move: Move) -> Options:
    """A move as a table of one option."""
    match move:
        case Turn():
            return thought.judge.tried(thought.position, plan_of(thought.state, move), np.array([0]))
        case LayDisc() | NameCrowns():
            options = thought.first_opinions(0)
            wanted = replace(move, clans=tuple(sorted(move.clans))) if isinstance(move, NameCrowns) else move
            found = options.at(np.flatnonzero([move_of(thought.state, each) == wanted for each in options.moves.T]))
            return found._replace(pool=found.after(), columns=np.array([0]))


def _alike(two: Positions) -> bool:
    return bool((two.cells[:, 0] == two.cells[:, 1]).all())


def _judge(state: State) -> Judge:
    return Judge(shipped_weights(len(state.players)))


def _settled_chances(state: State) -> Array:
    judge = _judge(state)
    return judge.chances(judge.settled(positions_of([state])))[:, 0]
