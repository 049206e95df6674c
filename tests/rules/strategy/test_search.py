"""How master's search spends a budget, and what its tree makes of dice and replies."""

from collections import Counter
from itertools import product
from pathlib import Path

import numpy as np
import pytest

from rules import LayDisc, Phase, read_record, replay
from rules.pieces import FACES
from rules.records import outcomes
from rules.strategy import Budget, Level, choose
from rules.strategy.budget import Meter
from rules.strategy.learned.nodes import SECOND_LOOK, Choice, Leaves, Roll
from rules.strategy.learned.positions import positions_of
from rules.strategy.learned.search import FEWEST_RUNNERS, QUICK, THOROUGH, THOROUGH_NODES, Thought
from rules.strategy.learned.tree import EVERY_ROLL, Tree
from tests.playing import load


def turns(players):
    return [each.state for each in outcomes(load(f"whole-{players}-players")) if each.state.phase is Phase.TURN]


def thought_of(state, nodes=None):
    return Thought(state, Meter(Budget(nodes=nodes)), seed=0)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_larger_budget_weighs_more_turns_and_lets_more_run(players):
    thoughts = [thought_of(turns(players)[2], nodes) for nodes in (0, 50_000, None)]
    none, ample, endless = (thought.shortlist() for thought in thoughts)
    assert FEWEST_RUNNERS == len(none.worth) < len(ample.worth) <= QUICK.most_runners < len(endless.worth)
    assert thoughts[1].judge.weighed > 2 * thoughts[0].judge.weighed
    assert ample.worth[0] >= none.worth[0]
    assert len({thoughts[2].move(endless, index) for index in range(len(endless.worth))}) == THOROUGH.most_runners


@pytest.mark.parametrize(
    ("seconds", "nodes", "allowed"),
    [(None, None, True), (1, None, True), (None, 100, True), (0.9, None, False), (2, 99, False), (0, None, False)],
)
def test_a_budget_allows_what_neither_limit_forbids(seconds, nodes, allowed):
    assert Meter(Budget(seconds, lambda: 0, nodes)).allows(seconds=1, nodes=100) is allowed


@pytest.mark.parametrize(("players", "nodes"), [(2, 12_000), (3, THOROUGH_NODES)])
def test_an_open_race_uses_its_budget(players, nodes):
    thought = thought_of(turns(players)[0], nodes)
    thought.race(thought.shortlist())
    assert thought.judge.weighed == pytest.approx(nodes, rel=0.08)


@pytest.mark.parametrize("players", [2, 3])
def test_a_thorough_search_ends_on_time_on_a_slow_machine(players):
    """Its clock runs by the work done."""
    judges = []
    budget = Budget(seconds=1, clock=lambda: sum(judge.weighed for judge in judges) / 20_000)
    thought = Thought(turns(players)[0], Meter(budget), seed=0)
    judges.append(thought.judge)
    thought.race(thought.shortlist())
    assert budget.clock() == pytest.approx(1, abs=0.05)


@pytest.mark.parametrize("seed", [0, 1])
def test_a_thorough_search_keeps_a_disc_that_looks_bad_in_a_small_tree(seed):
    """A search with no limit gives the 1 more than an even chance, and every other disc less than one in seven."""
    state = replay(read_record(Path(__file__).with_name("misjudged-disc.txt").read_bytes()))
    assert choose(state, Level.MASTER, Budget(nodes=THOROUGH_NODES), seed) == LayDisc(state.actor.seat, 1)


def grown_roll(players, *, every_roll):
    """The roll after a good turn, one visit short of being followed in full; its tree; and the turn's position."""
    thought = thought_of(turns(players)[4])
    best = thought.first_opinions(14).best()
    roll, tree = (
        Leaves(best).node(0, future=0),
        Tree(thought.judge, thought.state.seating, thought.rng, every_roll=every_roll),
    )
    for times in (1, 2, 4, 14, EVERY_ROLL - 22):
        tree.grow([roll], times)
    return roll, tree, best.after()


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_busy_roll_has_the_outcomes_and_odds_of_every_throw_of_the_dice(players):
    roll, tree, position = grown_roll(players, every_roll=True)
    sample = {child.cells.tobytes() for child in roll.children}
    tree.grow([roll], 1)
    throws = np.array(list(product(range(len(FACES)), repeat=position.seating.per_turn))).T
    rolled = thought_of(turns(players)[4]).judge.rolled(position.at(np.zeros(throws.shape[1], int)), throws)
    ways = Counter(cells.tobytes() for cells in rolled.after().cells.T)
    odds = {child.cells.tobytes(): odds for child, odds in zip(roll.children, roll.odds, strict=True)}
    assert odds == pytest.approx({cells: count / ways.total() for cells, count in ways.items()})
    assert sample <= {child.cells.tobytes() for child in roll.children if child.children}


def test_a_busy_roll_follows_and_counts_its_outcomes_by_their_odds():
    roll, tree, _ = grown_roll(2, every_roll=True)
    while roll.visits < 2000:  # Until then, a rare outcome that was in the sample is ahead of its share.
        tree.grow([roll], 50)
    visits = np.array([child.visits for child in roll.children])
    assert visits / visits.sum() == pytest.approx(roll.odds, abs=0.003)
    assert roll.chances == pytest.approx(np.dot(roll.odds, [child.chances for child in roll.children]), abs=1e-5)


def test_a_quick_tree_goes_on_sampling():
    roll, tree, _ = grown_roll(2, every_roll=False)
    tree.grow([roll], 10)
    assert not roll.odds
    assert len(roll.children) < 10


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_luck_of_the_imagined_rolls_does_not_count_after_the_second_look(players):
    thought = thought_of(turns(players)[4])
    best = thought.first_opinions(14).best()
    roll = Leaves(best).node(0, future=0)
    assert isinstance(roll, Roll)
    Tree(thought.judge, thought.state.seating, thought.rng).grow([roll], SECOND_LOOK)
    assert len({tuple(child.opinion) for child in roll.children}) > 1
    for child in roll.children:
        child.chances = child.opinion
    roll.update()
    assert roll.chances == pytest.approx(thought.judge.before_roll(best.after())[:, 0].tolist())


def test_the_second_look_adds_better_turns_and_keeps_those_already_followed():
    gains = []
    for state in turns(2)[:12]:
        thought, choice = thought_of(state), Choice(positions_of([state]).cells[:, 0], [0.5, 0.5], future=0)
        tree = Tree(thought.judge, state.seating, thought.rng)
        tree.grow([choice], 1)
        tree.grow([choice], SECOND_LOOK - 2)
        followed, best = list(choice.children), max(choice.opinions)
        tree.grow([choice], 1)
        assert choice.children[: len(followed)] == followed
        assert choice.opinions == [child.opinion[choice.side] for child in choice.children]
        gains.append(max(choice.opinions) - best)
    assert min(gains) == 0 < max(gains)
