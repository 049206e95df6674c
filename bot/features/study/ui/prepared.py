"""A turn that was prepared in a sandbox, offered on the game's panel."""

from discord import ButtonStyle

from bot.features.study.services import sandboxes
from bot.game import drafts
from bot.game.drafts import Draft
from bot.game.table import Table
from bot.services.repository import Repository
from bot.ui.messages.button_ids import Action, Press
from bot.ui.messages.screens import Button, Menu, Screen
from render.words.language import Language


async def offered(repository: Repository, table: Table, screen: Screen, lang: Language) -> Screen:
    """Unless it is the draft already."""
    turn = await sandboxes.prepared_turn(repository, table)
    if not turn or drafts.stored(table).turn(table.state) == turn:
        return screen
    press = Press.at(table, Action.ADOPT, Draft(turn.placements, turn.steps))
    if any(not isinstance(row, Menu) and press in (button.target for button in row) for row in screen.rows):
        return screen  # A partner has suggested the same, and Discord refuses two buttons with one id.
    return screen.plus(Button(lang.say("My turn from the sandbox"), press, ButtonStyle.primary, "🧪"))
