"""The demo as a process, from start to a clean stop."""

import asyncio
import contextlib
import tempfile
import webbrowser
from pathlib import Path

from bot.cli.demo.server import serving
from bot.cli.demo.world import opened
from bot.cli.run import stop_on_signals


async def run_demo(*, open_browser: bool) -> None:
    stop = asyncio.Event()
    stop_on_signals(stop)
    with tempfile.TemporaryDirectory() as folder:
        async with opened(Path(folder) / "demo.db") as world, serving(world) as url:
            print(f"The demo is at {url}\nPress Ctrl-C to stop. Nothing is kept.", flush=True)
            if open_browser:
                await asyncio.to_thread(webbrowser.open, url)
            while not stop.is_set():
                await world.let_pass(0)
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(stop.wait(), 1)
