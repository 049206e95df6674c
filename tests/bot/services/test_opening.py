"""Opening games, by a player and with no caller, and reacting to their end."""

from dataclasses import replace

import pytest

from bot.game import lobby, seats
from bot.game.refusals import ChannelTakenError
from bot.limits import Limits
from bot.services import audit, privacy, sending
from bot.services.events import GameOver, TableSaved
from bot.services.opening import arranged_games, new_game
from bot.services.opening.arranged_games import PlayerBusyError, Start
from bot.services.opening.new_game import Place, Proposal, Terms
from bot.values.callers import Caller
from bot.values.rows import PostKind, Status, User
from rules import HouseRules
from rules.strategy import Level
from tests.playing import random_game

GUILD, CHANNEL = 1, 10
ADA, BOB, CY, DI = USERS = [User(n, name, name.lower()) for n, name in enumerate(("Ada", "Bob", "Cy", "Di"), 1)]


def caller(user, channel=CHANNEL):
    return Caller(user, GUILD, channel)


def open_in(work, players, start=Start.SEATS_GIVEN, channel=CHANNEL, **terms):
    place, terms = Place(GUILD, channel), Terms(len(players), **terms)
    return arranged_games.open_game(work, place=place, players=players, terms=terms, start=start)


async def arrange(repository, *args, **options):
    async with repository.work() as work:
        table = await open_in(work, *args, **options)
    return await repository.look(None, table.game.id)


async def count(repository, table):
    async with repository.database.read() as tx:
        return (await tx.first(f"SELECT count(*) FROM {table}"))[0]


@pytest.mark.parametrize(
    ("proposal", "refusal"),
    [
        (Proposal(invitees=(ADA,)), new_game.InvitedSelfError),
        (Proposal(3, invitees=(BOB, BOB)), new_game.InvitedTwiceError),
        (Proposal(invitees=(BOB, CY)), new_game.TooManyInviteesError),
        (Proposal(invitees=(BOB,), computers=(Level.EASY,)), new_game.NoRoomForComputerError),
        (Proposal(team=1), new_game.TeamWithoutFourError),
    ],
)
async def test_a_proposal_that_cannot_work_is_refused(repository, proposal, refusal):
    with pytest.raises(refusal):
        await new_game.open_lobby(repository, caller(ADA), proposal)
    assert await count(repository, "players") == 0


async def test_a_lobby_needs_a_free_channel_and_room_under_both_limits(repository):
    repository.limits = Limits(games_per_user=1, games_per_server=2)
    await new_game.open_lobby(repository, caller(ADA), Proposal())
    with pytest.raises(ChannelTakenError):
        await new_game.open_lobby(repository, caller(BOB), Proposal())
    with pytest.raises(new_game.PlayerLimitError):
        await new_game.open_lobby(repository, caller(ADA, 11), Proposal())
    await new_game.open_lobby(repository, caller(BOB, 11), Proposal())
    with pytest.raises(new_game.ServerLimitError):
        await new_game.open_lobby(repository, caller(CY, 12), Proposal())


def test_only_an_unfinished_record_is_continued_and_only_from_one_of_its_seats():
    record = random_game(1, rounds=1)
    with pytest.raises(new_game.FinishedRecordError):
        new_game.continuing(record, None)
    with pytest.raises(new_game.NoSuchSeatError):
        new_game.continuing(replace(record, plays=record.plays[:2]), 3)


async def test_a_rematch_is_for_the_players_of_a_finished_game_and_keeps_their_partners(repository):
    table = await arrange(repository, USERS)
    with pytest.raises(new_game.EarlyRematchError):
        new_game.rematch(await repository.look(caller(ADA)))
    async with repository.change(caller(BOB)) as over:
        seats.resign(over)
    with pytest.raises(new_game.StrangersRematchError):
        new_game.rematch(await repository.look(None, table.game.id))
    proposal = new_game.rematch(over)
    assert proposal.invitees[proposal.partner] == DI


@pytest.mark.parametrize(("erased", "partner"), [(ADA, DI), (DI, None)])
async def test_a_player_who_has_erased_their_data_shifts_nobody_into_the_wrong_team(repository, erased, partner):
    game = (await arrange(repository, [ADA, BOB, CY, DI] if partner else [BOB, ADA, DI, CY])).game
    async with repository.change(caller(BOB)) as table:
        seats.resign(table)
    await privacy.erase(repository, erased.discord_id)
    proposal = new_game.rematch(await repository.look(caller(BOB), game.id))
    assert [user for n, user in enumerate(proposal.invitees) if proposal.team_of(n)] == [partner] * bool(partner)


async def test_whoever_resigned_from_a_game_for_three_is_in_its_rematch(repository):
    game = (await arrange(repository, [ADA, BOB, CY])).game
    for user in (ADA, BOB):
        async with repository.change(caller(user)) as table:
            seats.resign(table)
    assert new_game.rematch(await repository.look(caller(CY), game.id)).invitees == (ADA, BOB)
    assert new_game.rematch(await repository.look(caller(ADA), game.id)).invitees == (BOB, CY)


@pytest.mark.parametrize("players", [[BOB, ADA], [CY, ADA, BOB], [DI, CY, BOB, ADA]])
async def test_a_game_starts_at_once_in_the_seats_given(repository, players):
    told = []
    repository.events.listen(TableSaved, lambda saved: told.append(saved.table))
    table = await arrange(repository, players, rules=HouseRules(rounds=3), pace=3600)
    assert table.users(table.seating.seats) == players
    assert all(chair.starter_id == chair.person.id for chair in table.chairs)
    assert (table.state.rules.rounds, table.game.clock.deadline) == (3, table.now + 3600)
    assert [post.kind for post in told[0].happenings] == [PostKind.BOARD]
    assert await audit.fault(repository, table.game.id) is None


async def test_drawn_seats_follow_the_games_own_lot(repository):
    table = await arrange(repository, USERS, Start.SEATS_DRAWN)
    assert table.users(table.dice.shuffled(table.seating.seats, "seats")) == USERS


async def test_a_game_by_invitation_starts_when_all_have_accepted(repository):
    table = await arrange(repository, [ADA, BOB], Start.BY_INVITATION)
    assert (await sending.next_post(repository, table.game.id)).kind is PostKind.LOBBY
    for user, status in ((BOB, Status.LOBBY), (ADA, Status.PLAYING)):
        async with repository.change(caller(user)) as table:
            lobby.join(table)
        assert table.game.status is status


async def test_a_refused_arrangement_writes_nothing_so_its_transaction_can_go_on(repository):
    repository.limits = Limits(games_per_user=1)
    await arrange(repository, [ADA, BOB])
    async with repository.work() as work:
        with pytest.raises(ChannelTakenError):
            await open_in(work, [CY, DI])
        with pytest.raises(new_game.InvitedTwiceError):
            await open_in(work, [CY, CY], channel=11)
        with pytest.raises(PlayerBusyError) as busy:
            await open_in(work, [CY, BOB], channel=11)
    assert (busy.value.user, await count(repository, "games"), await count(repository, "players")) == (BOB, 1, 2)


async def test_a_reaction_to_a_games_end_runs_once_and_can_open_the_next_game(repository):
    async def return_match(work, end):
        await open_in(work, end.table.users([2, 1]))

    repository.events.react(GameOver, return_match)
    await arrange(repository, [ADA, BOB])
    async with repository.change(caller(ADA)) as first:
        seats.resign(first)
    async with repository.change(None, first.game.id) as first:
        first.announce(PostKind.RETITLE)
    assert (await repository.look(caller(ADA))).users([1, 2]) == [BOB, ADA]
    assert await count(repository, "games") == 2


async def test_a_game_does_not_end_without_its_reactions(repository):
    async def fail(work, end):
        raise RuntimeError

    repository.events.react(GameOver, fail)
    await arrange(repository, [ADA, BOB])
    with pytest.raises(RuntimeError):
        async with repository.change(caller(ADA)) as table:
            seats.resign(table)
    assert (await repository.look(caller(ADA))).state.result is None


@pytest.mark.parametrize("start", list(Start))
async def test_an_arranged_game_is_posted_and_can_be_played(club, start):
    members, repository = [club.ada, club.bob], club.bot.repository
    players = [User(member.id, member.user.global_name, member.user.name) for member in members]
    async with repository.work() as work:
        place = Place(club.guild.id, club.channel.id)
        await arranged_games.open_game(work, place=place, players=players, terms=Terms(), start=start)
    await club.wait(1)
    if start is Start.BY_INVITATION:
        assert set(club.sent()[-1].pings) == {club.ada.id, club.bob.id}
        for member in members:
            await club.say(member, "join")
    else:
        assert club.sent()[-1].pings == [(await club.actor()).id]
    await club.move()
    assert (await club.table()).game.version >= 1
