"""The ``carolus`` command. What needs Discord is imported only when it is asked for, so the rest starts quickly."""

import asyncio
import io
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from bot import record_files
from bot.settings import HostError, Settings
from bot.store.errors import StorageError

app = typer.Typer(
    help="Carolus Magnus by post, in Discord.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
Records = Annotated[list[Path], typer.Argument(metavar="FILE...", help="Game records.", readable=False)]


@app.command()
def run() -> None:
    """Run the bot. DISCORD_TOKEN and CAROLUS_DB come from the environment or .env."""
    from bot.service import serve

    asyncio.run(serve(Settings.load()))


@app.command()
def demo(no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False) -> None:
    """Play in a browser, in a simulated Discord channel. Needs no token."""
    if not find_spec("simcord"):
        raise HostError('The demo needs more packages. In the project\'s folder, run: pip install ".[demo]"')
    from bot.demo import run_demo

    asyncio.run(run_demo(open_browser=not no_browser))


@app.command()
def replay(
    files: Records,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON for each file.")] = False,
    png: Annotated[Path | None, typer.Option(metavar="DIR", help="Draw each last position into this folder.")] = None,
) -> None:
    """Check records, and show the position that each one reaches."""
    raise typer.Exit(0 if record_files.replay(files, as_json=as_json, png=png) else 1)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every console can show every name.
    try:
        app()
    except (HostError, StorageError) as error:
        sys.exit(f"carolus: {error}")
