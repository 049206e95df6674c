"""The ``carolus`` command. Each part imports what it needs when it runs, so the small ones start quickly."""

import asyncio
import io
import sys
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from bot.settings import HostError, Settings
from bot.store.errors import StorageError
from rules.strategy import USUAL_SECONDS, Level

app = typer.Typer(
    help="Carolus Magnus by post, in Discord.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
Records = Annotated[list[Path], typer.Argument(metavar="FILE...", help="Game records.", readable=False)]


def _print_version(wanted: bool) -> None:
    if wanted:
        print(metadata.version("carolus-magnus-bot"))
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[bool, typer.Option("--version", help="Print the release.", callback=_print_version)] = False,
) -> None:
    """The options that stand before any command."""


@app.command()
def setup() -> None:
    """Get a token, save it in .env, and invite the bot to a server."""
    from bot.first_setup import ask_token, set_up

    asyncio.run(set_up(ask_token()))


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
    gif: Annotated[Path | None, typer.Option(metavar="DIR", help="Animate each game into this folder.")] = None,
) -> None:
    """Check records, and show the position that each one reaches."""
    from bot import record_files

    raise typer.Exit(0 if record_files.replay(files, as_json=as_json, png=png, gif=gif) else 1)


@app.command()
def suggest(
    files: Records,
    level: Annotated[Level, typer.Option(case_sensitive=False, help="How well it plays.")] = Level.HARD,
    seconds: Annotated[float, typer.Option(help="The time to think about each record.")] = USUAL_SECONDS,
    seed: Annotated[int, typer.Option(help="Varies the choice between equal moves.")] = 0,
) -> None:
    """Print the computer's move for the player to act in each record."""
    from bot import record_files

    if not 0 < seconds <= 3600:
        raise typer.BadParameter("give more than 0 and at most 3600", param_hint="--seconds")
    raise typer.Exit(0 if record_files.suggest(files, level, seconds, seed) else 1)


@app.command()
def verify(
    files: Records,
    posted: Annotated[str | None, typer.Option("--hash", help="The hash in the game's opening post.")] = None,
) -> None:
    """Check a finished game's set-up and every roll against the hash that was posted at its start."""
    from bot import record_files

    raise typer.Exit(0 if record_files.verify(files, posted) else 1)


@app.command()
def backup(file: Path) -> None:
    """Copy the database to FILE, replacing an earlier backup there. This is safe while the bot runs."""
    from bot.store.backups import back_up

    asyncio.run(back_up(Settings.load().database, file))
    print(f"Backed up to {file}")


@app.command()
def restore(file: Path) -> None:
    """Put the backup FILE in the database's place. Stop the bot first."""
    from bot.store import backups

    aside = asyncio.run(backups.restore(Settings.load().database, file))
    print(f"Restored {file}." + (f" What it replaced is in {aside} for 30 days." if aside else ""))


@app.command()
def check() -> None:
    """Verify the database and replay every game. This is safe while the bot runs."""
    from bot import upkeep

    asyncio.run(upkeep.check(Settings.load().database))


@app.command()
def rebuild_ratings() -> None:
    """Work out every rating again from the games' logs. Stop the bot first."""
    from bot import upkeep

    asyncio.run(upkeep.rebuild_ratings(Settings.load().database))


@app.command()
def health() -> None:
    """Fail unless the bot is running, is connected, and gets its posts out."""
    from bot.health import ask

    asyncio.run(ask(Settings.load().database))
    print("The bot is healthy.")


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every console can show every name.
    try:
        app()
    except (HostError, StorageError) as error:
        sys.exit(f"carolus: {error}")
