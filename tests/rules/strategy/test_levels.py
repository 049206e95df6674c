"""What every level promises, and the tactics that hard and master see."""

from dataclasses import replace
from itertools import count

import pytest

from rules import CROWN, Clan, HouseRules, IllegalMoveError, Phase, Side, apply, replay, start
from rules.dice import Dice
from rules.strategy import Budget, Level, choose
from rules.turns import until_roll
from tests.playing import load, position

THOUGHT = Budget(nodes=1500)
HOUSES = [HouseRules(), HouseRules(no_split=True), HouseRules(four_territories=True), HouseRules(rounds=2)]


@pytest.mark.parametrize("house", HOUSES, ids=["standard", "no-split", "four-territories", "rounds=2"])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_level_plays_legally_to_the_end_whatever_its_budget(players, house):
    dice = Dice(f"{players}{house}".encode())
    state, moves = start(dice.setup(players, house)), count()
    while not state.result:
        number = next(moves)
        move = choose(state, list(Level)[number % 4], Budget(nodes=(0, 30, 900)[number % 3]), number)
        state = apply(state, move, dice.roll(state, move)).state
    assert state.result.winners


@pytest.mark.parametrize("level", Level)
def test_a_deal_of_nothing_but_crowns_is_named_and_played(level):
    state = start(replace(Dice(b"crowns").setup(3, HouseRules()), deal=((CROWN,) * 9,) * 3))
    while state.phase is not Phase.TURN:
        state = apply(state, choose(state, level, Budget(nodes=900))).state
    assert [player.reserve.total for player in state.players] == [9, 9, 9]


@pytest.mark.parametrize("level", Level)
def test_a_finished_game_is_refused(level):
    with pytest.raises(IllegalMoveError, match="over"):
        choose(replay(load("whole-2-players")), level, THOUGHT)


@pytest.mark.parametrize("level", Level)
def test_a_seed_and_a_node_budget_decide_the_move(level):
    state = position()
    first, second = ([choose(state, level, Budget(nodes=500), seed) for seed in range(4)] for _ in range(2))
    assert first == second


def test_thinking_stops_before_a_step_that_would_overrun_the_time():
    ticks = count()
    choose(position(), Level.MASTER, Budget(seconds=0.55, clock=lambda: next(ticks) / 10, nodes=10**9))
    assert next(ticks) == 6


def test_thinking_stops_at_the_node_budget_while_time_remains():
    ticks = count()
    choose(position(), Level.MASTER, Budget(seconds=10**9, clock=lambda: next(ticks), nodes=1500))
    assert next(ticks) < 8


def test_seconds_need_a_clock():
    with pytest.raises(ValueError, match="clock"):
        Budget(seconds=1)


@pytest.mark.parametrize("level", [Level.NORMAL, Level.HARD, Level.MASTER])
def test_the_rulebooks_big_takeover_is_found(level):
    courts = ("r" * 7 + "p" * 8 + "b" * 6 + "y" * 5 + "g" * 3, "r" * 6 + "p" * 5 + "b" * 8 + "y" * 6 + "g" * 5)
    state = position("OA:black:g B:white:bbg CDE:black:yyyggbrrp F:white:r", courts=courts, reserve="yyyrrpp")
    assert until_roll(state, choose(state, level, THOUGHT)).state.castles(Side.WHITE) == 5


@pytest.mark.parametrize("level", Level)
def test_the_emperor_is_not_stopped_where_a_rival_builds_the_last_castle(level):
    state = position("B::ggggg GHIJKLMNO:black:ggggg", courts=("", "ggggg"), disc=3)
    losses = sum(choose(state, level, THOUGHT, seed).steps == 1 for seed in range(10))
    assert losses <= (2 if level is Level.EASY else 0)


@pytest.mark.parametrize("level", [Level.HARD, Level.MASTER])
def test_the_emperor_is_left_out_of_reach_of_a_rivals_winning_stop(level):
    state = position("D::r E::ggggggggg GHIJKLMNO:black:ggggg", courts=("r", "g" * 9), reserve="bbbbbbb", disc=3)
    state = state.with_player(replace(state.player(2), laid=1))
    assert choose(state, level, THOUGHT).steps != 3


def test_master_lays_a_disc_that_reaches_its_win_first():
    ring = "C::rrrrrrrrr GHIJKLMNO:white:rrrrr"
    state = position(ring, courts=("r" * 9, ""))
    white, black = replace(state.player(1), laid=None), replace(state.player(2), laid=3, discs=(1, 2, 4, 5))
    state = replace(state, players=(white, black), order=(2, 1), done=1)
    assert choose(state, Level.MASTER, THOUGHT).number in (1, 2)


def test_master_names_the_clan_that_wins_on_its_next_turn():
    ring = "B::ppppppppp GHIJKLMNO:white:rrrrr"
    state = position(ring, courts=("r" * 9, "pp"), reserve="ppyygg")
    white = replace(state.player(1), crowns=1, laid=None, discs=(1,))
    black = replace(state.player(2), laid=None, discs=(5,))
    assert choose(replace(state, players=(white, black)), Level.MASTER, THOUGHT).clans == (Clan.PINK,)


def test_easy_usually_takes_a_castle_in_sight_but_sometimes_overlooks_it():
    state = position("B::bbbbb C:black:rrrr D::bbbbb", courts=("r", "bbbbb"))
    seen = sum(choose(state, Level.EASY, THOUGHT, seed).steps == 2 for seed in range(40))
    assert 20 < seen < 40
