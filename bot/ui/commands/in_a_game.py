"""The commands that act on one game, and which game that is.

In a server it is the channel's. Elsewhere it is the caller's only private game that fits, and otherwise they are asked.
"""

import json
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from discord.app_commands import Choice

from bot.game.refusals import NoFittingGameError, WhichGameError
from bot.game.table import Table
from bot.services import players
from bot.ui.interaction.call import Call, Handler
from bot.ui.messages.button_ids import MAX_ID, Action, Press
from bot.ui.messages.screens import Button, Screen
from bot.ui.play import moves, planning, typed_turns, viewing
from bot.ui.table import game_lists, joining, substitutes, voting
from bot.ui.wording import phrases
from bot.values.rows import GameId, Status
from rules import Phase

WHICH = "One of your games, if you have several or are not in its channel"
_OFFERED = 5
V = TypeVar("V", int, str)


@dataclass(frozen=True, slots=True)
class _Command:
    handler: Callable[..., Awaitable[Screen]]
    """It takes the call, and then the command's other options."""
    statuses: Sequence[Status] = (Status.PLAYING,)
    phase: Phase | None = None
    """For a move, which fits only where it is due."""
    undoes: bool = False
    """It acts at once on the last move, which may have been made right here in a server's game. So those fit too."""


_COMMANDS = {  # Buttons hold these names, and the options in their order.
    "disc": _Command(moves.disc, phase=Phase.DISC),
    "turn": _Command(typed_turns.turn, phase=Phase.TURN),
    "crowns": _Command(moves.crowns, phase=Phase.CROWNS),
    "board": _Command(viewing.board, (Status.PLAYING, Status.LOBBY)),
    "plan": _Command(planning.command),
    "resign": _Command(substitutes.ask_resign),
    "end": _Command(voting.end),
    "takeback": _Command(voting.takeback, undoes=True),
    "substitute": _Command(substitutes.substitute),
    "leave": _Command(joining.leave, (Status.LOBBY,)),
}


def handler(name: str, typed_game: str | None, *options: object) -> Handler:
    async def handle(call: Call, game: GameId | None) -> Screen:
        if game is None and len(fitting := await _private_games_for(call, name)) > 1:
            command = json.dumps([name, *options], ensure_ascii=False, separators=(",", ":"))
            return await _which(call, fitting, command)
        call = replace(call, means=game or (fitting[0].game.id if fitting else None))
        try:
            return await _COMMANDS[name].handler(call, *options)
        except WhichGameError:
            raise NoFittingGameError from None

    return game_lists.with_game(typed_game, handle, suggest_games)


async def _which(call: Call, fitting: Sequence[Table], command: str) -> Screen:
    """Each button holds the whole command, if there is room for it, so that nothing need be typed again."""
    presses = [(table, Press.at(table, Action.IN_GAME, command)) for table in fitting[:_OFFERED]]
    if any(len(press.custom_id.encode()) > MAX_ID for _, press in presses):
        raise WhichGameError
    text = call.lang.say("Which game do you mean?")
    if len(fitting) > _OFFERED:
        text += " " + call.lang.say("The `game` option has more to choose from.")
    entries = game_lists.numbered(await players.with_positions(call.repository, fitting[:_OFFERED]), call.lang)
    rows = [
        [Button(f"{n} · {phrases.matchup(table, call.lang)}", press)] for n, (table, press) in enumerate(presses, 1)
    ]
    return Screen("\n".join([text, *entries]), rows)


async def press_in_game(call: Call, press: Press) -> Screen:
    name, *options = json.loads(press.argument)
    command = _COMMANDS[name]
    kept = press if command.phase else None  # Only a move was typed for that position alone.
    return await command.handler(replace(call, means=press.game, press=kept), *options)


async def _private_games_for(call: Call, name: str) -> list[Table]:
    if not call.caller.private:
        return []
    command = _COMMANDS[name]
    own = await players.own_games(call.repository, call.caller)
    own = [table for table in own if table.game.status in command.statuses]
    if command.undoes and any(table.game.private for table in own):
        return sorted(own, key=lambda table: table.game.clock.began, reverse=True)
    own = [table for table in own if table.game.private]
    if command.phase is None:
        return own
    due = await players.with_positions(call.repository, [table for table in own if table.callers_move])
    return [table for table in due if table.replayed and table.state.phase is command.phase]


async def suggest_games(call: Call, typed: str) -> list[Choice[str]]:
    """Those that wait for the caller come first."""
    return game_lists.choices(await players.own_games(call.repository, call.caller), typed, call.lang)


def suggesting(
    name: str, suggest: Callable[[Call], Awaitable[list[Choice[V]]]]
) -> Callable[[Call], Awaitable[list[Choice[V]]]]:
    """Autocomplete for another option, in the game that the command would mean so far."""

    async def in_its_game(call: Call) -> list[Choice[V]]:
        game = game_lists.game_id(call.interaction.namespace.game)
        if game is None and len(fitting := await _private_games_for(call, name)) == 1:
            game = fitting[0].game.id
        return await suggest(replace(call, means=game))

    return in_its_game
