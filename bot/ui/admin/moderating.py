"""Listing, ending and moving games, opening seats and granting time, for those who can manage channels."""

from dataclasses import replace

import discord
from discord import ButtonStyle
from discord.app_commands import Choice

from bot.game import moderation
from bot.game.clocks import deadlines
from bot.services import players
from bot.services.opening import relocation
from bot.ui.discord_api.permissions import check_can_post
from bot.ui.interaction.call import Call
from bot.ui.messages.button_ids import Action, Press
from bot.ui.messages.screens import Button, Screen
from bot.ui.table import game_lists, resuming
from bot.ui.typed import durations
from bot.ui.wording import names, phrases, spans, strict_games
from bot.ui.wording.markup import link, moment, plain
from bot.ui.wording.refusals import WordedError
from bot.values.callers import Caller
from bot.values.rows import GameId, Status
from render.words.language import Language
from rules import Seat, Side
from rules.state import Ending, Result


def moderator(call: Call) -> Caller:
    """Discord hides the command from others, but a server can change that, and one channel's manager sees it too."""
    member = call.interaction.user
    if not isinstance(member, discord.Member) or not member.guild_permissions.manage_channels:
        raise WordedError(
            call.lang.say("That needs the **Manage Channels** permission for the whole server. Ask a moderator.")
        )
    return replace(call.caller, moderator=True)


async def games(call: Call, page: int = 0, *, overdue: bool = False) -> Screen:
    guild_id, lang, skip = moderator(call).guild_id, call.lang, page * game_lists.PAGE
    if overdue:
        tables = (await players.overdue_games(call.repository, guild_id, skip + game_lists.PAGE + 1))[skip:]
        title = lang.say("**This server's overdue games**") if tables else lang.say("This server has no overdue games.")
        return game_lists.page_of(title, tables, page, Action.OVERDUE_GAMES, lang)
    tables = await players.server_games(call.repository, guild_id, game_lists.PAGE + 1, skip)
    title = lang.say("**This server's games**") if tables else lang.say("This server has no unfinished games.")
    return game_lists.page_of(title, tables, page, Action.SERVER_GAMES, lang)


async def press_games(call: Call, press: Press) -> Screen:
    return await games(call, int(press.argument), overdue=press.action == Action.OVERDUE_GAMES)


async def extend(call: Call, game: GameId | None, typed: str) -> Screen:
    caller, lang = moderator(call), call.lang
    if not (seconds := durations.read_duration(typed)):
        raise WordedError(lang.say("Say how much time to add, such as 36h or 2 days."))
    async with call.repository.change(caller, game) as table:
        moderation.extend(table, seconds)
    name = phrases.name(table, table.state.actor.seat, lang)
    done = lang.say("{name} has {time} more for this move.", name=name, time=spans.span(seconds))
    lines = [done, *phrases.clock(table, lang)]
    if not table.game.pace and (runs_out_at := deadlines.runs_out_at(table)):
        lines.append(lang.say("From {time} the others may claim the game.", time=moment(runs_out_at, "f")))
    return Screen(" ".join(lines))


def _confirmation(text: str, yes: Button, lang: Language) -> Screen:
    told = lang.say("The players are told that a moderator did it.")
    return Screen(f"{text} {told}", [[yes, Button(lang.say("Leave it"), Press(Action.DISMISS))]])


async def ask_end(call: Call, game: GameId | None, winner: Side | None) -> Screen:
    table = await call.repository.look(moderator(call), game)
    moderation.check_can_end(table, winner)
    matchup = plain(phrases.matchup(table, call.lang))
    text = (
        call.lang.say("Close the lobby of {matchup}?", matchup=matchup)
        if table.game.status is Status.LOBBY
        else call.lang.say("End {matchup} with no result?", matchup=matchup)
    )
    if winner:
        lines = [
            call.lang.say("End {matchup} and award it?", matchup=matchup),
            phrases.winning(table, Result(Ending.AWARDED, (winner,)), call.lang),
        ]
        lines += [call.lang.say("It is your own game, so it would be unrated.")] if table.caller else []
        text = " ".join(lines)
    if table.game.strict:
        text += " " + strict_games.award_counts(call.lang)
    return _confirmation(
        text,
        Button(call.lang.say("End it"), Press.at(table, Action.MODERATOR_END, winner or ""), ButtonStyle.danger),
        call.lang,
    )


async def press_end(call: Call, press: Press) -> Screen:
    async with call.repository.change(moderator(call), press.game) as table:
        moderation.end(table, Side(press.argument) if press.argument else None)
    return Screen(call.lang.say("Ended: {matchup}.", matchup=plain(phrases.matchup(table, call.lang))))


async def press_move(call: Call, press: Press) -> Screen:
    check_can_post(call.interaction, call.lang)
    await resuming.check_movable(call, moderator(call), press.game)
    table = await relocation.bring_here(call.repository, moderator(call), press.game)
    return Screen(call.lang.say("The game goes on in {channel}.", channel=link(table.game)))


async def ask_open_seat(call: Call, game: GameId | None, seat: Seat) -> Screen:
    table, lang = await call.repository.look(moderator(call), game), call.lang
    moderation.check_can_open(table, seat)
    text = lang.say(
        "Remove {name} from seat {seat} of {matchup}? They could not take it again.",
        name=phrases.name(table, seat, lang),
        seat=seat,
        matchup=plain(phrases.matchup(table, lang)),
    )
    if table.caller:
        text += " " + lang.say("It is your own game, so it would be unrated.")
    return _confirmation(
        text, Button(lang.say("Open the seat"), Press.at(table, Action.MODERATOR_OPEN, seat), ButtonStyle.danger), lang
    )


async def press_open_seat(call: Call, press: Press) -> Screen:
    seat = Seat(int(press.argument))
    async with call.repository.change(moderator(call), press.game) as table:
        if table.stints(seat)[-1].first_seq > press.version:
            raise WordedError(call.lang.say("That seat has changed hands since, so nothing changed."))
        moderation.open_seat(table, seat)
    if table.game.result:
        return Screen(call.lang.say("That left nobody to play, so the game is over."))
    return Screen(call.lang.say("Seat {seat} is open, and its player cannot take it again.", seat=seat))


async def ask_move(call: Call, game: GameId | None) -> Screen:
    check_can_post(call.interaction, call.lang)
    table = await resuming.check_movable(call, moderator(call), game)
    text = call.lang.say(
        "Move {matchup} from {channel} to this channel?",
        matchup=plain(phrases.matchup(table, call.lang)),
        channel=link(table.game),
    )
    return _confirmation(
        text,
        Button(call.lang.say("Move it here"), Press.at(table, Action.MODERATOR_MOVE), ButtonStyle.danger),
        call.lang,
    )


async def suggest_games(call: Call, typed: str) -> list[Choice[str]]:
    guild_id = moderator(call).guild_id
    return game_lists.choices(
        await players.server_games(call.repository, guild_id, game_lists.SUGGESTED, 0, typed), typed, call.lang
    )


async def suggest_seats(call: Call, game: GameId | None) -> list[Choice[int]]:
    table = await call.repository.look(moderator(call), game)
    return [
        Choice(name=f"{c.seat}: {names.of_seat(table, c.seat, call.lang)}", value=c.seat)
        for c in table.chairs
        if not c.is_open
    ]
