"""From a pressed button or menu to its handler."""

from collections.abc import Awaitable, Callable

import discord

from bot.tables.refusals import TableError
from bot.ui import (
    admin,
    listing,
    lobby,
    motions,
    moves,
    panel,
    plans,
    privacy,
    proposals,
    resuming,
    review,
    seats,
    viewing,
)
from bot.ui import help as guide
from bot.ui.desk import Call, Desk
from bot.ui.presses import Action, Press
from bot.ui.screens import Screen

HANDLERS: dict[Action, Callable[[Call, Press], Awaitable[Screen]]] = {
    Action.JOIN: lobby.press_join,
    Action.LEAVE: lobby.press_leave,
    Action.RELEASE: lobby.press_release,
    Action.CANCEL: lobby.press_cancel,
    Action.DISC: moves.press_disc,
    Action.CROWNS: moves.press_crowns,
    Action.CONFIRM: moves.press_confirm,
    Action.PANEL: panel.press_open,
    Action.DRAFT: panel.press_draft,
    Action.UNDO: panel.press_draft,
    Action.CLEAR: panel.press_draft,
    Action.AIM: panel.press_draft,
    Action.BOARD: viewing.press_board,
    Action.BRIEFING: viewing.press_briefing,
    Action.HELP: guide.press_help,
    Action.RESIGN: seats.press_resign,
    Action.AGREE: motions.press_agree,
    Action.DECLINE: motions.press_decline,
    Action.PUT: motions.press_put,
    Action.PLAN: plans.press_plan,
    Action.PROPOSE: proposals.press_propose,
    Action.REMATCH: proposals.press_rematch,
    Action.TAKE: seats.press_take,
    Action.VACATE: seats.press_vacate,
    Action.WAIT: seats.press_wait,
    Action.RESUME: resuming.press_resume,
    Action.GAMES: listing.press_games,
    Action.SERVER_GAMES: admin.press_games,
    Action.COMPUTER: lobby.press_computer,
    Action.HINT: panel.press_hint,
    Action.HISTORY: review.press_history,
    Action.REPLAY: review.press_replay,
    Action.ANALYSIS: review.press_analysis,
    Action.ERASE: privacy.press_erase,
}


class Router:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._proposing: set[int] = set()
        """The users for whom a game is being opened. A new thread has no version that a second tap could fail."""

    async def route(self, interaction: discord.Interaction) -> None:
        data: dict[str, object] = dict(interaction.data or {})
        values = data.get("values")
        press = Press.read(str(data.get("custom_id")), str(values[0]) if isinstance(values, list) and values else "")
        await self._desk.answer(
            interaction, lambda call: self._handle(call, press), anywhere=not (press and press.game)
        )

    async def _handle(self, call: Call, press: Press | None) -> Screen:
        if press is None:
            return Screen("I do not know that button. `/carolus board` has fresh ones.")
        if press.action is not Action.PROPOSE:
            return await HANDLERS[press.action](call, press)
        user = call.interaction.user.id
        if user in self._proposing:
            raise TableError("That is already being done.")
        self._proposing.add(user)
        try:
            return await HANDLERS[press.action](call, press)
        finally:
            self._proposing.remove(user)
