"""The lobby's post, and the replies to opening, joining and leaving."""

from dataclasses import replace
from functools import partial

from discord import ButtonStyle, Member

from bot.game import lobby
from bot.game.refusals import UnknownGameError
from bot.game.table import Table
from bot.services import players
from bot.services.opening import new_game, private_games
from bot.services.opening.new_game import sitting_down
from bot.ui.board.view import game_language
from bot.ui.discord_api.permissions import check_can_post
from bot.ui.interaction.call import Call
from bot.ui.messages.button_ids import Action, Press
from bot.ui.messages.screens import Button, Menu, Option, Screen
from bot.ui.table import first_message, substitutes
from bot.ui.wording import names, phrases
from bot.ui.wording.markup import code_command, link, mention, moment, plain, small
from bot.ui.wording.refusals import WordedError
from bot.values import codes
from bot.values.rows import Chair, EntryKind, GameId, Status
from render.words.language import Language
from rules.strategy import Level


def post(table: Table, lang: Language, *, for_the_seated: bool = False) -> Screen:
    game = table.game
    if game.status is Status.CANCELLED:
        return Screen(lang.say("This lobby is closed. `/carolus new` opens another."))
    if game.status is not Status.LOBBY and game.private:  # Those who saw its lobby have no business with it now.
        return Screen(lang.say("**Carolus Magnus** has started. Each player has it in their direct messages with me."))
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
        *([lang.say("To join from anywhere:"), code_command(game.code)] if game.code else []),
        small(
            lang.say(
                "It starts when full, or closes {time}. New to the game? `/carolus learn tutorial`",
                time=moment(lobby.closes_at(table)),
            )
        ),
    ]
    (accept, decline), teams = _answers(table, lang)
    buttons = [
        *([] if for_the_seated else [accept]),
        Button(lang.say("Leave"), Press.at(table, Action.LEAVE)),
        *([decline] if kept else []),
        Button(lang.say("Cancel game"), Press.at(table, Action.CANCEL)),
    ]
    releases = [Option(names.of_seat(table, chair.seat, lang), str(chair.person.id)) for chair in kept if chair.person]
    levels = [Option(names.of_level(level, lang), level) for level in Level] if free else []
    if game.private and not (kept or game.code):  # Nobody else can come.
        lines[-1], buttons = small(lang.say("Only computers can play here: seat one in each free seat.")), buttons[-1:]
    menus = [
        Menu(lang.say("Seat a computer"), Press.at(table, Action.COMPUTER), levels),
        Menu(lang.say("Release a kept seat"), Press.at(table, Action.RELEASE), releases),
    ]
    return Screen("\n".join(lines), [buttons, teams, *([] if game.arranged else menus)])


def invitation(table: Table, lang: Language) -> Screen:
    """The same for someone who is invited, with only the buttons that answer."""
    screen = replace(post(table, lang), rows=_answers(table, lang))
    if not table.game.private:
        return screen
    opener = plain(names.of_person(table, table.person(table.game.opener_id), lang))
    return screen.under(lang.say("{name} invites you to a private game.", name=opener))


async def as_shared(call: Call) -> Screen | None:
    """The private lobby whose button was tapped, as it is now, for all who can see that message."""
    assert call.press
    try:
        table = await call.repository.look(None, call.press.game)
    except UnknownGameError:
        return None
    if not table.game.private:
        return None
    if not call.in_direct_messages:
        return post(table, game_language(table))
    invited = any(c.kept and c.user and c.user.discord_id == call.caller.user.discord_id for c in table.chairs)
    return (invitation if invited and table.game.status is Status.LOBBY else post)(table, call.lang)


def _answers(table: Table, lang: Language) -> list[list[Button]]:
    accept = Button(lang.say("Join"), Press.at(table, Action.JOIN), ButtonStyle.success)
    teams = [
        Button(lang.say("Join {team}", team=_team(table, n, lang)), Press.at(table, Action.JOIN, n))
        for n in lobby.teams(table)
    ]
    return [[accept, Button(lang.say("Decline"), Press.at(table, Action.LEAVE, "invitation"))], teams]


async def join(call: Call, team: int | None, game_id: GameId | None = None) -> Screen:
    if game_id and await private_games.is_private(call.repository, game_id):
        return await _join_privately(call, game_id, team)
    if call.caller.private and not game_id:
        return await _join_privately(call, await _only_invitation(call), team)
    async with sitting_down(call.repository, call.caller, game_id) as table:
        lobby.join(table, team)
        if call.is_at(table):
            check_can_post(call.interaction, call.lang)
    return seated(table, call.lang)


async def _join_privately(call: Call, game_id: GameId, team: int | None) -> Screen:
    sit_down = partial(private_games.join, call.repository, call.caller, game_id, team)
    try:
        table = await first_message.before(call, sit_down)
    except UnknownGameError:
        raise WordedError(call.lang.say("This game has started without you. `/carolus new` opens another.")) from None
    return seated_privately(call, table)


async def _only_invitation(call: Call) -> GameId:
    own = await players.own_games(call.repository, call.caller)
    invitations = [table.game.id for table in own if table.game.private and table.own_chair and table.own_chair.kept]
    if len(invitations) > 1:
        raise WordedError(call.lang.say("You have several invitations. Choose one from `/carolus games`."))
    if not invitations:
        raise WordedError(call.lang.say("Tap **Join** under a lobby, or give its `code`. `/carolus new` opens one."))
    return invitations[0]


async def join_by_code(call: Call, typed: str, team: int | None) -> Screen:
    found = codes.found_in(typed)
    if len(found) > 1:
        raise WordedError(call.lang.say("That has several codes in it. Give only the one for the seat that you want."))
    if not found:
        raise WordedError(
            call.lang.say("That is not a code. One has twelve letters and digits, such as `K7QM-2XWD-9RTB`.")
        )
    sit_down = partial(private_games.join_by_code, call.repository, call.caller, found[0], team)
    table = await first_message.before(call, sit_down)
    if any(entry.kind == EntryKind.SEAT for entry in table.new_entries) or not table.own_chair:
        return substitutes.taken(call, table)
    return seated_privately(call, table)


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
    if table.game.private and not call.taps_a_shared_lobby:
        return post(table, call.lang, for_the_seated=True)
    return Screen(call.lang.say("That seat is now free for anyone."))


async def press_computer(call: Call, press: Press) -> Screen:
    await new_game.seat_computer(call.repository, call.caller, press.game, Level(press.picked))
    table = await call.look()
    if table.game.private and not (call.taps_a_shared_lobby and table.game.status is Status.LOBBY):
        return seated_privately(call, table)
    return Screen(call.lang.say("The computer has a seat."))


async def press_cancel(call: Call, press: Press) -> Screen:
    """A lobby that a moderator has arranged is for the moderators to cancel."""
    member, arranged = call.interaction.user, (await call.look()).game.arranged
    moderator = bool(arranged) and isinstance(member, Member) and member.guild_permissions.manage_channels
    async with call.repository.change(replace(call.caller, moderator=moderator), press.game) as table:
        lobby.cancel(table)
    return Screen(call.lang.say("The lobby is closed."))


def seated_privately(call: Call, table: Table) -> Screen:
    """It has the lobby, unless that is in view, or else the way to the game."""
    lang = call.lang
    call.seen.append(table)
    if table.game.status is Status.LOBBY:
        waits = lang.say("You have a seat. I will send you a direct message when the game starts.")
        return Screen(waits) if call.taps_a_shared_lobby else post(table, lang, for_the_seated=True).under(waits)
    if call.in_direct_messages:
        return seated(table, lang)
    assert table.own_chair
    text = lang.say(
        "The game begins in your direct messages with me, and **you play {side}**.",
        side=table.seating.side(table.own_chair.seat),
    )
    return Screen(text, [[Button(lang.say("Go to the game"), link(table.game, table.caller))]])


def seated(table: Table, lang: Language) -> Screen:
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
        name = phrases.name(table, chair.seat, lang) if table.game.private else mention(chair.user)
        return lang.say("kept for {name}: join or decline", name=name)
    return phrases.name(table, chair.seat, lang) + (f" ({_team(table, chair.team, lang)})" if chair.team else "")
