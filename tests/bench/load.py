"""The real process under load, against the loopback server: ``python -m tests.bench.load``. Linux only.

docs/developers/performance.md says what each figure means. It only reports: ``floors`` judges.
"""

import argparse
import asyncio
import contextlib
import gc
import math
import os
import sqlite3
import statistics
import tempfile
import time
from bisect import bisect_left
from pathlib import Path

import psutil
import uvloop

from tests.bench.load_drive import drive, play_computer
from tests.bench.load_seed import RECORDS, script, seed
from tests.loopback_discord import LoopbackDiscord
from tests.process import BotProcess, say

CHANNELS_IN_A_SERVER = 20
MOVES, FAILED, ACKNOWLEDGED = "moves a second", "moves that failed", "to acknowledgement, p99 ms"
MEMORY, REFUSED = "peak resident MB", "429s from the server"
OTHERS, WITHHELD = "cores: other programs", "cores: withheld by the hypervisor"
_LOOKUP = "GET /guilds/{guild}/members/{user}"
COLUMNS = ("open", "stored", "computers", "one-server", "tapped", "private", "private-tapped")
TAPPED_SHARE = 4 / 5


def percentile(seconds, share):
    return 1000 * sorted(seconds)[math.ceil(share * len(seconds)) - 1]


def busiest_second(times):
    """The most in any window of one second, wherever it begins."""
    return max(bisect_left(times, at + 1) - index for index, at in enumerate(times))


def processes(bot):
    """The two that count as the bot: the main one, and the one that draws."""
    main = psutil.Process(bot.process.pid)
    return [main, next(child for child in main.children() if "drawing" in child.cmdline())]


def cpu(process):
    times = process.cpu_times()
    return times.user + times.system


def peak_megabytes(process):
    lines = Path(f"/proc/{process.pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) * 1024 / 1e6


def machine_cpu():
    """Seconds that all programs have had, and that a virtual machine's host has withheld from them."""
    times = psutil.cpu_times()
    return times.user + times.nice + times.system, times.steal


async def start_up(bot, game):
    """Seconds from the start of the process to its first answer about a game."""
    began = time.perf_counter()
    await bot.start()
    await say(bot.server, game.channel, game.mover, "board", text=True)
    return time.perf_counter() - began


async def under_load(bot, games, options, rivals=(), tapped=0):
    rate = options.tapped_rate if tapped else options.rate
    if options.warm_up:
        await drive(bot, games, rate / 2, options.warm_up, tapped)
    server, ours, driver, answered = bot.server, processes(bot), psutil.Process(), []
    thinking = [asyncio.create_task(play_computer(server, channel, answered)) for channel in rivals]
    server.limited.clear()
    server.limits.refused.clear()
    lookups = server.calls[_LOOKUP]
    before = [*map(cpu, [*ours, driver]), *machine_cpu()]
    traffic = await drive(bot, games, rate, options.seconds, tapped)
    after, helpers = [*map(cpu, [*ours, driver]), *machine_cpu()], set(ours[0].children()) - set(ours)
    main, drawing, driving, everything, withheld = (now - then for now, then in zip(after, before, strict=True))
    used, others = main + drawing, everything - main - drawing - driving - sum(map(cpu, helpers))
    for task in thinking:
        task.cancel()
    figures = {
        MOVES: traffic.completed / traffic.seconds,
        "posts a second": len(traffic.posted) / traffic.seconds,
        "pictures a second": traffic.pictures / traffic.seconds,
        "taps a second": traffic.taps / traffic.seconds,
        FAILED: traffic.failed,
        "to acknowledgement, median ms": percentile(traffic.acknowledged, 0.5),
        ACKNOWLEDGED: percentile(traffic.acknowledged, 0.99),
        "to confirmation, median ms": percentile(traffic.confirmed, 0.5),
        "to confirmation, p99 ms": percentile(traffic.confirmed, 0.99),
        "to public post, median ms": percentile(traffic.posted, 0.5),
        "to public post, p99 ms": percentile(traffic.posted, 0.99),
        "outbox rows, most": max(traffic.outbox),
        "outbox rows at the last move": traffic.outbox[: options.seconds][-1],
        "most limited requests in a second": busiest_second(server.limited),
        REFUSED: server.limits.refused.total(),
        "looks at a member, a second": (server.calls[_LOOKUP] - lookups) / traffic.seconds,
        "bot's CPU ms a move": 1000 * used / len(traffic.confirmed),
        "  of which drawing, ms": 1000 * drawing / len(traffic.confirmed),
        MEMORY: sum(map(peak_megabytes, ours)),
        "  of which drawing, MB": peak_megabytes(ours[1]),
        "cores: bot": used / traffic.seconds,
        "cores: server and driver": driving / traffic.seconds,
        OTHERS: max(0, others) / traffic.seconds,
        WITHHELD: withheld / traffic.seconds,
    }
    if rivals:
        figures["cores: thinking"] = sum(map(cpu, helpers)) / traffic.seconds
        figures["thinking processes, peak MB"] = sum(map(peak_megabytes, helpers))
        figures["pings by computers"] = len(answered)
    return figures


async def at_rest(bot, seconds):
    threads = [f"/proc/{p.pid}/task/{thread.id}" for p in processes(bot) for thread in p.threads()]

    def so_far():
        """Each thread's nanoseconds on a core, and the times that it was put on one."""
        rows = [Path(thread, "schedstat").read_text().split() for thread in threads]
        return sum(int(row[0]) for row in rows), sum(int(row[2]) for row in rows)

    await asyncio.sleep(2)
    before = so_far()
    await asyncio.sleep(seconds)
    nanoseconds, wake_ups = (now - then for now, then in zip(so_far(), before, strict=True))
    return {f"idle for {seconds} s: CPU ms": nanoseconds / 1e6, f"idle for {seconds} s: wake-ups": wake_ups}


@contextlib.asynccontextmanager
async def seeded(scripts, stored, options, computers=0, *, one_server=False, private=False):
    """A bot that has not started, with a database and a server of its own, and its open games."""
    channels, guilds = options.games + computers, 1 if one_server else math.ceil(options.games / CHANNELS_IN_A_SERVER)
    if private:
        channels = guilds = 1
    with tempfile.TemporaryDirectory() as folder:
        async with (
            LoopbackDiscord(channels=channels, guilds=guilds, latency=options.latency, keep_pictures=False) as server,
            BotProcess(server, folder) as bot,
        ):
            places = [None] * options.games if private else server.channel_ids[computers:]
            games = await seed(bot.database, server, places, scripts, stored)
            os.sync()  # Or the bot's first commits would wait for the seeded games to reach the disk.
            gc.collect()
            gc.freeze()  # Or the driver's own pauses would count as the bot's.
            yield bot, games


async def start_ups(bots, rounds):
    """Each bot's median. They take turns, because the machine's speed drifts by more than they differ."""
    seconds = {title: [] for title in bots}
    for _ in range(rounds):
        for title, (bot, games) in bots.items():
            seconds[title].append(await start_up(bot, games[0]))
            await bot.stop()
    return {title: statistics.median(times) for title, times in seconds.items() if times}


async def measure(bot, games, options, *, idle=0, computers=0, tapped=0):
    """One column of the table, but for the start-up."""
    await bot.start()
    await say(bot.server, games[0].channel, games[0].mover, "board")
    figures = await under_load(bot, games, options, bot.server.channel_ids[:computers], tapped)
    figures["database MB"] = bot.database.stat().st_size / 1e6
    if idle:
        figures |= await at_rest(bot, idle)
    await bot.stop()
    return figures


def report(columns):
    print(f"{'':<36}{''.join(f'{title:>18}' for title in columns)}")
    for name in dict.fromkeys(name for figures in columns.values() for name in figures):
        cells = (f"{round(figures[name], 2):g}" if name in figures else "" for figures in columns.values())
        print(f"{name:<36}{''.join(f'{cell:>18}' for cell in cells)}")


async def run(options):
    """The figures of each column that is asked for."""
    scripts = [script(number) for number in range(min(RECORDS, options.games))]
    sizes = {title: n for title, n in (("open", options.games), ("stored", options.stored)) if title in options.only}
    columns = {}
    async with contextlib.AsyncExitStack() as stack:
        bots = {title: await stack.enter_async_context(seeded(scripts, n, options)) for title, n in sizes.items()}
        starts = await start_ups(bots, options.starts)
        for title, (bot, games) in bots.items():
            columns[title] = await measure(bot, games, options, idle=options.idle if title == "open" else 0)
        for title, seconds in starts.items():
            columns[title]["start-up s"] = seconds
    if "computers" in options.only:
        async with seeded(scripts, options.games, options, options.computers) as (bot, games):
            columns["computers"] = await measure(bot, games, options, computers=options.computers)
    if "one-server" in options.only:
        async with seeded(scripts, options.games, options, one_server=True) as (bot, games):
            columns["one-server"] = await measure(bot, games, options)
    if "private" in options.only:
        async with seeded(scripts, options.games, options, private=True) as (bot, games):
            columns["private"] = await measure(bot, games, options)
    for title in (title for title in ("tapped", "private-tapped") if title in options.only):
        async with seeded(scripts, options.games, options, private=title != "tapped") as (bot, games):
            with contextlib.closing(sqlite3.connect(bot.database)) as connection, connection:
                connection.execute("UPDATE games SET hints = 1")  # So that each Confirm looks for threats.
            columns[title] = await measure(bot, games, options, tapped=TAPPED_SHARE)
    return columns


def read_options(description, only=None):
    """A caller that fixes the columns gets only the options of the load itself."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--games", type=int, default=10_000, help="open games")
    parser.add_argument("--rate", type=float, default=42, help="typed moves offered a second")
    parser.add_argument("--tapped-rate", type=float, default=22, help="the same where most turns are tapped")
    parser.add_argument("--seconds", type=int, default=60, help="of load in each run")
    parser.add_argument("--warm-up", type=int, default=20, help="seconds at half the rate before that, not timed")
    parser.add_argument("--latency", type=float, default=0, help="seconds that the server adds to each request")
    parser.set_defaults(only=only, stored=0, idle=0, starts=0)
    if not only:
        parser.add_argument("--only", nargs="+", choices=COLUMNS, default=COLUMNS, help="the columns")
        parser.add_argument("--stored", type=int, default=100_000, help="games in that column, open or finished")
        parser.add_argument("--computers", type=int, default=6, help="games against masters in that column")
        parser.add_argument("--idle", type=int, default=20, help="seconds of rest after the first run")
        parser.add_argument("--starts", type=int, default=7, help="start-ups timed for each database")
    options = parser.parse_args()
    if options.games <= max(options.rate, options.tapped_rate) * (options.seconds + options.warm_up / 2):
        parser.error("each move needs a game of its own: raise --games, or lower --rate or --seconds")
    return options


if __name__ == "__main__":
    report(uvloop.run(run(read_options(__doc__))))  # uvloop, since the players and the server share the bot's cores.
