import pytest

from bot.services.repository import Repository
from bot.store.database import Database
from tests.bot import shortcuts


@pytest.fixture
async def repository(tmp_path, monkeypatch):
    shortcuts.take(monkeypatch)
    database = Database(tmp_path / "carolus.db")
    await database.open()
    yield Repository(database, lambda: 1_800_000_000.0)
    await database.close()
