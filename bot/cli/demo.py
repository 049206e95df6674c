"""``carolus demo``: the real bot in simcord's browser preview, on loopback, with a database that is thrown away."""

import asyncio
import contextlib
import tempfile
import time
import webbrowser
from dataclasses import replace
from pathlib import Path

import simcord
from discord import ButtonStyle, PartialMessageable
from simcord.preview import Preview

from bot.cli.demo_page import dressed
from bot.cli.run import stop_on_signals
from bot.features.tutorial.ui import help_pages, lesson_screens
from bot.services.new_game import Proposal
from bot.simulation import Simulation
from bot.ui.messages import screens
from bot.ui.messages.screens import Screen
from bot.ui.table import proposals
from render import Name
from render.words.language import ENGLISH
from rules.strategy import Level

PLAYERS = ("Adelheid", "Pippin", "Berta", "Roland")
WELCOME = (
    "**Welcome to Carolus Magnus**, a board game that you play in Discord, a minute at a time.\n"
    "New to it? The **Tutorial** takes five minutes. Or play the computer at once.\n"
    "-# You are Adelheid; **Viewing as** makes you any of the others. For a game between them, type `/carolus new`, "
    "pick it from the list, and join as Pippin. This demo cannot show threads or direct messages."
)
IN_A_THREAD = (
    "That game is in a thread, which Discord would show and this demo cannot. To play it in this channel instead, "
    "end the game that is here with `/carolus resign`, or `/carolus leave` if it has not begun, and ask again."
)


async def run_demo(*, open_browser: bool) -> None:
    stop = asyncio.Event()
    stop_on_signals(stop)
    async with contextlib.AsyncExitStack() as stack:
        simulation = Simulation(Path(stack.enter_context(tempfile.TemporaryDirectory())) / "demo.db")
        env = simulation.env
        env.backend.advance_clock(max(0, time.time() - env.now().timestamp()))
        env.backend.bot_user.name = "Carolus"
        await simulation.start()
        stack.push_async_callback(simulation.stop)
        guild = env.create_guild("Aachen")
        channel = guild.create_text_channel("carolus")
        viewers = [guild.add_member(env.create_user(name.lower(), global_name=name)) for name in PLAYERS]
        await env.settle()
        await _welcome(simulation.bot.get_partial_messageable(channel.id), simulation.bot.media.draw)
        stack.push_async_callback(asyncio.sleep, 0.3)  # The preview's own subprocesses take a moment to go.
        preview = await stack.enter_async_context(dressed(env.preview(channel, viewers=viewers, layout="channel")))
        print(f"The demo is at {preview.url}\nPress Ctrl-C to stop. Nothing is kept.", flush=True)
        if open_browser:
            await asyncio.to_thread(webbrowser.open, preview.url)
        await _keep_time(simulation, preview, channel, stop)


async def _welcome(channel: PartialMessageable, draw: screens.Draw) -> None:
    offers = [proposals.button(f"Play the {level} computer", Proposal(computers=(level,))) for level in Level]
    rows = [
        [lesson_screens.invitation(ENGLISH), help_pages.button("How to play")],
        [replace(offer, style=ButtonStyle.secondary) for offer in offers],
    ]
    screen = Screen(WELCOME, rows, lesson_screens.Tutor(Name(PLAYERS[0]), ENGLISH).welcome().attachments)
    await channel.send(screen.text, view=screens.view(screen), files=await screens.files(screen, draw))


async def _keep_time(
    simulation: Simulation, preview: Preview, channel: simcord.ChannelHandle, stop: asyncio.Event
) -> None:
    """Simulated time stands still unless it is moved, and timed posts appear only after a refresh.

    A tap that arrives during a refresh is lost, so there is one only when a timer is due or a thread needs explaining.
    """
    explained = shown = 0
    while not stop.is_set():
        await asyncio.sleep(0.5)
        simulation.env.backend.advance_clock(max(0, time.time() - simulation.now()))
        if explained < len(channel.threads):
            explained = len(channel.threads)
            await simulation.bot.get_partial_messageable(channel.id).send(IN_A_THREAD)
        if shown < explained or simulation.bot.timekeeper.worker.until + 1 < simulation.now():
            with contextlib.suppress(simcord.SetupError):  # A tap is being handled.
                await preview.refresh()
                shown = explained
