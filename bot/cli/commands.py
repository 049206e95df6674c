"""The ``carolus`` command. Each part imports what it needs when it runs, so the small ones start quickly."""

import asyncio
import io
import sys
from dataclasses import replace
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from bot.config.errors import HostError
from bot.config.settings import ENV_FILE, Settings
from bot.store.errors import StorageError
from rules.strategy import USUAL_SECONDS, Level

app = typer.Typer(
    help="Carolus Magnus by post, in Discord.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # The boxed help prints `<bool>` beside a flag, as if it took a value.
)
# Hidden from the list of arguments, which would give their Python types. The usage line has them.
Records = Annotated[list[Path], typer.Argument(metavar="RECORD", hidden=True, readable=False)]
Backup = Annotated[Path, typer.Argument(metavar="FILE", hidden=True, readable=False)]
_PIPE = Path("-")


def _print_version(wanted: bool) -> None:
    if wanted:
        print(metadata.version("carolus-magnus-bot"))
        raise typer.Exit


@app.callback()
def _options(
    context: typer.Context,
    env_file: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Read the settings from this, not .env.", readable=False)
    ] = None,
    _: Annotated[bool, typer.Option("--version", help="Print the release.", callback=_print_version)] = False,
) -> None:
    """The options that stand before any command."""
    context.obj = env_file


def _settings(context: typer.Context) -> Settings:
    settings = Settings.load(context.obj)
    for warning in settings.warnings:
        print(f"carolus: warning: {warning}", file=sys.stderr)
    return settings


@app.command()
def setup(context: typer.Context) -> None:
    """Save a token in .env, and invite the bot to a server."""
    from bot.cli.setup import ask_token, set_up

    last_step = "Start the bot with `make run` or `carolus run`, and type /carolus new in a channel."
    asyncio.run(set_up(ask_token(), context.obj or ENV_FILE, last_step))


@app.command()
def run(context: typer.Context) -> None:
    """Run the bot. DISCORD_TOKEN and CAROLUS_DB come from the environment or .env.

    With no token, at a terminal, it goes through the set-up first.
    """
    from bot.cli.run import new_loop, serve
    from bot.cli.setup import ask_token, at_a_terminal, set_up

    settings = _settings(context)
    if not settings.token and at_a_terminal():
        print("The bot has no token yet. Getting one takes a few minutes, once.\n")
        settings = replace(settings, token=ask_token())
        last_step = "Type /carolus new in a channel. The bot starts now: leave it running, or stop it with Ctrl-C."
        asyncio.run(set_up(settings.token, context.obj or ENV_FILE, last_step))
    with asyncio.Runner(loop_factory=new_loop) as runner:
        runner.run(serve(settings))


@app.command()
def demo(no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False) -> None:
    """Play in a browser, in a simulated Discord. Needs no token."""
    if not find_spec("simcord"):
        raise HostError('The demo needs more packages. In the project\'s folder, run: pip install ".[demo]"')
    from bot.cli.demo import run_demo

    asyncio.run(run_demo(open_browser=not no_browser))


@app.command()
def replay(
    files: Records,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON for each file.")] = False,
    png: Annotated[Path | None, typer.Option(metavar="DIR", help="Draw each last position into this folder.")] = None,
    gif: Annotated[Path | None, typer.Option(metavar="DIR", help="Animate each game into this folder.")] = None,
) -> None:
    """Check records, and show the position that each reaches."""
    from bot.cli import records

    raise typer.Exit(0 if records.replay(files, as_json=as_json, png=png, gif=gif) else 1)


@app.command()
def suggest(
    files: Records,
    level: Annotated[Level, typer.Option(case_sensitive=False, help="How well it plays.")] = Level.HARD,
    seconds: Annotated[float, typer.Option(metavar="N", help="The time to think about each record.")] = USUAL_SECONDS,
    seed: Annotated[int, typer.Option(metavar="N", help="Varies the choice between equal moves.")] = 0,
) -> None:
    """Print the computer's next move in each record."""
    from bot.cli import records

    if not 0 < seconds <= 3600:
        raise typer.BadParameter("give more than 0 and at most 3600", param_hint="--seconds")
    raise typer.Exit(0 if records.suggest(files, level, seconds, seed) else 1)


@app.command()
def verify(
    files: Records,
    posted: Annotated[str | None, typer.Option("--hash", help="The hash that the game last posted.")] = None,
) -> None:
    """Check a finished game's dice. Its set-up and every roll must fit the hash that was posted at its start."""
    from bot.cli import records

    raise typer.Exit(0 if records.verify(files, posted) else 1)


@app.command()
def backup(context: typer.Context, file: Backup) -> None:
    """Write a checked copy of the database to FILE.

    It replaces an earlier backup, and - is standard output. This is safe while the bot runs.
    """
    from bot.store import backups

    database = _settings(context).database
    if file != _PIPE:
        asyncio.run(backups.back_up(database, file))
        print(f"Backed up to {file}, from {database}")
    elif sys.stdout.isatty():
        raise HostError("A backup cannot go to a terminal. Add `> FILE`, and give docker compose the flag -T.")
    else:
        asyncio.run(backups.back_up_to_stream(database, sys.stdout.buffer))


@app.command()
def restore(context: typer.Context, file: Backup) -> None:
    """Put the backup FILE in the database's place. Stop the bot first. For standard input, give -."""
    from bot.store import backups

    database = _settings(context).database
    if file != _PIPE:
        aside = asyncio.run(backups.restore(database, file))
    elif sys.stdin.isatty():
        raise HostError("A backup cannot come from a terminal. Add `< FILE`, and give docker compose the flag -T.")
    else:
        aside = asyncio.run(backups.restore_from_stream(database, sys.stdin.buffer))
    print(f"Restored {'the input' if file == _PIPE else file} to {database}.")
    if aside:
        print(f"What it replaced is in {aside} for 30 days.")
    else:
        print("There was no database there. If the bot keeps its games elsewhere, set CAROLUS_DB and restore again.")


@app.command()
def check(context: typer.Context) -> None:
    """Verify the database and replay every game. This is safe while the bot runs."""
    from bot.cli import database_upkeep

    asyncio.run(database_upkeep.check(_settings(context).database))


@app.command()
def rebuild_ratings(context: typer.Context) -> None:
    """Work out every rating again from the rated games' results. Stop the bot first."""
    from bot.cli import database_upkeep

    asyncio.run(database_upkeep.rebuild_ratings(_settings(context).database))


@app.command()
def health(
    context: typer.Context,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON.")] = False,
) -> None:
    """Say how the bot is. Fail unless it is running and connected, saves moves, posts, and makes its backups."""
    from bot.host.health import ask

    report = asyncio.run(ask(_settings(context).database))
    verdict = [] if report.trouble else ["The bot is healthy."]
    for line in [report.as_json()] if as_json else verdict + report.lines():
        print(line, flush=True)
    if report.trouble and as_json:
        raise typer.Exit(1)
    if report.trouble:
        raise HostError(report.trouble)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every console can show every name.
    try:
        app()
    except (HostError, StorageError) as error:
        print(f"carolus: {error}", file=sys.stderr)
        sys.exit(error.exit_status if isinstance(error, HostError) else 1)
