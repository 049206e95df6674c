"""A finished game's missed wins, as buttons that open them as puzzles."""

from bot.features.puzzles.ui.actions import PuzzleAction
from bot.game.table import Table
from bot.ui.messages.button_ids import Action, Address
from bot.ui.messages.screens import Button
from render.words.language import Language
from rules import Turn
from rules.tactics.puzzles import Goal, is_evident, misses_a_win

_A_ROW = 5


def buttons(table: Table, lang: Language) -> list[Button]:
    """One row, which may be empty. If there are too many, the caller's own come first."""
    history, found = table.history, []
    turns = ((step.entry, step.play.move) for step in history.line() if step.play and isinstance(step.play.move, Turn))
    for number, (entry, turn) in enumerate(turns, 1):
        state = history.state_at(entry.seq - 1)
        if misses_a_win(state, turn) and not is_evident(state, Goal.WIN):
            own = table.caller is not None and entry.player_id == table.caller.id
            press = Address.within(PuzzleAction.PUZZLE, table.game.id, entry.seq).press(Action.PANEL)
            found.append((not own, Button(lang.say("Missed win: turn {turn}", turn=number), press, emoji="🧩")))
    return [button for _, button in sorted(found, key=lambda pair: pair[0])[:_A_ROW]]
