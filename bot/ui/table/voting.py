"""Asking the other players."""

from discord import ButtonStyle

from bot.game.table import Table
from bot.game.voting import takebacks, votes
from bot.game.voting.questions import Question, agreed, missing
from bot.services.computer import imported_games
from bot.ui.board import position
from bot.ui.discord_api import membership
from bot.ui.interaction.call import Call
from bot.ui.messages.button_ids import Action, Press
from bot.ui.messages.screens import Button, Screen, latest_lines
from bot.ui.table import substitutes
from bot.ui.wording import names, phrases, story
from bot.ui.wording.markup import plain, small
from bot.values.rows import GameId, Motion
from render.words.language import Language
from rules import Seat


def heading(table: Table, question: Question, lang: Language) -> str:
    """What a motion would do, as a heading that stands by itself after a colon."""
    seat = question.subject
    match question.motion:
        case Motion.END:
            return lang.say("end this game with no result")
        case Motion.TAKEBACK:
            return lang.say("take back a move")
        case Motion.OPEN:
            return lang.say("open {name}'s seat for a substitute", name=_holder(table, seat, lang))
        case Motion.CLAIM if len(table.seating.sides) > 2:
            return lang.say("score the game without {name}", name=_holder(table, seat, lang))
        case Motion.CLAIM:
            return lang.say("claim the game against {name}", name=_holder(table, seat, lang))
        case Motion.COMPUTER:
            return lang.say("give seat {seat} ({side}) to the computer", seat=seat, side=table.seating.side(seat))


def _asking(table: Table, question: Question, lang: Language) -> str:
    askers, seat = phrases.names(table, agreed(table, question), lang), question.subject
    who = lang.listed(askers)
    match question.motion:
        case Motion.END:
            return lang.plural(
                "{names} would like to end this game with no result.",
                "{names} would like to end this game with no result.",
                len(askers),
                names=who,
            )
        case Motion.TAKEBACK:
            return lang.plural(
                "{names} would like to take back a move.",
                "{names} would like to take back a move.",
                len(askers),
                names=who,
            )
        case Motion.OPEN:
            return lang.plural(
                "{names} would like to open {name}'s seat for a substitute.",
                "{names} would like to open {name}'s seat for a substitute.",
                len(askers),
                names=who,
                name=_holder(table, seat, lang),
            )
        case Motion.CLAIM if len(table.seating.sides) > 2:
            return lang.plural(
                "{names} would like to score the game without {name}.",
                "{names} would like to score the game without {name}.",
                len(askers),
                names=who,
                name=_holder(table, seat, lang),
            )
        case Motion.CLAIM:
            return lang.plural(
                "{names} would like to claim the game against {name}.",
                "{names} would like to claim the game against {name}.",
                len(askers),
                names=who,
                name=_holder(table, seat, lang),
            )
        case Motion.COMPUTER:
            return lang.plural(
                "{names} would like to give seat {seat} ({side}) to the computer.",
                "{names} would like to give seat {seat} ({side}) to the computer.",
                len(askers),
                names=who,
                seat=seat,
                side=table.seating.side(seat),
            )


def post(table: Table, question: Question, lang: Language) -> Screen:
    lines = [_asking(table, question, lang)]
    if question.motion is Motion.CLAIM:
        lines.append(substitutes.what_a_claim_does(table, question.subject, lang))
    if question.motion is Motion.OPEN:
        lines.append(lang.say("{name} could not take it again.", name=_holder(table, question.subject, lang)))
    if question.motion is Motion.COMPUTER:
        lines.append(lang.say("A game with a computer in it is unrated."))
    if question.motion is Motion.TAKEBACK and table.replayed:
        undone = latest_lines(story.tell(table, takebacks.undone(table, question.subject), lang), 1200)
        lines += [lang.say("This would be undone, and the same dice would fall again:"), *map(small, undone)]
    lines.append(
        lang.say("Still to agree: {names}.", names=lang.listed(phrases.names(table, missing(table, question), lang)))
    )
    buttons = [
        Button(lang.say("Agree"), Press.at(table, Action.AGREE, question), ButtonStyle.success),
        Button(lang.say("Decline"), Press.at(table, Action.DECLINE, question)),
    ]
    return Screen("\n".join(lines), [buttons])


def _holder(table: Table, seat: Seat, lang: Language) -> str:
    return plain(names.at(table, seat, table.game.version, lang))


async def end(call: Call) -> Screen:
    await _see_who_is_there(call, None)
    async with call.change() as table:
        if table.humans(besides=table.player().seat):
            return _put(table, Question(Motion.END), call.lang)
    stop = Button(call.lang.say("End the game"), Press.at(table, Action.PUT, Question(Motion.END)), ButtonStyle.danger)
    go_on = Button(call.lang.say("Play on"), Press.at(table, Action.BOARD))
    return Screen(call.lang.say("End this game for good, with no result? Nobody else has to agree."), [[stop, go_on]])


async def takeback(call: Call) -> Screen:
    await _see_who_is_there(call, None)
    async with call.change() as table:
        return _put(table, Question(Motion.TAKEBACK, table.player().seat), call.lang)


async def _see_who_is_there(call: Call, game: GameId | None) -> None:
    """No vote waits for someone who has left the server, or goes against someone who is back or was shut out."""
    table = await call.look(game)
    own = table.player().seat
    await membership.check(
        call.interaction.client, call.repository, table, (c.seat for c in table.chairs if c.seat != own)
    )


async def _check_may_seat_a_computer(call: Call, question: Question) -> None:
    if question.motion is Motion.COMPUTER:
        await imported_games.check_may_consult(call.repository, await call.look())


async def press_put(call: Call, press: Press) -> Screen:
    question = Question.read(press.argument)
    await _check_may_seat_a_computer(call, question)
    await _see_who_is_there(call, press.game)
    async with call.change() as table:
        return _put(table, question, call.lang)


async def press_agree(call: Call, press: Press) -> Screen:
    question = Question.read(press.argument)
    await _check_may_seat_a_computer(call, question)
    await _see_who_is_there(call, press.game)
    async with call.change() as table:
        request = heading(table, question, call.lang)
        carried = votes.second(table, question)
    return (
        _carried(table, request, call.lang)
        if carried
        else _waiting(table, question, call.lang.say("You agreed: {request}.", request=request), call.lang)
    )


async def press_decline(call: Call, press: Press) -> Screen:
    question = Question.read(press.argument)
    async with call.change() as table:
        own = table.player().seat in agreed(table, question)
        votes.decline(table, question)
    return Screen(
        call.lang.say("Withdrawn. The game goes on.") if own else call.lang.say("Declined. The game goes on.")
    )


def _put(table: Table, question: Question, lang: Language) -> Screen:
    request = heading(table, question, lang)
    return (
        _carried(table, request, lang)
        if votes.agree(table, question)
        else _waiting(table, question, lang.say("You asked the others: {request}.", request=request), lang)
    )


def _carried(table: Table, request: str, lang: Language) -> Screen:
    if table.replayed and table.state.result:
        return Screen(lang.say("**Game over.** {status}", status=phrases.status(table, lang)))
    line = lang.say("It is decided: {request}.", request=request)
    return position.current(table, lang).under(line) if table.callers_move else Screen(line)


def _waiting(table: Table, question: Question, line: str, lang: Language) -> Screen:
    waiting = lang.listed(phrases.names(table, missing(table, question), lang))
    return Screen(
        " ".join([line, lang.say("Still to agree: {names}.", names=waiting), lang.say("It lapses if anyone moves.")])
    )
