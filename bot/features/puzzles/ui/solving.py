"""Solving a puzzle on the turn panel: one from the book, or a win that was missed in a finished game.

A button holds its puzzle's key: an id from the book, or else a game's id, with the missed turn's place in the log
as its version. So nothing need be stored for a puzzle to go on after a restart.
"""

from dataclasses import dataclass, replace

from discord import ButtonStyle

from bot.features.puzzles.model import book
from bot.features.puzzles.model.levels import TOP_LEVEL, Standing
from bot.features.puzzles.services import progress
from bot.features.puzzles.ui import wording
from bot.features.puzzles.ui.actions import PuzzleAction
from bot.game.drafts import Draft
from bot.services.computer import imported_games
from bot.ui.board import free_play, panel, position
from bot.ui.board.view import View
from bot.ui.interaction.call import Call
from bot.ui.messages.button_ids import Action, Address, Press
from bot.ui.messages.screens import Button, Screen
from bot.ui.wording.markup import small
from bot.ui.wording.refusals import WordedError
from bot.values.rows import GameId, Status
from render import Name
from render.words.language import Language
from rules import Turn
from rules.forecast import stops
from rules.tactics.puzzles import Puzzle, solves, win_in

_ANALYSIS = "analysis"
"""The review's action. That feature uses this one, so it is named by its value, which never changes."""
_SOLUTION = "solution"
"""As the argument of a hint, in place of the draft."""


@dataclass(frozen=True, slots=True)
class Posed:
    """A puzzle as it is put to a player."""

    puzzle: Puzzle
    view: View
    title: str
    onward: Button
    entry: book.Entry | None = None
    """A missed win has none, and leaves no progress."""


def posed(entry: book.Entry, lang: Language) -> Posed:
    puzzle = book.puzzle(entry)
    view = View(puzzle.state, (Name(""),) * entry.players, Address.within(PuzzleAction.PUZZLE, entry.id, 0), odds=False)
    title = lang.say("Puzzle, level {level} of {top}", level=entry.level, top=TOP_LEVEL)
    return Posed(puzzle, view, title, Button(lang.say("Next puzzle"), Press(PuzzleAction.PUZZLE)), entry)


async def open_puzzle(call: Call, *, another: bool = False) -> Screen:
    """The one that the caller left unfinished, if there is one and they do not ask for another."""
    entry = await progress.choose(call.repository, call.caller, another=another)
    return await _answer(call, posed(entry, call.lang), Press(Action.PANEL))


async def press_puzzle(call: Call, press: Press) -> Screen:
    key, inner = press.unwrapped()
    if inner is None:
        return await open_puzzle(call, another=True)
    if press.version:
        return await _answer(call, await _missed_win(call, GameId(key), press.version), inner)
    if key not in book.entries():
        raise _unknown(call.lang)
    return await _answer(call, posed(book.entries()[key], call.lang), inner)


async def _missed_win(call: Call, game: GameId, seq: int) -> Posed:
    table = await call.repository.look(call.caller, game)
    await imported_games.check_may_consult(call.repository, table, call.caller.user)
    over = table.game.status is Status.OVER and seq <= table.history.version
    puzzle = win_in(table.history.state_at(seq - 1)) if over else None
    if puzzle is None:
        raise _unknown(call.lang)
    address = Address.within(PuzzleAction.PUZZLE, game, seq)
    view = replace(View.of(table, call.lang, seq - 1), address=address, hints=False, odds=False)
    title = call.lang.say("A win that was missed in round {round}", round=puzzle.state.round)
    return Posed(puzzle, view, title, Button(call.lang.say("Back to the analysis"), Press(_ANALYSIS, game)))


def _unknown(lang: Language) -> WordedError:
    return WordedError(lang.say("I no longer have that puzzle. `/carolus learn puzzle` gives you another."))


async def _answer(call: Call, posed: Posed, press: Press) -> Screen:
    lang, view, puzzle = call.lang, posed.view, posed.puzzle
    if press.action == Action.HINT and press.argument == _SOLUTION:
        await _note(call, posed, Standing.SHOWN)
        return _played(posed, puzzle.solution, lang.say("**One solution**"), lang, done=True)
    if press.action == Action.HINT:
        shown = free_play.tapped(view, replace(press, action=Action.DRAFT), lang)
        assert isinstance(shown, Screen)
        await _note(call, posed, Standing.HINTED)
        return _asking(posed, shown.under(f"💡 {wording.hint(puzzle, lang)}"), panel.draft_of(press), lang)
    found = free_play.tapped(view, press, lang)
    if isinstance(found, Screen):
        if press.action == Action.PANEL:
            await _note(call, posed, Standing.OPENED)
        return _asking(posed, found, panel.draft_of(press), lang)
    assert isinstance(found, Turn)
    if not solves(puzzle.state, puzzle.goal, found):
        await _note(call, posed, Standing.MISSED)
        return _played(posed, found, "❌ " + lang.say("**Not that one.**"), lang, done=False)
    shown = _played(posed, found, "✅ " + lang.say("**Solved!**"), lang, done=True)
    if reached := await _note(call, posed, Standing.SOLVED):
        tally = lang.plural(
            "You have solved {n} puzzle, and are at level {level}.",
            "You have solved {n} puzzles, and are at level {level}.",
            reached.solved,
            level=reached.level,
        )
        return replace(shown, text=f"{shown.text}\n{small(tally)}")
    return shown


async def _note(call: Call, posed: Posed, step: Standing) -> progress.Progress | None:
    return await progress.note(call.repository, call.caller, posed.entry, step) if posed.entry else None


def _asking(posed: Posed, shown: Screen, draft: Draft, lang: Language) -> Screen:
    head = f"{small(f'🧩 {posed.title}')}\n{wording.task(posed.puzzle, lang)}"
    return replace(shown.under(head), rows=[*shown.rows, [*_help(posed, draft, lang), posed.onward]])


def _played(posed: Posed, turn: Turn, verdict: str, lang: Language, *, done: bool) -> Screen:
    view, state = posed.view, posed.puzzle.state
    stop = stops(state, turn.placements)[turn.steps - 1]
    lines = [small(f"🧩 {posed.title}"), verdict, *wording.played(state, turn, stop, lang)]
    buttons = [replace(posed.onward, style=ButtonStyle.primary)]
    if not done:
        lines += wording.why_wrong(view, posed.puzzle.goal, stop, lang)
        again = Button(lang.say("Try again"), view.press(Action.PANEL), ButtonStyle.primary)
        buttons = [again, *_help(posed, Draft(), lang), posed.onward]
    after = replace(view, state=stop.state, marked=stop.events)
    return Screen("\n".join(lines), [buttons], [position.picture(after, lang, (), lang.say("After this turn"))])


def _help(posed: Posed, draft: Draft, lang: Language) -> list[Button]:
    return [
        Button(lang.say("Hint"), posed.view.press(Action.HINT, draft), emoji="💡"),
        Button(lang.say("Solution"), posed.view.press(Action.HINT, _SOLUTION)),
    ]
