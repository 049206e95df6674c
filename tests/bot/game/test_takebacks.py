import pytest

from bot.game import seats
from bot.game.voting import takebacks
from bot.values.rows import Motion
from rules import Phase
from tests.bot.game.tables import ADA, BOB, all_agree, do, move, play_until, seated, started


def take_back(table, seat):
    asker_first = sorted(seated(table), key=lambda person: person != table.chair(seat).person)
    assert all_agree(table, asker_first, Motion.TAKEBACK, seat)[-1]


def test_a_takeback_undoes_the_replies_too_stays_in_the_log_and_rerolls_nothing():
    table = started(3)
    before = play_until(table, lambda state: state.phase is Phase.TURN)
    play_until(table, lambda state: state.done == 2)
    version, rolls = table.game.version, [play.roll for play in table.record().plays if play.roll]
    take_back(table, before.to_act)
    assert (table.state, table.game.version) == (before, version + 1)
    play_until(table, lambda state: state.done == 2)
    assert [play.roll for play in table.record().plays if play.roll] == rolls


def test_a_turn_and_its_crowns_go_together():
    table = started()
    seat = play_until(table, lambda state: state.mid_turn).to_act
    before = table.history.state_at(table.game.version - 1)
    move(table)
    assert table.history.turns()[-1][-2:] == list(table.history.steps[-2:])
    take_back(table, seat)
    assert table.state == before


def test_there_is_nothing_to_take_back_before_ones_first_move():
    with pytest.raises(takebacks.NothingToTakeBackError):
        take_back(started(), 1)


def test_nothing_is_taken_back_while_an_opponents_seat_is_empty():
    table = started()
    move(table)
    do(table, BOB, seats.give_up_seat)
    with pytest.raises(takebacks.EmptySeatError):
        all_agree(table, [ADA], Motion.TAKEBACK, 1)


def test_a_game_has_only_so_many_takebacks():
    table = started()
    for _ in range(takebacks.MOST_IN_A_GAME):
        move(table)
        take_back(table, 1)
    move(table)
    with pytest.raises(takebacks.TakebackLimitError):
        take_back(table, 1)
