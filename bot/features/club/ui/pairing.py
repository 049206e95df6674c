"""``/carolus-admin pair``."""

from collections.abc import Sequence

import discord

from bot.features.club.services import pairing
from bot.services.opening.new_game import Place, Terms
from bot.ui.admin.moderating import moderator
from bot.ui.discord_api import channels, membership
from bot.ui.interaction.call import Call, user_of
from bot.ui.messages.screens import Screen
from bot.ui.table import server_terms
from bot.ui.wording.markup import plain
from bot.ui.wording.refusals import WordedError
from rules import HouseRules


async def pair(call: Call, members: Sequence[discord.User], typed_pace: str | None, rules: HouseRules) -> Screen:
    caller, lang = moderator(call), call.lang
    if any(member.bot for member in members):
        raise WordedError(lang.say("A bot cannot take a seat. Pair people only."))
    terms = Terms(len(members), rules, await server_terms.pace(call, typed_pace), language=caller.language)
    channel, users = channels.for_new_threads(call.interaction, lang), [user_of(member) for member in members]
    await membership.check_can_come(call.interaction.client, caller, users, lang)
    await pairing.pair(call.repository, call.interaction.id, Place(caller.guild_id, channel.id), users, terms)
    return Screen(
        lang.say(
            "I am opening a thread in {channel} that invites {names}. The game starts when all have joined. "
            "The lobby closes if one of them declines, or if a moderator presses **Cancel game**.",
            channel=channel.mention,
            names=lang.listed([plain(user.name) for user in users]),
        )
    )
