"""What a game costs its players and its host, beside release 1.0: ``python -m tests.bench.lightness``. Linux only.

Both run as real processes and get the same moves by turns. docs/performance.md says what each figure means. The exit
status is 1 if a target is missed.
"""

import argparse
import asyncio
import contextlib
import io
import random
import sqlite3
import statistics
import subprocess
import sys
import tarfile
import tempfile
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import psutil

from rules import Placement, Turn, replay
from rules.turns import reach
from tests.bench.load_seed import script, seed
from tests.bench.replies import confirms
from tests.bench.taps import Finger
from tests.loopback_discord import Allowance, LoopbackDiscord, text
from tests.playing import random_move
from tests.process import BotProcess, begin, export, say, type_move

RELEASE = "af4632e"
ROOT = Path(__file__).parents[2]
BYTES, REQUESTS = "kB uploaded, Play turn up to Confirm", "requests for the same"
WORDS, POSTS = "words in a post between two, from round 3", "posts a round against the computer"
DRAFTED, TAPPED = "CPU ms, Play turn up to Confirm", "CPU ms, the same with Confirm and the post"
TYPED = "CPU ms, a typed move in a game not cached"
MOST = {BYTES: 400, REQUESTS: 8, WORDS: 45, POSTS: 2}
MOST_RATIO = {DRAFTED: 0.4, TAPPED: 0.4, TYPED: 0.7}
_SCRIPTS = 60


def was_played(reply):
    """The release has words of its own for a move that leaves crowns to name."""
    return confirms(reply) or "**Not done: " in reply["content"]


class Contender:
    """One version of the bot, running, with a server and games of its own."""

    def __init__(self, bot, games, rooms):
        self.bot, self.server, self.games, self.rooms = bot, bot.server, games, rooms
        self.samples = defaultdict(list)
        main = psutil.Process(bot.process.pid)
        self._processes = [main], main.children()

    def cpu(self):
        """Milliseconds that the main process, and those that draw, have had on a core."""
        threads = (
            [t for p in some for t in Path(f"/proc/{p.pid}/task").glob("*/schedstat")] for some in self._processes
        )
        return [sum(int(path.read_text().split()[0]) for path in paths) / 1e6 for paths in threads]

    def note_cpu(self, name, before):
        main, drawing = (now - then for now, then in zip(self.cpu(), before, strict=True))
        self.samples[name].append(main + drawing)
        self.samples[f"{name}: drawing"].append(drawing)

    async def posted(self):
        """Wait until the outbox is empty, and no computer is to move."""
        busy = (
            "SELECT 1 FROM outbox UNION ALL SELECT 1 FROM seats JOIN games ON id = game_id AND seat = to_act"
            " WHERE computer IS NOT NULL AND status = 'playing'"
        )
        with contextlib.closing(sqlite3.connect(f"{self.bot.database.as_uri()}?mode=ro", uri=True)) as connection:
            async with asyncio.timeout(60):
                while connection.execute(busy).fetchall():  # noqa: ASYNC110 (another process empties it)
                    await asyncio.sleep(0.02)

    async def type(self, number):
        game, before = self.games[number], self.cpu()
        user = game.users[game.next.move.seat - 1]
        assert was_played(await type_move(self.server, game.channel, user, game.next.move))
        await self.posted()
        self.note_cpu(TYPED, before)

    async def tap(self, number):
        game = self.games[number]
        turn = replace(game.next.move, placements=tuple(Placement(p.clan) for p in game.next.move.placements))
        finger, before, calls = Finger(self.server, game), self.cpu(), self.server.calls.total()
        await finger.draft(turn)
        assert len(self.server.posts[game.channel]) == 1, "a post that is no part of the turn would be counted"
        self.note_cpu(DRAFTED, before)
        self.samples[BYTES].append(sum(finger.uploads.values()) / 1000)
        self.samples[REQUESTS].append(self.server.calls.total() - calls)
        await finger.tap("Confirm")
        assert was_played(finger.message)
        await self.posted()
        self.note_cpu(TAPPED, before)

    async def play(self, number, *, computer):
        """A whole game of random moves. Each post counts for the round that it shows."""
        channel, rng, people = self.rooms.pop(), random.Random(number), (f"Adelheid{number}", f"Pippin{number}")
        if computer:
            await say(self.server, channel, people[0], "new", computer="easy")
        else:
            await begin(self.server, channel, people)
        await self.posted()
        posts = self.server.posts[channel]
        opening = seen = len(posts)
        while not (state := replay(record := await export(self.server, channel))).result:
            if state.round >= 3 and not computer:
                self.samples[WORDS] += [len(text(post.message).split()) for post in posts[seen:]]
            seen = len(posts)
            await type_move(self.server, channel, record.names[state.to_act - 1], random_move(state, rng))
            await self.posted()
        if computer:
            self.samples[POSTS] += [(len(posts) - opening) / state.round] * state.round


def unpack(commit, folder):
    archive = subprocess.run(["git", "-C", ROOT, "archive", commit], capture_output=True, check=False)
    if archive.returncode:
        sys.exit(f"Commit {commit} is needed for comparison, so run this in a full clone of the repository.")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")


def downgrade(database, source):
    """Put a database into the schema of the release in ``source``, without what that did not store."""
    newer = database.rename(database.with_name("newer.db"))
    with contextlib.closing(sqlite3.connect(database, isolation_level=None)) as connection:
        migrations = sorted(source.glob("data/migrations/*.sql"))
        for migration in migrations:
            connection.executescript(migration.read_text())
        connection.execute("ATTACH ? AS newer", [str(newer)])
        for (table,) in connection.execute("SELECT name FROM main.sqlite_master WHERE type = 'table'").fetchall():
            columns = ", ".join(row[1] for row in connection.execute(f"PRAGMA main.table_info({table})"))
            connection.execute(f"REPLACE INTO main.{table} ({columns}) SELECT {columns} FROM newer.{table}")
        connection.execute("UPDATE main.games SET clock_start = waiting_since")  # Where the release keeps its clock.
        connection.execute(f"PRAGMA main.user_version = {len(migrations)}")


@contextlib.asynccontextmanager
async def running(source, scripts, options):
    games, rooms = options.warm_up + options.typed + 8 * options.tapped, 2 * options.games
    environment = {"PYTHONPATH": str(source), "CAROLUS_COMMANDS_PER_USER": "10000"}
    with tempfile.TemporaryDirectory() as folder:
        async with (
            LoopbackDiscord(channels=games + rooms, guilds=games // 20 + 1) as server,
            BotProcess(server, folder, **environment) as bot,
        ):
            server.keep_pictures = False
            server.limits.routes["POST /channels/{channel}/messages"] = Allowance(50, 1)  # People play more slowly.
            opened = await seed(bot.database, server, server.channel_ids[rooms:], scripts, games)
            if source != ROOT:
                downgrade(bot.database, source)
            await bot.start()
            await say(server, opened[0].channel, opened[0].users[0], "board")
            yield Contender(bot, opened, server.channel_ids[:rooms])
            await bot.stop()


def has_usual_turn(game):
    """Three paladins, and a choice of stops."""
    decision = game.next
    return isinstance(decision.move, Turn) and len(decision.move.placements) == 3 and len(reach(decision.state)) > 1


async def measure(contenders, options):
    async def by_turns(numbers, act):
        for number in numbers:
            for contender in contenders[:: 1 if number % 2 else -1]:
                await act(contender, number)

    await by_turns(range(1, options.warm_up), Contender.type)
    for contender in contenders:
        contender.samples.clear()
    typed, games = range(options.warm_up, options.warm_up + options.typed), contenders[0].games
    await by_turns(typed, Contender.type)
    await by_turns(
        [n for n in range(typed.stop, len(games)) if has_usual_turn(games[n])][: options.tapped], Contender.tap
    )
    await by_turns(range(options.games), lambda contender, number: contender.play(number, computer=False))
    await by_turns(range(options.games), lambda contender, number: contender.play(number, computer=True))


def report(before, now):
    """Print the means, and return the targets that they miss."""
    missed = []
    print(f"{'':<46}{'samples':>8}{RELEASE:>9}{'now':>9}{'ratio':>7}  target")
    for name in [*MOST, *(part for cpu in MOST_RATIO for part in (cpu, f"{cpu}: drawing"))]:
        if not now[name]:
            continue
        old, new = statistics.mean(before[name]), statistics.mean(now[name])
        target = f"{MOST[name]}" if name in MOST else f"ratio {MOST_RATIO[name]}" if name in MOST_RATIO else ""
        title = name if target else "  of which drawing"
        print(f"{title:<46}{len(now[name]):>8}{old:>9.1f}{new:>9.1f}{new / old:>7.2f}  {target}")
        if new > MOST.get(name, new) or new / old > MOST_RATIO.get(name, new / old):
            missed.append(name)
    return missed


async def run(options):
    scripts = [script(number) for number in range(_SCRIPTS)]
    with tempfile.TemporaryDirectory() as folder:
        unpack(RELEASE, folder)
        async with running(Path(folder), scripts, options) as before, running(ROOT, scripts, options) as now:
            await measure([before, now], options)
    return report(before.samples, now.samples)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--warm-up", type=int, default=200, help="typed moves that fill the sprite caches, not timed")
    parser.add_argument("--typed", type=int, default=150, help="typed moves")
    parser.add_argument("--tapped", type=int, default=40, help="tapped turns")
    parser.add_argument("--games", type=int, default=2, help="whole games between two, and as many with a computer")
    if missed := asyncio.run(run(parser.parse_args())):
        sys.exit("Missed: " + "; ".join(missed))


if __name__ == "__main__":
    main()
