"""The fast copy of the rules agrees with the engine."""

import numpy as np
import pytest

from rules import CROWN, LayDisc, NameCrowns, Phase, Turn, engine
from rules.events import ClanExhausted
from rules.pieces import DISCS, Paladins
from rules.records import outcomes
from rules.strategy.learned.candidates import likely_moves, parts, variations
from rules.strategy.learned.positions import lay, legal_discs, play, positions_of, take, turned
from rules.strategy.learned.translation import move_of, plan_of
from rules.turns import until_roll
from tests.playing import load, random_game

HOUSES = [{}, {"no_split": True}, {"four_territories": True}, {"rounds": 3}]


def by_leads(positions):
    """Courts counted from the smallest, since the copy leaves out what all of them return to the supply."""
    copy = positions.at(np.arange(len(positions)))
    copy.courts -= copy.courts.min(0)
    return copy.cells.T.tolist()


def give(positions, seat, clans):
    take(positions, (seat - 1 - positions.actor) % len(positions.seats), np.array(Paladins.of(clans).counts)[:, None])


def follow(record):
    """Play a whole record on the copy alone, comparing it with the engine after every move."""
    states = [outcome.state for outcome in outcomes(record)]
    positions = positions_of(states[:1])
    for state, after, played in zip(states, states[1:], record.plays, strict=False):
        match move := played.move:
            case LayDisc():
                assert tuple(np.array(DISCS)[legal_discs(positions)[:, 0]]) == engine.legal_discs(state)
                lay(positions, np.array([move.number]))
            case NameCrowns():
                give(positions, move.seat, move.clans)
            case Turn():
                play(positions, *parts(plan_of(state, move)))
                give(positions, move.seat, [face for face in played.roll if face is not CROWN])
        assert by_leads(positions) == by_leads(positions_of([after]))
    if after.result:
        shares = turned(positions.shares(), -positions.side % positions.sides)[:, 0]
        winners = after.result.winners
        assert shares.tolist() == [(side in winners) / len(winners) for side in after.seating.sides]


@pytest.mark.parametrize("house", HOUSES, ids=str)
@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_copy_follows_random_games(players, house):
    for seed in range(3):
        follow(random_game(seed, players, **house))


@pytest.mark.parametrize("name", ["courts-return", "spare-paladin"])
def test_the_copy_follows_games_in_which_a_clan_runs_out(name):
    record = load(name)
    assert any(isinstance(event, ClanExhausted) for outcome in outcomes(record) for event in outcome.events)
    follow(record)


@pytest.mark.parametrize(
    "name",
    ["challengers-tie", "double-merge", "forced-repeat", "full-circle", "shared-win", "tie-break", "too-few-castles"],
)
def test_the_copy_follows_the_rare_rulings(name):
    follow(load(name))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_turns_tried_in_a_mixed_batch_are_legal_and_lead_where_the_engine_says(players):
    games = [random_game(7, players, **house) for house in HOUSES]
    states = [outcome.state for game in games for outcome in outcomes(game) if outcome.state.phase is Phase.TURN]
    positions = positions_of(states)
    likely = likely_moves(positions, np.tile([[0], [20]], len(states)))
    assert set(likely[1]) == set(range(len(states)))
    for plans, parents in (likely, variations(positions, *likely, any_change=True)):
        some = np.random.default_rng(players).choice(len(parents), 300)
        plans, parents = plans[:, some], parents[some]
        after = positions.at(parents)
        play(after, *parts(plans))
        turns = [(states[parent], move_of(states[parent], plan)) for plan, parent in zip(plans.T, parents, strict=True)]
        played = [until_roll(state, turn).state for state, turn in turns]
        rolled = [
            engine.apply(state, turn, () if end.result else (CROWN,) * state.seating.per_turn).state
            for (state, turn), end in zip(turns, played, strict=True)
        ]
        assert by_leads(after) == by_leads(positions_of(rolled))
