"""What a tournament shows in public: each post once, in the server's language, and with names as text."""

import asyncio
import csv
import io
from dataclasses import replace

import discord
import pytest

from bot.features.tournaments.ui import cross_tables
from bot.features.tournaments.ui.actions import TournamentAction
from bot.store import outbox
from bot.store.errors import StorageError
from tests.bot.club import DAY, HOUR, labels


@pytest.fixture
def dying(club, monkeypatch):
    """Whatever it is given is done, but the bot dies before it can note the first post, and stays down."""
    compute, history = club.env.backend.compute_permissions, discord.Permissions(read_message_history=True).value
    monkeypatch.setattr(club.env.backend, "compute_permissions", lambda *where: compute(*where) | history)

    remove = outbox.remove

    async def crash(tx, posts):
        if posts[0].lane.startswith("tournament/"):
            raise StorageError("the process is gone")
        await remove(tx, posts)

    async def during(doing, downtime=HOUR):
        with monkeypatch.context() as patched:
            patched.setattr(outbox, "remove", crash)
            await doing
            await club.bot.rest()
        await club.restart(downtime)

    return during


async def test_a_sign_up_is_found_again_after_a_long_outage_and_brought_up_to_date(club, cup, dying):
    await dying(cup.open([club.ada]))
    assert len(club.sent()) == 1
    assert "**1 player:** Ada" in club.post().content
    await dying(cup.confirm("remove", player=club.ada))
    assert len(club.sent()) == 2


async def test_a_sign_up_whose_date_passed_in_the_outage_is_closed(club, cup, dying):
    await dying(cup.open([]), 8 * DAY)
    assert [labels(message) for message in club.channel.history()] == [[], ["Open it again"]]


async def test_news_is_posted_once_after_a_long_outage(club, cup, dying):
    await cup.begin(4, games_at_once=1)
    await dying(cup.confirm("remove", player=club.ada))
    await dying(cup.confirm("cancel"))
    assert [len(cup.said(words)) for words in ("has begun", "has withdrawn", "is called off")] == [1, 1, 1]


async def test_standings_are_shared_once_in_the_servers_language_and_their_names_stay_text(club, cup, monkeypatch):
    monkeypatch.setattr(cross_tables, "draw_cross_table", lambda *_, **__: b"png")
    club.members = [club.member(name, f"u{n}") for n, name in enumerate(["007", "March 3", "x;=1+1"])]
    await cup.begin()
    await club.say(cup.moderator, "carolus-admin settings", language="de")
    standings = await club.say(club.eve, "carolus-club standings")
    sheet = await cup.sheet(club.eve)
    assert [line["name"] for line in csv.DictReader(io.StringIO(sheet))] == ["'007", "'March 3", "x;'=1+1"]

    gate, share = asyncio.Event(), club.bot.router.buttons[TournamentAction.SHARE_STANDINGS]

    async def slowly(call, press):
        await club.env.external_wait(gate.wait(), reason="the picture is being drawn")
        return await share.handler(call, press)

    monkeypatch.setitem(club.bot.router.buttons, TournamentAction.SHARE_STANDINGS, replace(share, handler=slowly))
    for _ in range(2):
        await club.eve.click(standings, label="Post it here")
    gate.set()
    await club.env.settle()
    public = [message.content for message in club.channel.history() if not message.flags.ephemeral]
    assert ["Partien" in text for text in public if "Sonneborn-Berger" in text and " SB " in text] == [True]


async def test_a_tournament_is_found_by_whatever_the_bot_calls_it(club, cup):
    """Discord sends a suggestion's label when the command is edited."""
    await cup.open([], name="Cup · 1")
    await cup.confirm("cancel")
    await club.tap(cup.moderator, club.post(), "Open it again")
    suggested = await club.suggest(club.ada, "carolus-club tournaments", "tournament")
    replies = [await club.say(club.ada, "carolus-club tournaments", tournament=each["name"]) for each in suggested]
    assert ["join now" in replies[0].content, "called off" in replies[1].content] == [True, True]


async def test_a_damaged_game_is_sent_to_a_command_that_works(club, cup, errors):
    await cup.begin()
    thread = (await cup.threads())[0]
    first, second = await club.seated(thread)
    async with club.database.write() as tx:
        await tx.run("UPDATE games SET setup = NULL WHERE channel_id = ?", [thread.id])
    await club.restart()
    assert "</carolus end:" in (await club.say(first, "resign", thread)).content
    await club.confirm(first, "end", thread)
    await club.tap(second, club.post(thread), "Agree")
    assert [game.points for game in (await cup.stored()).pairings.values() if game.points] == [(0, 0)]
    assert {"is damaged" in error for error in errors} == {True}
    errors.clear()
