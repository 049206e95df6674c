"""The buttons that lead from a game to its sandbox, a note or a suggestion."""

from bot.features.study.services import suggestions
from bot.game.table import Table
from bot.ui.messages.button_ids import Action, Press
from bot.ui.messages.screens import Button
from render.words.language import Language
from rules import Move, write_move


def try_moves(table: Table, seq: int, lang: Language, move: Move | None = None, label: str = "") -> Button:
    """Opens the position after this entry of the log, with this move played. It never goes stale."""
    press = Press(Action.TRY, table.game.id, seq, write_move(move) if move else "")
    return Button(label or lang.say("Try moves"), press)


def note(table: Table, lang: Language, sandbox_id: int | None = None) -> Button:
    """From a sandbox, the note leads back there."""
    return Button(lang.say("Note"), Press.at(table, Action.NOTE, sandbox_id or ""), emoji="📝")


def suggest(table: Table, lang: Language) -> list[Button]:
    """One, where the player to act has a partner who could use it."""
    return [Button(lang.say("Suggest a turn"), Press.at(table, Action.SUGGEST))] if suggestions.suggester(table) else []
