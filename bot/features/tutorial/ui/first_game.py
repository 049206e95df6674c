"""The tutorial's last button: a game against the easy computer, wherever there is room for one."""

from contextlib import suppress

import discord

from bot.game.refusals import ChannelTakenError
from bot.game.table import Table
from bot.services import players, server_settings
from bot.services.opening import new_game
from bot.services.opening.new_game import Proposal
from bot.ui.board import position
from bot.ui.discord_api import permissions
from bot.ui.interaction.call import Call
from bot.ui.messages.screens import Screen
from bot.ui.table import joining, proposals, server_terms
from bot.ui.wording.markup import channel_mention, link
from bot.ui.wording.refusals import WordedError
from bot.values.rows import Status
from rules.strategy import Level

_PROPOSAL = Proposal(computers=(Level.EASY,))
_DOUBLE_TAP_SECONDS = 60


async def begin(call: Call) -> Screen:
    """In this channel, or else in a new thread of it, or else in the caller's direct messages."""
    caller = call.caller
    if caller.private:
        if table := await _private_game(call):
            return _already_playing(call, await call.look(table.game.id))
        return await proposals.new(call, _PROPOSAL)
    settings = await server_settings.get(call.repository, caller.guild_id)
    if not settings.allows(caller.parent_id or caller.channel_id):
        return await _in_direct_messages(call)
    if not server_terms.wants_a_thread(call, settings) and not permissions.obstacle_here(call.interaction, call.lang):
        with suppress(ChannelTakenError):
            return joining.seated(await new_game.open_lobby(call.repository, call.caller, _PROPOSAL), call.lang)
    if begun := await _begun_already(call):
        return begun
    if isinstance(call.interaction.channel, discord.TextChannel):
        with suppress(WordedError):
            return await proposals.new(call, _PROPOSAL, in_thread=True)
    return await _in_direct_messages(call)


async def _in_direct_messages(call: Call) -> Screen:
    lang = call.lang
    if table := await _private_game(call):
        there = link(table.game, table.caller)
        return Screen(lang.say("You have a game already in our direct messages: {link}", link=there))
    try:
        table = await proposals.open_privately(call, _PROPOSAL)
    except WordedError as error:
        raise WordedError(
            lang.say(
                "There is no room for a game here, and Discord does not let me write to you. Allow direct messages "
                "from this server, or use `/carolus learn tutorial` in a free channel."
            )
        ) from error
    there = link(table.game, table.caller)
    where = lang.say("Your game is in your direct messages, as there is no room here: {link}", link=there)
    return joining.seated(table, lang).under(where)


def _already_playing(call: Call, table: Table) -> Screen:
    line = call.lang.say("You are already playing here. Finish this game, or `/carolus resign`.")
    return position.current(table, call.lang).under(line)


async def _begun_already(call: Call) -> Screen | None:
    """Their game against the easy computer, if it is in this channel or was opened a moment ago."""
    for table in filter(_is_such_a_game, await players.own_games(call.repository, call.caller)):
        if table.game.channel_id == call.caller.channel_id:
            return _already_playing(call, await call.look(table.game.id))
        if not table.game.private and table.now - table.game.opened_at < _DOUBLE_TAP_SECONDS:
            return Screen(call.lang.say("Your game is in {thread}.", thread=channel_mention(table.game.channel_id)))
    return None


async def _private_game(call: Call) -> Table | None:
    own = await players.own_games(call.repository, call.caller)
    return next((table for table in own if table.game.private and _is_such_a_game(table)), None)


def _is_such_a_game(table: Table) -> bool:
    return table.game.status is Status.PLAYING and {chair.computer for chair in table.chairs} == {None, Level.EASY}
