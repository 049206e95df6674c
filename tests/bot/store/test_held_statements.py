"""Statements that return nothing wait for the next trip to the database's thread."""

import pytest

from bot.store.database import Database
from bot.store.errors import StorageError

PUT, NAMES = "INSERT INTO facts VALUES (?, '')", "SELECT name FROM facts"


@pytest.fixture
async def database(tmp_path):
    database = Database(tmp_path / "carolus.db")
    await database.open()
    yield database
    await database.close()


async def test_a_query_sees_what_was_held_back_before_it(database):
    async with database.write() as tx:
        await tx.each(PUT, ["a", "b"])
        names, count = await tx.together((NAMES, ()), ("SELECT count(*) FROM facts", ()))
    assert ([row[0] for row in names], count[0][0]) == (["a", "b"], 2)


async def test_one_that_fails_on_its_way_with_the_commit_undoes_them_all(database):
    with pytest.raises(StorageError, match="UNIQUE"):
        async with database.write() as tx:
            await tx.each(PUT, ["a", "a", "b"])
    async with database.write() as tx:
        assert await tx.run(NAMES) == []
