"""Resigning, substitutes, and the ways out of a stall."""

from collections.abc import Sequence
from functools import partial

from discord import ButtonStyle

from bot.game import seats
from bot.game.clocks import deadlines, excuses
from bot.game.table import Table
from bot.game.voting.questions import Question
from bot.services.opening import new_game, private_games
from bot.services.tables import introduce
from bot.ui.board import position
from bot.ui.discord_api import membership
from bot.ui.interaction.call import Call
from bot.ui.messages.button_ids import Action, Press
from bot.ui.messages.screens import Button, Row, Screen
from bot.ui.table import first_message
from bot.ui.wording import phrases, story
from bot.ui.wording.markup import code_command, moment
from bot.ui.wording.refusals import WordedNotNowError
from bot.values.rows import Absence, EntryKind, GameId, Motion, PlayerId, Status
from render.words.language import Language
from rules import Seat


def remedies(table: Table, lang: Language, among: Sequence[Seat] | None = None) -> tuple[list[str], list[Row]]:
    """A line and a row of buttons for each seat that is open, or whose player is absent."""
    absent = {
        seat: why for seat in (table.seating.seats if among is None else among) if (why := seats.absence(table, seat))
    }
    lines = [
        f"{_trouble(table, seat, why, lang)} {what_a_claim_does(table, seat, lang)}" for seat, why in absent.items()
    ]
    return lines, [_remedy_buttons(table, seat, lang, several=len(absent) > 1) for seat in absent]


def what_a_claim_does(table: Table, seat: Seat, lang: Language) -> str:
    if table.replayed is None:
        return ""
    outcome = phrases.winning(table, seats.claimed(table, seat), lang)
    if seats.absence(table, seat) is Absence.TIMED_OUT:
        outcome = " ".join([outcome, lang.say("During their time-out it would not be rated.")])
    if len(table.seating.sides) > 2:
        return lang.say("If the game is scored without them: {outcome}", outcome=outcome)
    return lang.say("If the game is claimed: {outcome}", outcome=outcome)


def _trouble(table: Table, seat: Seat, why: Absence, lang: Language) -> str:
    if code := table.chair(seat).code:
        return lang.say(
            "**Seat {seat} ({side}) is open.** A substitute takes it with {command}.",
            seat=seat,
            side=table.seating.side(seat),
            command=code_command(code),
        )
    if why is Absence.EMPTY:
        return lang.say(
            "**Seat {seat} ({side}) is open** for a substitute from this server.",
            seat=seat,
            side=table.seating.side(seat),
        )
    away = excuses.away_until(table, table.chair(seat)) if why is not Absence.GONE else None
    name = phrases.name(table, seat, lang)
    note = [lang.say("{name} has since gone away until {time}.", name=name, time=moment(away, "f"))] if away else []
    return " ".join(
        [f"**{story.absence(name, why, lang)}**", *note, lang.say("The other players choose what happens.")]
    )


def _remedy_buttons(table: Table, seat: Seat, lang: Language, *, several: bool) -> list[Button]:
    def put(label: str, motion: Motion) -> Button:
        return Button(
            lang.say("{label} (seat {seat})", label=label, seat=seat) if several else label,
            Press.at(table, Action.PUT, Question(motion, seat)),
        )

    claim = put(
        lang.say("Claim the game") if len(table.seating.sides) == 2 else lang.say("Score it without them"), Motion.CLAIM
    )
    if table.chair(seat).is_open:
        take = _take_button(table, seat, lang)
        return [*([] if table.game.private else [take]), put(lang.say("Seat a computer"), Motion.COMPUTER), claim]
    late = seats.absence(table, seat) is not Absence.GONE
    may_wait = late and any(deadlines.may_wait(table, table.chair(other)) for other in table.humans(besides=seat))
    wait = [Button(lang.say("Wait"), Press.at(table, Action.WAIT), ButtonStyle.primary)] if may_wait else []
    return [
        *wait,
        Button(lang.say("Open seat {seat}", seat=seat), Press.at(table, Action.PUT, Question(Motion.OPEN, seat))),
        claim,
    ]


def _take_button(table: Table, seat: Seat, lang: Language) -> Button:
    return Button(lang.say("Take seat {seat}", seat=seat), Press.at(table, Action.TAKE, seat), ButtonStyle.success)


async def substitute(call: Call) -> Screen:
    table = await call.look()
    table.check_running()
    table.check_not_strict()
    own = table.own_chair
    if own is None:
        if not seats.open_seats(table):
            raise WordedNotNowError(
                table, call.lang.say("No seat is open in this game. Its players can open one with this command.")
            )
        left = seats.held_by(table, table.caller)
        return await take(
            call, table.game.id, left if left in seats.open_seats(table) and left else seats.open_seats(table)[0]
        )
    others = [seat for seat in table.seating.seats if seat != own.seat]
    if await membership.check(call.interaction.client, call.repository, table, others):
        table = await call.look(table.game.id)
        table.check_running()
    lines, rows = remedies(table, call.lang, others)
    if not table.humans(besides=own.seat):
        if not lines:
            raise seats.LastPersonError
        return Screen("\n".join(lines), rows)
    if table.game.private:
        absent = call.lang.say("No other player is absent: past a deadline, or seven days to act.")
        opening = call.lang.say(
            "If you open your own seat, the computer or someone with its code may take it, or the others may claim "
            "the game."
        )
    else:
        absent = call.lang.say(
            "No other player is absent: gone from the server, past a deadline, or seven days to act."
        )
        opening = call.lang.say("If you open your own seat, anyone here may take it, or the others may claim the game.")
    lines = [
        *(lines or [absent]),
        opening,
        call.lang.say("The result still counts for whoever began the game in that seat."),
    ]
    return Screen(
        "\n".join(lines),
        [*rows, [Button(call.lang.say("Open my seat"), Press.at(table, Action.VACATE), ButtonStyle.danger)]],
    )


async def take(call: Call, game_id: GameId, seat: Seat) -> Screen:
    if await private_games.is_private(call.repository, game_id):
        sit_down = partial(private_games.take_seat, call.repository, call.caller, game_id, seat)
        return taken(call, await first_message.before(call, sit_down))
    async with new_game.sitting_down(call.repository, call.caller, game_id) as table:
        seats.take(table, seat)
    return taken(call, table)


def taken(call: Call, table: Table) -> Screen:
    """The reply to someone who has just taken a seat, or asked for one."""
    if not (own := table.own_chair):
        return Screen(call.lang.say("This seat needs a yes from one of the players. I have asked them for you."))
    call.seen.append(table)
    *earlier, now = table.stints(own.seat)
    if any(stint.player == now.player for stint in earlier):
        return position.current(table, call.lang).under(call.lang.say("You are back in your seat."))
    side = table.seating.side(own.seat)
    return position.current(table, call.lang).under(
        call.lang.say("You now play {side}. `/carolus learn tutorial` teaches the game.", side=side)
    )


async def press_take(call: Call, press: Press) -> Screen:
    return await take(call, press.game, Seat(int(press.argument)))


async def press_admit(call: Call, press: Press) -> Screen:
    seat, applicant = map(int, press.argument.split())
    async with call.repository.work() as work, work.change(call.caller, press.game) as table:
        table.check_version(press.version, makes=(EntryKind.SEAT,))
        await introduce(work.tx, table, [PlayerId(applicant)])
        seats.admit(table, Seat(seat), PlayerId(applicant))
    return Screen(
        call.lang.say("{name} now has seat {seat}.", name=phrases.name(table, Seat(seat), call.lang), seat=seat)
    )


async def press_vacate(call: Call, press: Press) -> Screen:
    async with call.change() as table:
        seats.give_up_seat(table)
    if (seat := seats.held_by(table, table.caller)) and (code := table.chair(seat).code):
        text = call.lang.say(
            "Your seat is open, and the others may fill it or claim the game. Until then, {command} gives it to a "
            "friend, or back to you with its clock as it stands.",
            command=code_command(code),
        )
        return Screen(text, [[_take_button(table, seat, call.lang)]])
    return Screen(
        call.lang.say(
            "Your seat is open, and the others may fill it or claim the game. Until then, **Take seat** gives "
            "it back to you, with its clock as it stands."
        )
    )


async def press_wait(call: Call, press: Press) -> Screen:
    async with call.change() as table:
        deadlines.extend(table)
    return Screen(call.lang.say("You have given them more time, and will be told if that runs out too."))


async def ask_resign(call: Call) -> Screen:
    table = await call.look()
    result = seats.resignation(table)
    outcome = call.lang.say(
        "You cannot come back. The others then have your seat filled, or the game scored without you."
    )
    if seats.stands_in(table):
        outcome = call.lang.say("You are a substitute, so that only opens your seat again. You cannot come back.")
    if result:
        outcome = " ".join([phrases.winning(table, result, call.lang), call.lang.say("It cannot be undone.")])
    resign = Button(call.lang.say("Resign"), Press.at(table, Action.RESIGN), ButtonStyle.danger)
    return Screen(
        call.lang.say("Resign this game? {outcome}", outcome=outcome),
        [[resign, Button(call.lang.say("Play on"), Press.at(table, Action.BOARD))]],
    )


async def press_resign(call: Call, press: Press) -> Screen:
    async with call.change() as table:
        seats.resign(table)
    return Screen(
        call.lang.say("You have resigned.")
        if table.game.status is Status.OVER
        else call.lang.say("You have resigned. Your seat is open.")
    )
