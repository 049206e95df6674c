"""The screen of a player's next decision in a stored game, and the help with a disc."""

from bot.game.table import Table
from bot.ui.board import discs, position
from bot.ui.board.view import View
from bot.ui.interaction.call import Call
from bot.ui.messages.button_ids import Press
from bot.ui.messages.screens import Screen
from bot.ui.play import planning, tapped_turns
from rules import Phase


async def screen(call: Call, table: Table) -> Screen:
    """The panel, the discs or the crowns, with the picture; or the position, if the move is not the caller's.

    It leaves room for one line above it.
    """
    if table.callers_move and table.state.phase is Phase.TURN:
        return await tapped_turns.opened(call, table)
    return planning.with_kept_plan(table, position.current(table, call.lang), call.lang)


async def compared(call: Call, table: Table) -> Screen:
    """For the player whose disc is due."""
    return planning.with_kept_plan(table, discs.compared(await tapped_turns.view(call, table), call.lang), call.lang)


async def press_hint(call: Call, _: Press) -> Screen:
    table = await call.look()
    if table.state.phase is not Phase.DISC:
        return await tapped_turns.hinted(call, table)
    async with call.thinking():
        disc = await call.computers.disc_hint(table)
    return discs.hinted(View.of(table, call.lang), disc, call.lang)
