"""A tap on the panel for a move that is not the caller's to make in a game: in a sandbox, or for a partner."""

from bot.features.study.services import advice
from bot.game.table import Table
from bot.ui.board import discs, free_play, panel
from bot.ui.board.view import View
from bot.ui.interaction.call import Call
from bot.ui.messages.button_ids import Action, Press
from bot.ui.messages.screens import Screen
from rules import LayDisc, Move, Turn


async def tapped(call: Call, table: Table | None, view: View, press: Press) -> Screen | Move:
    """``free_play.tapped``, and hints where the game that the position comes from allows them."""
    if press.action != Action.HINT:
        return free_play.tapped(view, press, call.lang)
    await advice.check(call.repository, table)
    async with call.thinking():
        move = await call.computers.best_move(view.state, asker=call.caller.user.discord_id)
    if isinstance(move, LayDisc):
        return discs.hinted(view, move, call.lang)
    assert isinstance(move, Turn)
    return panel.hinted(view, move, call.lang)
