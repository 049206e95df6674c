"""A player's note on a game: the form for it, and showing it."""

from bot.features.study.services import notes
from bot.features.study.ui import study_buttons
from bot.features.study.ui.actions import StudyAction
from bot.game.table import Table
from bot.services.repository import Repository
from bot.ui.board import position
from bot.ui.interaction.call import Call
from bot.ui.messages.button_ids import Address, Press
from bot.ui.messages.forms import Form
from bot.ui.messages.screens import MAX_TEXT, Screen, clip
from bot.ui.play import tapped_turns
from bot.ui.wording.markup import plain
from render.words.language import Language
from rules import Phase

_LEAST_ROOM = 80
_ROOM_ON_THE_PANEL = 85
"""Two lines of a phone."""


async def form(call: Call, press: Press) -> Form:
    table, lang = await call.look(), call.lang
    notes.author(table)
    address = Address(table.game.id, 0, StudyAction.SANDBOX, press.argument) if press.argument else Address.of(table)
    return Form(
        lang.say("Your note on this game"),
        lang.say("Note"),
        lang.say("Only you see it, when you open your turn. Empty it to delete it."),
        address.press(StudyAction.NOTED),
        await notes.read(call.repository, table),
        notes.MAX_NOTE,
    )


async def save(call: Call, press: Press) -> Table:
    return await notes.write(call.repository, call.caller, press.game, press.picked)


async def press_noted(call: Call, press: Press) -> Screen:
    table = await save(call, press)
    if table.callers_move and table.state.phase is Phase.TURN:
        return await tapped_turns.opened(call, table)
    return await offered(call.repository, table, position.current(table, call.lang), call.lang)


async def shown(repository: Repository, table: Table, screen: Screen) -> Screen:
    """A private screen under the caller's note, if they have one. It is the note that is cut to fit."""
    lines = [line for line in map(plain, (await notes.read(repository, table)).splitlines()) if line]
    room = MAX_TEXT - len(screen.text.encode("utf-16-le")) // 2 - 1
    return screen.under(clip("> 📝 " + "\n> ".join(lines), room)) if lines and room >= _LEAST_ROOM else screen


async def offered(repository: Repository, table: Table, screen: Screen, lang: Language) -> Screen:
    """The same, with a button to change it, for a player."""
    return (await shown(repository, table, screen)).plus(study_buttons.note(table, lang)) if table.caller else screen


async def on_panel(repository: Repository, table: Table, screen: Screen, lang: Language) -> Screen:
    """The panel has room for the note's beginning, in one line. The button opens the whole."""
    if note := plain(clip(" ".join((await notes.read(repository, table)).split()), _ROOM_ON_THE_PANEL)):
        screen = screen.under(f"> 📝 {note}")
    return screen.plus(study_buttons.note(table, lang))
