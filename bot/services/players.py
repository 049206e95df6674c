"""One player across all their games."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from bot.game import absences, deadlines, whereabouts
from bot.game.awaiting import callers_task
from bot.game.table import Table
from bot.game.whereabouts import Access
from bot.services.repository import Caller, Repository
from bot.store import listings, people
from bot.store.errors import StorageError
from bot.values.rows import Game, PlayerId, Preferences


async def preferences(repository: Repository, caller: Caller) -> Preferences:
    async with repository.database.read() as tx:
        player = await people.player_id(tx, caller.user.discord_id)
        return (await people.get(tx, player, caller.guild_id)).preferences if player else Preferences()


async def prefer(repository: Repository, caller: Caller, change: Callable[[Preferences], Preferences]) -> Preferences:
    """Change the caller's preferences, and with them the clocks and timers of the games that wait for them."""
    async with repository.transaction() as (tx, saved):
        person = await people.enrol(tx, caller.user, caller.guild_id)
        changed = change(person.preferences)
        await people.put_preferences(tx, person.id, changed)
        for listed in await repository.at_a_glance(tx, await listings.of_player(tx, person.id)):
            listed.caller = person
            if listed.own_chair and (listed.own_chair.ping_owed or callers_task(listed)):
                table = await repository.find(tx, None, listed.game.id)
                table.caller = table.person(person.id)
                async with repository.saving(tx, table, saved):
                    absences.note_change(table, person.preferences)
    return changed


async def own_games(repository: Repository, caller: Caller) -> list[Table]:
    """The caller's unfinished games in every server, those that wait for them first."""
    async with repository.database.read() as tx:
        player = await people.player_id(tx, caller.user.discord_id)
        tables = await repository.at_a_glance(tx, await listings.of_player(tx, player) if player else [])
    for table in tables:
        table.caller = table.person(player)
    return sorted(tables, key=lambda table: callers_task(table) is None)


async def next_game(repository: Repository, after: Table) -> Table | None:
    """The caller's other game that has waited longest for them. It is never worth failing for."""
    assert after.caller
    with suppress(StorageError):
        async with repository.database.glance() as tx:
            candidates = await listings.may_wait_for(tx, after.caller.id, after.game.id)
        for game in candidates:
            async with repository.database.read() as tx:
                (table,) = await repository.at_a_glance(tx, [game])
            table.caller = table.person(after.caller.id)
            if callers_task(table):
                return table
    return None


async def with_positions(repository: Repository, tables: Sequence[Table]) -> list[Table]:
    """The same tables, replayed. Only for the few that a page shows."""
    async with repository.database.read() as tx:
        loaded = [await repository.find(tx, None, table.game.id) for table in tables]
    for table, listed in zip(loaded, tables, strict=True):
        table.caller = listed.caller
    return loaded


async def server_games(
    repository: Repository, guild_id: int, most: int, skip: int = 0, search: str = ""
) -> list[Table]:
    async with repository.database.read() as tx:
        return await repository.at_a_glance(tx, await listings.of_server(tx, guild_id, most, skip, search))


async def overdue_games(repository: Repository, guild_id: int, most: int) -> list[Table]:
    """Those whose player to act is out of time."""
    found: list[Table] = []
    async with repository.database.read() as tx:
        for game in await listings.maybe_overdue(tx, guild_id, repository.clock()):
            found += filter(deadlines.has_run_out, await repository.at_a_glance(tx, [game]))
            if len(found) == most:
                break
    return found


async def viewable_games(repository: Repository, caller: Caller, search: str, most: int) -> list[Table]:
    """The latest started games of the caller's channel, and their own in that server."""
    async with repository.database.read() as tx:
        player = await people.player_id(tx, caller.user.discord_id)
        return await repository.at_a_glance(
            tx, await listings.viewable(tx, caller.guild_id, caller.channel_id, player, search, most)
        )


async def note_access(repository: Repository, game: Game, player: PlayerId, access: Access) -> None:
    """Record what Discord says of a player. Leaving the server, or coming back, concerns all their games in it."""
    gone = access is Access.GONE
    async with repository.transaction() as (tx, saved):
        everywhere = (await people.get(tx, player, game.guild_id)).gone != gone
        for own in await listings.of_player(tx, player):
            if own.id == game.id or (everywhere and own.guild_id == game.guild_id):
                table = await repository.load(tx, own)
                seat = next(chair.seat for chair in table.chairs if chair.person and chair.person.id == player)
                async with repository.saving(tx, table, saved):
                    whereabouts.note_access(table, seat, access if gone or own.id == game.id else Access.SEES)
        await people.put_gone(tx, player, game.guild_id, gone)
