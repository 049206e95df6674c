"""Settings, pairing, granting time and the overdue games."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.game.clocks import deadlines
from bot.game.lobby import ArrangedLobbyError, release, seat_computer
from bot.store.migrations import migrate
from bot.values.rows import Status
from rules.strategy import Level
from tests.bot.club import DAY, HOUR, controls, labels
from tests.bot.features.club.doing import is_archived, let_the_bot_archive, settings, texts
from tests.stored_games import DATABASES


async def test_each_setting_is_seen_and_unset(club, mod):
    fresh, hall = (await settings(club)).content, await club.new_channel()
    screen = await settings(club, allow=club.channel, club_channel=hall, pace="36h", threads=True, language="de")
    for fact in (club.channel.mention, hall.mention, "36 hours", "every new game", "Deutsch"):
        assert fact in screen.content
    for option in controls(screen)[0]["options"]:
        screen = await club.pick(mod, screen, option["value"])
    assert (screen.content, controls(screen)) == (fresh, [])


async def test_a_channel_that_the_bot_cannot_post_in_is_refused_and_nothing_is_set(club, mod):
    shut, before = await club.new_channel(send_messages=False), await club.dump()
    for option in ("allow", "club_channel"):
        reply = await settings(club, pace="1d", **{option: shut})
        assert f"**Send Messages** in {shut.mention}" in reply.content
    assert "from 1 hour to 14 days" in (await settings(club, pace="20 days")).content
    assert await club.dump() == before


async def test_allowed_channels_bind_the_players_but_not_the_moderator(club, mod):
    games, elsewhere = await club.new_channel(), await club.new_channel()
    await club.begin(channel=elsewhere)
    record = await (await club.say(club.ada, "export", elsewhere)).attachments[0].read()
    await club.say(club.ada, "new", thread=True)
    (thread,) = club.channel.threads
    await club.begin()
    await club.confirm(club.bob, "resign")
    await club.wait(31 * DAY)
    await club.edit_thread(thread, archived=False)
    await settings(club, allow=games)
    for command, where, options in [
        ("new", None, {}),
        ("new", thread, {}),
        ("new", None, {"thread": True}),
        ("rematch", None, {}),
        ("resume", elsewhere, {}),
        ("import", None, {"record": ("game.txt", record)}),
        ("carolus-club seek", None, {}),
    ]:
        assert f"keep games to {games.mention}" in (await club.say(club.ada, command, where, **options)).content
    await club.say(club.ada, "resume", games)
    await club.confirm(mod, "carolus-admin move", elsewhere, game=(await club.table(games)).game.id)
    assert (await club.table(elsewhere)).game.status is Status.PLAYING
    await club.say(mod, "carolus-admin pair", player=club.cy, player2=club.di)
    assert len(club.channel.threads) == 2


async def test_the_default_pace_and_threads_apply_to_new_games_and_one_rematch(club, mod):
    await club.begin()
    record = await (await club.say(club.ada, "export")).attachments[0].read()
    await club.confirm(club.bob, "resign")
    closing_post = club.post()
    await settings(club, pace="2d", threads=True)
    for member in (club.ada, club.ada, club.bob):
        assert "Your game is in" in (await club.tap(member, closing_post, "Rematch")).content
    for options in ({}, {"pace": "off"}, {"pace": "5h"}):
        await club.say(club.cy, "new", **options)
    await club.say(club.cy, "import", record=("game.txt", record))
    games = [(await club.table(thread)).game for thread in club.channel.threads]
    assert [game.pace for game in games] == [None, 2 * DAY, None, 5 * HOUR, 2 * DAY]
    assert games[0].status is Status.PLAYING
    await club.wait(31 * DAY)
    assert "plays in threads" in (await club.say(club.ada, "resume")).content


async def test_a_pairing_starts_when_its_players_accept(club, mod):
    pair = {"player": club.ada, "player2": club.bob}
    assert "twice" in (await club.say(mod, "carolus-admin pair", player3=club.ada, **pair)).content
    await club.say(mod, "carolus-admin pair", pace="1d", rounds=5, **pair)
    (thread,) = club.channel.threads
    assert "A moderator has paired Ada and Bob" in texts(thread)[0]
    assert [sent.pings for sent in club.sent(thread)] == [[], [club.ada.id, club.bob.id]]
    lobby = club.post(thread)
    assert "its seats stay theirs" in (await club.tap(club.eve, lobby, "Join")).content
    await club.tap(club.bob, lobby, "Join")
    assert (await club.table(thread)).game.status is Status.LOBBY
    await club.tap(club.ada, lobby, "Join")
    game = (await club.table(thread)).game
    assert (game.status, game.pace, game.rules) == (Status.PLAYING, DAY, "rounds=5")
    assert str(mod.id) not in str(await club.dump())

    await club.say(mod, "carolus-admin pair", **pair)
    await club.wait(2)
    declined = club.channel.threads[1]
    await club.tap(club.bob, club.post(declined), "Decline")
    assert (await club.table(declined)).game.status is Status.CANCELLED
    assert club.pings(club.ada, declined) == 2
    await let_the_bot_archive(club)
    await club.wait(DAY + 1)
    assert is_archived(club, declined)


async def paired(club):
    await club.say(club.mod, "carolus-admin pair", player=club.ada, player2=club.bob)
    (thread,) = club.channel.threads
    return thread, club.post(thread)


async def test_no_player_governs_a_pairings_lobby_and_a_moderator_cancels_it(club, mod):
    thread, lobby = await paired(club)
    await club.tap(club.ada, lobby, "Join")
    assert not any("options" in control for control in controls(club.post(thread)))
    assert "only a moderator" in (await club.tap(club.ada, lobby, "Cancel game")).content
    table = await club.table(thread)
    table.caller = table.chairs[0].person
    for govern in (lambda: release(table, table.chairs[1].person.id), lambda: seat_computer(table, Level.EASY)):
        with pytest.raises(ArrangedLobbyError):
            govern()
    assert "closed" in (await club.tap(mod, lobby, "Cancel game")).content
    assert "A moderator has closed the lobby" in club.post(thread).content
    assert club.sent(thread)[-1].pings == [club.ada.id, club.bob.id]
    assert str(mod.id) not in str(await club.dump())

    await club.say(club.ada, "new")
    assert "Only the player who opened" in (await club.tap(mod, club.post(), "Cancel game")).content


@pytest.mark.parametrize("way_out", ["decline", "leave", "erase"])
async def test_a_pairings_lobby_closes_without_one_of_its_players_and_the_others_are_told(club, hall, way_out):
    await club.say(club.mod, "carolus-admin pair", player=club.ada, player2=club.bob, player3=club.cy)
    (thread,) = club.channel.threads
    for member in (club.bob, club.ada) if way_out == "leave" else (club.bob,):
        await club.say(member, "join", thread)
    await (club.confirm(club.ada, "me erase") if way_out == "erase" else club.say(club.ada, "leave", thread))
    assert (await club.table(thread)).game.status is Status.CANCELLED
    assert club.sent(thread)[-1].pings == [club.bob.id, club.cy.id]
    assert club.sent(hall) == []


@pytest.mark.parametrize("opener_invited", [False, True])
async def test_an_upgrade_knows_a_pairings_lobby_by_its_invited_opener(tmp_path, opener_invited):
    path = shutil.copyfile(DATABASES / "schema-13.db", tmp_path / "old.db")
    with closing(sqlite3.connect(path)) as old, old:
        openers = "SELECT id, opener_id FROM games WHERE status = 'lobby'"
        old.execute(f"UPDATE seats SET kept = ? WHERE (game_id, player_id) IN ({openers})", [opener_invited])
    await migrate(path)
    with closing(sqlite3.connect(path)) as new:
        assert new.execute("SELECT status FROM games WHERE arranged").fetchall() == [("lobby",)] * opener_invited


async def test_a_thread_in_an_announcement_channel_is_asked_for_as_its_kind(club, mod):
    news = club.guild.create_news_channel("news")
    await club.env.settle()
    # Only the request is looked at, since simcord cannot make such a thread.
    club.env.inject_error("POST", f"/channels/{news.id}/threads", status=403, code=50013, times=None)
    for channel in (news, club.channel):
        await club.say(club.ada, "new", channel, thread=True)
        await club.say(mod, "carolus-admin pair", channel, player=club.ada, player2=club.bob)
        await club.wait(2)
    asked = [r.json["type"] for r in club.env.http_requests if r.method == "POST" and r.path.endswith("/threads")]
    assert asked == [10, 10, 11, 11]


async def test_overdue_games_are_listed_alone_until_they_get_more_time(club, mod):
    rooms = [await club.new_channel() for _ in range(7)]
    for room, pace in zip(rooms, ["1h"] * 6 + ["3d"], strict=True):
        await club.begin(channel=room, pace=pace)
    assert "no overdue games" in (await club.say(mod, "carolus-admin games", overdue=True)).content
    await club.wait(2 * HOUR)
    more = await club.tap(mod, await club.say(mod, "carolus-admin games", overdue=True), "More")
    assert (more.content.count("•"), more.content.count("out of time")) == (1, 1)

    late = await club.actor(rooms[0])
    assert "36 hours more" in (await club.say(mod, "carolus-admin extend", rooms[0], time="36h")).content
    assert deadlines.deadline(await club.table(rooms[0])) == club.now() + 36 * HOUR
    assert "A moderator has given" in club.post(rooms[0]).content
    assert club.sent(rooms[0])[-1].pings == [late.id]
    assert labels(await club.say(mod, "carolus-admin games", overdue=True)) == []


async def test_a_moderator_gives_their_own_side_time_only_in_an_unrated_game(club, mod):
    club.members.append(mod)
    unrated = await club.new_channel()
    await club.begin(4, members=[mod, *club.members[:3]], pace="1d")
    await club.begin(channel=unrated, members=[mod, club.ada], hints=True)
    refused = []
    for _ in range(4):
        table, own = await club.table(), (await club.seated()).index(mod) + 1
        reply = await club.say(mod, "carolus-admin extend", time="1d")
        refused.append("your own side" in reply.content)
        assert refused[-1] == (table.state.actor.side is table.seating.side(own))
        await club.move()
    assert refused.count(True) == 2
    if await club.actor(unrated) is not mod:
        await club.pass_play(unrated)
    assert "1 day more" in (await club.say(mod, "carolus-admin extend", unrated, time="1d")).content
    assert "how much time" in (await club.say(mod, "carolus-admin extend", unrated, time="off")).content


async def test_extend_points_to_the_game_option_and_says_what_it_puts_off_where_there_is_no_pace(club, mod):
    assert "the `game` option" in (await club.say(mod, "carolus-admin extend", time="1d")).content
    await club.begin()
    reply = await club.say(mod, "carolus-admin extend", time="1d")
    assert f"From <t:{club.now() + 8 * DAY:.0f}:f> the others may claim the game." in reply.content
