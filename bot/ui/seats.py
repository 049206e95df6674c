"""Resigning, substitutes, and the ways out of a stall."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.store.rows import GameId, Motion, Status
from bot.tables import clocks, opening, seats
from bot.tables.motions import Question
from bot.tables.refusals import NotNowError
from bot.tables.table import Table
from bot.ui import membership, phrases, position
from bot.ui.desk import Call
from bot.ui.presses import Action, Press
from bot.ui.screens import Button, Row, Screen
from rules import Seat
from rules.wording import listed


def remedies(table: Table, among: Sequence[Seat] | None = None) -> tuple[list[str], list[Row]]:
    """A line and a row of buttons for each seat that is open, or whose player is absent."""

    def put(label: str, motion: Motion, seat: Seat) -> Button:
        return Button(label, Press.at(table, Action.PUT, Question(motion, seat)))

    lines: list[str] = []
    rows: list[Row] = []
    for seat in table.seating.seats if among is None else among:
        claim = put("Claim the game" if len(table.seating.sides) == 2 else "Score it without them", Motion.CLAIM, seat)
        if table.chair(seat).is_open:
            lines.append(f"**Seat {seat} ({table.seating.side(seat)}) is open** for anyone in this server.")
            take = Button(f"Take seat {seat}", Press.at(table, Action.TAKE, seat), ButtonStyle.success)
            rows.append([take, put("Seat a computer", Motion.COMPUTER, seat), claim])
        elif why := seats.absence(table, seat):
            lines.append(f"**{phrases.name(table, seat)} {why}.** The other players choose what happens.")
            late = seat == table.game.to_act and clocks.has_run_out(table)
            wait = [Button("Wait", Press.at(table, Action.WAIT), ButtonStyle.primary)] if late else []
            rows.append([*wait, put(f"Open seat {seat}", Motion.OPEN, seat), claim])
    return lines, rows


async def substitute(call: Call) -> Screen:
    table = await call.look()
    table.check_running()
    own = table.own_chair
    if own is None:
        if not seats.open_seats(table):
            raise NotNowError(table, "No seat is open in this game. Its players can open one with this command.")
        return await take(call, table.game.id, seats.open_seats(table)[0])
    others = [seat for seat in table.seating.seats if seat != own.seat]
    for seat in others:
        await membership.check(call.interaction.client, call.hall, table, table.chair(seat))
    lines, rows = remedies(table, others)
    absent = "No other player is absent: gone from the server, past a deadline, or seven days to act."
    lines = [
        *(lines or [absent]),
        "If you open your own seat, anyone here may take it, or the others may claim the game.",
        "The result still counts for whoever began the game in that seat.",
    ]
    return Screen(
        "\n".join(lines), [*rows, [Button("Open my seat", Press.at(table, Action.VACATE), ButtonStyle.danger)]]
    )


async def take(call: Call, game_id: GameId, seat: Seat) -> Screen:
    async with opening.sitting_down(call.hall, call.caller, game_id) as table:
        seats.take(table, seat)
    return position.current(table).under(f"You now play {table.seating.side(seat)}. `/carolus help` teaches the game.")


async def press_take(call: Call, press: Press) -> Screen:
    return await take(call, press.game, Seat(int(press.argument)))


async def press_vacate(call: Call, press: Press) -> Screen:
    async with call.change(press.game) as table:
        table.check_version(press.version)
        seats.give_up_seat(table)
    return Screen("Your seat is open. Until someone takes it, **Take seat** gives it back to you.")


async def press_wait(call: Call, press: Press) -> Screen:
    async with call.change(press.game) as table:
        table.check_version(press.version)
        clocks.extend(table)
    return Screen("You have given them more time, and will be told if that runs out too.")


async def ask_resign(call: Call) -> Screen:
    table = await call.look()
    result = seats.resignation(table)
    outcome = "The other two then have your seat filled, or the game scored between them."
    if result:
        outcome = f"The win goes to {listed(result.winners)}, and it cannot be undone."
    resign = Button("Resign", Press.at(table, Action.RESIGN), ButtonStyle.danger)
    return Screen(f"Resign this game? {outcome}", [[resign, Button("Play on", Press.at(table, Action.BOARD))]])


async def press_resign(call: Call, press: Press) -> Screen:
    async with call.change(press.game) as table:
        table.check_version(press.version)
        seats.resign(table)
    return Screen("You have resigned." if table.game.status is Status.OVER else "You have resigned. Your seat is open.")
