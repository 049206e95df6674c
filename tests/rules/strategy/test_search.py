"""How master's search spends a budget, and what its tree makes of dice and replies."""

import pytest

from rules import Phase
from rules.records import outcomes
from rules.strategy import Budget
from rules.strategy.budget import Meter
from rules.strategy.learned.nodes import SECOND_LOOK, Choice, Leaves, Roll
from rules.strategy.learned.positions import positions_of
from rules.strategy.learned.search import FEWEST_RUNNERS, MOST_RUNNERS, Thought
from rules.strategy.learned.tree import Tree
from tests.playing import load


def turns(players):
    return [each.state for each in outcomes(load(f"whole-{players}-players")) if each.state.phase is Phase.TURN]


def thought_of(state, nodes=None):
    return Thought(state, Meter(Budget(nodes=nodes)), seed=0)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_larger_budget_weighs_more_turns_and_lets_more_run(players):
    thoughts = [thought_of(turns(players)[2], nodes) for nodes in (0, 50_000, None)]
    none, ample, endless = (thought.shortlist() for thought in thoughts)
    assert FEWEST_RUNNERS == len(none.worth) < len(ample.worth) < len(endless.worth) == MOST_RUNNERS
    assert thoughts[1].judge.weighed > 2 * thoughts[0].judge.weighed
    assert ample.worth[0] >= none.worth[0]
    assert len({thoughts[2].move(endless, index) for index in range(MOST_RUNNERS)}) == MOST_RUNNERS


def test_an_open_race_uses_its_budget():
    thought = thought_of(turns(2)[0], 12_000)
    thought.race(thought.shortlist())
    assert 10_000 < thought.judge.weighed < 13_000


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
