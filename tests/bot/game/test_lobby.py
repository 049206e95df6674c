import pytest

from bot.game import alarms, lobby
from bot.game.table import LobbyClosedError, NotStartedError, Table
from bot.values.rows import PostKind, Status
from rules.strategy import Level
from tests.bot.game.tables import ADA, BOB, CY, DI, do, empty, seated, started


def opened(players=2, invitee=None, team=None):
    table = empty(players)
    do(table, ADA, lobby.join, team)
    if invitee:
        do(table, ADA, lobby.keep_seat, invitee)
    return table


def test_the_game_starts_when_the_last_seat_is_taken():
    table = opened(3)
    do(table, BOB, lobby.join)
    with pytest.raises(NotStartedError):
        do(table, BOB, Table.player)
    do(table, CY, lobby.join)
    assert (table.game.status, set(seated(table))) == (Status.PLAYING, {ADA, BOB, CY})
    assert [post.kind for post in table.happenings] == [PostKind.LOBBY, PostKind.BOARD]


@pytest.mark.parametrize(
    ("person", "action", "args", "refusal"),
    [
        (ADA, lobby.join, (), lobby.AlreadyJoinedError),
        (CY, lobby.join, (), lobby.SeatsKeptError),
        (BOB, lobby.join, (1,), lobby.NoTeamsError),
        (CY, lobby.leave, (), lobby.NotJoinedError),
        (ADA, lobby.decline, (), lobby.NotInvitedError),
        (BOB, lobby.cancel, (), lobby.NotOpenerError),
        (CY, lobby.release, (BOB.id,), lobby.NotOpenerError),
        (ADA, lobby.release, (CY.id,), lobby.NotKeptError),
        (ADA, lobby.seat_computer, (Level.EASY,), lobby.NoSeatForComputerError),
    ],
)
def test_what_a_lobby_with_a_kept_seat_refuses(person, action, args, refusal):
    with pytest.raises(refusal):
        do(opened(invitee=BOB), person, action, *args)


@pytest.mark.parametrize(
    ("person", "action", "refusal"),
    [
        (ADA, lobby.join, lobby.JoinAfterStartError),
        (ADA, lobby.leave, lobby.LeaveAfterStartError),
        (ADA, lobby.cancel, lobby.AlreadyStartedError),
        (CY, lobby.join, lobby.AlreadyStartedError),
    ],
)
def test_a_lobbys_buttons_do_nothing_once_the_game_has_started(person, action, refusal):
    with pytest.raises(refusal):
        do(started(), person, action)


@pytest.mark.parametrize(
    ("person", "action", "args", "told"), [(BOB, lobby.decline, (), ADA), (ADA, lobby.release, (BOB.id,), BOB)]
)
def test_a_kept_seat_that_is_declined_or_released_is_free_and_the_other_is_told(person, action, args, told):
    table = opened(invitee=BOB)
    do(table, person, action, *args)
    assert table.happenings[0].whom == (told.id,)
    do(table, CY, lobby.join)
    assert set(seated(table)) == {ADA, CY}


def test_the_lobby_passes_on_when_its_opener_leaves_and_closes_when_empty():
    table = opened(3)
    do(table, BOB, lobby.join)
    do(table, ADA, lobby.leave)
    assert table.game.opener_id == BOB.id
    do(table, BOB, lobby.leave)
    with pytest.raises(LobbyClosedError):
        do(table, CY, lobby.join)


def test_partners_who_choose_a_team_get_it():
    table = opened(4, team=2)
    do(table, BOB, lobby.join)
    do(table, CY, lobby.join, 2)
    with pytest.raises(lobby.TeamFullError):
        do(table, DI, lobby.join, 2)
    do(table, DI, lobby.join, 1)
    assert set(seated(table)[1::2]) == {ADA, CY}


@pytest.mark.parametrize(("early", "status"), [(1, Status.LOBBY), (0, Status.CANCELLED)])
def test_an_unfilled_lobby_closes_after_seven_days(early, status):
    table = opened()
    table.now += lobby.LOBBY_SECONDS - early
    do(table, None, alarms.ring)
    assert table.game.status is status
