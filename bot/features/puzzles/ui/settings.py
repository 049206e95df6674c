"""The server setting ``daily_puzzle``."""

import discord

from bot.features.puzzles.services import daily
from bot.services.repository import UnitOfWork
from bot.ui.admin.setting import Setting
from bot.ui.discord_api import channels
from bot.ui.interaction.call import Call
from bot.ui.wording.markup import channel_mention
from bot.values.rows import ServerSettings
from render.words.language import Language


class DailyPuzzle(Setting):
    """It is stored with the time of the next post."""

    name, rank, takes = "daily_puzzle", 60, discord.TextChannel
    description = "Where to post a puzzle each day"

    def label(self, lang: Language) -> str:
        return lang.say("The daily puzzle")

    def line(self, call: Call, value: int | None) -> str:
        if not value:
            return call.lang.say("• `daily_puzzle`: none is posted.")
        line = call.lang.say("• `daily_puzzle`: one is posted in {channel} each day.", channel=channel_mention(value))
        cause = channels.obstacle_in(call.interaction, value, call.lang)
        return f"{line}\n⚠️ {cause}" if cause else line

    def read(self, call: Call, given: discord.TextChannel, settings: ServerSettings) -> int:
        channels.check_can_post_in(call.interaction, given.id, call.lang)
        return given.id

    def verdicts(self, lang: Language) -> tuple[str, str]:
        return lang.say("I may post the daily puzzle."), lang.say("I cannot post the daily puzzle.")

    async def get(self, call: Call, settings: ServerSettings) -> int | None:
        return await daily.channel(call.repository, call.caller.guild_id)

    async def put(self, call: Call, work: UnitOfWork, value: int | None) -> None:
        await daily.post_in(work, call.caller.guild_id, value, call.lang.code if value else None)
