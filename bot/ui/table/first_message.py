"""The direct message that comes before a seat in a private game. Only a message shows that the bot can write."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.game.table import Table
from bot.services import direct_channels
from bot.services.opening import private_games
from bot.ui.discord_api import permissions, time_limit
from bot.ui.discord_api.errors import FAILURES, is_shut
from bot.ui.interaction.call import Call
from bot.ui.messages import screens
from bot.ui.messages.screens import Screen
from bot.ui.wording.refusals import WordedError

_PATIENCE_SECONDS = 20


async def before(call: Call, sit_down: Callable[[bool], Awaitable[Table]], *, needless: bool = False) -> Table:
    """``sit_down`` is one of the ways in ``private_games``, and takes its ``reached``."""
    try:
        return await sit_down(needless or _taps_a_direct_message(call))
    except private_games.UnreachedError:
        text = call.lang.say("**Carolus Magnus:** your private game is played here. I write when it is your move.")
    channel_id = await send(call, Screen(text))
    table = await sit_down(True)
    if table.caller and table.caller.direct_channel != channel_id:  # Nothing was stored of a newcomer until now.
        await direct_channels.remember(call.repository, call.caller.user, channel_id)
        table.caller = replace(table.caller, direct_channel=channel_id)
    return table


def _taps_a_direct_message(call: Call) -> bool:
    message = call.interaction.message
    return call.in_direct_messages and message is not None and not message.flags.ephemeral


async def send(call: Call, screen: Screen) -> int:
    """Returns the channel's id. If it fails, the refusal says how to let the bot write."""

    async def greet(channel_id: int) -> int:
        channel = call.interaction.client.get_partial_messageable(channel_id)
        await channel.send(screen.text, view=screens.view(screen), silent=True)
        return channel_id

    await private_games.draw_first_message(call.repository, call.caller)
    try:
        return await time_limit.within(_PATIENCE_SECONDS, call.direct.use(call.caller.user, greet))
    except FAILURES as error:
        if is_shut(error):
            raise WordedError(_how_to_allow_it(call)) from error
        raise WordedError(
            call.lang.say("Discord did not take my direct message just now, so you have no seat yet. Try again soon.")
        ) from error


def _how_to_allow_it(call: Call) -> str:
    lang, link = call.lang, install_link(call)
    return "\n".join(
        [
            lang.say("**You have no seat yet:** this game is played in direct messages, and I cannot write to you."),
            *([lang.say("- Add me to your apps, if you have not: <{link}>", link=link)] if link else []),
            lang.say("- If we share a server, allow direct messages in its **Privacy Settings**."),
            lang.say("- If you have blocked me, unblock me."),
            lang.say("Then tap the button again.") if call.press else lang.say("Then use the command again."),
        ]
    )


def install_link(call: Call) -> str | None:
    offered = permissions.offers_user_installs(call.interaction.client, call.repository.limits)
    return permissions.install_link(call.interaction.application_id) if offered else None
