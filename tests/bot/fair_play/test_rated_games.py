"""Whether a game is rated is stored, so ratings that were given stand: through upgrades, rebuilding and damage."""

import shutil
import sqlite3
from contextlib import closing
from importlib import import_module

import aiosqlite
import pytest

from bot.features.ratings.services import standings
from bot.services import privacy
from bot.services.repository import Repository
from bot.services.shut_channels import Obstacle
from bot.store.database import Database
from bot.ui.discord_api import permissions
from render.words.language import ENGLISH
from rules import Phase
from tests.bot.fair_play.doing import all_take_a_turn, ratings, stop_bot
from tests.stored_games import DATABASES

GIVEN = "SELECT game_id, player_id, mu, sigma FROM ratings ORDER BY id"
WINNER, LOSER = (27.635389493140497, 8.06590141354368), (22.364610506859503, 8.06590141354368)
FROM_RELEASE_1_1 = {
    "release-1.0/games.db": [("97e4ac02e59c", 1, *WINNER), ("97e4ac02e59c", 2, *LOSER)],
    "schema-1.db": [("4fa5cdeabfd3", 1, *WINNER), ("4fa5cdeabfd3", 2, *LOSER)],
    "schema-4.db": [("44a21b6ebc70", 2, *LOSER), ("44a21b6ebc70", 1, *WINNER)],
    "schema-13.db": [("70bc8f8d018b", 1, *LOSER), ("70bc8f8d018b", 2, *WINNER)],
}
"""The ratings after that release's first start on each file. All but the first are for a game of two rounds."""
DAMAGE = "DROP TRIGGER log_is_not_changed; UPDATE log SET body = 'nonsense' WHERE seq = 2;"


def query(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(sql).fetchall()


def change(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


async def upgraded(folder, name, script="", *, rebuild=False):
    path = shutil.copyfile(DATABASES / name, folder / "old.db")
    change(path, script)
    database = Database(path)
    await database.open()
    if rebuild:
        await standings.rebuild_ratings(Repository(database, float))
    await database.close()
    return path


@pytest.mark.parametrize("rebuild", [False, True])
@pytest.mark.parametrize("name", FROM_RELEASE_1_1)
async def test_an_old_database_has_the_ratings_that_the_last_release_gave_it(tmp_path, name, rebuild):
    given = query(await upgraded(tmp_path, name, rebuild=rebuild), GIVEN)
    assert given == [pytest.approx(row) for row in FROM_RELEASE_1_1[name]]


@pytest.mark.parametrize(
    ("name", "script", "rows"),
    [
        ("schema-13.db", DAMAGE, 2),
        ("schema-4.db", DAMAGE, 0),
        ("schema-4.db", "UPDATE games SET hints = 1", 0),
        ("schema-4.db", "UPDATE games SET imported = ''", 0),
        ("schema-4.db", "UPDATE seats SET starter_id = NULL WHERE seat = 2", 0),
    ],
)
async def test_an_upgrade_judges_only_the_games_that_the_last_release_had_not(tmp_path, name, script, rows):
    assert len(query(await upgraded(tmp_path, name, script, rebuild=True), GIVEN)) == rows


async def test_a_short_game_that_runs_at_the_upgrade_began_rated_but_a_lobby_has_not_begun(tmp_path):
    script = "UPDATE games SET rules = 'rounds=3'; UPDATE games SET hints = 1 WHERE id = 'ea04112f0986'"
    path = await upgraded(tmp_path, "schema-13.db", script)
    unrated = query(path, "SELECT status, hints FROM games WHERE NOT rated ORDER BY status")
    assert unrated == [("lobby", 0), ("playing", 1)]


async def test_a_short_game_that_began_rated_ends_rated(club):
    await club.begin(rounds=2)
    async with club.database.write() as tx:
        await tx.run("UPDATE games SET rated = 1")
    await club.play_until(Phase.OVER)
    assert set(await ratings(club)) == {"Ada", "Bob"}


@pytest.mark.parametrize(("rounds", "rated"), [(1, False), (4, False), (5, True)])
async def test_a_game_of_under_five_rounds_is_unrated(club, rounds, rated):
    await club.begin(rounds=rounds)
    await club.play_until(Phase.OVER)
    assert (bool((await club.table()).game.rated), bool(await ratings(club))) == (rated, rated)


async def several_games(club):
    """Three are rated. The bot's clock stands still meanwhile, and they end in another order than they began."""
    rooms = [await club.new_channel() for _ in range(4)]
    for room, players in zip(rooms, (2, 3, 4, 2), strict=True):
        await club.begin(players, room, rounds=5)
    await club.confirm(club.ada, "resign", rooms.pop())
    for room in reversed(rooms[1:]):
        await club.play_until(Phase.OVER, room)
    await all_take_a_turn(club, rooms[0])
    await club.confirm(club.bob, "resign", rooms[0])
    given = query(club.database.path, GIVEN)
    assert len(given) == 2 + 3 + 4
    return given


async def test_rebuilding_changes_nothing_after_an_erasure_damage_and_a_clock_set_back(club):
    given = await several_games(club)
    await privacy.erase(club.bot.repository, club.bob.id)
    await stop_bot(club)
    change(club.database.path, f"{DAMAGE} UPDATE games SET ended_at = 1e10 - ended_at; UPDATE ratings SET mu = 0")
    await club.restart()
    assert await standings.rebuild_ratings(club.bot.repository) == 3
    assert query(club.database.path, GIVEN) == given


async def test_lost_ratings_are_rebuilt_and_the_upgrade_reckons_them_alike(club):
    given = await several_games(club)
    async with club.database.write() as tx:
        await tx.run("UPDATE games SET ended_at = (SELECT min(id) FROM ratings WHERE game_id = games.id)")
        await tx.run("DELETE FROM ratings")
    await standings.rebuild_ratings(club.bot.repository)
    assert query(club.database.path, GIVEN) == given
    async with aiosqlite.connect(club.database.path, isolation_level=None) as connection:
        await connection.execute("DELETE FROM ratings")
        await import_module("data.migrations.0018_rated").upgrade(connection)
    assert query(club.database.path, GIVEN) == given


@pytest.mark.parametrize(
    "sentence",
    [
        "the channel was deleted",
        "the thread is locked",
        "the bot is no longer in the server",
        "the bot cannot see the channel",
        "the bot lacks Send Messages or Attach Files there",
        "Discord refuses the bot's posts there",
    ],
)
async def test_a_reason_for_parking_that_was_stored_as_a_sentence_is_kept(tmp_path, sentence):
    quoted = sentence.replace("'", "''")
    path = await upgraded(tmp_path, "schema-4.db", f"UPDATE games SET parked = '{quoted}'")
    ((stored,),) = query(path, "SELECT DISTINCT parked FROM games")
    assert permissions.paused(Obstacle(stored), ENGLISH) == f"Paused, because {sentence}."
