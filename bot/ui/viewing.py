"""Looking at a game: the board, the briefing and the record."""

from dataclasses import replace

from bot.store.rows import Status
from bot.tables.table import Table
from bot.ui import lobby, phrases, position
from bot.ui.desk import Call
from bot.ui.markup import plain
from bot.ui.presses import Press
from bot.ui.screens import MAX_TEXT, Attachment, Screen, clip, latest_lines
from render import text_board
from rules import write_record


async def board(call: Call, as_text: bool) -> Screen:
    table = await call.hall.here(call.caller)
    if table.game.status is Status.LOBBY:
        return lobby.post(table)
    return _as_text(table) if as_text else position.current(table)


async def press_board(call: Call, press: Press) -> Screen:
    return position.current(await call.look(press.game))


async def press_briefing(call: Call, press: Press) -> Screen:
    """What has changed since the caller last acted; for a spectator, the last turn."""
    table = await call.look(press.game)
    history, own = table.history, table.own_chair
    if own:
        last = history.last_decision(own.seat)
        since, title = (last.entry.seq, "since your last move") if last else (0, "since the start")
    else:
        since = max((step.entry.seq - 1 for step in history.line() if step.is_turn), default=0)
        title = "in the last turn"
    moves = [step for step in history.line() if step.entry.seq > since]
    standing = {step.entry.seq for step in moves}
    steps = [step for step in history.steps[since:] if not step.play or step.entry.seq in standing]
    lines = latest_lines([f"• {line}" for line in phrases.story(table, steps)], 1200)
    head = f"**What changed {title}**" if lines else f"Nothing has changed {title}."
    return position.current(table, [head, *lines], [event for step in moves for event in step.events])


async def export(call: Call) -> Screen:
    table = await call.hall.latest(call.caller)
    record = write_record(table.record()).encode()
    file = Attachment(f"carolus-{table.game.id}.txt", lambda: record, "The record of the game")
    return Screen(
        f"The record of {plain(phrases.matchup(table))}. `/carolus import` can continue it.", attachments=[file]
    )


def _as_text(table: Table) -> Screen:
    words = text_board(table.state, position.picture_names(table))
    text = "\n".join(map(plain, words.split("\n")))
    screen = replace(position.current(table), text=text, attachments=())
    if clip(text, MAX_TEXT) == text:
        return screen
    # Escaping names that are all markup can outgrow a message; a code block needs none.
    return replace(screen, text=f"```\n{words.replace('`', 'ˋ')}\n```")
