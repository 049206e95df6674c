"""Opening a game: here or in a thread of its own, or as a rematch."""

import asyncio
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

import discord
from discord import ButtonStyle

from bot.game.lobby import free_seats
from bot.game.refusals import ChannelTakenError
from bot.game.table import Table
from bot.services import past_games, players, server_settings
from bot.services.opening import new_game, private_games
from bot.services.opening.new_game import Proposal
from bot.ui.discord_api import membership, time_limit
from bot.ui.discord_api.errors import FAILURES
from bot.ui.discord_api.permissions import check_can_post
from bot.ui.interaction.call import Call, user_of
from bot.ui.messages.button_ids import Action, Press
from bot.ui.messages.screens import Button, Screen
from bot.ui.table import first_message, joining, server_terms, threads
from bot.ui.wording.markup import channel_mention, link, small
from bot.ui.wording.refusals import WordedError, WordedNotNowError
from bot.values.rows import GameId, Status, User
from rules import HouseRules
from rules.strategy import Level

_LEVELS = {level[0]: level for level in Level}
_TEAM = 5
_asking_for: WeakValueDictionary[GameId, asyncio.Lock] = WeakValueDictionary()
"""By finished game. Opening a thread takes a while, and its rematch must get only one."""


def button(label: str, proposal: Proposal, *, in_thread: bool = False) -> Button:
    """The whole proposal fits in the button's id, so the button keeps."""
    rules = proposal.rules
    numbers = (in_thread, proposal.players, rules.no_split, rules.four_territories, rules.rounds)
    fields = [f"{n or 0:x}" for n in (*numbers, proposal.team, proposal.pace, proposal.hints)]
    if proposal.partner is not None:
        fields[_TEAM] += f"+{proposal.partner}"
    fields += ["".join(level[0] for level in proposal.computers), *(f"{u.discord_id:x}" for u in proposal.invitees)]
    return Button(label, Press(Action.PROPOSE, argument=",".join(fields)), ButtonStyle.success)


async def new(call: Call, proposal: Proposal, *, in_thread: bool = False) -> Screen:
    if call.caller.private:
        if in_thread:
            raise WordedError(call.lang.say("A private game is played in direct messages. Leave `thread` out."))
        return await _challenge(call, proposal)
    new_game.check_proposal(call.caller, proposal)
    settings = await server_terms.check_channel(call)
    await membership.check_can_come(call.interaction.client, call.caller, proposal.invitees, call.lang)
    if in_thread or server_terms.wants_a_thread(call, settings):
        return await _in_thread(call, proposal)
    check_can_post(call.interaction, call.lang)
    try:
        return joining.seated(await new_game.open_lobby(call.repository, call.caller, proposal), call.lang)
    except ChannelTakenError:
        if proposal.record or not isinstance(call.interaction.channel, discord.TextChannel):
            raise
        text = call.lang.say(
            "This channel already has a game or a lobby: `/carolus board` shows it. Yours can have a thread of its own."
        )
        return Screen(text, [[button(call.lang.say("Open it in a thread"), proposal, in_thread=True)]])


async def _challenge(call: Call, proposal: Proposal) -> Screen:
    """In a conversation with others the lobby is shown to them, if Discord allows it."""
    lang, table = call.lang, await open_privately(call, proposal)
    if not table.game.code:
        return joining.seated_privately(call, table)
    install = first_message.install_link(call)
    needs_the_app = (
        [small(lang.say("Someone who does not have my commands adds me to their apps first: <{link}>", link=install))]
        if install
        else []
    )
    call.seen.append(table)
    lobby = joining.post(table, lang, for_the_seated=call.in_direct_messages)
    if call.in_direct_messages:
        advice = lang.say("You have a seat. Send the code below to whoever should play, or seat a computer.")
        if not free_seats(table):
            advice = lang.say("You have a seat. I am sending the invitation; should it not arrive, pass on the code.")
        return replace(lobby, text="\n".join([advice, lobby.text, *needs_the_app]))
    advice = lang.say(
        "You have a seat, and the game will be in your direct messages with me. "
        "If the others cannot see the lobby, send them its code."
    )
    return Screen("\n".join([advice, *needs_the_app]), shared=lobby)


async def open_privately(call: Call, proposal: Proposal) -> Table:
    """A lone player who is in the bot's direct messages keeps nobody waiting if those turn out to be closed."""
    sit_down = partial(private_games.open_lobby, call.repository, call.caller, proposal)
    return await first_message.before(call, sit_down, needless=proposal.is_solo and call.in_direct_messages)


async def press_propose(call: Call, press: Press) -> Screen:
    fields = press.argument.split(",")
    fields[_TEAM], _, partner = fields[_TEAM].partition("+")
    in_thread, players, no_split, four_territories, rounds, team, pace, hints = (int(f, 16) for f in fields[:8])
    proposal = Proposal(
        players=players,
        rules=HouseRules(bool(no_split), bool(four_territories), rounds),
        invitees=tuple([await _member(call, int(field, 16)) for field in fields[9:]]),
        team=team or None,
        partner=int(partner) if partner else None,
        pace=pace or None,
        hints=bool(hints),
        computers=tuple(_LEVELS[letter] for letter in fields[8]),
    )
    return await new(call, proposal, in_thread=bool(in_thread))


async def rematch(call: Call, game_id: GameId | None = None) -> Screen:
    last = await past_games.finished(call.repository, call.caller, game_id)
    proposal = new_game.rematch(last)
    if not last.game.private and last.game.guild_id != call.caller.guild_id:  # Its players are that server's.
        raise WordedError(call.lang.say("Ask for a rematch where that game was played: {link}", link=link(last.game)))
    if last.game.private:
        return await _private_rematch(call, last, proposal)
    if server_terms.wants_a_thread(call, await server_settings.get(call.repository, call.caller.guild_id)):
        return await _rematch_in_thread(call, last, proposal)
    here = await past_games.here(call.repository, call.caller)
    if new_game.is_rematch(here, proposal):  # Another player has asked already.
        if here.game.status is Status.PLAYING:
            raise WordedNotNowError(here, call.lang.say("The rematch has already begun."))
        return await joining.join(call, None)
    return await new(call, proposal)


async def _private_rematch(call: Call, last: Table, proposal: Proposal) -> Screen:
    """The others are invited in their direct messages, unless one of them has asked already."""
    async with _asking_for.setdefault(last.game.id, asyncio.Lock()):
        for table in await players.own_games(call.repository, call.caller):
            since = table.game.private and table.game.opened_at >= (last.game.ended_at or 0)
            if since and table.own_chair and new_game.is_rematch(table, proposal):
                if table.own_chair.kept:
                    return await joining.join(call, None, table.game.id)
                if table.game.status is Status.LOBBY:
                    return joining.seated_privately(call, table)
                begun = await call.repository.look(call.caller, table.game.id)
                raise WordedNotNowError(begun, call.lang.say("The rematch has already begun."))
        return joining.seated_privately(call, await open_privately(call, proposal))


async def _rematch_in_thread(call: Call, last: Table, proposal: Proposal) -> Screen:
    """The channel does not show that another player has asked already, so the caller's games are looked through."""
    async with _asking_for.setdefault(last.game.id, asyncio.Lock()):
        for table in await players.own_games(call.repository, call.caller):
            since = table.game.parent_id == call.caller.channel_id and table.game.opened_at >= (last.game.ended_at or 0)
            if since and table.own_chair and new_game.is_rematch(table, proposal):
                where = call.lang.say("Your game is in {thread}.", thread=channel_mention(table.game.channel_id))
                if not table.own_chair.kept:
                    return Screen(where)
                return (await joining.join(call, None, table.game.id)).under(where)
        return await new(call, proposal)


async def press_rematch(call: Call, press: Press) -> Screen:
    return await rematch(call, press.game)


async def _member(call: Call, discord_id: int) -> User:
    try:
        if guild := call.interaction.guild:
            return user_of(await time_limit.within(10, guild.fetch_member(discord_id)))
    except FAILURES:
        pass
    raise WordedError(call.lang.say("I cannot find one of the invitees in this server. Use `/carolus new` again."))


async def _in_thread(call: Call, proposal: Proposal) -> Screen:
    channel, caller = call.interaction.channel, call.caller
    if not isinstance(channel, discord.TextChannel):
        raise WordedError(
            call.lang.say("A thread can be opened only from a text channel. Leave `thread` out to play here.")
        )
    check_can_post(call.interaction, call.lang, new_thread=True)
    await new_game.reserve_thread(call.repository, caller, proposal)
    thread = await threads.open_thread(call, channel, threads.title([caller.user, *proposal.invitees]))
    table = await new_game.open_lobby(
        call.repository, replace(caller, channel_id=thread.id, parent_id=channel.id), proposal
    )
    return joining.seated(table, call.lang).under(call.lang.say("Your game is in {thread}.", thread=thread.mention))
