"""Threads, rematches, and what moderators can do."""

import asyncio
import sqlite3
from contextlib import closing
from dataclasses import replace

import discord
import pytest

from bot.game.clocks import deadlines
from bot.ui.messages.button_ids import Action
from bot.ui.wording import names
from bot.values.rows import Status
from render.words.language import ENGLISH
from rules import Phase, Side
from rules.state import Ending, Result
from tests.bot.club import DAY, HOUR, labels


async def test_a_taken_channel_offers_a_thread_for_the_same_game(club):
    await club.begin()
    options = {"players": 4, "invite": club.di, "invite2": club.eve, "computer": "easy", "pace": "2 days", "rounds": 5}
    offer = await club.say(club.cy, "new", team="black", no_split=True, hints=True, **options)
    await club.restart()
    await club.tap(club.cy, offer, "Open it in a thread")
    (thread,) = club.channel.threads
    table = await club.table(thread)
    assert (table.game.rules, table.game.pace, table.game.hints) == ("no-split rounds=5", 2 * DAY, True)
    assert [(names.of_seat(table, c.seat, ENGLISH), c.team) for c in table.chairs] == [
        ("Cy", 2),
        ("Di", None),
        ("Eve", None),
        ("Easy computer", None),
    ]
    assert club.sent(thread)[0].pings == [club.di.id, club.eve.id]


async def test_a_thread_needs_its_permission(club):
    channel = await club.new_channel(create_public_threads=False)
    assert "**Create Public Threads**" in (await club.say(club.ada, "new", channel, thread=True)).content
    assert (await club.say(club.ada, "new", thread=True)).content.startswith(
        f"Your game is in {club.channel.threads[0].mention}"
    )


async def test_a_rematch_invites_the_same_players_to_the_same_rules(club):
    await club.begin(rounds=1, pace="36h")
    assert "not over" in (await club.say(club.ada, "rematch")).content
    await club.play_until(Phase.OVER)
    closing_post = club.post()
    assert "own players" in (await club.tap(club.eve, closing_post, "Rematch")).content
    await club.tap(club.ada, closing_post, "Rematch")
    assert club.sent()[-1].pings == [club.bob.id]
    await club.tap(club.bob, closing_post, "Rematch")
    game = (await club.table()).game
    assert (game.status, game.rules, game.pace) == (Status.PLAYING, "rounds=1", 36 * HOUR)


async def test_an_archived_thread_is_posted_to_and_a_locked_one_stops_the_clock_until_the_game_is_moved(club):
    await club.say(club.ada, "new", thread=True, pace="12h")
    (thread,) = club.channel.threads
    await club.say(club.bob, "join", thread)
    await club.edit_thread(thread, archived=True)
    assert club.bot.get_channel(thread.id) is None
    await club.pass_play(thread)
    assert club.sent(thread)[-1].pings == [(await club.actor(thread)).id]

    club.env.inject_error("POST", f"/channels/{thread.id}/messages", status=403, code=160005, times=None)
    state = await club.pass_play(thread)
    await club.wait(2 * DAY)
    assert "the thread is locked" in (await club.say(club.ada, "games")).content
    moderator = await club.moderator()
    (choice,) = await club.suggest(moderator, "carolus-admin move", "game", "ada")
    await club.confirm(moderator, "carolus-admin move", game=choice["value"])
    assert (await club.state(), club.pings(await club.actor())) == (state, 1)
    assert round(deadlines.deadline(await club.table()) - club.now()) == 12 * HOUR


async def test_a_game_in_a_deleted_channel_is_kept_and_can_be_moved(club):
    doomed, moderator = await club.new_channel(), await club.moderator()
    await club.begin(channel=doomed)
    await club.begin()
    table = await club.table(doomed)
    await club.delete_channel(doomed)
    await club.wait(3 * DAY)
    assert "the channel was deleted" in (await club.say(moderator, "carolus-admin games")).content
    assert "already has a game" in (await club.say(moderator, "carolus-admin move", game=table.game.id)).content
    home = await club.new_channel()
    await club.confirm(moderator, "carolus-admin move", home, game=table.game.id)
    assert await club.state(home) == table.state
    await club.pass_play(home)


async def test_a_move_made_without_send_messages_is_kept_and_the_permission_is_named(club):
    await club.begin()
    await club.deny(club.bot.user.id, send_messages=False)
    version = (await club.table()).game.version
    assert "**Send Messages**" in (await club.move()).content
    assert (await club.table()).game.version == version + 1


async def test_a_moderator_opens_a_seat_and_awards_a_game(club):
    await club.begin()
    moderator = await club.moderator()
    assert len(await club.suggest(moderator, "carolus-admin open-seat", "seat")) == 2
    assert "no such taken seat" in (await club.say(moderator, "carolus-admin open-seat", seat=3)).content
    await club.confirm(moderator, "carolus-admin open-seat", seat=2)
    assert "Take seat 2" in labels(club.post())
    assert "No side is grey" in (await club.say(moderator, "carolus-admin end", winner="grey")).content
    await club.confirm(moderator, "carolus-admin end", winner="white")
    assert (await club.exported()).ended == Result(Ending.AWARDED, (Side.WHITE,))


async def test_the_moderators_commands_are_not_for_players(club):
    assert not any(name.startswith("carolus-admin") for name in club.ada.available_commands(club.channel))
    await club.begin()
    (admin,) = (command for command in await club.bot.tree.fetch_commands() if command.name == "carolus-admin")
    club.guild.set_command_permissions(admin, {club.ada: True})
    assert "Manage Channels" in (await club.say(club.ada, "carolus-admin end")).content


async def test_a_moderator_reaches_no_game_of_another_server_by_id_or_autocomplete(club):
    await club.begin()
    game, elsewhere = (await club.table()).game.id, club.env.create_guild("Elsewhere")
    role = elsewhere.create_role("Moderators", permissions=discord.Permissions(manage_channels=True))
    ada, eve = (elsewhere.add_member(member.user, roles=[role]) for member in (club.ada, club.eve))
    channel = elsewhere.create_text_channel("games")
    await club.env.settle()
    bound = ["resume", "carolus-admin end", "carolus-admin move"]  # Also for one of its players.
    for member, commands in ((ada, bound), (eve, [*bound, "history", "replay", "analysis"])):
        for command in commands:
            assert "no such game" in (await club.say(member, command, channel, game=game)).content
            assert await club.suggest(member, command, "game", channel=channel) == []
    side_room = await club.new_channel()
    assert "no such game" in (await club.say(club.eve, "history", side_room, game=game)).content
    assert "set-up" in (await club.say(club.ada, "history", side_room, game=game)).content


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE log SET body = '9 disc 9'",
        "DELETE FROM log WHERE seq = 1",
        "UPDATE log SET kind = 'x', body = x'ff'",
        "UPDATE games SET setup = NULL",
    ],
)
@pytest.mark.parametrize("ended_by", ["players", "moderator"])
async def test_a_damaged_game_is_isolated_and_can_still_be_ended(club, errors, damage, ended_by):
    await club.begin()
    await club.pass_play()
    with closing(sqlite3.connect(club.database.path, isolation_level=None)) as connection:
        connection.executescript(f"DROP TRIGGER log_is_not_changed; DROP TRIGGER log_is_not_cut; {damage}")
    await club.restart()
    sound = await club.new_channel()
    await club.begin(channel=sound)
    assert "damaged" in (await club.say(club.ada, "disc", number=1)).content
    assert (await club.say(club.ada, "games")).content.count("/channels/") == 2
    await club.wait(2 * DAY)
    await club.pass_play(sound)
    if ended_by == "players":
        await club.confirm(club.ada, "end")
        await club.tap(club.bob, club.post(), "Agree")
    else:
        await club.confirm(await club.moderator(), "carolus-admin end")
    assert ((await club.table()).game.status, "has been ended" in club.post().content) == (Status.OVER, True)
    assert {"is damaged" in error for error in errors} == {True}
    errors.clear()


async def test_a_damaged_game_that_nobody_ends_is_ended_instead_of_going_dormant(club, errors):
    await club.begin()
    async with club.database.write() as tx:
        await tx.run("UPDATE games SET setup = 'rubbish'")
    await club.restart()
    await club.wait(31 * DAY)
    assert (await club.table()).game.result == "abandoned"
    errors.clear()


async def test_locking_a_thread_stops_the_clock_at_once_and_unlocking_it_pings(club):
    await club.say(club.ada, "new", thread=True, pace="12h")
    (thread,) = club.channel.threads
    await club.say(club.bob, "join", thread)
    await club.wait(7 * HOUR)
    await club.edit_thread(thread, locked=True)
    await club.wait(3 * DAY)
    assert "the thread is locked" in (await club.say(club.ada, "games")).content
    await club.edit_thread(thread, locked=False)
    assert round(deadlines.deadline(await club.table(thread)) - club.now()) == 5 * HOUR
    assert club.pings(await club.actor(thread), thread) == 2


async def test_a_rematch_never_joins_some_other_game(club):
    await club.begin(rounds=1)
    await club.play_until(Phase.OVER)
    closing_post = club.post()
    await club.say(club.cy, "new", invite=club.ada, rounds=1)
    assert labels(await club.tap(club.ada, closing_post, "Rematch")) == ["Open it in a thread"]
    assert (await club.table()).game.status is Status.LOBBY


async def test_managing_one_channel_gives_no_power_over_the_servers_games(club):
    room = club.guild.create_text_channel(
        "own", overwrites={club.eve: discord.PermissionOverwrite(manage_channels=True)}
    )
    await club.env.settle()
    assert "whole server" in (await club.say(club.eve, "carolus-admin games", room)).content


async def test_autocomplete_searches_all_the_games_and_not_just_the_first_few(club):
    moderator = await club.moderator()
    for member in [club.ada] * 26 + [club.bob]:
        await club.say(member, "new", await club.new_channel())
        await club.wait(1)
    (found,) = await club.suggest(moderator, "carolus-admin end", "game", "BOB")
    assert await club.suggest(moderator, "carolus-admin end", "game", found["value"][:8]) == [found]


async def test_a_double_tap_opens_one_thread(club, monkeypatch):
    await club.begin()
    offer, gate, propose = await club.say(club.cy, "new"), asyncio.Event(), club.bot.router.buttons[Action.PROPOSE]

    async def slowly(call, press):
        await club.env.external_wait(gate.wait(), reason="Discord is slow")
        return await propose.handler(call, press)

    monkeypatch.setitem(club.bot.router.buttons, Action.PROPOSE, replace(propose, handler=slowly))
    await club.cy.click(offer, label="Open it in a thread")
    assert "already done, or on its way" in (await club.tap(club.cy, offer, "Open it in a thread")).content
    gate.set()
    await club.env.settle()
    assert len(club.channel.threads) == 1
