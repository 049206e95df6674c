"""The buttons that lead from a game to its sandbox, a note or a suggestion."""

from bot.features.study.services import suggestions
from bot.features.study.ui.actions import StudyAction
from bot.game.table import Table
from bot.services.repository import Repository
from bot.ui.board.additions import UnderPost
from bot.ui.messages.button_ids import Press
from bot.ui.messages.screens import Button
from bot.values.rows import Status
from render.words.language import Language
from rules import Move, write_move

_ANALYSIS, _HISTORY = "analysis", "history"
"""The review's actions. That feature uses this one, so they are named by their values, which never change."""


def try_moves(table: Table, seq: int, lang: Language, move: Move | None = None, label: str = "") -> Button:
    """Opens the position after this entry of the log, with this move played. It never goes stale."""
    press = Press(StudyAction.TRY, table.game.id, seq, write_move(move) if move else "")
    return Button(label or lang.say("Try moves"), press)


def to_the_review(table: Table, seq: int, lang: Language) -> list[Button]:
    """From the position after this entry of the log, to the pages of the analysis and the history that show it."""
    line = table.history.line(seq)
    history = Button(lang.say("To the history"), Press(_HISTORY, table.game.id, sum(step.is_turn for step in line)))
    if table.game.status is not Status.OVER or not table.history.turns():
        return [history]
    return [Button(lang.say("To the analysis"), Press(_ANALYSIS, table.game.id, argument=str(len(line)))), history]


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
