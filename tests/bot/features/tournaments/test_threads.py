"""Orders for threads: their pace, and that each is carried out once."""

import asyncio

from bot.services.opening import ordered_games
from bot.services.opening.arranged_games import Start
from bot.services.opening.new_game import Terms
from bot.services.opening.ordered_games import WhyNot
from bot.store import people
from bot.values.rows import User
from tests.bench import tournament_start
from tests.loopback_discord import LoopbackDiscord, controls
from tests.process import BotProcess, say


async def place(club, *keys):
    async with club.bot.repository.work() as work:
        tx = work.tx
        players = [(await people.enrol(tx, User(m.id, "x", "x"), club.guild.id)).id for m in club.members[:2]]
        for key in keys:
            await ordered_games.place(
                tx,
                key,
                guild_id=club.guild.id,
                channel_id=club.channel.id,
                players=players,
                terms=Terms(),
                start=Start.SEATS_DRAWN,
            )
    await club.env.settle()


async def until(condition):
    for _ in range(300):
        if condition():
            return
        await asyncio.sleep(0.1)
    raise TimeoutError


def outcomes(club):
    heard = []

    async def note(work, news):
        heard.append((news.order.key, news.why_not or news.table.game.channel_id))

    club.bot.repository.events.react(ordered_games.OrderEnded, note)
    return heard


async def test_a_key_is_carried_out_once_and_an_erased_player_gets_no_game(club, cup):
    heard = outcomes(club)
    await place(club, "a", "a", "b")
    await place(club, "a")
    await club.confirm(club.ada, "me erase")
    await club.wait(60)
    (thread,) = club.channel.threads
    assert heard == [("a", thread.id), ("b", WhyNot.ERASED)]


async def test_a_tournament_leaves_threads_for_other_games_and_a_restart_does_not_forget_the_count(
    club, cup, monkeypatch
):
    monkeypatch.setattr(ordered_games, "THREADS", 3)
    monkeypatch.setattr(ordered_games, "THREADS_IN_BULK", 2)
    await cup.begin()
    await club.restart()
    await place(club, "a", "b")
    await club.wait(280)
    assert [(await club.table(thread)).game.strict for thread in club.channel.threads] == [True, True, False]
    await club.wait(30)
    assert [(await club.table(thread)).game.strict for thread in club.channel.threads[3:]] == [False, True]


async def test_a_start_that_is_killed_with_a_thread_unanswered_makes_each_thread_once(tmp_path, monkeypatch):
    monkeypatch.setattr(tournament_start, "PAUSE_SECONDS", 0.5)
    async with LoopbackDiscord(channels=2, guilds=2) as server, BotProcess(server, tmp_path) as bot:
        start = tournament_start.Start(server, bot, entrants=3, kills=1)
        report = await start.run(calm_moves=0)
        assert (report["requests for threads"], report["kills"]) == (3, {"with a thread unanswered": 1})

        # discord.py repeats this request by itself, so the lost thread is made twice.
        server.inject("POST", "/channels/*/threads", 500, after=True)
        await server.edit_thread(start.threads()[0]["id"], locked=True)
        await until(lambda: [thread["thread_metadata"]["archived"] for thread in start.threads()[3:]] == [True, False])

        question = await say(server, start.hall, "p2", "me erase")
        await server.click(question, controls(question)[0]["custom_id"], as_user="p2")
        await until(lambda: not any("p2" in thread["name"] for thread in start.threads()[1:]))
