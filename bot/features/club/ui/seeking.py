"""``/carolus-club seek``, and the buttons that accept a seek, withdraw it or take a vacant seat."""

import asyncio

import discord

from bot.features.club.model.rows import Seek, Seeker
from bot.features.club.model.settings import club_channel
from bot.features.club.services import announcing, noticeboard, seeking
from bot.features.club.services.seeking import Sight, Started, Waiting
from bot.features.club.ui import anywhere as across_the_bot
from bot.features.club.ui import audience, wording
from bot.game import lobby, seats
from bot.game.refusals import TableError, UnknownGameError
from bot.services import server_settings
from bot.services.opening import new_game
from bot.ui.discord_api import channels, membership
from bot.ui.discord_api.errors import FAILURES
from bot.ui.interaction.call import Call
from bot.ui.messages.button_ids import Press
from bot.ui.messages.screens import Screen
from bot.ui.table import joining
from bot.ui.typed.durations import read_duration
from bot.ui.wording.markup import channel_mention, link, moment, plain
from bot.ui.wording.refusals import WordedError
from bot.values.callers import Caller
from bot.values.rows import ServerSettings, Status
from render.words.language import Language

_MOST_LOOKUPS = 10
"""Each is a request, from a small allowance that the server's games share."""


async def seek(call: Call, players: int, typed_pace: str | None, *, anywhere: bool) -> Screen:
    pace = read_duration(typed_pace) if typed_pace else None
    if anywhere or call.caller.private:
        return await across_the_bot.seek(call, players, pace)
    settings = await server_settings.get(call.repository, call.caller.guild_id)
    _check_place(call, settings)
    channel = channels.for_new_threads(call.interaction, call.lang)
    wanted = Seek(channel.guild.id, channel.id, players, pace)
    return await _ask(call, wanted, await seeking.waiting(call.repository, wanted.guild_id), club_channel(settings))


def _check_place(call: Call, settings: ServerSettings) -> None:
    """Of the channels that a server allows, only text channels can have a seek's thread."""
    guild, here, lang = call.interaction.guild, call.interaction.channel, call.lang
    usable = [c for c in settings.channels if guild and isinstance(guild.get_channel(c), discord.TextChannel)]
    if settings.channels and not usable:
        raise WordedError(
            lang.say(
                "Seeks do not work in this server: their games need a text channel, and its moderators allow games "
                "only in {channels}. `/carolus new` opens a game there that anyone can join.",
                channels=lang.listed([channel_mention(channel) for channel in settings.channels]),
            )
        )
    if usable and (call.caller.parent_id or call.caller.channel_id) not in usable:
        raise new_game.ChannelNotAllowedError(tuple(usable))
    if isinstance(here, discord.Thread) and here.is_private():
        raise WordedError(
            lang.say(
                "A seek and its game would be seen outside this private thread. Seek in a channel, or play here "
                "with `/carolus new`."
            )
        )


async def press_accept(call: Call, press: Press) -> Screen:
    if press.argument and call.interaction.message:
        await noticeboard.note_pressed(call.repository, int(press.argument), call.interaction.message.id)
    guild_id = call.caller.guild_id
    seekers = await seeking.waiting(call.repository, guild_id)
    wanted = next((seeker.seek for seeker in seekers if seeker.seek_id == press.version), None)
    if wanted is None:
        raise seeking.SeekClosedError
    channels.check_can_see(call.interaction, wanted.channel_id, call.lang)
    channels.check_can_post_in(call.interaction, wanted.channel_id, call.lang, new_thread=True)
    club_id = club_channel(await server_settings.get(call.repository, guild_id))
    return await _ask(call, wanted, seekers, club_id, accepted=press.version)


async def press_withdraw(call: Call, press: Press) -> Screen:
    await seeking.withdraw(call.repository, call.caller, press.version)
    return Screen(call.lang.say("Your seek is withdrawn."))


async def press_sit(call: Call, press: Press) -> Screen:
    """From the club channel, so the caller is placed in the game's own once it is clear that they can see it."""
    game = (await call.repository.look(None, press.game)).game
    if game.guild_id != call.caller.guild_id:
        raise UnknownGameError
    channels.check_can_see(call.interaction, game.parent_id or game.channel_id, call.lang)
    try:
        private = await channels.is_private_thread(call.interaction.client, game)
    except FAILURES:
        raise WordedError(call.lang.say("I cannot reach that game's thread just now. Try again later.")) from None
    caller = Caller(call.caller.user, game.guild_id, game.channel_id, game.parent_id, language=call.caller.language)
    async with new_game.sitting_down(call.repository, caller, game.id) as table:
        if private or not (table.own_chair or announcing.vacancies(table.game, table.chairs)):
            raise WordedError(call.lang.say("That game has no seat left. `/carolus-club seek` finds you another."))
        if table.own_chair and not table.own_chair.kept:
            raise WordedError(call.lang.say("You already have a seat in {channel}.", channel=link(game)))
        if table.game.status is Status.LOBBY:
            lobby.join(table)
            reply = joining.seated(table, call.lang)
        else:
            open_seats, left = seats.open_seats(table), seats.held_by(table, table.caller)
            seat = left if left and left in open_seats else next(iter(open_seats), table.seating.seats[0])
            seats.take(table, seat)
            side = table.seating.side(seat)
            reply = Screen(call.lang.say("You now play {side}. `/carolus learn tutorial` teaches the game.", side=side))
    return reply.under(call.lang.say("Your game is in {thread}.", thread=link(game)))


async def _ask(
    call: Call, wanted: Seek, seekers: list[Seeker], club_id: int | None, accepted: int | None = None
) -> Screen:
    interaction, lang = call.interaction, call.lang
    shown_in, guild = wanted.channel_id, interaction.guild
    club = guild.get_channel(club_id) if guild and club_id else None
    may_tell = club and audience.may_tell_of(club, club.guild.get_channel(shown_in))
    if club and may_tell and not channels.obstacle_in(interaction, club.id, lang):
        shown_in = club.id
    if not accepted:
        channels.check_can_post_in(interaction, shown_in, lang)
    sight = await _sight(interaction, wanted, seekers)
    outcome = await seeking.ask(call.repository, call.caller, wanted, sight, shown_in=shown_in, accepted=accepted)
    return _started(outcome, lang) if isinstance(outcome, Started) else _waiting(outcome, lang)


async def _sight(interaction: discord.Interaction, wanted: Seek, seekers: list[Seeker]) -> Sight:
    """A seek may be a week old, so Discord is asked whether those who might fit are still there."""
    guild, own = interaction.guild, interaction.user
    if guild is None or not isinstance(own, discord.Member):
        return {}
    fitting = [
        seeker.person.user.discord_id
        for seeker in seekers
        if seeker.person.user and seeking.may_fit(seeker.seek, wanted)
    ]
    asked = [user for user in dict.fromkeys(fitting) if user != own.id][:_MOST_LOOKUPS]
    answers = await asyncio.gather(*(membership.visible_channels(guild, user) for user in asked))
    sight = {user: seen for user, seen in zip(asked, answers, strict=True) if seen is not None}
    return sight | {own.id: channels.visible_to(own) | {wanted.channel_id}}


def _started(outcome: Started, lang: Language) -> Screen:
    return Screen(
        lang.say(
            "You have a game with {names}. Its thread opens in {channel} in a moment, and you are pinged there.",
            names=lang.listed([plain(user.name) for user in outcome.others]),
            channel=channel_mention(outcome.channel_id),
        )
    )


def _waiting(outcome: Waiting, lang: Language) -> Screen:
    seeker, channel = outcome.seeker, channel_mention(outcome.shown_in)
    sentences = [
        lang.say("You are already seeking that game, as {channel} shows.", channel=channel)
        if outcome.already
        else lang.say("Your seek is shown in {channel}.", channel=channel),
        wording.still_needed(outcome.missing, lang),
        lang.say("You are pinged when the game starts, or when the seek lapses {time}.", time=moment(seeker.lapses_at)),
    ]
    if outcome.resting:
        sentences.insert(0, lang.say("Someone in that seek is away, and is not matched until they are back."))
    return Screen(" ".join(sentences), [[wording.withdraw_button(seeker.seek_id, lang)]])


def refusals(error: TableError, lang: Language) -> str | None:
    match error:
        case seeking.SeekClosedError():
            return lang.say("That seek is no longer open. `/carolus games` lists your games, if it found you one.")
        case seeking.NotSeekingError():
            return lang.say("That is not your seek, so nothing changed.")
        case seeking.SeekingWhileAwayError():
            return lang.say(
                "You are away until {time}, so a game would wait for you. `/carolus me away until: back` ends that.",
                time=moment(error.until, "f"),
            )
        case seeking.SeekLimitError():
            return lang.say(
                "You have {most} seeks in this server, which is the limit. Press **Withdraw** under one first.",
                most=error.most,
            )
    return None
