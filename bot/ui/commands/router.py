"""From a pressed button or menu, or a form that was sent, to its handler."""

from collections.abc import Sequence
from functools import partial

import discord
from cachetools import TTLCache

from bot.ui.admin import moderating, server_settings
from bot.ui.admin.setting import Setting
from bot.ui.commands import in_a_game
from bot.ui.commands.parts import Buttons, Once, WithForm
from bot.ui.interaction.call import Call
from bot.ui.interaction.respond import Responder
from bot.ui.messages import forms
from bot.ui.messages.button_ids import Action, Press
from bot.ui.messages.screens import Screen
from bot.ui.play import deciding, from_list, moves, planning, tapped_turns, viewing
from bot.ui.player import own_data, preferences
from bot.ui.table import exporting, game_lists, joining, proposals, resuming, substitutes, voting
from bot.ui.wording.refusals import WordedError


async def _dismiss(call: Call, _press: Press) -> Screen:
    return Screen(call.lang.say("Nothing changed."))


BUTTONS: Buttons = {
    Action.JOIN: from_list.going_on(joining.press_join),
    Action.LEAVE: from_list.going_on(joining.press_leave),
    Action.RELEASE: joining.press_release,
    Action.CANCEL: joining.press_cancel,
    Action.DISC: moves.press_disc,
    Action.CROWNS: moves.press_crowns,
    Action.CONFIRM: moves.press_confirm,
    Action.PANEL: tapped_turns.press_open,
    Action.DRAFT: tapped_turns.press_draft,
    Action.UNDO: tapped_turns.press_draft,
    Action.CLEAR: tapped_turns.press_draft,
    Action.AIM: tapped_turns.press_draft,
    Action.ODDS: tapped_turns.press_odds,
    Action.BOARD: viewing.press_board,
    Action.BRIEFING: viewing.press_briefing,
    Action.RESIGN: substitutes.press_resign,
    Action.AGREE: from_list.going_on(voting.press_agree),
    Action.DECLINE: from_list.going_on(voting.press_decline),
    Action.PUT: from_list.going_on(voting.press_put),
    Action.CARRY: from_list.going_on(voting.press_put),
    Action.ADMIT: substitutes.press_admit,
    Action.PLAN: planning.press_plan,
    Action.PROPOSE: Once(proposals.press_propose),
    Action.REMATCH: proposals.press_rematch,
    Action.TAKE: substitutes.press_take,
    Action.VACATE: substitutes.press_vacate,
    Action.WAIT: from_list.going_on(substitutes.press_wait),
    Action.RESUME: resuming.press_resume,
    Action.GAMES: game_lists.press_games,
    Action.OPEN: from_list.press_open,
    Action.SERVER_GAMES: moderating.press_games,
    Action.COMPUTER: joining.press_computer,
    Action.HINT: deciding.press_hint,
    Action.ADOPT: tapped_turns.press_adopt,
    Action.MEANT: preferences.press_meant,
    Action.ERASE: own_data.press_erase,
    Action.EXPORT: exporting.press_export,
    Action.MODERATOR_END: moderating.press_end,
    Action.MODERATOR_OPEN: moderating.press_open_seat,
    Action.MODERATOR_MOVE: moderating.press_move,
    Action.OVERDUE_GAMES: moderating.press_games,
    Action.IN_GAME: in_a_game.press_in_game,
    Action.DISMISS: _dismiss,
}


class Router:
    def __init__(self, responder: Responder, added: Sequence[Buttons], settings: Sequence[Setting]) -> None:
        self._responder = responder
        self.buttons = {**BUTTONS, Action.UNSET: partial(server_settings.press_unset, settings)}
        for buttons in added:
            if taken := self.buttons.keys() & buttons.keys():
                raise ValueError(f"Two parts of the bot answer {sorted(taken)}")
            self.buttons.update(buttons)
        self._under_way: TTLCache[tuple[int, str], bool] = TTLCache(10_000, 15 * 60, responder.repository.clock)

    async def route(self, interaction: discord.Interaction) -> None:
        data: dict[str, object] = dict(interaction.data or {})
        press = Press.read(str(data.get("custom_id")), forms.entered(data))
        if press is None or press.action not in self.buttons:
            await self._responder.answer(interaction, _unknown, anywhere=True)
        elif isinstance(way := self.buttons[press.action], WithForm):
            await self._responder.ask(interaction, lambda call: way.make(call, press), press)
        else:
            handler = partial(self._once, way) if isinstance(way, Once) else way
            await self._responder.answer(
                interaction, lambda call: handler(call, press), anywhere=not press.game, press=press
            )

    async def _once(self, once: Once, call: Call, press: Press) -> Screen:
        if not once.when(press):
            return await once.handler(call, press)
        tap = call.interaction.user.id, press.custom_id
        if tap in self._under_way:
            raise WordedError(call.lang.say("That is already done, or on its way."))
        self._under_way[tap] = True
        try:
            screen = await once.handler(call, press)
        except BaseException:
            self._under_way.pop(tap, None)
            raise
        if not screen.public:
            self._under_way.pop(tap, None)
        return screen


async def _unknown(call: Call) -> Screen:
    return Screen(call.lang.say("I do not know that button. `/carolus board` has fresh ones."))
