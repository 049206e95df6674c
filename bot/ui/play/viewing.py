"""Looking at a game: the board and the briefing."""

from dataclasses import replace

from bot.game.table import Table
from bot.services import past_games
from bot.ui.board import position
from bot.ui.board.additions import amended
from bot.ui.board.view import View
from bot.ui.interaction.call import Call
from bot.ui.messages.button_ids import Press
from bot.ui.messages.screens import MAX_TEXT, Screen, latest_lines
from bot.ui.table import joining
from bot.ui.wording import phrases, story
from bot.values.rows import Status
from render.words.language import Language

_ROOM_FOR_THE_CLOCK = 200


async def board(call: Call, as_text: bool) -> Screen:
    table = await past_games.here(call.repository, call.caller)
    if table.game.status is Status.LOBBY:
        return joining.post(table, call.lang)
    screen = _as_text(table, call.lang) if as_text else position.current(table, call.lang)
    return await amended(call.additions.to_board, call.repository, table, screen, call.lang)


async def press_board(call: Call, press: Press) -> Screen:
    table = await call.look()
    screen = position.current(table, call.lang)
    if press.argument != position.ADVICE:
        return screen
    if not table.callers_move:
        screen = replace(screen, text="\n".join([screen.text, *position.move_advice(table.state, call.lang)]))
    if press.version != table.game.version:
        return replace(screen, text="\n".join([screen.text, *position.late_advice(table.state, call.lang)]))
    # A post has the picture already. A private reply is replaced, so it needs its own again.
    message = call.interaction.message
    return screen if message and message.flags.ephemeral else replace(screen, attachments=())


async def press_briefing(call: Call, _: Press) -> Screen:
    """What has changed since the caller last acted; for a spectator, the last turn."""
    table = await call.look()
    history, own, lang = table.history, table.own_chair, call.lang
    if own:
        last = history.last_decision(own.seat)
        since = last.entry.seq if last else 0
        title = (
            lang.say("**What changed since your last move**") if last else lang.say("**What changed since the start**")
        )
    else:
        since = max((step.entry.seq - 1 for step in history.line() if step.is_turn), default=0)
        title = lang.say("**What changed in the last turn**")
    moves = [step for step in history.line() if step.entry.seq > since]
    standing = {step.entry.seq for step in moves}
    steps = [step for step in history.steps[since:] if not step.play or step.entry.seq in standing]
    lines = latest_lines([f"• {line}" for line in story.tell(table, steps, lang)], 1200)
    nothing = (
        lang.say("Nothing has changed since your last move.")
        if since
        else lang.say("Nothing has changed since the start.")
    )
    head = title if lines else nothing
    screen = position.current(table, lang, [head, *lines], [event for step in moves for event in step.events])
    return await amended(call.additions.to_board, call.repository, table, screen, call.lang)


def _as_text(table: Table, lang: Language) -> Screen:
    text = position.in_words(View.of(table, lang), lang, room=MAX_TEXT - _ROOM_FOR_THE_CLOCK)
    lines = latest_lines(phrases.clock(table, lang)[::-1], _ROOM_FOR_THE_CLOCK)[::-1]
    return replace(position.current(table, lang), text="\n".join([text, *lines]), attachments=())
