"""Many games on the real process, through SIGKILLs and a failing Discord: ``python -m tests.bench.chaos``.

The seed fixes the lifetimes, the odds and the players' habits; the dice and the scheduler still differ between runs.
The exit status is 1 if a promise was broken. docs/developers/performance.md lists the promises.
"""

import argparse
import asyncio
import contextlib
import random
import sqlite3
import sys
import tempfile
import time
from itertools import pairwise

from tests.bench.chaos_club import ClubNight
from tests.bench.chaos_players import Party, Scene, ViolationError, version
from tests.bench.chaos_private import Strangers
from tests.loopback_discord import DROP, Fault, LoopbackDiscord
from tests.process import TOKEN, BotProcess

FAULTS = {
    "429": Fault(429),
    "429 for the whole bot": Fault(429, scope="global"),
    "403 that passes": Fault(403, 40333),
    "500": Fault(500),
    "502 after the call was applied": Fault(502, after=True),
    "503": Fault(503),
    "503 after the call was applied": Fault(503, after=True),
    "connection dropped": Fault(DROP),
    "reply lost": Fault(DROP, after=True),
    "reply held back, then lost": Fault(DROP, after=True, delay=1),
}
ODDS = {"/channels": 0.2, "/users/@me/channels": 0.2, "/guilds": 0.2, "/interactions": 0.04, "/webhooks": 0.04}
"""That a call fails, by its route. Logging in is spared: a bot that cannot log in stops, and says why."""
HANG_UPS = ("reconnect", "cut", "invalidate")
HANG_UP_EVERY, EARLY_KILL_EVERY = 16, 10
_LONGEST_LIFE, _WARM_UP_SECONDS = 1.2, 3
_SETTLE_SECONDS = 120
_POST = "POST /channels/{channel}/messages"


class Storm:
    """All that is done to the bot."""

    def __init__(self, scene, bot, seed):
        self.scene, self.server, self.bot, self.counts = scene, scene.server, bot, scene.counts
        self._fate, self._weather = random.Random(f"{seed}/fate"), random.Random(f"{seed}/weather")
        self._start_up = 0

    async def rage(self, kills, hang_up_every):
        """The last process meets faults too and is not killed, so it must recover without the help of a restart."""
        self.server.mishap = self._mishap
        for life in range(kills):
            if life % EARLY_KILL_EVERY == EARLY_KILL_EVERY - 1:
                await self._kill_while_starting()
                continue
            await self._start()
            if life % 2 == 0:
                await self._warm_up()
            if life % hang_up_every == hang_up_every - 1:
                await self._hang_up(HANG_UPS[life // hang_up_every % len(HANG_UPS)])
            await asyncio.sleep(self._fate.uniform(0, _LONGEST_LIFE))
            await self._kill()
        await self._start()
        await self._warm_up()
        await asyncio.sleep(2 * _LONGEST_LIFE)
        self.server.mishap = lambda route: None

    def _mishap(self, route):
        if self._weather.random() >= next((odds for part, odds in ODDS.items() if f" {part}" in route), 0):
            return None
        name = self._weather.choice(list(FAULTS))
        self.counts[f"fault: {name}"] += 1
        return FAULTS[name]

    async def _start(self):
        began = time.monotonic()
        self.bot.process = await self.bot.spawn("run")
        await self._connected()
        self._start_up = time.monotonic() - began

    async def _connected(self):
        deadline = time.monotonic() + _SETTLE_SECONDS
        while not self.server.connected:
            self._check_alive()
            if time.monotonic() > deadline:
                raise ViolationError("the bot did not connect to the gateway")
            await asyncio.sleep(0.02)

    async def _warm_up(self):
        """Wait for a first post. A new process is slow to draw, and would otherwise seldom die while it delivers."""
        before, deadline = self.server.calls[_POST], time.monotonic() + _WARM_UP_SECONDS
        while self.server.calls[_POST] == before and time.monotonic() < deadline:  # noqa: ASYNC110 - there is no event
            await asyncio.sleep(0.02)

    async def _kill_while_starting(self):
        """Late in the start, when the database is being opened and recovered."""
        self.bot.process = await self.bot.spawn("run")
        await asyncio.sleep(self._start_up * self._fate.uniform(0.8, 1))
        await self._kill()

    async def _hang_up(self, how):
        await asyncio.sleep(self._fate.uniform(0, _LONGEST_LIFE))
        await self.server.hang_up(how)
        await self._connected()
        self.counts[f"gateway: {how}"] += 1

    async def _kill(self):
        self._check_alive()
        await self.bot.kill()
        await asyncio.sleep(0.05)  # What it had already sent still arrives.
        await self.server.hang_up("cut")
        self.scene.died.set_result(None)
        self.scene.died = asyncio.Future()
        self.counts["SIGKILLs"] += 1

    def _check_alive(self):
        if self.bot.process.returncode is not None:
            raise ViolationError(f"the bot stopped by itself, with status {self.bot.process.returncode}")


def count_posts(server, counts):
    """A duplicate tells again what the post before it told, alone or with later moves; or it pings for the same."""
    for channel in server.channel_ids[:-1]:  # The club counts its own.
        boards = [post for post in server.posts[channel] if post.message["attachments"]]
        counts["board posts"] += len(boards)
        counts["duplicate posts"] += sum(_opens_with(a) == _opens_with(b) for a, b in pairwise(boards))
        pings = [(post.pings, version(post), post.message["components"]) for post in boards if post.pings]
        counts["duplicate pings"] += sum(a == b for a, b in pairwise(pings))
    counts["repeats that the nonce stopped"] = server.repeats
    counts["429s from the server's own limits"] = server.limits.refused.total()


def _opens_with(post):
    """The first thing that a post says has happened, under its heading."""
    return post.message["content"].split("\n")[1:2]


async def inspect(bot):
    """What is wrong with the database and the log, after the last process too has been killed."""
    log = bot.log.read_text()
    found = ["the log holds the token"] * (TOKEN in log)
    if "Traceback" in log:
        found.append("the log holds a traceback")
    with contextlib.closing(sqlite3.connect(bot.database)) as connection:
        if (verdict := connection.execute("PRAGMA integrity_check").fetchall()) != [("ok",)]:
            found.append(f"the integrity check says {verdict}")
    if await (await bot.spawn("check")).wait():
        found.append(f"carolus check says {bot.log.read_text().removeprefix(log)!r}")
    return found + [f"Discord could not take a call: {call}" for call in bot.server.unhandled + bot.server.rejected]


async def run(folder, *, kills, channels, private, seed, hang_up_every=HANG_UP_EVERY, settle=_SETTLE_SECONDS):
    """Returns the counts and the violations."""
    settings = {
        "CAROLUS_THINK_SECONDS": "0.05",
        "CAROLUS_COMMANDS_PER_USER": "100000",
        "CAROLUS_OPENINGS_PER_USER": "100000",
    }
    async with (
        LoopbackDiscord(channels=channels + 1, guilds=3, keep_pictures=False) as server,
        BotProcess(server, folder, **settings) as bot,
    ):
        scene, violations = Scene(server), []
        parties = [Party(scene, number, seed) for number in range(channels)]
        strangers = [Strangers(scene, number, seed) for number in range(private)]
        parties += [ClubNight(scene, channels, seed), *strangers]
        tasks = [asyncio.create_task(party.play()) for party in parties]
        try:
            await Storm(scene, bot, seed).rage(kills, hang_up_every)
            scene.closing = True
            await asyncio.wait(tasks, timeout=settle)
        except ViolationError as violation:
            violations.append(str(violation))
        for number, (party, task) in enumerate(zip(parties, tasks, strict=True)):
            if task.cancel():
                violations.append(f"table {number} is still {party.doing}")
            elif task.exception():
                violations.append(f"table {number}: {task.exception()!r}")
        await bot.kill()
        count_posts(server, scene.counts)
        violations += [found for party in strangers for found in party.misdelivered()]
        return scene.counts, violations + await inspect(bot)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--kills", type=int, default=200, help="SIGKILLs")
    parser.add_argument("--channels", type=int, default=16, help="games at once in channels")
    parser.add_argument("--private", type=int, default=6, help="private games at once")
    parser.add_argument("--seed", type=int, default=0, help="for the lifetimes, the faults and the players")
    parser.add_argument("--settle", type=int, default=_SETTLE_SECONDS, help="seconds allowed for the last pings")
    parser.add_argument("--keep", metavar="DIR", help="an empty folder in which to leave the database and the log")
    options = vars(parser.parse_args())
    began, keep = time.monotonic(), options.pop("keep")
    with contextlib.nullcontext(keep) if keep else tempfile.TemporaryDirectory() as folder:
        counts, violations = asyncio.run(run(folder, **options))
    for name, count in [
        *sorted(counts.items()),
        ("seconds", time.monotonic() - began),
        ("violations", len(violations)),
    ]:
        print(f"{name:<44}{count:>7.0f}")
    if violations:
        sys.exit("\n".join(violations))


if __name__ == "__main__":
    main()
