"""Asking the other players."""

from discord import ButtonStyle

from bot.game.table import Table
from bot.game.voting import takebacks, votes
from bot.game.voting.questions import Question, agreed, answers_due, missing, refusing
from bot.services.computer import imported_games
from bot.ui.board import position
from bot.ui.discord_api import membership
from bot.ui.interaction.call import Call
from bot.ui.messages.button_ids import Action, Press
from bot.ui.messages.screens import Button, Screen, latest_lines
from bot.ui.table import substitutes
from bot.ui.wording import names, phrases, story
from bot.ui.wording.markup import moment, plain, small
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
    lines = [_asking(table, question, lang), *_what_yes_does(table, question, lang), *_answers(table, question, lang)]
    buttons = [
        Button(lang.say("Agree"), Press.at(table, Action.AGREE, question), ButtonStyle.success),
        Button(lang.say("Decline"), Press.at(table, Action.DECLINE, question)),
    ]
    return Screen("\n".join(lines), [buttons])


def _what_yes_does(table: Table, question: Question, lang: Language) -> list[str]:
    match question.motion:
        case Motion.CLAIM:
            return [substitutes.what_a_claim_does(table, question.subject, lang)]
        case Motion.OPEN:
            return [lang.say("{name} could not take it again.", name=_holder(table, question.subject, lang))]
        case Motion.COMPUTER:
            return [lang.say("The result still counts for whoever began the game in that seat.")]
        case Motion.TAKEBACK if table.replayed:
            undone = latest_lines(story.tell(table, takebacks.undone(table, question.subject), lang), 1200)
            return [lang.say("This would be undone, and the same dice would fall again:"), *map(small, undone)]
        case _:
            return []


def _answers(table: Table, question: Question, lang: Language) -> list[str]:
    """Who is against it or has not answered, and what happens if that stays so."""
    lines, against = [], refusing(table, question)
    if against:
        lines.append(lang.say("Against it: {names}.", names=lang.listed(phrases.names(table, against, lang))))
    if waiting := missing(table, question):
        lines.append(lang.say("Still to agree: {names}.", names=lang.listed(phrases.names(table, waiting, lang))))
    if not (due := answers_due(table, question)):
        return lines
    if not against:
        lines.append(lang.say("From {time}, silence counts as yes.", time=moment(due, "f")))
    if question.motion is Motion.COMPUTER:
        return lines
    facts = {"time": moment(due, "f"), "seat": question.subject}
    if table.game.imported is not None:
        return [*lines, lang.say("If anyone is against it on {time}, the game ends with no result.", **facts)]
    return [*lines, lang.say("If anyone is against it on {time}, the computer takes seat {seat}.", **facts)]


def _holder(table: Table, seat: Seat, lang: Language) -> str:
    return plain(names.at(table, seat, table.game.version, lang))


async def end(call: Call) -> Screen:
    await _see_who_is_there(call, None)
    table, lang, question = await call.look(), call.lang, Question(Motion.END)
    if votes.would_carry(table, question):
        text = lang.say("End this game for good, with no result? Nobody else has to agree.")
        return _confirmation(table, question, text, lang.say("End the game"), lang)
    text = lang.say(
        "Ask {names} to end this game for good, with no result? It ends only if all of you agree. To give up instead, "
        "use `/carolus resign`.",
        names=lang.listed(phrases.names(table, table.humans(besides=table.player().seat), lang)),
    )
    return _confirmation(table, question, text, lang.say("Ask to end it"), lang)


def _confirmation(table: Table, question: Question, text: str, yes: str, lang: Language) -> Screen:
    confirm = Button(yes, Press.at(table, Action.CARRY, question), ButtonStyle.danger)
    return Screen(text, [[confirm, Button(lang.say("Leave it"), Press(Action.DISMISS))]])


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
    """What would be final at once is confirmed first."""
    question, lang = Question.read(press.argument), call.lang
    await _check_may_seat_a_computer(call, question)
    await _see_who_is_there(call, press.game)
    async with call.change() as table:
        if press.action == Action.CARRY or not votes.would_carry(table, question):
            return _put(table, question, lang)
    asking = lang.say("This cannot be undone: {request}.", request=heading(table, question, lang))
    text = " ".join([asking, *_what_yes_does(table, question, lang)])
    return _confirmation(table, question, text, lang.say("Yes, do it"), lang)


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
    if refusing(table, question):
        return Screen(" ".join(_answers(table, question, call.lang)))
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
    if table.callers_move:
        return position.current(table, lang).under(line)
    return Screen(f"{line} {phrases.status(table, lang)}" if table.replayed else line)


def _waiting(table: Table, question: Question, line: str, lang: Language) -> Screen:
    return Screen(" ".join([line, *_answers(table, question, lang), lang.say("It lapses if anyone moves.")]))
