"""The fast model of the rules agrees with the engine."""

from dataclasses import replace

import pytest

from rules import CROWN, LayDisc, NameCrowns, Phase, Turn, engine
from rules.events import ClanExhausted
from rules.pieces import Paladins
from rules.records import outcomes
from rules.strategy.model import EMPTY, NOBODY, Plan, lay, legal_discs, play, position_of, take, turn_of
from rules.turns import by_place
from tests.playing import load, random_game

HOUSES = [{}, {"no_split": True}, {"four_territories": True}, {"rounds": 3}]


def plan_of(state, turn):
    places = by_place(state, turn.placements)
    court = places.pop(None).counts if None in places else EMPTY
    ahead = [state.ahead(steps + 1).tiles for steps in range(len(state.territories))]
    return Plan(court, tuple((ahead.index(tiles), heap.counts) for tiles, heap in places.items()), turn.steps)


def by_leads(position):
    """Courts counted from the smallest, since the model leaves out what all of them return to the supply."""
    least = [min(clan) for clan in zip(*position.courts, strict=True)]
    courts = tuple(tuple(n - low for n, low in zip(court, least, strict=True)) for court in position.courts)
    return replace(position, courts=courts, rolling=NOBODY)


def follow(record):
    """Play a whole record on the model alone, comparing it with the engine after every move."""
    states = [outcome.state for outcome in outcomes(record)]
    position = position_of(states[0])
    for state, after, played in zip(states, states[1:], record.plays, strict=False):
        match move := played.move:
            case LayDisc():
                assert legal_discs(position) == engine.legal_discs(state)
                position = lay(position, move.number)
            case NameCrowns():
                position = take(position, move.seat - 1, Paladins.of(move.clans).counts)
            case Turn():
                plan = plan_of(state, move)
                assert plan_of(state, turn_of(position, plan)) == plan
                position = play(position, plan)
                if after.phase is not Phase.OVER:
                    rolled = Paladins.of(face for face in played.roll if face is not CROWN)
                    position = take(position, move.seat - 1, rolled.counts)
        assert by_leads(position) == by_leads(position_of(after))


@pytest.mark.parametrize("house", HOUSES, ids=str)
@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_model_follows_random_games(players, house):
    for seed in range(6):
        follow(random_game(seed, players, **house))


@pytest.mark.parametrize("name", ["courts-return", "spare-paladin"])
def test_the_model_follows_games_in_which_a_clan_runs_out(name):
    record = load(name)
    assert any(isinstance(event, ClanExhausted) for outcome in outcomes(record) for event in outcome.events)
    follow(record)


@pytest.mark.parametrize(
    "name", ["challengers-tie", "forced-repeat", "full-circle", "shared-win", "tie-break", "too-few-castles"]
)
def test_the_model_follows_the_rare_rulings(name):
    follow(load(name))
