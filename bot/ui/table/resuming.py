"""Waking a dormant game."""

from discord.app_commands import Choice

from bot.game.table import Table
from bot.services import players
from bot.services.opening import relocation
from bot.ui.board import position
from bot.ui.board.additions import amended
from bot.ui.discord_api import membership
from bot.ui.discord_api.permissions import check_can_post
from bot.ui.interaction.call import Call
from bot.ui.messages.button_ids import Press
from bot.ui.messages.screens import Screen
from bot.ui.table import game_lists, server_terms
from bot.ui.wording import phrases
from bot.ui.wording.markup import link, plain
from bot.ui.wording.refusals import WordedError
from bot.values.callers import Caller
from bot.values.rows import GameId, Status


async def resume(call: Call, game: GameId | None) -> Screen:
    await _refuse_another_servers(call, game)
    if game is None:
        dormant = await _own(call, Status.DORMANT)
        if not dormant:
            return await _nothing_to_wake(call)
        candidates = [table for table in dormant if table.game.channel_id == call.caller.channel_id] or dormant
        if len(candidates) > 1:
            raise WordedError(call.lang.say("Pick one with the `game` option."))
        game = candidates[0].game.id
    if await relocation.is_private(call.repository, game):
        call.seen.append(await relocation.resume_private(call.repository, call.caller, game))
        return Screen(call.lang.say("The game goes on."))
    settings = await server_terms.check_channel(call)
    check_can_post(call.interaction, call.lang)
    table = await check_movable(call, call.caller, game)
    if server_terms.wants_a_thread(call, settings) and table.game.channel_id != call.caller.channel_id:
        raise WordedError(
            call.lang.say(
                "This server plays in threads. Resume the game where it was, in {channel}, or in any free thread.",
                channel=link(table.game),
            )
        )
    await relocation.bring_here(call.repository, call.caller, game)
    return Screen(call.lang.say("The game goes on, in this channel."))


async def _refuse_another_servers(call: Call, game: GameId | None) -> None:
    """`/carolus games` lists dormant games wherever the player is, but a server's game never leaves its server."""
    own = await players.own_games(call.repository, call.caller)
    meant = [t.game for t in own if t.game.status is Status.DORMANT and game in (None, t.game.id)]
    elsewhere = [each for each in meant if not each.private and each.guild_id != call.caller.guild_id]
    if elsewhere and elsewhere == meant and (game or call.caller.private):
        raise WordedError(call.lang.say("Resume that game in its own server: {link}", link=link(elsewhere[0])))


async def _nothing_to_wake(call: Call) -> Screen:
    """Whoever asks to resume a game that is running wants to get on with it."""
    running, lang = await _own(call, Status.PLAYING), call.lang
    if any(table.game.channel_id == call.caller.channel_id for table in running):
        here = await call.look()
        return await amended(call.additions.to_board, call.repository, here, position.current(here, lang), lang)
    if running and call.caller.private:
        return await game_lists.own_games(call)
    if not running:
        raise WordedError(lang.say("You have no dormant game here."))
    if len(running) > 1:
        return Screen(lang.say("Your games here are all running. `/carolus games` leads to each."))
    (table,) = running
    matchup = plain(phrases.matchup(table, lang))
    return Screen(lang.say("Your game {matchup} is running in {channel}.", matchup=matchup, channel=link(table.game)))


async def check_movable(call: Call, caller: Caller, game: GameId | None) -> Table:
    """Nobody may be left behind. But nobody can keep a game asleep by hiding from its own channel, or by leaving."""
    table = await relocation.movable(call.repository, caller, game)
    if table.game.channel_id == caller.channel_id:
        return table
    others = [chair.seat for chair in table.chairs if chair != table.own_chair]
    await membership.check_can_come(
        call.interaction.client, caller, table.users(others), call.lang, must_be_members=False
    )
    return table


async def press_resume(call: Call, press: Press) -> Screen:
    return await resume(call, press.game)


async def suggest_dormant(call: Call, typed: str) -> list[Choice[str]]:
    return game_lists.choices(await _own(call, Status.DORMANT), typed, call.lang)


async def _own(call: Call, status: Status) -> list[Table]:
    tables = await players.own_games(call.repository, call.caller)
    return [t for t in tables if t.game.status is status and t.game.guild_id == call.caller.guild_id]
