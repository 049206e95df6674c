"""One player across all their games."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.game import access, seats
from bot.game.access import Access
from bot.game.awaiting import callers_task
from bot.game.clocks import absences, deadlines
from bot.game.table import Table
from bot.services.repository import Repository
from bot.store import follow_ups, listings, people
from bot.store.errors import StorageError
from bot.store.follow_ups import FollowUp
from bot.values.callers import Caller
from bot.values.rows import Chair, Game, PlayerId, Preferences, Status


async def preferences(repository: Repository, caller: Caller) -> Preferences:
    async with repository.database.read() as tx:
        player = await people.player_id(tx, caller.user.discord_id)
        return (await people.get(tx, player, caller.guild_id)).preferences if player else Preferences()


async def prefer(repository: Repository, caller: Caller, change: Callable[[Preferences], Preferences]) -> Preferences:
    """Change the caller's preferences, and then the clocks and timers of their games, each in its own transaction."""
    before = await preferences(repository, caller)
    if change(before) == before:
        return before
    async with repository.work() as work:
        person = await people.enrol(work.tx, caller.user, caller.guild_id)
        before, changed = person.preferences, change(person.preferences)
        await people.put_preferences(work.tx, person.id, changed)
        if replace(changed, language=before.language, remind_by_dm=before.remind_by_dm) == before:
            return changed  # No clock or timer depends on those two.
        follow_up = await follow_ups.add(work.tx, person.id)
    absence_changed = changed.away_until != before.away_until
    for listed in await own_games(repository, caller):
        if not (chair := listed.own_chair):
            continue
        others_are_told = absence_changed and listed.acting and listed.humans(besides=chair.seat)
        if others_are_told or chair.ping_owed or callers_task(listed):
            async with repository.change(None, listed.game.id) as table:
                table.caller = table.person(person.id)
                absences.note_change(table, before)
    await _done(repository, follow_up)
    return changed


async def settle_games(repository: Repository, follow_up: FollowUp) -> None:
    """After a change was cut off: have each of the player's games work out its clock and timer again."""
    async with repository.database.read() as tx:
        unfinished = await listings.of_player(tx, follow_up.player)
    for game in unfinished:
        async with repository.change(None, game.id):
            pass
    await _done(repository, follow_up)


async def _done(repository: Repository, follow_up: FollowUp) -> None:
    async with repository.work() as work:
        await follow_ups.remove(work.tx, follow_up)


async def own_games(repository: Repository, caller: Caller) -> list[Table]:
    """The caller's unfinished games in every server, those that wait for them first."""
    async with repository.database.read() as tx:
        player = await people.player_id(tx, caller.user.discord_id)
        tables = await repository.tables.for_list(tx, await listings.of_player(tx, player) if player else [])
    for table in tables:
        table.caller = table.person(player)
    return sorted(tables, key=lambda table: not waits(table))


async def ended_untold(repository: Repository, caller: Caller) -> Table | None:
    """A private game of whose end the caller could not be told, until they open it."""
    async with repository.database.read() as tx:
        player = await people.player_id(tx, caller.user.discord_id)
        ended = await listings.ended_untold(tx, player) if player else []
        return next(iter(await repository.tables.for_list(tx, ended[:1])), None)


async def seats_left_open(repository: Repository, caller: Caller) -> list[Table]:
    """The private games in which the caller has opened their seat, and may still take it back or pass it on."""
    async with repository.database.read() as tx:
        player = await people.player_id(tx, caller.user.discord_id)
        left = await listings.with_a_code_after(tx, player) if player else []
    tables = [await repository.look(caller, game) for game in left]
    return [table for table in tables if table.replayed and seats.left_open(table)]


def waits(table: Table) -> bool:
    """Whether it waits for the caller, and can go on."""
    return callers_task(table) is not None and can_go_on(table)


def can_go_on(table: Table) -> bool:
    game = table.game
    return game.status is not Status.DORMANT and not game.parked


async def next_game(repository: Repository, after: Table) -> Table | None:
    """The caller's other game that has waited longest for them. It is never worth failing for."""
    assert after.caller
    with suppress(StorageError):
        async with repository.database.read() as tx:
            candidates = await listings.may_wait_for(tx, after.caller.id, after.game.id)
        for game in candidates:
            async with repository.database.read() as tx:
                (table,) = await repository.tables.for_list(tx, [game])
            table.caller = table.person(after.caller.id)
            if callers_task(table):
                return table
    return None


async def with_positions(repository: Repository, tables: Sequence[Table]) -> list[Table]:
    """The same tables, replayed. Only for the few that a page shows."""
    async with repository.database.read() as tx:
        loaded = [await repository.tables.get(tx, None, table.game.id) for table in tables]
    for table, listed in zip(loaded, tables, strict=True):
        table.caller = listed.caller
    return loaded


async def server_games(
    repository: Repository, guild_id: int, most: int, skip: int = 0, search: str = ""
) -> list[Table]:
    async with repository.database.read() as tx:
        return await repository.tables.for_list(tx, await listings.of_server(tx, guild_id, most, skip, search))


async def overdue_games(repository: Repository, guild_id: int, most: int) -> list[Table]:
    """Those whose player to act is out of time."""
    found: list[Table] = []
    async with repository.database.read() as tx:
        for game in await listings.maybe_overdue(tx, guild_id, repository.clock()):
            found += filter(deadlines.has_run_out, await repository.tables.for_list(tx, [game]))
            if len(found) == most:
                break
    return found


async def viewable_games(repository: Repository, caller: Caller, search: str, most: int) -> list[Table]:
    """The latest started games of the caller's channel, and their own."""
    async with repository.database.read() as tx:
        player = await people.player_id(tx, caller.user.discord_id)
        return await repository.tables.for_list(
            tx, await listings.viewable(tx, caller.guild_id, caller.channel_id, player, search, most)
        )


async def note_access(repository: Repository, game: Game, player: PlayerId, found: Access) -> None:
    """Record what Discord says of a player. Leaving the server, or coming back, concerns all their games in it."""
    gone, follow_up = found is Access.GONE, None
    async with repository.work() as work, work.change(None, game.id) as table:
        if (await people.get(work.tx, player, game.guild_id)).gone != gone:
            await people.put_gone(work.tx, player, game.guild_id, gone)
            follow_up = await follow_ups.add(work.tx, player)
        if chair := _chair_of(table, player):
            access.note_access(table, chair.seat, found)
    if follow_up is None:
        return
    async with repository.database.read() as tx:
        unfinished = await listings.of_player(tx, player)
    for other in (own for own in unfinished if own.guild_id == game.guild_id and own.id != game.id):
        async with repository.change(None, other.id) as table:
            if (chair := _chair_of(table, player)) and chair.person and chair.person.gone == gone:
                table.put(replace(chair, person=replace(chair.person, gone=not gone)))  # As this game last knew them.
                access.note_access(table, chair.seat, Access.GONE if gone else Access.SEES)
    await _done(repository, follow_up)


def _chair_of(table: Table, player: PlayerId) -> Chair | None:
    return next((chair for chair in table.chairs if chair.person and chair.person.id == player), None)
