"""Looking at a game: the board and the briefing."""

from dataclasses import replace

from bot.game import drafts
from bot.game.history import Step
from bot.game.table import Table
from bot.services import past_games
from bot.ui.board import panel, position
from bot.ui.board.additions import amended
from bot.ui.board.view import View
from bot.ui.interaction.call import Call
from bot.ui.messages.button_ids import Press
from bot.ui.messages.screens import MAX_TEXT, Screen, latest_lines
from bot.ui.play import deciding, tapped_turns
from bot.ui.table import joining
from bot.ui.wording import phrases, story
from bot.values.rows import Status
from render.words.language import Language
from rules import Phase

_ROOM_FOR_THE_CLOCK = 200


async def board(call: Call, as_text: bool) -> Screen:
    table = await past_games.here(call.repository, call.caller)
    call.seen.append(table)
    if table.game.status is Status.LOBBY:
        return joining.post(table, call.lang)
    screen = _as_text(table, call.lang) if as_text else position.current(table, call.lang)
    return await amended(call.additions.to_board, call.repository, table, screen, call.lang)


async def press_board(call: Call, press: Press) -> Screen:
    table = await call.look()
    if press.argument != position.ADVICE:
        return await deciding.screen(call, table)
    if table.callers_move and table.state.phase is Phase.DISC:
        screen = await deciding.compared(call, table)
    else:
        screen = position.current(table, call.lang)
    rules = [rule for rule in position.rules(call.lang).values() if rule not in screen.text]
    if press.version == table.game.version:  # An older button may have asked about another kind of move.
        rules = [rule for rule in rules if rule in position.move_advice(table.state, call.lang)]
    return replace(screen, text="\n".join([*rules, screen.text]))


async def press_briefing(call: Call, _: Press) -> Screen:
    """A player who has yet to begin their turn gets the news with the panel, if there is room for all of it."""
    table = await call.look()
    title, steps = changes(table, call.lang)
    lines = latest_lines([f"• {line}" for line in story.tell(table, steps, call.lang)], 1200)
    marked = [event for step in steps if step.is_move for event in step.events]
    if table.callers_move and table.state.phase is Phase.TURN and not drafts.stored(table).placements:
        screen = await tapped_turns.opened(call, table, marked)
        if 1 + len(lines) + len(screen.text.splitlines()) <= panel.MOST_LINES:
            return replace(screen, text="\n".join([screen.text, title, *lines]))  # A phone shows the end.
    screen = position.current(table, call.lang, [title, *lines], marked)
    return await amended(call.additions.to_board, call.repository, table, screen, call.lang)


def changes(table: Table, lang: Language) -> tuple[str, list[Step]]:
    """What has happened since the caller last acted, and a title. A spectator gets as many turns as a round has."""
    history, own = table.history, table.own_chair
    if own:
        last = history.last_decision(own.seat)
        since = last.entry.seq if last else 0
    else:
        turns = [step.entry.seq for step in history.line() if step.is_turn]
        since = turns[-table.game.players :][0] - 1 if turns else 0
    standing = {step.entry.seq for step in history.line()}
    steps = [step for step in history.steps[since:] if not step.play or step.entry.seq in standing]
    if not since:
        title = (
            lang.say("**What changed since the start**") if steps else lang.say("Nothing has changed since the start.")
        )
    elif not own:
        title = lang.say("**What changed in the last turns**")
    elif steps:
        title = lang.say("**What changed since your last move**")
    else:
        title = lang.say("Nothing has changed since your last move.")
    return title, steps


def _as_text(table: Table, lang: Language) -> Screen:
    """The position and, as far as there is room, the moves that posts show in emoji."""
    text = position.in_words(View.of(table, lang), lang, room=MAX_TEXT - _ROOM_FOR_THE_CLOCK)
    lines = [text, *latest_lines(phrases.clock(table, lang)[::-1], _ROOM_FOR_THE_CLOCK)[::-1]]
    title, steps = changes(table, lang)
    room = MAX_TEXT - len("\n".join([*lines, "", title, "…"]).encode("utf-16-le")) // 2
    if (news := latest_lines(story.tell(table, steps, lang, spelled=True), room)) and news != ["…"]:
        lines += ["", title, *news]
    return replace(position.current(table, lang), text="\n".join(lines), attachments=())
