"""Playing from the list of games: opening what waits in a game, wherever its player is, and going on from an answer."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

from bot.game.awaiting import Task, awaited
from bot.game.refusals import UnknownGameError
from bot.game.table import Table
from bot.services import players
from bot.store.errors import StorageError
from bot.ui.board import panel, position
from bot.ui.board.additions import UnderPost, amended, joined
from bot.ui.interaction.call import Call
from bot.ui.messages.button_ids import Action, Press
from bot.ui.messages.screens import Button, Menu, Row, Screen, latest_lines
from bot.ui.play import deciding, planning, viewing
from bot.ui.table import game_lists, joining, substitutes, voting
from bot.ui.wording import story
from bot.values.rows import Status
from render.words.language import Language
from rules import Phase

PressHandler = Callable[[Call, Press], Awaitable[Screen]]
_MOST = 5
"""Rows in a message, and buttons in a row."""
_ROOM_FOR_NEWS = 600


async def press_open(call: Call, _: Press) -> Screen:
    """The button is for a game and for no position, so it opens whatever waits now."""
    table = await call.look()
    if not table.own_chair:
        raise UnknownGameError
    return await _opened(call, table)


async def _opened(call: Call, table: Table) -> Screen:
    """A question comes before the move, which would let it lapse unseen."""
    lang, own = call.lang, [wait for wait in awaited(table) if table.chair(wait.seat) == table.own_chair]
    back = Button(lang.say("My games"), Press(Action.GAMES, argument="0"))
    if table.game.status in (Status.LOBBY, Status.CANCELLED):
        lobby = joining.invitation(table, lang) if own else joining.post(table, lang)
        return replace(lobby, rows=[*lobby.rows, [back]])
    if question := next((wait.question for wait in own if wait.question), None):
        asking = voting.post(table, question, lang)
    elif not table.callers_move and any(wait.task is Task.SEAT for wait in own):
        lines, rows = substitutes.remedies(table, lang, [c.seat for c in table.chairs if c != table.own_chair])
        asking = Screen("\n".join(lines), [_for_a_player(row) for row in rows])
    else:
        return await _position(call, table, back)
    board = Button(lang.say("Show the board"), Press.at(table, Action.BRIEFING))
    return replace(asking, rows=[*asking.rows, [board, back]]).under(game_lists.title(table, lang))


def _for_a_player(row: Row) -> Row:
    """Without **Take seat**, since they have one."""
    if isinstance(row, Menu):
        return row
    return [button for button in row if not (isinstance(button.target, Press) and button.target.action == Action.TAKE)]


async def _position(call: Call, table: Table, back: Button) -> Screen:
    """The player's move, or else the board. The game's post may be far away, so its buttons follow if there is room."""
    lang, repository = call.lang, call.repository
    parts = [await add(repository, table, table.game.version, lang) for add in call.additions.to_post]
    added, news = joined(UnderPost, parts), _news(table, lang)
    changes = Button(lang.say("What changed?"), Press.at(table, Action.BRIEFING))
    if table.callers_move and table.state.phase is Phase.TURN:  # The panel names no opponent, and has its own note.
        screen, buttons = await deciding.screen(call, table), [changes, *added.on_position]
        room = panel.MOST_LINES - 1 - len(screen.text.splitlines())
        screen = screen.under("\n".join([game_lists.title(table, lang), *(news[-room:] if room > 0 else [])]))
    else:
        screen = planning.with_kept_plan(table, position.current(table, lang, news), lang)
        screen = await amended(call.additions.to_board, repository, table, screen, lang)
        buttons = [changes, *added.on_position, *(added.afterwards if table.state.result else [])]
        if table.acting and not table.callers_move:
            buttons += [*planning.post_button(table, lang), *added.beside_move]
    rows, buttons = [row for row in screen.rows if row], [*buttons, back]
    if rows and not isinstance(last := rows[-1], Menu) and len(last) == 1 and len(buttons) < _MOST:
        rows, buttons = rows[:-1], [*last, *buttons]  # A lone button would cost a phone a whole row.
    return replace(screen, rows=[*rows, buttons[:_MOST]][:_MOST])


def _news(table: Table, lang: Language) -> list[str]:
    """The latest of what has happened since the player's last move, as the post would tell it."""
    lines = story.tell(table, viewing.changes(table, lang)[1], lang, brief=True)
    lines = [line for line in lines if line != lang.say("Round {round} began.", round=table.state.round)]
    return latest_lines(lines[-table.game.players :], _ROOM_FOR_NEWS)


def going_on(handler: PressHandler) -> PressHandler:
    """For an answer given on a private screen: go on to what else waits, in this game or in the next."""

    async def handle(call: Call, press: Press) -> Screen:
        screen, message = await handler(call, press), call.interaction.message
        if screen.rows or not (message and message.flags.ephemeral):
            return screen
        with suppress(StorageError):
            waiting = list(filter(players.waits, await players.own_games(call.repository, call.caller)))
            if same := [table for table in waiting if table.game.id == press.game and not call.is_at(table)]:
                (table,) = await players.with_positions(call.repository, same)
                return (await _opened(call, table)).under(screen.text)
            if others := [table for table in waiting if table.game.id != press.game]:
                return game_lists.with_next(others[0], screen, call.lang, call.seen[-1] if call.seen else None)
        return screen

    return handle
