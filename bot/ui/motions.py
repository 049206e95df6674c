"""Asking the other players, and resigning."""

from discord import ButtonStyle

from bot.store.rows import Motion
from bot.tables import motions, seats
from bot.tables.motions import Question
from bot.tables.table import Table
from bot.ui import phrases
from bot.ui.desk import Call
from bot.ui.markup import mention
from bot.ui.presses import Action, Press
from bot.ui.screens import Button, Screen
from rules.endings import forfeit
from rules.state import Ending
from rules.wording import listed


def wish(table: Table, question: Question) -> str:
    """What a motion would do, to follow "to"."""
    match question.motion:
        case Motion.END:
            return "end this game with no result"


def post(table: Table, question: Question) -> Screen:
    askers = listed(phrases.names(table, sorted(motions.agreed(table, question))))
    voters = " ".join(map(mention, table.users(motions.awaited(table, question))))
    buttons = [
        Button("Agree", Press.at(table, Action.AGREE, question), ButtonStyle.success),
        Button("Decline", Press.at(table, Action.DECLINE, question)),
    ]
    return Screen(f"{voters} {askers} would like to {wish(table, question)}. It happens if you all agree.", [buttons])


async def put(call: Call, question: Question) -> Screen:
    async with call.change() as table:
        carried = motions.agree(table, question)
    return _agreed(table, question, carried)


async def press_agree(call: Call, press: Press) -> Screen:
    question = Question.read(press.argument)
    async with call.change(press.game) as table:
        table.check_version(press.version)
        carried = motions.second(table, question)
    return _agreed(table, question, carried)


async def press_decline(call: Call, press: Press) -> Screen:
    async with call.change(press.game) as table:
        table.check_version(press.version)
        motions.decline(table, Question.read(press.argument))
    return Screen("Declined. The game goes on.")


async def ask_resign(call: Call) -> Screen:
    table = await call.look()
    winners = listed(forfeit(table.state, table.player().seat, Ending.RESIGNED).winners)
    buttons = [
        Button("Resign", Press.at(table, Action.RESIGN), ButtonStyle.danger),
        Button("Play on", Press.at(table, Action.BOARD)),
    ]
    return Screen(f"Resign this game? The win goes to {winners}, and it cannot be undone.", [buttons])


async def press_resign(call: Call, press: Press) -> Screen:
    async with call.change(press.game) as table:
        table.check_version(press.version)
        seats.resign(table)
    return Screen("You have resigned.")


def _agreed(table: Table, question: Question, carried: bool) -> Screen:
    if carried:
        return Screen(f"It is agreed to {wish(table, question)}.")
    waiting = listed(phrases.names(table, motions.awaited(table, question)))
    return Screen(f"You ask to {wish(table, question)}. Still to agree: {waiting}. The next move drops the question.")
