"""From a pressed button or menu, or a form that was sent, to its handler."""

from collections.abc import Awaitable, Callable

import discord
from cachetools import TTLCache

from bot.features.club.ui import seeking
from bot.features.puzzles.ui import solving
from bot.features.ratings.ui import statistics
from bot.features.review.ui import analysis, export, history, replay
from bot.features.study.ui import notes, sandbox, suggesting
from bot.features.tournaments.ui import looking, running, taking_part
from bot.features.tutorial.ui import help_pages, tutorial
from bot.ui.admin import moderating, server_settings
from bot.ui.interaction.call import Call
from bot.ui.interaction.respond import Responder
from bot.ui.messages import forms
from bot.ui.messages.button_ids import Action, Press
from bot.ui.messages.screens import Screen
from bot.ui.play import moves, planning, tapped_turns, viewing
from bot.ui.player import own_data, preferences
from bot.ui.table import joining, proposals, resuming, substitutes, voting
from bot.ui.wording.refusals import WordedError


async def _dismiss(call: Call, _press: Press) -> Screen:
    return Screen(call.lang.say("Nothing changed."))


HANDLERS: dict[Action, Callable[[Call, Press], Awaitable[Screen]]] = {
    Action.JOIN: joining.press_join,
    Action.LEAVE: joining.press_leave,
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
    Action.HELP: help_pages.press_help,
    Action.TUTORIAL: tutorial.press_tutorial,
    Action.RESIGN: substitutes.press_resign,
    Action.AGREE: voting.press_agree,
    Action.DECLINE: voting.press_decline,
    Action.PUT: voting.press_put,
    Action.CARRY: voting.press_put,
    Action.ADMIT: substitutes.press_admit,
    Action.PLAN: planning.press_plan,
    Action.PROPOSE: proposals.press_propose,
    Action.REMATCH: proposals.press_rematch,
    Action.TAKE: substitutes.press_take,
    Action.VACATE: substitutes.press_vacate,
    Action.WAIT: substitutes.press_wait,
    Action.RESUME: resuming.press_resume,
    Action.GAMES: taking_part.press_games,
    Action.SERVER_GAMES: moderating.press_games,
    Action.COMPUTER: joining.press_computer,
    Action.HINT: tapped_turns.press_hint,
    Action.TRY: sandbox.press_try,
    Action.SANDBOX: sandbox.press_within,
    Action.FRESH: sandbox.press_fresh,
    Action.ADOPT: tapped_turns.press_adopt,
    Action.SUGGEST: suggesting.press_suggest,
    Action.NOTED: tapped_turns.press_noted,
    Action.PUZZLE: solving.press_puzzle,
    Action.HISTORY: history.press_history,
    Action.REPLAY: replay.press_replay,
    Action.ANALYSIS: analysis.press_analysis,
    Action.MEANT: preferences.press_meant,
    Action.ERASE: own_data.press_erase,
    Action.EXPORT: export.press_export,
    Action.MODERATOR_END: moderating.press_end,
    Action.MODERATOR_OPEN: moderating.press_open_seat,
    Action.MODERATOR_MOVE: moderating.press_move,
    Action.SIGN_UP: running.press_sign_up,
    Action.ENTER: taking_part.press_join,
    Action.UNENTER: taking_part.press_leave,
    Action.DROP_OUT: taking_part.press_withdraw,
    Action.WHICH_TOURNAMENT: running.press_which,
    Action.START_EARLY: running.press_start,
    Action.RESCHEDULE: running.press_reschedule,
    Action.WITHDRAW: running.press_remove,
    Action.CALL_OFF: running.press_cancel,
    Action.NEXT_SEASON: running.press_next_season,
    Action.TOURNAMENTS: looking.press_tournaments,
    Action.STANDINGS: looking.press_standings,
    Action.SHARE_STANDINGS: looking.press_share,
    Action.POOL_GAMES: looking.press_games,
    Action.SPREADSHEET: looking.press_spreadsheet,
    Action.OVERDUE_GAMES: moderating.press_games,
    Action.UNSET: server_settings.press_unset,
    Action.LEADERBOARD: statistics.press_leaderboard,
    Action.SHARE_STANDING: statistics.press_share,
    Action.ACCEPT_SEEK: seeking.press_accept,
    Action.WITHDRAW_SEEK: seeking.press_withdraw,
    Action.SIT: seeking.press_sit,
    Action.DISMISS: _dismiss,
}
_SHARING = (Action.SHARE_STANDING, Action.SHARE_STANDINGS)
"""Their version is that of no game, but sets each reply's button apart, so that a new reply can be shared again."""


class Router:
    def __init__(self, responder: Responder) -> None:
        self._responder = responder
        self._under_way: TTLCache[tuple[int, str], bool] = TTLCache(10_000, 15 * 60, responder.repository.clock)
        """Taps that open a thread or share a reply. Neither has a version that a second tap could fail."""

    async def route(self, interaction: discord.Interaction) -> None:
        data: dict[str, object] = dict(interaction.data or {})
        press = Press.read(str(data.get("custom_id")), forms.entered(data))
        if press and press.action is Action.NOTE:
            await self._responder.ask(interaction, lambda call: notes.form(call, press), press)
            return
        await self._responder.answer(
            interaction, lambda call: self._handle(call, press), anywhere=not (press and press.game), press=press
        )

    async def _handle(self, call: Call, press: Press | None) -> Screen:
        if press is None:
            return Screen(call.lang.say("I do not know that button. `/carolus board` has fresh ones."))
        sharing = press.action in _SHARING or (press.action is Action.REPLAY and press.argument)
        opening = press.action is Action.PROPOSE or tutorial.opens_a_game(press)
        if not opening and not sharing:
            return await HANDLERS[press.action](call, press)
        tap = call.interaction.user.id, press.custom_id
        if tap in self._under_way:
            raise WordedError(call.lang.say("That is already done, or on its way."))
        self._under_way[tap] = True
        try:
            screen = await HANDLERS[press.action](call, press)
        except BaseException:
            self._under_way.pop(tap, None)
            raise
        if not sharing:
            self._under_way.pop(tap, None)
        return screen
