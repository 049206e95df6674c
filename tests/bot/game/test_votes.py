import pytest

from bot.game import access, seats
from bot.game.table import NotPlayingError
from bot.game.voting import votes
from bot.game.voting.questions import Question, missing, open_questions
from bot.values.rows import Motion
from rules.state import Ending, Result
from tests.bot.game.tables import ADA, BOB, CY, DAY, EVE, all_agree, do, move, started

END = Question(Motion.END)


def test_a_game_ends_with_no_result_only_when_all_agree():
    table = started(3)
    assert all_agree(table, [ADA], Motion.END) == [False]
    assert missing(table, END) == [2, 3]
    with pytest.raises(votes.AlreadyAgreedError):
        do(table, ADA, votes.agree, END)
    with pytest.raises(NotPlayingError):
        do(table, EVE, votes.second, END)
    assert all_agree(table, [BOB, CY], Motion.END) == [False, True]
    assert table.state.result == Result(Ending.ABANDONED)


def test_a_declined_question_is_closed_until_the_next_move():
    table = started()
    do(table, ADA, votes.agree, END)
    do(table, BOB, votes.decline, END)
    with pytest.raises(votes.QuestionClosedError):
        do(table, BOB, votes.second, END)
    with pytest.raises(votes.AlreadyAskedError):
        do(table, ADA, votes.agree, END)
    move(table)
    do(table, ADA, votes.agree, END)
    assert open_questions(table) == [END]


def test_a_question_lapses_with_its_position():
    table = started()
    do(table, ADA, votes.agree, END)
    move(table)
    assert all_agree(table, [BOB], Motion.END) == [False]


def test_a_question_is_carried_when_its_last_voter_leaves_the_server():
    table = started(3)
    all_agree(table, [ADA, BOB], Motion.END)
    do(table, None, access.note_access, 3, access.Access.GONE)
    assert table.state.result == Result(Ending.ABANDONED)


def test_the_others_open_a_seat_only_when_its_player_is_absent():
    table, question = started(3), Question(Motion.OPEN, 1)
    table.now += 7 * DAY - 1
    with pytest.raises(votes.NotAbsentError):
        do(table, BOB, votes.agree, question)
    table.now += 2
    do(table, BOB, votes.agree, question)
    with pytest.raises(votes.OwnCaseError):
        do(table, ADA, votes.decline, question)
    do(table, CY, votes.second, question)
    assert seats.open_seats(table) == [1]
    with pytest.raises(votes.AlreadyOpenError):
        do(table, BOB, votes.agree, question)


def test_a_computer_is_voted_only_into_an_open_seat():
    table = started()
    with pytest.raises(seats.SeatNotOpenError):
        all_agree(table, [BOB], Motion.COMPUTER, 1)
    do(table, ADA, seats.give_up_seat)
    assert all_agree(table, [BOB], Motion.COMPUTER, 1) == [True]
    assert table.chair(1).computer == "normal"
