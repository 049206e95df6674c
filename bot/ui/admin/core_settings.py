"""The server settings that belong to no feature."""

import discord

from bot.services import server_settings
from bot.services.repository import UnitOfWork
from bot.ui.admin.setting import Setting, Suggest
from bot.ui.discord_api import channels
from bot.ui.interaction import usual_times
from bot.ui.interaction.call import Call
from bot.ui.messages.screens import Option
from bot.ui.typed.durations import read_duration
from bot.ui.wording.language_choice import chosen_code, language_choices
from bot.ui.wording.markup import channel_mention
from bot.ui.wording.refusals import WordedError
from bot.ui.wording.spans import span
from bot.values.rows import ServerSettings
from render.words.language import Language, language_for

MOST_CHANNELS = 20
"""So many leave room for the other settings in the menu that unsets them."""


class Allow(Setting):
    name, rank, takes = "allow", 10, discord.TextChannel | discord.ForumChannel | discord.VoiceChannel
    description = "Allow games in this channel and its threads, and then only in those that are allowed"

    def label(self, lang: Language) -> str:
        """Each channel has an entry, under its own name while it has one."""
        return lang.say("Games in a deleted channel")

    def line(self, call: Call, value: tuple[int, ...]) -> str:
        if not value:
            return call.lang.say("• `allow`: games may be opened in any channel.")
        allowed = call.lang.listed([channel_mention(channel) for channel in value])
        return call.lang.say(
            "• `allow`: games may be opened only in {channels}, and in threads there.", channels=allowed
        )

    def read(self, call: Call, given: discord.abc.GuildChannel, settings: ServerSettings) -> tuple[int, ...]:
        lang = call.lang
        if given.id in settings.channels:
            return settings.channels
        if len(settings.channels) >= MOST_CHANNELS:
            raise WordedError(lang.say("At most {most} channels can be allowed. Unset one first.", most=MOST_CHANNELS))
        channels.check_can_post_in(call.interaction, given.id, lang, new_thread=settings.threads)
        return *settings.channels, given.id

    def warnings(self, call: Call, settings: ServerSettings) -> list[str]:
        """Of one channel, since a permission may have gone since it was allowed."""
        lang, places = call.lang, places_for_games(call, settings)
        if settings.channels and not places:
            return [lang.say("⚠️ No game can be opened, because every allowed channel was deleted.")]
        causes = (channels.obstacle_in(call.interaction, place, lang, new_thread=settings.threads) for place in places)
        return [f"⚠️ {cause}"] if (cause := next(filter(None, causes), None)) else []

    def unsettable(self, call: Call, value: tuple[int, ...]) -> list[Option]:
        guild, lang, options = call.interaction.guild, call.lang, []
        for channel_id in value:
            channel = guild.get_channel(channel_id) if guild else None
            label = lang.say("Games in #{channel}", channel=channel.name) if channel else self.label(lang)
            options.append(Option(label, str(channel_id)))
        return options

    async def unset(self, call: Call, work: UnitOfWork, picked: str) -> None:
        allowed = (await server_settings.within(work, call.caller.guild_id)).channels
        await self.put(call, work, tuple(kept for kept in allowed if str(kept) != picked))

    async def get(self, call: Call, settings: ServerSettings) -> tuple[int, ...]:
        return settings.channels


def places_for_games(call: Call, settings: ServerSettings) -> list[int]:
    """The allowed channels that still exist. If any is allowed, this one, where games would need its threads."""
    guild, here = call.interaction.guild, [call.caller.parent_id or call.caller.channel_id] if settings.threads else []
    return [place for place in settings.channels or here if guild and guild.get_channel(place)]


class Pace(Setting):
    name, rank, takes = "pace", 30, str
    description = "Time for each move in a game that names none, such as 2 days, or off"

    def autocomplete(self) -> Suggest:
        return usual_times.paces_or_off

    def label(self, lang: Language) -> str:
        return lang.say("The default pace")

    def line(self, call: Call, value: int | None) -> str:
        if not value:
            return call.lang.say("• `pace`: no time limit, unless a game names one.")
        return call.lang.say("• `pace`: {time} for each move, unless a game names another.", time=span(value))

    def read(self, call: Call, given: str, settings: ServerSettings) -> int | None:
        return read_duration(given) or None


class Threads(Setting):
    name, rank, takes = "threads", 40, bool
    description = "Give every new game a thread of its own"

    def label(self, lang: Language) -> str:
        return lang.say("A thread for every game")

    def line(self, call: Call, value: bool | None) -> str:
        if value:
            return call.lang.say("• `threads`: every new game gets a thread of its own.")
        return call.lang.say("• `threads`: a game gets a thread if its opener asks for one.")


class PostsLanguage(Setting):
    name, rank, takes = "language", 50, str
    description = "The language of the games' posts"
    choices = language_choices("That of whoever opens the game")

    def label(self, lang: Language) -> str:
        return lang.say("The language")

    def line(self, call: Call, value: str | None) -> str:
        if not value:
            return call.lang.say("• `language`: each game's posts are in the language of whoever opened it.")
        name = language_for(value).name
        return call.lang.say("• `language`: {language}, for the posts of every game from now on.", language=name)

    def read(self, call: Call, given: str, settings: ServerSettings) -> str | None:
        return chosen_code(given)


SETTINGS = Allow(), Pace(), Threads(), PostsLanguage()
