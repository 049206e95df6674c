"""``/carolus-admin tournament``."""

from functools import partial

import discord
from discord import ButtonStyle

from bot.features.tournaments.model.rows import Phase, Tournament
from bot.features.tournaments.services import organising
from bot.features.tournaments.ui import choosing, labels, posts, sign_up_terms
from bot.features.tournaments.ui.actions import TournamentAction
from bot.features.tournaments.ui.starts import check_start, read_start
from bot.ui.admin.moderating import moderator
from bot.ui.discord_api import permissions
from bot.ui.interaction.call import Call
from bot.ui.messages.button_ids import Action, Press
from bot.ui.messages.screens import Button, Screen
from bot.ui.table import server_terms
from bot.ui.wording.markup import channel_mention, moment, plain
from bot.ui.wording.refusals import WordedError
from bot.ui.wording.spans import DAY
from bot.values.rows import PlayerId
from rules import HouseRules
from rules.notation import write_house_rules

USUAL_PACE, USUAL_POOL, USUAL_AT_ONCE = 2 * DAY, 8, 2


async def new(
    call: Call, name: str, *, pace: str | None, starts: str | None, pool_size: int, at_once: int, rules: HouseRules
) -> Screen:
    caller, lang = moderator(call), call.lang
    if not isinstance(call.interaction.channel, discord.TextChannel):
        raise WordedError(lang.say("A tournament's games need threads, so use this command in a text channel."))
    _check_channel(call, caller.channel_id)
    seconds = await server_terms.pace(call, pace) or (0 if pace else USUAL_PACE)
    if not seconds:
        raise WordedError(lang.say("A tournament needs deadlines, so that it ends. Choose from 1 hour to 14 days."))
    terms = sign_up_terms.Terms(name, seconds, pool_size, at_once, rules)
    if not starts:
        return await _open(call, terms, call.repository.clock() + organising.SIGN_UP_SECONDS)
    when = await read_start(call, starts, partial(sign_up_terms.press_for, terms))
    return when if isinstance(when, Screen) else await _open(call, terms, when)


async def press_sign_up(call: Call, press: Press) -> Screen:
    """The answer to a question about the start."""
    _check_channel(call, moderator(call).channel_id)
    terms, starts_at = sign_up_terms.read(press)
    check_start(call, starts_at)
    return await _open(call, terms, starts_at)


async def _open(call: Call, terms: sign_up_terms.Terms, starts_at: float) -> Screen:
    draft = Tournament(
        guild_id=call.caller.guild_id,
        channel_id=call.caller.channel_id,
        name=terms.name,
        rules=write_house_rules(terms.rules),
        pace=terms.pace,
        pool_size=terms.pool_size,
        at_once=terms.at_once,
        language=call.lang.code,
        starts_at=starts_at,
    )
    return _opened(call, await organising.create(call.repository, draft))


async def press_next_season(call: Call, press: Press) -> Screen:
    return await _open_again(call, int(press.argument), call.repository.clock() + organising.SIGN_UP_SECONDS)


async def _open_again(call: Call, tournament_id: int, starts_at: float) -> Screen:
    last = await organising.look(call.repository, moderator(call).guild_id, tournament_id)
    draft = organising.next_season(last, starts_at)
    _check_channel(call, draft.channel_id)
    return _opened(call, await organising.create(call.repository, draft))


def _check_channel(call: Call, channel_id: int) -> None:
    """The bot must be able to post there, and to open threads."""
    guild = call.interaction.client.get_guild(call.caller.guild_id)
    channel = guild.get_channel(channel_id) if guild else None
    if not guild or not channel:
        raise WordedError(call.lang.say("That channel is gone. Use `/carolus-admin tournament new` in another."))
    for new_thread in (False, True):
        if found := permissions.obstacle(channel.permissions_for(guild.me), channel, call.lang, new_thread=new_thread):
            raise WordedError(found)


def _opened(call: Call, tournament: Tournament) -> Screen:
    text = call.lang.say(
        "The sign-up for {tournament} is open in {channel}. It starts by itself {date}, or sooner with "
        "`/carolus-admin tournament start`. To play yourself, tap **Join** there.",
        tournament=labels.title(tournament, call.lang),
        channel=channel_mention(tournament.channel_id),
        date=moment(tournament.starts_at, "f"),
    )
    kept = [call.lang.say("Whoever had joined is still on the list, and is told.")] if tournament.entrants else []
    return Screen(" ".join([text, *kept]))


async def ask_start(call: Call, typed: str | None) -> Screen:
    return await _ask(call, await _meant(call, typed, before_start=True), "start")


async def ask_remove(call: Call, discord_id: int, typed: str | None) -> Screen:
    return await _ask(call, await _meant(call, typed), f"remove {discord_id}")


async def ask_cancel(call: Call, typed: str | None) -> Screen:
    return await _ask(call, await _meant(call, typed), "cancel")


async def press_which(call: Call, press: Press) -> Screen:
    """The argument is the command, and the menu's value the tournament."""
    return await _ask(call, await _meant(call, f"#{press.picked}"), press.argument)


async def _meant(call: Call, typed: str | None, *, before_start: bool = False, again: bool = False) -> list[Tournament]:
    moderator(call)
    return (await choosing.known(call)).to_organise(typed, before_start=before_start, again=again)


async def _ask(call: Call, found: list[Tournament], command: str) -> Screen:
    """Which tournament is meant, or else whether to go ahead."""
    if len(found) > 1:
        return choosing.which(found, Press(TournamentAction.WHICH_TOURNAMENT, argument=command), call.lang)
    tournament = await organising.look(call.repository, call.caller.guild_id, found[0].id)
    match command.split():
        case ["start"]:
            return _ask_start(call, tournament)
        case ["remove", discord_id]:
            return _ask_remove(call, tournament, int(discord_id))
        case _:
            return _ask_cancel(call, tournament)


def _ask_start(call: Call, tournament: Tournament) -> Screen:
    organising.check_can_start(tournament)
    text = call.lang.say(
        "Start {tournament} now, with {players} players? It was announced for {date}. "
        "Nobody can join once it has begun.",
        tournament=labels.title(tournament, call.lang),
        players=len(tournament.entrants),
        date=moment(tournament.starts_at, "f"),
    )
    return _asking(
        call, text, call.lang.say("Start it now"), Press(TournamentAction.START_EARLY, argument=str(tournament.id))
    )


async def press_start(call: Call, press: Press) -> Screen:
    tournament = await organising.start(call.repository, moderator(call), int(press.argument))
    text = call.lang.say("{tournament} has begun!", tournament=labels.title(tournament, call.lang))
    return Screen(text, [[posts.standings_button(tournament, call.lang)]])


async def reschedule(call: Call, starts: str, typed: str | None) -> Screen:
    found = await _meant(call, typed, before_start=True, again=True)
    which = f" {found[0].id}" if len(found) == 1 else ""
    when = await read_start(call, starts, lambda at: Press(TournamentAction.RESCHEDULE, argument=f"{at}{which}"))
    return when if isinstance(when, Screen) else await _reschedule(call, found, when)


async def press_reschedule(call: Call, press: Press) -> Screen:
    """The argument is the new start, and perhaps the tournament. A menu's value is the tournament."""
    starts_at, *which = f"{press.argument} {press.picked}".split()
    found = await _meant(call, f"#{which[0]}" if which else None, before_start=True, again=True)
    check_start(call, int(starts_at))
    return await _reschedule(call, found, int(starts_at))


async def _reschedule(call: Call, found: list[Tournament], starts_at: float) -> Screen:
    if len(found) > 1:
        return choosing.which(found, Press(TournamentAction.RESCHEDULE, argument=str(int(starts_at))), call.lang)
    if found[0].phase is Phase.CALLED_OFF:
        return await _open_again(call, found[0].id, starts_at)
    tournament = await organising.move_start(call.repository, moderator(call), found[0].id, starts_at)
    return Screen(
        call.lang.say(
            "{tournament} now starts {date}. Whoever has joined stays on the list, and is told.",
            tournament=labels.title(tournament, call.lang),
            date=moment(tournament.starts_at, "f"),
        )
    )


def _ask_remove(call: Call, tournament: Tournament, discord_id: int) -> Screen:
    lang, player = call.lang, organising.entrant_of(tournament, discord_id)
    organising.check_removable(tournament, player)
    name, title = plain(labels.names(tournament, lang)[player or PlayerId(0)]), labels.title(tournament, lang)
    if tournament.phase is Phase.SIGN_UP:
        text = lang.say("Take {name} off the list for {tournament}?", name=name, tournament=title)
    else:
        text = lang.say(
            "Withdraw {name} from {tournament}? Their finished results stand, and their other games go to their "
            "opponents. It cannot be undone.",
            name=name,
            tournament=title,
        )
        if organising.entrant_of(tournament, call.caller.user.discord_id) not in (None, player):
            text += " " + lang.say(
                "You play in it too, so you are named, and a game under way between you would be unrated."
            )
    return _asking(
        call, text, lang.say("Remove them"), Press(TournamentAction.WITHDRAW, argument=f"{tournament.id} {player}")
    )


async def press_remove(call: Call, press: Press) -> Screen:
    tournament_id, player = map(int, press.argument.split())
    tournament = await organising.remove(call.repository, moderator(call), tournament_id, PlayerId(player))
    return Screen(call.lang.say("They are out of {tournament}.", tournament=labels.title(tournament, call.lang)))


def _ask_cancel(call: Call, tournament: Tournament) -> Screen:
    lang = call.lang
    organising.check_unfinished(tournament)
    parts = [lang.say("Call off {tournament} for good, with no winner?", tournament=labels.title(tournament, lang))]
    parts += [lang.say("Games under way go on as ordinary games.")] if tournament.stage else []
    return _asking(
        call, " ".join(parts), lang.say("Call it off"), Press(TournamentAction.CALL_OFF, argument=str(tournament.id))
    )


async def press_cancel(call: Call, press: Press) -> Screen:
    tournament = await organising.cancel(call.repository, moderator(call), int(press.argument))
    return Screen(posts.called_off(tournament, call.lang))


def _asking(call: Call, text: str, label: str, yes: Press) -> Screen:
    no = Button(call.lang.say("Leave it"), Press(Action.DISMISS))
    return Screen(text, [[Button(label, yes, ButtonStyle.danger), no]])
