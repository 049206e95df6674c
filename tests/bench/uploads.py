"""What a tapped turn of three paladins to court uploads, up to Confirm: ``python -m tests.bench.uploads``."""

import asyncio
import statistics
import tempfile
from dataclasses import replace

from rules import Placement, Turn
from rules.turns import reach
from tests.bench.load_seed import script, seed
from tests.bench.taps import Finger
from tests.loopback_discord import LoopbackDiscord
from tests.process import BotProcess

TURNS, SCRIPTS, GAMES = 40, 60, 320


def has_usual_turn(game):
    """Three paladins, and a choice of stops."""
    decision = game.next
    return isinstance(decision.move, Turn) and len(decision.move.placements) == 3 and len(reach(decision.state)) > 1


async def kilobytes(server, game):
    turn, finger = game.next.move, Finger(server, game)
    await finger.draft(replace(turn, placements=tuple(Placement(each.clan) for each in turn.placements)))
    assert finger.uploads, "the panel had no picture"
    return sum(finger.uploads.values()) / 1000


async def measure():
    """The mean in kB, from the real process."""
    scripts = [script(number) for number in range(SCRIPTS)]
    with tempfile.TemporaryDirectory() as folder:
        async with (
            LoopbackDiscord(channels=GAMES, guilds=GAMES // 20, keep_pictures=False) as server,
            BotProcess(server, folder) as bot,
        ):
            games = await seed(bot.database, server, server.channel_ids, scripts, GAMES)
            await bot.start()
            return statistics.mean([await kilobytes(server, game) for game in [*filter(has_usual_turn, games)][:TURNS]])


if __name__ == "__main__":
    print(f"{asyncio.run(measure()):.0f} kB")
