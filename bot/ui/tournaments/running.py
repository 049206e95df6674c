"""``/carolus-admin tournament``, and the buttons of a sign-up."""

from functools import partial

import discord
from discord import ButtonStyle

from bot.services.tournaments import organising
from bot.ui.admin.moderating import moderator
from bot.ui.discord_api import permissions
from bot.ui.interaction import asking_when
from bot.ui.interaction.call import Call
from bot.ui.messages.button_ids import Action, Press
from bot.ui.messages.screens import Button, Screen
from bot.ui.tournaments import labels, posts, sign_up_terms
from bot.ui.tournaments import refusals as refusals  # Its words register themselves.
from bot.ui.typed.durations import read_duration
from bot.ui.wording.markup import channel_mention, moment, plain
from bot.ui.wording.refusals import WordedError
from bot.ui.wording.spans import DAY
from bot.values.rows import PlayerId
from bot.values.tournaments import Phase, Tournament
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
    seconds = read_duration(pace) if pace else USUAL_PACE
    if not seconds:
        raise WordedError(lang.say("A tournament needs deadlines, so that it ends. Choose from 1 hour to 14 days."))
    terms = sign_up_terms.Terms(name, seconds, pool_size, at_once, rules)
    if not starts:
        return await _open(call, terms, call.repository.clock() + organising.SIGN_UP_SECONDS)
    when = await asking_when.read_start(call, starts, partial(sign_up_terms.press_for, terms))
    return when if isinstance(when, Screen) else await _open(call, terms, when)


async def press_sign_up(call: Call, press: Press) -> Screen:
    """The answer to a question about the start."""
    _check_channel(call, moderator(call).channel_id)
    terms, starts_at = sign_up_terms.read(press)
    asking_when.check_start(call, starts_at)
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
    last = await organising.look(call.repository, moderator(call).guild_id, int(press.argument))
    draft = organising.next_season(last, call.repository.clock())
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
    return Screen(
        call.lang.say(
            "The sign-up for {tournament} is open in {channel}. It starts by itself {date}, or sooner with "
            "`/carolus-admin tournament start`. To play yourself, tap **Join** there.",
            tournament=labels.title(tournament, call.lang),
            channel=channel_mention(tournament.channel_id),
            date=moment(tournament.starts_at, "f"),
        )
    )


async def press_join(call: Call, press: Press) -> Screen:
    tournament = await organising.join(call.repository, call.caller, int(press.argument))
    return Screen(
        call.lang.say(
            "You have joined {tournament}. It starts {date} at the latest, and you are pinged for each game.",
            tournament=labels.title(tournament, call.lang),
            date=moment(tournament.starts_at, "f"),
        )
    )


async def press_leave(call: Call, press: Press) -> Screen:
    tournament = await organising.leave(call.repository, call.caller, int(press.argument))
    return Screen(call.lang.say("You have left {tournament}.", tournament=labels.title(tournament, call.lang)))


async def start(call: Call, typed: str | None) -> Screen:
    caller = moderator(call)
    meant = await organising.find(call.repository, caller.guild_id, typed, lambda t: t.phase is Phase.SIGN_UP)
    tournament = await organising.start(call.repository, caller, meant.id)
    text = call.lang.say("{tournament} has begun!", tournament=labels.title(tournament, call.lang))
    return Screen(text, [[posts.standings_button(tournament, call.lang)]])


async def ask_remove(call: Call, discord_id: int, typed: str | None) -> Screen:
    tournament, lang = await _unfinished(call, typed), call.lang
    player = organising.entrant_of(tournament, discord_id)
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
    return _asking(call, text, lang.say("Remove them"), Press(Action.WITHDRAW, argument=f"{tournament.id} {player}"))


async def press_remove(call: Call, press: Press) -> Screen:
    tournament_id, player = map(int, press.argument.split())
    tournament = await organising.remove(call.repository, moderator(call), tournament_id, PlayerId(player))
    return Screen(call.lang.say("They are out of {tournament}.", tournament=labels.title(tournament, call.lang)))


async def ask_cancel(call: Call, typed: str | None) -> Screen:
    tournament, lang = await _unfinished(call, typed), call.lang
    organising.check_unfinished(tournament)
    parts = [lang.say("Call off {tournament} for good, with no winner?", tournament=labels.title(tournament, lang))]
    parts += [lang.say("Games under way go on as ordinary games.")] if tournament.stage else []
    return _asking(call, " ".join(parts), lang.say("Call it off"), Press(Action.CALL_OFF, argument=str(tournament.id)))


async def press_cancel(call: Call, press: Press) -> Screen:
    tournament = await organising.cancel(call.repository, moderator(call), int(press.argument))
    return Screen(posts.called_off(tournament, call.lang))


async def _unfinished(call: Call, typed: str | None) -> Tournament:
    return await organising.find(
        call.repository, moderator(call).guild_id, typed, lambda t: t.phase in organising.UNFINISHED
    )


def _asking(call: Call, text: str, label: str, yes: Press) -> Screen:
    no = Button(call.lang.say("Leave it"), Press(Action.DISMISS))
    return Screen(text, [[Button(label, yes, ButtonStyle.danger), no]])
