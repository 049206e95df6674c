"""The buttons that lead from a game to its sandbox, a note or a suggestion."""

from bot.features.study.services import suggestions
from bot.features.study.ui.actions import StudyAction
from bot.game.table import Table
from bot.services.repository import Repository
from bot.ui.board.additions import UnderPost
from bot.ui.messages.button_ids import Press
from bot.ui.messages.screens import Button
from render.words.language import Language
from rules import Move, write_move


def try_moves(table: Table, seq: int, lang: Language, move: Move | None = None, label: str = "") -> Button:
    """Opens the position after this entry of the log, with this move played. It never goes stale."""
    press = Press(StudyAction.TRY, table.game.id, seq, write_move(move) if move else "")
    return Button(label or lang.say("Try moves"), press)


def note(table: Table, lang: Language, sandbox_id: int | None = None) -> Button:
    """From a sandbox, the note leads back there."""
    return Button(lang.say("Note"), Press.at(table, StudyAction.NOTE, sandbox_id or ""), emoji="📝")


def suggest(table: Table, lang: Language) -> list[Button]:
    """One, where the player to act has a partner who could use it."""
    return (
        [Button(lang.say("Suggest a turn"), Press.at(table, StudyAction.SUGGEST))]
        if suggestions.suggester(table)
        else []
    )


async def under_post(_: Repository, table: Table, seq: int, lang: Language) -> UnderPost:
    return UnderPost(on_position=[try_moves(table, seq, lang)], beside_move=suggest(table, lang))
