"""Taps on the turn panel of a stored game. Each keeps the draft."""

from collections.abc import Sequence
from dataclasses import replace

from bot.game import drafts
from bot.game.drafts import Draft
from bot.game.table import Table
from bot.services.computer import imported_games
from bot.ui.board import panel
from bot.ui.board.additions import amended
from bot.ui.board.view import View
from bot.ui.interaction.call import Call
from bot.ui.messages.button_ids import Press
from bot.ui.messages.screens import Screen
from rules.events import Event


async def view(call: Call, table: Table) -> View:
    """There are no hints, and so no threats on Confirm, where they would help in a copy or an original."""
    shown = View.of(table, call.lang)
    if shown.hints:
        try:
            await imported_games.check_may_consult(call.repository, table, call.caller.user)
        except imported_games.StillPlayedError:
            return replace(shown, hints=False)
    return shown


async def opened(call: Call, table: Table, marked: Sequence[Event] = ()) -> Screen:
    """The panel with the stored draft, and what the features add. Its picture marks the last turn, or ``marked``."""
    shown = await view(call, table)
    screen = panel.screen(replace(shown, marked=tuple(marked) or shown.marked), drafts.stored(table), call.lang)
    return await amended(call.additions.to_panel, call.repository, table, screen, call.lang)


async def press_open(call: Call, _: Press) -> Screen:
    return await opened(call, await call.look())


async def press_draft(call: Call, press: Press) -> Screen:
    draft = panel.draft_of(press)
    async with call.change() as table:
        drafts.save(table, draft)
    if draft == Draft():
        return await opened(call, table)
    return panel.screen(await view(call, table), draft, call.lang)


async def press_adopt(call: Call, press: Press) -> Screen:
    """A whole turn, from a sandbox or a partner, becomes the draft."""
    screen = await press_draft(call, press)
    return screen.under(call.lang.say("This is now your draft in the real game. **Confirm** plays it."))


async def press_odds(call: Call, press: Press) -> Screen:
    return panel.odds(View.of(await call.look(), call.lang), panel.draft_of(press), call.lang)


async def hinted(call: Call, table: Table) -> Screen:
    async with call.thinking():
        turn = await call.computers.hint(table)
    async with call.change() as table:
        drafts.save(table, Draft(turn.placements, turn.steps))
    return panel.hinted(View.of(table, call.lang), turn, call.lang)
