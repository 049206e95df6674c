"""The start of a large tournament: a real process against the loopback server's limits, killed again and again.

Every other kill comes when Discord has made a thread and the bot has not heard of it yet. Meanwhile other servers play.
"""

import argparse
import asyncio
import random
import sqlite3
import statistics
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import closing

from rules import replay
from tests.loopback_discord import DROP, Fault, LoopbackDiscord
from tests.playing import random_move
from tests.process import BotProcess, answer, begin, button, export, type_move

THREADS = "POST /channels/{channel}/threads"
PAUSE_SECONDS = 2.0
"""Between the moves of the other servers, which take turns."""
COLD_SECONDS = 5.0
"""A new process is still loading its pictures, tournament or no."""
LONGEST_POST_SECONDS = 5.0


class Start:
    def __init__(self, server, bot, entrants, kills, seed=1):
        self.server, self.bot, self.entrants, self.kills = server, bot, entrants, kills
        self.hall, *self.elsewhere = server.channel_ids
        self.rng = random.Random(seed)
        self.waits = defaultdict(list)
        self.moves = self.launched_at = 0
        self.unanswered = asyncio.Event()

    def threads(self):
        return [channel for channel in self.server.channels.values() if "thread_metadata" in channel]

    def stored(self, sql):
        with closing(sqlite3.connect(f"file:{self.bot.database}?mode=ro", uri=True)) as database:
            return database.execute(sql).fetchall()

    async def admin(self, command, **options):
        reply = await self.server.slash(self.hall, f"carolus-admin tournament {command}", as_user="owner", **options)
        return await answer(self.server, self.hall, reply)

    async def run(self, calm_moves, **options):
        server = self.server
        await self.launch()
        for channel in self.elsewhere:
            await begin(server, channel)
        await self.admin("new", name="Open", **options)
        assert await server.until(self.hall, lambda: server.history(self.hall), 20)
        (sign_up,) = server.history(self.hall)
        for number in range(self.entrants):
            await answer(server, self.hall, await server.click(sign_up, button(sign_up, "Join"), as_user=f"p{number}"))
        for _ in range(calm_moves):
            await self.timed_move("before the start")
        question = await self.admin("start")
        await answer(server, self.hall, await server.click(question, button(question, "Start it now"), as_user="owner"))
        began, ((wanted,),) = time.monotonic(), self.stored("SELECT count(*) FROM pairings WHERE begun")
        marks = [wanted * (number + 1) // (self.kills + 1) for number in range(self.kills)]
        killed = await self.watch(wanted, marks)
        return self.check(wanted) | {"kills": dict(killed), "seconds": round(time.monotonic() - began)}

    async def watch(self, wanted, marks):
        """Until every game has its board. Moves and kills take turns, so no wait includes the bot's downtime."""
        killed, limit = Counter(), time.monotonic() + 120 + 10 * wanted

        def mishap(route):
            if route == THREADS and marks and killed.total() % 2 == 0 and len(self.threads()) >= marks[0]:
                self.unanswered.set()
                return Fault(DROP, after=True, delay=30)
            return None

        self.server.mishap = mishap
        while marks or sum(len(self.server.history(thread["id"])) >= 2 for thread in self.threads()) < wanted:
            assert time.monotonic() < limit, f"only {len(self.threads())} of {wanted} threads were made"
            if self.unanswered.is_set() or (marks and killed.total() % 2 and len(self.threads()) >= marks[0]):
                await asyncio.sleep(self.rng.random())
                await self.bot.kill()
                killed["with a thread unanswered" if self.unanswered.is_set() else "at any moment"] += 1
                self.unanswered.clear()
                marks.pop(0)
                await self.launch()
            await self.timed_move("in between")
        return killed

    async def launch(self):
        await self.bot.start()
        self.launched_at = time.monotonic()

    async def timed_move(self, otherwise):
        threads, cold = len(self.threads()), time.monotonic() < self.launched_at + COLD_SECONDS
        if (wait := await self.move_elsewhere()) is not None:
            busy = len(self.threads()) > threads
            self.waits["just after a restart" if cold else "while threads were made" if busy else otherwise].append(
                wait
            )

    async def move_elsewhere(self):
        """Returns the seconds from a move to the ping that it earns, if it earns one."""
        server, channel = self.server, self.elsewhere[self.moves % len(self.elsewhere)]
        self.moves += 1
        record = await export(server, channel)
        state, wait = replay(record), None
        if state.result:
            await begin(server, channel)
            return None
        seen, sent_at = len(server.posts[channel]), time.perf_counter()
        await type_move(server, channel, record.names[state.to_act - 1], random_move(state, self.rng))
        posted = asyncio.create_task(self.ping(channel, seen))
        if replay(await export(server, channel)).to_act == state.to_act:
            posted.cancel()
        else:
            wait = await posted - sent_at
        await asyncio.sleep(PAUSE_SECONDS)
        return wait

    async def ping(self, channel, seen):
        posts = self.server.posts[channel]
        assert await self.server.until(channel, lambda: any(post.pings for post in posts[seen:]), 60)
        return time.perf_counter()

    def check(self, wanted):
        server, threads = self.server, self.threads()
        games = self.stored("SELECT channel_id FROM games WHERE strict")
        assert len(threads) == len(games) == wanted
        assert {int(thread["id"]) for thread in threads} == {channel for (channel,) in games}
        assert self.stored("SELECT count(DISTINCT game_id) FROM pairings") == [(wanted,)]
        for thread in threads:
            greeting, board = server.posts[thread["id"]]
            assert len({*greeting.pings, *board.pings}) == 2
            assert board.message["attachments"]
        assert len(server.history(self.hall)) == 2  # The sign-up and the start.
        assert (server.unhandled, server.rejected) == ([], [])
        assert not {THREADS, "global"} & set(server.limits.refused), server.limits.refused
        assert "Traceback" not in self.bot.log.read_text()
        return {
            "games and threads": wanted,
            "requests for threads": server.calls[THREADS],
            "429s": dict(server.limits.refused),
            **{
                f"turn posts elsewhere {label}": f"{len(waits)}, median {statistics.median(waits):.2f} s, "
                f"longest {max(waits):.2f} s"
                for label, waits in self.waits.items()
            },
        }


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entrants", type=int, default=128)
    parser.add_argument("--kills", type=int, default=8)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        async with (
            LoopbackDiscord(channels=4, guilds=4, latency=0.05, keep_pictures=False) as server,
            BotProcess(server, folder) as bot,
        ):
            start = Start(server, bot, given.entrants, given.kills)
            report = await start.run(calm_moves=20)
    print(*(f"{name}: {value}" for name, value in report.items()), sep="\n")
    assert max(start.waits["while threads were made"] + start.waits["in between"]) < LONGEST_POST_SECONDS


if __name__ == "__main__":
    asyncio.run(main())
