"""``/carolus-admin settings``: changing what is given, showing all of them, and a menu that unsets each."""

from dataclasses import dataclass, replace

import discord

from bot.features.club.ui import audience
from bot.features.puzzles.services import daily
from bot.services import server_settings
from bot.ui.admin.moderating import moderator
from bot.ui.discord_api import channels
from bot.ui.interaction.call import Call
from bot.ui.messages.button_ids import Action, Press
from bot.ui.messages.screens import Menu, Option, Screen
from bot.ui.typed.durations import read_duration
from bot.ui.wording.language_choice import chosen_code
from bot.ui.wording.markup import channel_mention, small
from bot.ui.wording.refusals import WordedError
from bot.ui.wording.spans import span
from bot.values.rows import ServerSettings
from render.words.language import Language, language_for

MOST_CHANNELS = 20
"""With the other settings, they fill the menu that unsets them."""


@dataclass(frozen=True, slots=True)
class Changes:
    """The command's options. None leaves a setting as it is."""

    allow: int | None = None
    club_channel: int | None = None
    pace: str | None = None
    threads: bool | None = None
    language: str | None = None
    daily_puzzle: int | None = None


async def settings(call: Call, changes: Changes) -> Screen:
    guild_id = moderator(call).guild_id
    now = await server_settings.change(call.repository, guild_id, lambda before: _changed(call, before, changes))
    if changes.daily_puzzle:
        await daily.post_in(call.repository, guild_id, changes.daily_puzzle, call.lang.code)
    return await _screen(call, now)


async def press_unset(call: Call, press: Press) -> Screen:
    def unset(settings: ServerSettings) -> ServerSettings:
        match press.picked:
            case "club_channel":
                return replace(settings, club_channel=None)
            case "pace":
                return replace(settings, pace=None)
            case "threads":
                return replace(settings, threads=False)
            case "language":
                return replace(settings, language=None)
        return replace(settings, channels=tuple(kept for kept in settings.channels if str(kept) != press.picked))

    guild_id = moderator(call).guild_id
    if press.picked == "daily_puzzle":
        await daily.post_in(call.repository, guild_id, None)
    return await _screen(call, await server_settings.change(call.repository, guild_id, unset))


def _changed(call: Call, settings: ServerSettings, changes: Changes) -> ServerSettings:
    """If one change is refused, none is made."""
    interaction, lang = call.interaction, call.lang
    if changes.language is not None:
        settings = replace(settings, language=chosen_code(changes.language))
    if changes.pace is not None:
        settings = replace(settings, pace=read_duration(changes.pace) or None)
    if changes.threads is not None:
        settings = replace(settings, threads=changes.threads)
    if changes.club_channel:
        channels.check_can_post_in(interaction, changes.club_channel, lang)
        settings = replace(settings, club_channel=changes.club_channel)
    if changes.daily_puzzle:
        channels.check_can_post_in(interaction, changes.daily_puzzle, lang)
    if changes.allow and changes.allow not in settings.channels:
        if len(settings.channels) >= MOST_CHANNELS:
            raise WordedError(lang.say("At most {most} channels can be allowed. Unset one first.", most=MOST_CHANNELS))
        channels.check_can_post_in(interaction, changes.allow, lang, new_thread=settings.threads)
        settings = replace(settings, channels=(*settings.channels, changes.allow))
    return settings


async def _screen(call: Call, settings: ServerSettings) -> Screen:
    lang, puzzle_channel = call.lang, await daily.channel(call.repository, call.caller.guild_id)
    lines = [lang.say("**This server's settings**"), *_lines(settings, lang), *_puzzle_lines(call, puzzle_channel)]
    lines += _warnings(call, settings)
    lines.append(small(lang.say("To change one, give it as an option of `/carolus-admin settings`.")))
    menu = Menu(lang.say("Unset a setting"), Press(Action.UNSET), _unsettable(call, settings, puzzle_channel))
    return Screen("\n".join(lines), [menu])


def _lines(settings: ServerSettings, lang: Language) -> list[str]:
    allowed, club = lang.listed([channel_mention(channel) for channel in settings.channels]), settings.club_channel
    name = language_for(settings.language).name
    return [
        lang.say("• `allow`: games may be opened only in {channels}, and in threads there.", channels=allowed)
        if settings.channels
        else lang.say("• `allow`: games may be opened in any channel."),
        lang.say("• `club_channel`: results, seeks and open seats go to {channel}.", channel=channel_mention(club))
        if club
        else lang.say("• `club_channel`: there is none, so results and open seats are not announced."),
        lang.say("• `pace`: {time} for each move, unless a game names another.", time=span(settings.pace))
        if settings.pace
        else lang.say("• `pace`: no time limit, unless a game names one."),
        lang.say("• `threads`: every new game gets a thread of its own.")
        if settings.threads
        else lang.say("• `threads`: a game gets a thread if its opener asks for one."),
        lang.say("• `language`: {language}, for the posts of every game from now on.", language=name)
        if settings.language
        else lang.say("• `language`: each game's posts are in the language of whoever opened it."),
    ]


def _puzzle_lines(call: Call, channel_id: int | None) -> list[str]:
    lang = call.lang
    if not channel_id:
        return [lang.say("• `daily_puzzle`: none is posted.")]
    line = lang.say("• `daily_puzzle`: one is posted in {channel} each day.", channel=channel_mention(channel_id))
    cause = channels.obstacle_in(call.interaction, channel_id, lang)
    return [line, f"⚠️ {cause}"] if cause else [line]


def _warnings(call: Call, settings: ServerSettings) -> list[str]:
    """Of the club channel and one channel for games, since a permission may have gone since they were set."""
    interaction, lang, guild, found = call.interaction, call.lang, call.interaction.guild, []
    if settings.club_channel and (cause := channels.obstacle_in(interaction, settings.club_channel, lang)):
        found.append(lang.say("⚠️ Nothing reaches the club channel: {cause}", cause=cause))
    here = [call.caller.parent_id or call.caller.channel_id] if settings.threads else []
    places = [place for place in settings.channels or here if guild and guild.get_channel(place)]
    causes = (channels.obstacle_in(interaction, place, lang, new_thread=settings.threads) for place in places)
    if cause := next(filter(None, causes), None):
        found.append(f"⚠️ {cause}")
    if guild and (club := guild.get_channel(settings.club_channel or 0)):
        hidden = (place for place in places if not audience.may_tell_of(club, guild.get_channel(place)))
        if place := next(hidden, None):
            found.append(
                lang.say(
                    "The club channel tells nothing of {channel}, since not all its readers may view that.",
                    channel=channel_mention(place),
                )
            )
    if settings.channels and not places:
        found.append(lang.say("⚠️ No game can be opened, because every allowed channel was deleted."))
    return found


def _unsettable(call: Call, settings: ServerSettings, puzzle_channel: int | None) -> list[Option]:
    lang = call.lang
    others = [
        (settings.club_channel, Option(lang.say("The club channel"), "club_channel")),
        (settings.pace, Option(lang.say("The default pace"), "pace")),
        (settings.threads, Option(lang.say("A thread for every game"), "threads")),
        (settings.language, Option(lang.say("The language"), "language")),
        (puzzle_channel, Option(lang.say("The daily puzzle"), "daily_puzzle")),
    ]
    return [
        *(Option(_allowed(call.interaction.guild, channel, lang), str(channel)) for channel in settings.channels),
        *(option for is_set, option in others if is_set),
    ]


def _allowed(guild: discord.Guild | None, channel_id: int, lang: Language) -> str:
    channel = guild.get_channel(channel_id) if guild else None
    return lang.say("Games in #{channel}", channel=channel.name) if channel else lang.say("Games in a deleted channel")
