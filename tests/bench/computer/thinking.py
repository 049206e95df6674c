"""How long people wait for the thinking process, and how large it grows. See docs/developers/computer.md."""

import asyncio
import statistics
import sys
import tempfile
import time
from pathlib import Path

import psutil

from bot.limits import Limits
from rules import Phase
from rules.records import outcomes
from rules.strategy import Budget, Level, choose
from tests.bot.club import Club
from tests.playing import load

AT_ONCE = 20
MOST_FIRST_SECONDS, MOST_MEGABYTES = 5, 200


class Watch:
    """Notes, as each answer comes, the seconds gone by on the wall and on the thinking process's CPU clock."""

    def __init__(self, club):
        self.club, self.began, self.marks = club, time.perf_counter(), []
        self.cpu_before = self.cpu() if club.bot._thinking._process else 0

    def process(self):
        return psutil.Process(self.club.bot._thinking._process._child.pid)

    def cpu(self):
        return sum(self.process().cpu_times()[:2])

    async def answer(self, coming):
        answer = await coming
        self.marks.append((time.perf_counter() - self.began, self.cpu() - self.cpu_before))
        return answer

    def report(self, title):
        walls, cpus = zip(*self.marks, strict=True)
        print(f"| {title} | {statistics.median(walls):.1f} s | {max(walls):.1f} s | {max(cpus):.1f} s |", flush=True)
        return max(walls)


async def waiting_games(club):
    """Games that are all the master's to move in, with nobody thinking yet."""
    club.bot.responder.computers._queue.put = lambda *_, **__: None
    for _ in range(AT_ONCE):
        room = await club.new_channel()
        await club.say(club.ada, "new", room, computer="master")
        while await club.actor(room):
            await club.move(room)


async def measure(club):
    games = [load(f"whole-{players}-players") for players in (2, 3, 4)]
    turns = [o.state for game in games for o in outcomes(game) if o.state.phase is Phase.TURN]
    turns = turns[:: len(turns) // AT_ONCE][:AT_ONCE]
    computers, thinking = club.bot.responder.computers, club.bot._thinking

    def master(state, seconds):
        return thinking.run(None, choose, state, Level.MASTER, Budget(seconds, time.monotonic))

    watch = Watch(club)
    await watch.answer(master(turns[0], club.limits.think_seconds))
    first = watch.report("A master's first move after a start")

    watch = Watch(club)
    await asyncio.gather(*(watch.answer(computers.best_move(state, asker=n)) for n, state in enumerate(turns)))
    watch.report(f"{AT_ONCE} hints at once")

    watch = Watch(club)
    await watch.answer(computers.analyses.of(games[0], "Ada", lambda: asyncio.sleep(0)))
    watch.report(f"The analysis of a game of {len(games[0].plays)} decisions")

    for state in turns[::4]:
        await master(state, 60)
    status = Path(f"/proc/{watch.process().pid}/status").read_text()
    megabytes = int(status.split("VmHWM:")[1].split()[0]) / 1024

    await waiting_games(club)
    watch, moved, all_moved, own_move = Watch(club), set(), asyncio.Event(), computers._own_move

    async def watched_move(table, level):
        fresh = table.game.id not in moved
        moved.add(table.game.id)
        move = await (watch.answer(own_move(table, level)) if fresh else own_move(table, level))
        if len(moved) == AT_ONCE:
            all_moved.set()
        return move

    del computers._queue.put
    computers._own_move, computers._loaded = watched_move, False
    computers.worker.wake()
    await all_moved.wait()
    watch.report(f"{AT_ONCE} games against masters at once")
    print(f"\nPeak resident memory, after five moves with a minute each: {megabytes:.0f} MB")
    return first <= MOST_FIRST_SECONDS and megabytes <= MOST_MEGABYTES


async def main():
    print("| Waiting for | Median | Longest | CPU time in all |\n" + "| --- " * 4 + "|")
    with tempfile.TemporaryDirectory() as folder:
        club = Club(Path(folder) / "carolus.db", Limits())
        await club.start()
        try:
            return 0 if await measure(club) else 1
        finally:
            await club.stop()


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
