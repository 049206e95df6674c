"""Lists of games: a player's own, a server's, and those offered by autocomplete. And resuming a dormant one."""

from collections.abc import Sequence
from datetime import UTC, datetime

from discord.app_commands import Choice

from bot.store.rows import GameId, Status
from bot.tables import clocks, moving, players
from bot.tables.refusals import TableError
from bot.tables.table import Table
from bot.ui import phrases, times
from bot.ui.desk import Call
from bot.ui.markup import link, moment, plain
from bot.ui.permissions import check_can_post
from bot.ui.presses import Action, Press
from bot.ui.screens import Button, Screen, clip

PAGE = 5
"""So many lines fit in a message whatever the names are."""


def page_of(title: str, tables: Sequence[Table], page: int, action: Action) -> Screen:
    """``tables`` begin with this page's, and go on if there is another page."""
    turning = [Button("Back", Press(action, argument=str(page - 1)))] if page else []
    turning += [Button("More", Press(action, argument=str(page + 1)))] if len(tables) > PAGE else []
    return Screen("\n".join([title, *map(_line, tables[:PAGE])]), [turning])


def choices(tables: Sequence[Table], typed: str) -> list[Choice[str]]:
    named = {
        table.game.id: f"{clip(phrases.matchup(table), 56)} · {_when(table)} · {table.game.id}" for table in tables
    }
    return [Choice(name=name, value=game) for game, name in named.items() if typed.lower().strip() in name.lower()]


def game_id(typed: str | None) -> GameId | None:
    """From a suggestion's value, or its label, which ends with the same."""
    return GameId(typed.lower().rpartition("·")[2].strip() or "?") if typed else None


async def own_games(call: Call, page: int = 0) -> Screen:
    tables = await players.own_games(call.hall, call.caller)
    if not tables:
        return Screen("You are in no game. `/carolus new` in a server's channel starts one.")
    waiting = sum(table.callers_move for table in tables)
    return page_of(
        f"**Your games:** {waiting} of {len(tables)} waiting for you", tables[page * PAGE :], page, Action.GAMES
    )


async def press_games(call: Call, press: Press) -> Screen:
    return await own_games(call, int(press.argument))


async def resume(call: Call, game: GameId | None) -> Screen:
    check_can_post(call.interaction)
    if game is None:
        dormant = await _dormant(call)
        candidates = [table for table in dormant if table.game.channel_id == call.caller.channel_id] or dormant
        if len(candidates) != 1:
            raise TableError(
                "Pick one with the `game` option." if candidates else "You have no dormant game in this server."
            )
        game = candidates[0].game.id
    await moving.bring_here(call.hall, call.caller, game)
    return Screen("The game goes on, in this channel.")


async def press_resume(call: Call, press: Press) -> Screen:
    return await resume(call, press.game)


async def suggest_dormant(call: Call, typed: str) -> list[Choice[str]]:
    return choices(await _dormant(call), typed)


async def _dormant(call: Call) -> list[Table]:
    tables = await players.own_games(call.hall, call.caller)
    return [t for t in tables if t.game.status is Status.DORMANT and t.game.guild_id == call.caller.guild_id]


def _when(table: Table) -> str:
    ended = table.game.ended_at
    return f"ended {datetime.fromtimestamp(ended, UTC):%Y-%m-%d}" if ended else table.game.status


def _line(table: Table) -> str:
    game, chair = table.game, table.acting
    waited = times.span(table.now - game.waiting_since)
    if game.status is Status.DORMANT:
        state = "dormant; `/carolus resume` wakes it"
    elif chair is None:
        state = "**You are invited**" if table.own_chair and table.own_chair.kept else f"lobby, open for {waited}"
    else:
        who = "**Your move**" if table.callers_move else f"waiting for {plain(clip(table.name(chair.seat), 16))}"
        state = f"{who} for {waited}"
        if away := clocks.away_until(table, chair):
            state += f", away until {moment(away, 'D')}"
        elif deadline := clocks.deadline(table):
            state += f", due {moment(deadline)}"
    trouble = f" ⚠️ Paused: {game.parked}." if game.parked else ""
    return f"• {state} · {plain(clip(phrases.matchup(table), 48))} · {link(game)}{trouble}"
