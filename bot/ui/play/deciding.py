"""The screen of a player's next decision in a stored game."""

from bot.game.table import Table
from bot.ui.board import position
from bot.ui.interaction.call import Call
from bot.ui.messages.screens import Screen
from bot.ui.play import tapped_turns
from rules import Phase


async def screen(call: Call, table: Table) -> Screen:
    """The panel, the discs or the crowns, with the picture; or the position, if the move is not the caller's.

    It leaves room for one line above it.
    """
    if table.callers_move and table.state.phase is Phase.TURN:
        return await tapped_turns.opened(call, table)
    return position.current(table, call.lang)
