"""One player across all their games."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import UTC, datetime

from bot.store import games, listings, people
from bot.store.database import Transaction
from bot.store.rows import Chair, Game, Preferences
from bot.tables.hall import Caller, Hall
from bot.tables.refusals import TableError
from bot.tables.table import Table

AWAY_DAYS = 30
"""The allowance for each calendar year."""
_DAY = 86_400


async def preferences(hall: Hall, caller: Caller) -> Preferences:
    async with hall.database.read() as tx:
        player = await people.player_id(tx, caller.user.discord_id)
        return (await people.get(tx, player, caller.guild_id)).preferences if player else Preferences()


async def prefer(hall: Hall, caller: Caller, change: Callable[[Preferences], Preferences]) -> Preferences:
    """Change the caller's preferences, and with them the clocks and timers of the games that wait for them."""
    async with hall.transaction() as (tx, saved):
        person = await people.enrol(tx, caller.user, caller.guild_id)
        changed = change(person.preferences)
        await people.put_preferences(tx, person.id, changed)
        for listed in await at_a_glance(hall, tx, await listings.of_player(tx, person.id)):
            listed.caller = person
            if listed.callers_move or (listed.own_chair and listed.own_chair.ping_owed):
                async with hall.saving(tx, await hall.load(tx, listed.game), saved):
                    pass
    return changed


def days_away_left(wishes: Preferences, now: float) -> float:
    """What is left of this year's allowance, counting time that is booked but not yet spent as left."""
    spent = wishes.away_used - max(0.0, wishes.away_until - now) if wishes.away_year == _year(now) else 0
    return AWAY_DAYS - spent / _DAY


def away(wishes: Preferences, now: float, until: float) -> Preferences:
    """Away from now until then, in place of any earlier return date. ``until=now`` is coming back."""
    left = days_away_left(wishes, now)
    if until - now > left * _DAY:
        raise TableError(f"You can be away {AWAY_DAYS} days a year, and have {int(left)} left. Name an earlier date.")
    return replace(wishes, away_until=until, away_year=_year(now), away_used=(AWAY_DAYS - left) * _DAY + until - now)


async def own_games(hall: Hall, caller: Caller) -> list[Table]:
    """The caller's unfinished games in every server, those that wait for them first."""
    async with hall.database.read() as tx:
        player = await people.player_id(tx, caller.user.discord_id)
        tables = await at_a_glance(hall, tx, await listings.of_player(tx, player) if player else [])
    for table in tables:
        table.caller = next(chair.person for chair in table.chairs if chair.person and chair.person.id == player)
    return tables


async def server_games(hall: Hall, guild_id: int, most: int, skip: int = 0, search: str = "") -> list[Table]:
    async with hall.database.read() as tx:
        return await at_a_glance(hall, tx, await listings.of_server(tx, guild_id, most, skip, search))


async def viewable_games(hall: Hall, caller: Caller, search: str, most: int) -> list[Table]:
    """The latest started games of the caller's channel, and their own in that server."""
    async with hall.database.read() as tx:
        player = await people.player_id(tx, caller.user.discord_id)
        return await at_a_glance(
            hall, tx, await listings.viewable(tx, caller.guild_id, caller.channel_id, player, search, most)
        )


async def at_a_glance(hall: Hall, tx: Transaction, listed: Sequence[Game]) -> list[Table]:
    """Tables for a list: their seats, but no position."""
    return [Table(game, await games.chairs(tx, game), set(), hall.clock()) for game in listed]


async def note_membership(hall: Hall, table: Table, chair: Chair, *, gone: bool) -> None:
    """Record that a player has left the server, or is back, in the store and at this table."""
    if chair.person and chair.person.gone != gone:
        async with hall.database.write() as tx:
            await people.put_gone(tx, chair.person.id, table.game.guild_id, gone)
        table.put(replace(chair, person=replace(chair.person, gone=gone)))


def _year(at: float) -> int:
    return datetime.fromtimestamp(at, UTC).year
