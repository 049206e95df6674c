"""The lobby's post, and the replies to opening, joining and leaving."""

from dataclasses import replace

from discord import ButtonStyle, Member

from bot.game import lobby
from bot.game.table import Table
from bot.services import new_game
from bot.services.new_game import sitting_down
from bot.ui.discord_api.permissions import check_can_post
from bot.ui.interaction.call import Call
from bot.ui.messages.button_ids import Action, Press
from bot.ui.messages.screens import Button, Menu, Option, Screen
from bot.ui.wording import names, phrases
from bot.ui.wording.markup import mention, moment, small
from bot.values.rows import Chair, GameId, Status
from render.words.language import Language
from rules.strategy import Level


def post(table: Table, lang: Language) -> Screen:
    game = table.game
    if game.status is Status.CANCELLED:
        return Screen(lang.say("This lobby is closed. `/carolus new` opens another."))
    if game.status is not Status.LOBBY:
        return Screen(
            lang.say(
                "**Carolus Magnus** has started, with {names}.",
                names=lang.listed(phrases.names(table, table.seating.seats, lang)),
            )
        )
    free, kept = lobby.free_seats(table), [chair for chair in table.chairs if chair.kept]
    lines = [
        lang.plural(
            "**Carolus Magnus** for {players}: {n} seat to fill.",
            "**Carolus Magnus** for {players}: {n} seats to fill.",
            len(free) + len(kept),
            players=game.players,
        ),
        *(f"• {_occupant(table, chair, lang)}" for chair in table.chairs),
        *(lang.say("• free") for _ in free),
        phrases.terms(table, lang),
        small(
            lang.say(
                "It starts when full, or closes {time}. New to the game? `/carolus learn tutorial`",
                time=moment(lobby.closes_at(table)),
            )
        ),
    ]
    (accept, decline), teams = _answers(table, lang)
    buttons = [
        accept,
        Button(lang.say("Leave"), Press.at(table, Action.LEAVE)),
        *([decline] if kept else []),
        Button(lang.say("Cancel game"), Press.at(table, Action.CANCEL)),
    ]
    releases = [Option(names.of_seat(table, chair.seat, lang), str(chair.person.id)) for chair in kept if chair.person]
    levels = [Option(names.of_level(level, lang), level) for level in Level] if free else []
    if game.private and not kept:  # Nobody else can come.
        lines[-1], buttons = small(lang.say("Only computers can play here: seat one in each free seat.")), buttons[-1:]
    menus = [
        Menu(lang.say("Seat a computer"), Press.at(table, Action.COMPUTER), levels),
        Menu(lang.say("Release a kept seat"), Press.at(table, Action.RELEASE), releases),
    ]
    return Screen("\n".join(lines), [buttons, teams, *([] if game.arranged else menus)])


def invitation(table: Table, lang: Language) -> Screen:
    """The same for someone who is invited, with only the buttons that answer."""
    return replace(post(table, lang), rows=_answers(table, lang))


def _answers(table: Table, lang: Language) -> list[list[Button]]:
    accept = Button(lang.say("Join"), Press.at(table, Action.JOIN), ButtonStyle.success)
    teams = [
        Button(lang.say("Join {team}", team=_team(table, n, lang)), Press.at(table, Action.JOIN, n))
        for n in lobby.teams(table)
    ]
    return [[accept, Button(lang.say("Decline"), Press.at(table, Action.LEAVE, "invitation"))], teams]


async def join(call: Call, team: int | None, game_id: GameId | None = None) -> Screen:
    async with sitting_down(call.repository, call.caller, game_id) as table:
        lobby.join(table, team)
        if call.is_at(table):
            check_can_post(call.interaction, call.lang)
    return seated(table, call.lang)


async def leave(call: Call, game_id: GameId | None = None) -> Screen:
    async with call.change(game_id) as table:
        invited = table.own_chair and table.own_chair.kept
        lobby.leave(table)
    if invited:
        return Screen(call.lang.say("You have declined the invitation."))
    return Screen(
        call.lang.say("You have left, and the lobby is closed.")
        if table.game.status is Status.CANCELLED
        else call.lang.say("You have left.")
    )


async def press_join(call: Call, press: Press) -> Screen:
    return await join(call, int(press.argument) if press.argument else None, press.game)


async def press_leave(call: Call, press: Press) -> Screen:
    if not press.argument:
        return await leave(call, press.game)
    async with call.change() as table:
        lobby.decline(table)
    return Screen(call.lang.say("You have declined the invitation."))


async def press_release(call: Call, press: Press) -> Screen:
    async with call.change() as table:
        lobby.release(table, int(press.picked))
    return Screen(call.lang.say("That seat is now free for anyone."))


async def press_computer(call: Call, press: Press) -> Screen:
    await new_game.seat_computer(call.repository, call.caller, press.game, Level(press.picked))
    if (table := await call.look()).game.private:
        return seated(table, call.lang)
    return Screen(call.lang.say("The computer has a seat."))


async def press_cancel(call: Call, press: Press) -> Screen:
    """A lobby that a moderator has arranged is for the moderators to cancel."""
    member, arranged = call.interaction.user, (await call.look()).game.arranged
    moderator = bool(arranged) and isinstance(member, Member) and member.guild_permissions.manage_channels
    async with call.repository.change(replace(call.caller, moderator=moderator), press.game) as table:
        lobby.cancel(table)
    return Screen(call.lang.say("The lobby is closed."))


def seated(table: Table, lang: Language) -> Screen:
    if table.game.status is Status.LOBBY and table.game.private:
        return post(table, lang)
    if table.game.status is Status.LOBBY or not table.own_chair:
        return Screen(
            lang.say("You have a seat. The game starts when the others have joined, and you are pinged for each move.")
        )
    return Screen(
        lang.say(
            "The game begins, and **you play {side}**. You are pinged for each move.",
            side=table.seating.side(table.own_chair.seat),
        )
    )


def _team(table: Table, team: int, lang: Language) -> str:
    first, *partners = lobby.teams(table)[team]
    return (
        lang.side(table.seating.side(first))
        if partners
        else lang.say("seat {seat}, {side}", seat=first, side=table.seating.side(first))
    )


def _occupant(table: Table, chair: Chair, lang: Language) -> str:
    if chair.kept and chair.user:
        return lang.say("kept for {name}: join or decline", name=mention(chair.user))
    return phrases.name(table, chair.seat, lang) + (f" ({_team(table, chair.team, lang)})" if chair.team else "")
