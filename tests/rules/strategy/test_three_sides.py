"""What only three players need: margins against two rivals, the order of play, and rivals' slips."""

from itertools import product

import numpy as np
import pytest

from rules import Phase
from rules.records import outcomes
from rules.strategy import Budget
from rules.strategy.budget import Meter
from rules.strategy.learned import players
from rules.strategy.learned.margins import MOST_TAKEN, against_two_rivals
from rules.strategy.learned.network import chances_of, shipped_weights
from rules.strategy.learned.nodes import SECOND_LOOK, Choice
from rules.strategy.learned.options import Judge
from rules.strategy.learned.positions import positions_of, turned
from rules.strategy.learned.search import Thought
from rules.strategy.learned.slips import DISC_SLIPS, TURN_SLIPS, slips
from rules.strategy.learned.tree import WIDTH, Tree
from tests.playing import load, random_game


def states_of(record, *phases):
    return [each.state for each in outcomes(record) if each.state.phase in phases and not each.state.result]


def whole_game(number, *phases):
    return states_of(load(f"whole-{number}-players"), *phases)


def best_margins_by_trial(state, player):
    """For each territory ahead: every heap for the court is tried, with the rest sent there."""
    per_turn, found = state.seating.per_turn, []
    for heap in product(*(range(min(count, per_turn) + 1) for count in player.reserve.counts)):
        if sum(heap) > per_turn:
            continue
        holders = [
            player.seat
            if all(player.court.counts[clan] + more > p.court.counts[clan] for p in state.players if p is not player)
            else state.control[clan]
            for clan, more in enumerate(heap)
        ]
        if sum(now != before for now, before in zip(holders, state.control, strict=True)) > MOST_TAKEN:
            continue
        loyal = sum(player.reserve.counts[clan] - heap[clan] for clan in range(5) if holders[clan] == player.seat)
        margins = []
        for territory in (state.ahead(step + 1) for step in range(len(state.territories))):
            strengths = {
                each.seat: sum(territory.paladins.counts[clan] for clan in range(5) if holders[clan] == each.seat)
                + territory.castles * (territory.owner is each.side)
                for each in state.players
            }
            margins.append(strengths.pop(player.seat) + min(loyal, per_turn - sum(heap)) - max(strengths.values()))
        found.append(margins)
    return np.max(found, axis=0).tolist()


def test_the_best_margin_against_two_rivals_is_the_one_found_by_trying_every_turn():
    games = [load("whole-3-players"), random_game(1, 3, rounds=8)]
    for state in [state for game in games for state in states_of(game, Phase.TURN)][::3]:
        p = positions_of([state])
        strengths = np.einsum("scn,ctn->stn", p.controls, p.paladins) + p.castles
        margins = turned(against_two_rivals(p, strengths), -p.actor % 3)[:, : len(state.territories), 0]
        assert margins.tolist() == [best_margins_by_trial(state, player) for player in state.players]


def test_where_the_rivals_sit_changes_nobodys_chance():
    positions = positions_of(whole_game(3, Phase.DISC, Phase.TURN))
    positions.careful[1, ::2] = 1
    swapped = positions.at(np.arange(len(positions)))
    swapped.seats[:], swapped.castles[:] = positions.seats[[0, 2, 1]], positions.castles[[0, 2, 1]]
    before, after = (turned(chances_of(shipped_weights(3), each), each.side) for each in (positions, swapped))
    assert np.allclose(after[[0, 2, 1]], before, atol=1e-6)
    assert not np.allclose(after, before, atol=0.1)


def added_by_slips(positions):
    likely = Judge(shipped_weights(len(positions.seats))).options(positions, WIDTH)
    return likely, slips(positions, likely, likely.best())


@pytest.mark.parametrize(("phase", "rate"), [(Phase.TURN, TURN_SLIPS), (Phase.DISC, DISC_SLIPS)])
def test_a_slip_is_any_of_the_likely_moves(phase, rate):
    positions = positions_of(whole_game(3, phase)[:8])
    likely, added = added_by_slips(positions)
    for index in range(len(positions)):
        moves = likely.chances[:, likely.parents == index]
        assert moves[:, 0] + added[:, index] == pytest.approx((1 - rate) * moves[:, 0] + rate * moves.mean(1), abs=1e-6)
    assert added[positions.side, np.arange(len(positions))].sum() < -0.005


def test_nobody_is_expected_to_miss_a_win():
    likely, added = added_by_slips(positions_of(whole_game(3, Phase.TURN)[-1:]))
    assert likely.worth[-1] < likely.worth[0] == 1
    assert not added.any()


@pytest.mark.parametrize("number", [2, 4])
def test_no_slips_are_expected_with_two_sides(number):
    assert not added_by_slips(positions_of(whole_game(number, Phase.DISC, Phase.TURN)))[1].any()


def test_the_tree_expects_slips_of_masters_rivals_but_not_of_master():
    state = whole_game(3, Phase.TURN)[3]
    thought = Thought(state, Meter(Budget(nodes=0)), seed=0)
    players.master(thought)
    root = Choice(thought.position.cells[:, 0], [1 / 3] * 3, future=0)
    tree = Tree(thought.judge, state.seating, thought.rng)
    for _ in range(40):
        tree.grow([root], SECOND_LOOK)
    nodes, slipping = [root], {side: [] for side in range(3)}
    for node in nodes:
        nodes += node.children
        if isinstance(node, Choice) and node.children:
            slipping[node.side].append(node.slip[node.side] < 0)
            if node.visits == 1:
                assert node.chances == pytest.approx(np.add(node.children[0].opinion, node.slip))
    assert len(slipping[thought.side]) > 1
    assert [any(slipping[side]) for side in range(3)] == [side != thought.side for side in range(3)]


def test_the_network_has_learnt_that_care_pays():
    positions = positions_of(whole_game(3, Phase.TURN)[:6])
    careless = turned(chances_of(shipped_weights(3), positions), positions.side)
    for seat in range(3):
        positions.careful[:] = np.arange(3)[:, None] == seat
        careful = turned(chances_of(shipped_weights(3), positions), positions.side)
        assert (careful - careless)[seat].min() > 0.05
