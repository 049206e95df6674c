"""The longest write for a player with many games: ``python -m tests.bench.long_past``.

A fifth of the games are running and the rest are over. All are in threads, and the player has a note in each.
"""

import asyncio
import gc
import random
import tempfile
import time
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path

from bot.app import FEATURES
from bot.features.study import store as study
from bot.game import play, seats
from bot.game.access import Access
from bot.game.clocks import absences
from bot.limits import Limits
from bot.services import players, privacy
from bot.services.opening import arranged_games
from bot.services.opening.new_game import Place, Terms
from bot.services.repository import Repository
from bot.store.database import Database
from bot.values.callers import Caller
from bot.values.rows import User
from tests.playing import random_move

GUILD, NOW, DAY = 1, 1_800_000_000.0, 86_400
ADA, BOB = User(1, "Ada", "ada"), User(2, "Bob", "bob")
CALLER = Caller(ADA, GUILD, 10)


async def open_game(repository, channel):
    async with repository.work() as work:
        place, terms, start = Place(GUILD, channel, 10), Terms(2, pace=DAY), arranged_games.Start.SEATS_GIVEN
        table = await arranged_games.open_game(work, place=place, players=[ADA, BOB], terms=terms, start=start)
        await study.put_note(work.tx, table.chair(1).person.id, table.game.id, "a note")
    return table


async def seed(repository, running, finished, moves=0):
    rng = random.Random(0)
    for number in range(finished + running):
        game = (await open_game(repository, 100 + number)).game
        async with repository.change(None, game.id) as table:
            for _ in range(moves):
                table.caller = table.acting.person
                play.make(table, random_move(table.state, rng))
            if number < finished:
                table.caller = table.acting.person
                seats.resign(table)


async def leave_the_server(repository):
    table = (await players.own_games(repository, CALLER))[0]
    await players.note_access(repository, table.game, table.caller.id, Access.GONE)


def prefer(**changes):
    return lambda repository: players.prefer(repository, CALLER, lambda wishes: replace(wishes, **changes))


JOBS = {
    "me reminders": prefer(remind_after=3600),
    "me reminders, unchanged": prefer(remind_after=3600),
    "me quiet": prefer(zone="UTC", quiet_from=22 * 60, quiet_until=7 * 60),
    "me language": prefer(language="de"),
    "me away": lambda repository: players.prefer(repository, CALLER, lambda w: absences.away(w, NOW, NOW + 3 * DAY)),
    "leaving the server": leave_the_server,
    "me erase": lambda repository: privacy.erase(repository, ADA.discord_id),
}


class TimedDatabase(Database):
    def __init__(self, path):
        super().__init__(path)
        self.seconds = []

    @asynccontextmanager
    async def write(self):
        began = time.perf_counter()
        async with super().write() as tx:
            yield tx
        self.seconds.append(time.perf_counter() - began)

    async def flush(self):
        began = time.perf_counter()
        await super().flush()
        self.seconds.append(time.perf_counter() - began)


async def measure(games, folder):
    database = TimedDatabase(folder / "carolus.db")
    await database.open()
    try:
        await seed(Repository(database, lambda: NOW, Limits()), games // 5, games - games // 5, moves=10)
        for name, job in JOBS.items():
            database.seconds = []
            personal = [feature.personal for feature in FEATURES]
            await job(Repository(database, lambda: NOW, personal=personal))  # With no game in its cache.
            longest, total = max(database.seconds, default=0) * 1000, sum(database.seconds) * 1000
            print(
                f"{games} games, {name}: {len(database.seconds)} writes, {longest:.1f} ms at most, {total:.0f} in all"
            )
    finally:
        await database.close()


if __name__ == "__main__":
    gc.disable()  # Or a collection of the seeded games would count as a write.
    for size in (100, 1000):
        with tempfile.TemporaryDirectory() as scratch:
            asyncio.run(measure(size, Path(scratch)))
