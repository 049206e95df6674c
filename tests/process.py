"""``carolus run`` as a real process against the loopback server, and players who use it."""

import asyncio
import os
import sys
from pathlib import Path

from bot.host import health
from rules import LayDisc, NameCrowns, read_record, replay
from rules.notation import write_faces, write_placements
from tests.loopback_discord import controls

TOKEN = "loopback.token.0123456789"
_OFFLINE = {"backup", "check", "health", "rebuild-ratings", "restore"}
# The pieces of the program that a process runs.
_AIM = "import runpy; runpy.run_path({path!r})['point_discord_py_at']({url!r})"
_BAR_DISCORD = "import sys; sys.modules['discord'] = None"
_DRAW_NO_BOARDS = """
from bot.ui.board import position
from bot.ui.interaction.media import Media
position.draw_board = lambda *_, **__: b"a board"
Media.start_drawing_process = lambda _: None
"""
_KEEP_PRIORITY = """
from bot.background.process_pool import ProcessPool
make_pool = ProcessPool.__init__
ProcessPool.__init__ = lambda pool, name, **options: make_pool(pool, name, **options | {"niceness": 0})
"""
_MAIN = "from bot.cli import main; main()"


class BotProcess:
    """Runs in ``folder``, where its database and log are, and can reach nothing but ``server``."""

    draws = True
    """Without boards it starts no process to draw them, which halves the cost of a start."""
    gives_way = True
    """Whether it draws and thinks at a low priority, at which other tests would starve it."""

    def __init__(self, server, folder, python=sys.executable, **environment):
        self.server, self.folder, self.python = server, Path(folder), python
        self.database, self.log = self.folder / "carolus.db", self.folder / "bot.log"
        self.environment = {**os.environ, "DISCORD_TOKEN": TOKEN, "CAROLUS_DB": str(self.database), **environment}
        self.process = None

    async def spawn(self, *arguments, **options):
        loopback = Path(__file__).with_name("loopback_discord") / "aim.py"
        program = [
            _BAR_DISCORD if arguments[0] in _OFFLINE else _AIM.format(path=str(loopback), url=self.server.url),
            _DRAW_NO_BOARDS if arguments[0] == "run" and not self.draws else "",
            _KEEP_PRIORITY if arguments[0] == "run" and not self.gives_way else "",
            _MAIN,
        ]
        with self.log.open("ab") as log:
            return await asyncio.create_subprocess_exec(
                self.python, "-c", "\n".join(program), *arguments,
                cwd=self.folder, env=self.environment, **{"stdout": log, "stderr": log} | options,
            )  # fmt: skip

    async def start(self):
        self.process = await self.spawn("run")
        await self.server.wait_ready(60)

    async def kill(self):
        if self.process and self.process.returncode is None:
            self.process.kill()
            await self.process.wait()

    async def stop(self):
        self.process.terminate()
        return await asyncio.wait_for(self.process.wait(), 20)

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        await self.kill()


async def report_when(bot, condition):
    async with asyncio.timeout(60):
        while not condition(report := await health.ask(bot.database)):  # noqa: ASYNC110 - the bot has no event for it
            await asyncio.sleep(0.1)
    return report


async def answer(server, channel, reply, timeout=20):
    """The private message that a deferred reply becomes."""
    assert await server.until(channel, lambda: reply.shown, timeout), "the interaction was never answered"
    return reply.shown[-1]


async def say(server, channel, user, command, **options):
    return await answer(server, channel, await server.slash(channel, f"carolus {command}", as_user=user, **options))


async def export(server, channel, user="watcher"):
    return read_record(server.files[(await say(server, channel, user, "export"))["attachments"][0]["id"]])


def command_for(move):
    if isinstance(move, LayDisc):
        return "disc", {"number": move.number}
    if isinstance(move, NameCrowns):
        return "crowns", {"clans": write_faces(move.clans)}
    return "turn", {"paladins": write_placements(move.placements), "steps": move.steps}


def button(message, label):
    return next((c["custom_id"] for c in controls(message) if c.get("label", "").startswith(label)), None)


async def type_move(server, channel, user, move):
    command, options = command_for(move)
    message = await say(server, channel, user, command, **options)
    if again := button(message, "Play it again"):
        message = await answer(server, channel, await server.click(message, again, as_user=user))
    return message


async def begin(server, channel, users=("alice", "bob"), **options):
    await say(server, channel, users[0], "new", players=len(users), **options)
    for user in users[1:]:
        await say(server, channel, user, "join")


async def play_until(server, channel, choose, reached=lambda state: state.result):
    """Play ``choose(state)`` for whoever is to act, learning the position only from exports."""
    while not reached(state := replay(record := await export(server, channel))):
        await type_move(server, channel, record.names[state.to_act - 1], choose(state))
    return record
