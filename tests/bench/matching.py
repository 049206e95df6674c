"""The time to match one more seek among many that wait across the bot: ``python -m tests.bench.matching``.

It is the whole search, from the database to the choice of players. As in ``timeit``, the garbage collector is paused,
since its work depends on whatever else the measuring process holds.
"""

import argparse
import asyncio
import contextlib
import gc
import sqlite3
import statistics
import tempfile
import time
from pathlib import Path

from bot.features.club.model.matching import Wish
from bot.features.club.services import seeking
from bot.features.club.store import seeks
from bot.store.database import Database
from bot.store.draws import digest

DAY, WAITING = 86_400, 5000
_CLIQUE = 60


def _wish(number, players, pace):
    return Wish(number, number, 1000, number, players, pace, 0, frozenset({0}))


def nothing_fits(count, players):
    """Each has a pace of its own, and the newcomer takes any. Only a game for two comes of that."""
    return [_wish(number, players, DAY + number) for number in range(1, count + 1)], set()


def all_block_the_newcomer(count, players):
    waiting, _ = nothing_fits(count, players)
    return waiting, {frozenset((wish.player, count + 1)) for wish in waiting}


def many_blocks(count, players):
    """Some take any pace, but have all blocked each other. Each of the rest has blocked ten of them."""
    easy = [_wish(number, players, None) for number in range(1, _CLIQUE + 1)]
    rest = nothing_fits(count, players)[0][_CLIQUE:]
    blocked = {frozenset((one.player, other.player)) for one in easy for other in easy if one != other}
    return easy + rest, blocked | {frozenset((wish.player, n)) for wish in rest for n in range(1, 11)}


def all_fit(count, players):
    """It cannot come about, since they would have been matched."""
    return [_wish(number, players, None) for number in range(1, count + 1)], set()


MIXES = (nothing_fits, all_block_the_newcomer, many_blocks, all_fit)


def newcomer(count, players):
    return _wish(count + 1, players, None)


def _store(path, wishes, blocked):
    with contextlib.closing(sqlite3.connect(path)) as connection, connection:
        numbers, run = [{"n": wish.number} for wish in wishes], connection.executemany
        run("INSERT INTO players (id) VALUES (:n)", numbers)
        run(
            "INSERT INTO identities (player_id, guild_id, discord_id, name, username) VALUES (:n, 0, :n, :n, :n)",
            numbers,
        )
        run("INSERT INTO seeks VALUES (?, 0, 0, ?, ?)", [(wish.number, wish.players, wish.pace) for wish in wishes])
        run("INSERT INTO seekers (id, seek_id, player_id, lapses_at) VALUES (:n, :n, :n, 1e12)", numbers)
        run(
            "INSERT INTO blocks (player_id, blocked, made_at) VALUES (?, ?, 0)",
            [(max(p), digest(min(p))) for p in blocked],
        )


async def milliseconds(mix, count, players, rounds=3):
    (waiting, blocked), seconds = mix(count, players), []
    with tempfile.TemporaryDirectory() as folder:
        database = Database(path := Path(folder, "carolus.db"))
        await database.open()
        try:
            _store(path, [*waiting, newcomer(count, players)], blocked)
            gc.disable()
            for _ in range(rounds):
                async with database.read() as tx:
                    began, own = time.perf_counter(), await seeks.get(tx, count + 1)
                    await seeking.best_game(tx, own, await seeks.for_as_many(tx, own.seek), {}, 0)
                    seconds.append(time.perf_counter() - began)
        finally:
            gc.enable()
            await database.close()
    return 1000 * statistics.median(seconds)


async def measure(count=WAITING):
    """By mix and players, the milliseconds among a fifth of so many seeks, and among all."""
    return {
        (mix.__name__.replace("_", " "), players): [await milliseconds(mix, n, players) for n in (count // 5, count)]
        for mix in MIXES
        for players in (2, 3, 4)
    }


def slowest(times):
    return max(many for _, many in times.values())


def growth(times):
    """How many times as long five times the seeks take, over all the mixes."""
    return sum(many for _, many in times.values()) / sum(few for few, _ in times.values())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeks", type=int, default=WAITING)
    count = parser.parse_args().seeks
    times = asyncio.run(measure(count))
    print(f"{'ms among so many seeks':<36}{count // 5:>8}{count:>8}")
    for (name, players), (few, many) in times.items():
        print(f"{f'{name}, {players} players':<36}{few:>8.1f}{many:>8.1f}")
    print(f"Five times the seeks take {growth(times):.1f} times as long.")
