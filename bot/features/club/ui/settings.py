"""The server setting ``club_channel``."""

import discord

from bot.features.club.model.settings import CLUB_CHANNEL, club_channel
from bot.features.club.ui import audience
from bot.ui.admin.core_settings import places_for_games
from bot.ui.admin.setting import Setting
from bot.ui.discord_api import channels
from bot.ui.interaction.call import Call
from bot.ui.wording.markup import channel_mention
from bot.values.rows import ServerSettings
from render.words.language import Language


class ClubChannel(Setting):
    name, rank, takes = CLUB_CHANNEL, 20, discord.TextChannel
    description = "The channel for results, seeks and open seats"

    def label(self, lang: Language) -> str:
        return lang.say("The club channel")

    def line(self, call: Call, value: int | None) -> str:
        if not value:
            return call.lang.say("• `club_channel`: there is none, so results and open seats are not announced.")
        channel = channel_mention(value)
        return call.lang.say("• `club_channel`: results, seeks and open seats go to {channel}.", channel=channel)

    def read(self, call: Call, given: discord.TextChannel, settings: ServerSettings) -> int:
        channels.check_can_post_in(call.interaction, given.id, call.lang)
        return given.id

    def verdicts(self, lang: Language) -> tuple[str, str]:
        return lang.say("I may post in the club channel."), lang.say("I cannot post in the club channel.")

    def warnings(self, call: Call, settings: ServerSettings) -> list[str]:
        lang, guild, channel_id, found = call.lang, call.interaction.guild, club_channel(settings), []
        if channel_id and (cause := channels.obstacle_in(call.interaction, channel_id, lang)):
            found.append(lang.say("⚠️ Nothing reaches the club channel: {cause}", cause=cause))
        if guild and (club := guild.get_channel(channel_id or 0)):
            places = places_for_games(call, settings)
            if hidden := [place for place in places if not audience.may_tell_of(club, guild.get_channel(place))]:
                found.append(
                    lang.say(
                        "The club channel tells nothing of {channel}, since not all its readers may view that.",
                        channel=channel_mention(hidden[0]),
                    )
                )
        return found
