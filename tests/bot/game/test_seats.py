from dataclasses import replace

import pytest

from bot.game import moderation, seats
from bot.game.clocks import deadlines
from bot.game.table import GameOverError, NotPlayingError
from bot.values.rows import Absence, Motion, Preferences
from rules import Side
from rules.state import Ending, Result
from tests.bot.game.tables import ADA, BOB, CY, DAY, DI, EVE, NOW, all_agree, do, play_until, seated, started


def test_a_seat_that_was_given_up_goes_to_the_first_stranger_who_takes_it():
    table = started()
    do(table, ADA, seats.give_up_seat)
    with pytest.raises(seats.LastPersonError):
        do(table, BOB, seats.give_up_seat)
    with pytest.raises(seats.AlreadySeatedError):
        do(table, BOB, seats.take, 1)
    do(table, EVE, seats.take, 1)
    with pytest.raises(seats.SeatNotOpenError):
        do(table, DI, seats.take, 1)
    assert (seated(table), table.chair(1).starter_id) == ([EVE, BOB], ADA.id)


def test_a_player_returns_only_to_their_own_seat_and_to_the_time_that_they_had_left():
    table = started(3)
    deadline = table.game.clock.deadline
    table.now += DAY
    do(table, ADA, seats.give_up_seat)
    do(table, BOB, seats.give_up_seat)
    with pytest.raises(seats.NotOwnSeatError):
        do(table, ADA, seats.take, 2)
    do(table, ADA, seats.take, 1)
    assert table.game.clock.deadline == deadline


@pytest.mark.parametrize(
    ("person", "action", "args", "refusal"),
    [(ADA, seats.resign, (), seats.ResignedError), (None, moderation.open_seat, (1,), seats.RemovedError)],
)
def test_whoever_resigned_or_was_removed_stays_out(person, action, args, refusal):
    table = started(3)
    do(table, person, action, *args)
    with pytest.raises(refusal):
        do(table, ADA, seats.take, 1)


def test_seats_change_only_so_often():
    table = started()
    for _ in range(seats.MOST_CHANGES // 2):
        do(table, ADA, seats.give_up_seat)
        do(table, ADA, seats.take, 1)
    with pytest.raises(seats.SeatChangeLimitError):
        do(table, ADA, seats.give_up_seat)


@pytest.mark.parametrize(
    ("players", "resigners", "winner"), [(2, [ADA], Side.BLACK), (3, [ADA, BOB], Side.GREY), (4, [DI], Side.WHITE)]
)
def test_the_last_side_that_has_not_resigned_wins(players, resigners, winner):
    table = started(players)
    with pytest.raises(NotPlayingError):
        do(table, EVE, seats.resign)
    for person in resigners:
        do(table, person, seats.resign)
    assert table.state.result == Result(Ending.RESIGNED, (winner,))
    with pytest.raises(GameOverError):
        do(table, BOB, seats.resign)


def test_when_one_of_three_resigns_the_other_two_can_have_it_scored_between_them():
    table = started(3)
    state = play_until(table, lambda state: state.castles(Side.BLACK) != state.castles(Side.GREY))
    do(table, ADA, seats.resign)
    all_agree(table, [BOB, CY], Motion.CLAIM, 1)
    assert table.state.result == Result(Ending.RESIGNED, (max(Side.BLACK, Side.GREY, key=state.castles),))


def test_a_player_is_absent_after_seven_days_not_counting_those_away():
    table = started()
    table.put(replace(table.chair(1), person=replace(ADA, preferences=Preferences(away_until=NOW + 10 * DAY))))
    found = []
    for day in (0, 10, 16.9, 17.1):
        table.now = NOW + day * DAY
        do(table, None, deadlines.settle)
        found.append(seats.absence(table, 1))
    assert found == [None, None, None, Absence.SILENT]


def test_only_the_others_extend_a_players_time_and_only_once_it_has_run_out():
    table = started()
    table.now += 8 * DAY
    with pytest.raises(deadlines.OwnClockError):
        do(table, ADA, deadlines.extend)
    do(table, BOB, deadlines.extend)
    with pytest.raises(deadlines.TimeLeftError):
        do(table, BOB, deadlines.extend)


def test_a_moderator_awards_a_game_only_to_a_side_that_somebody_plays():
    table = started()
    do(table, ADA, seats.give_up_seat)
    for side, refusal in ((Side.GREY, moderation.NoSuchSideError), (Side.WHITE, moderation.DesertedSideError)):
        with pytest.raises(refusal):
            do(table, None, moderation.end, side)
    do(table, None, moderation.end, Side.BLACK)
    assert table.state.result == Result(Ending.AWARDED, (Side.BLACK,))
