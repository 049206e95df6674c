"""Asking the other players."""

from discord import ButtonStyle

from bot.store.rows import Motion
from bot.tables import motions, takebacks
from bot.tables.motions import Question
from bot.tables.table import Table
from bot.ui import membership, phrases, position
from bot.ui.desk import Call
from bot.ui.markup import small
from bot.ui.presses import Action, Press
from bot.ui.screens import Button, Screen, latest_lines
from rules.wording import listed


def wish(table: Table, question: Question) -> str:
    """What a motion would do, to follow "to"."""
    seat = question.subject
    match question.motion:
        case Motion.END:
            return "end this game with no result"
        case Motion.TAKEBACK:
            return "take back a move"
        case Motion.OPEN:
            return f"open seat {seat} ({table.seating.side(seat)}) for a substitute"
        case Motion.CLAIM:
            return f"end the game as lost by {table.seating.side(seat)}"
        case Motion.COMPUTER:
            return f"give seat {seat} ({table.seating.side(seat)}) to the computer"


def post(table: Table, question: Question) -> Screen:
    askers = listed(phrases.names(table, sorted(motions.agreed(table, question))))
    lines = [f"{askers} would like to {wish(table, question)}. That needs everyone's consent."]
    if question.motion is Motion.TAKEBACK and table.replayed:
        undone = latest_lines(phrases.story(table, takebacks.undone(table, question.subject)), 1200)
        lines += ["This would be undone, and the same dice would fall again:", *map(small, undone)]
    buttons = [
        Button("Agree", Press.at(table, Action.AGREE, question), ButtonStyle.success),
        Button("Decline", Press.at(table, Action.DECLINE, question)),
    ]
    return Screen("\n".join(lines), [buttons])


async def end(call: Call) -> Screen:
    async with call.change() as table:
        if table.humans(besides=table.player().seat):
            return _put(table, Question(Motion.END))
    stop = Button("End the game", Press.at(table, Action.PUT, Question(Motion.END)), ButtonStyle.danger)
    go_on = Button("Play on", Press.at(table, Action.BOARD))
    return Screen("End this game for good, with no result? Nobody else has to agree.", [[stop, go_on]])


async def takeback(call: Call) -> Screen:
    async with call.change() as table:
        return _put(table, Question(Motion.TAKEBACK, table.player().seat))


async def _check_still_gone(call: Call, press: Press) -> None:
    """Someone who has come back to the server must not be treated as absent."""
    table = await call.look(press.game)
    for chair in table.chairs:
        if chair.person and chair.person.gone:
            await membership.check(call.interaction.client, call.hall, table, chair)


async def press_put(call: Call, press: Press) -> Screen:
    await _check_still_gone(call, press)
    async with call.change(press.game) as table:
        table.check_version(press.version)
        return _put(table, Question.read(press.argument))


async def press_agree(call: Call, press: Press) -> Screen:
    question = Question.read(press.argument)
    await _check_still_gone(call, press)
    async with call.change(press.game) as table:
        table.check_version(press.version)
        carried = motions.second(table, question)
    return _agreed(table, question, carried)


async def press_decline(call: Call, press: Press) -> Screen:
    async with call.change(press.game) as table:
        table.check_version(press.version)
        motions.decline(table, Question.read(press.argument))
    return Screen("Declined. The game goes on.")


def _put(table: Table, question: Question) -> Screen:
    return _agreed(table, question, motions.agree(table, question))


def _agreed(table: Table, question: Question, carried: bool) -> Screen:
    if carried:
        line = f"It is agreed to {wish(table, question)}."
        return position.current(table).under(line) if table.callers_move else Screen(line)
    waiting = listed(phrases.names(table, motions.awaited(table, question)))
    return Screen(f"You asked to {wish(table, question)}. Still to agree: {waiting}. It lapses if anyone moves.")
