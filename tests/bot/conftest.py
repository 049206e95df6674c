import logging
import random
from types import SimpleNamespace

import pytest

from bot.limits import Limits
from bot.services.opening import new_game
from bot.services.repository import Repository
from bot.store.database import Database
from bot.ui.board import position
from tests.bot import shortcuts
from tests.bot.club import Club
from tests.bot.features.club.doing import settings
from tests.loopback_discord import Allowance, LoopbackDiscord
from tests.process import TOKEN, BotProcess


@pytest.fixture(autouse=True)
def _seeded_games(monkeypatch):
    """The same ids and dice in every run."""
    rng = random.Random(0)
    seeded = SimpleNamespace(token_bytes=rng.randbytes, token_hex=lambda size: rng.randbytes(size).hex())
    monkeypatch.setattr(new_game, "secrets", seeded)


@pytest.fixture(autouse=True)
def _light_processes(request, monkeypatch):
    monkeypatch.setattr(BotProcess, "draws", bool(request.node.get_closest_marker("draws")))
    monkeypatch.setattr(BotProcess, "gives_way", False)


@pytest.fixture
def errors(caplog):
    """The errors logged so far. A test that expects some takes them; any that are left fail it."""
    found = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = lambda record: found.append(handler.format(record))
    logging.getLogger().addHandler(handler)
    yield found
    logging.getLogger().removeHandler(handler)
    assert found == []


@pytest.fixture
async def club(request, tmp_path, monkeypatch, errors):
    """Boards are drawn only in a test that is marked ``draws``. In any other, ``club.drawn`` lists them."""
    shortcuts.take(monkeypatch)
    club = Club(tmp_path / "carolus.db", Limits(commands_per_user=10**6, think_seconds=0.01))
    if not request.node.get_closest_marker("draws"):
        club.drawn = []
        monkeypatch.setattr(position, "draw_board", lambda *args, **_: club.drawn.append(args) or b"a board")
    await club.start()
    yield club
    await club.stop()
    club.env.raise_errors()


@pytest.fixture
async def server():
    async with LoopbackDiscord() as server:
        server.limits.routes["POST /channels/{channel}/messages"] = Allowance(5, 0.5)  # Tests play faster than people.
        yield server
    assert (server.unhandled, server.rejected) == ([], [])


@pytest.fixture
async def bot(server, tmp_path):
    async with BotProcess(server, tmp_path) as bot:
        yield bot
    assert TOKEN not in bot.log.read_text()
    assert "Traceback" not in bot.log.read_text()


@pytest.fixture
async def mod(club):
    club.mod = await club.moderator()
    return club.mod


@pytest.fixture
async def hall(club, mod):
    """The club channel."""
    channel = await club.new_channel()
    await settings(club, club_channel=channel)
    return channel


@pytest.fixture
async def repository(tmp_path, monkeypatch):
    shortcuts.take(monkeypatch)
    database = Database(tmp_path / "carolus.db")
    await database.open()
    yield Repository(database, lambda: 1_800_000_000.0)
    await database.close()
