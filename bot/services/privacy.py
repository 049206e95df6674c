"""A player's own data."""

from bot.game import lobby, seats
from bot.game.refusals import TableError
from bot.game.table import Table
from bot.services.events import Erased
from bot.services.repository import Repository
from bot.store import draws, follow_ups, listings, people, personal
from bot.store.follow_ups import FollowUp
from bot.values.rows import Origin, PlayerId, Status

_AT_ONCE = 50
"""The finished games, or the rows, that one transaction of an erasure deals with."""


class NothingStoredError(TableError):
    pass


async def download(repository: Repository, discord_id: int) -> dict[str, list[dict[str, object]]]:
    async with repository.database.read() as tx:
        drawn = {"allowance": await draws.of_member(tx, discord_id)}  # It outlasts erasure, by up to a day.
        if player := await people.player_id(tx, discord_id):
            return await personal.everything(tx, player, repository.personal) | drawn
    if drawn["allowance"]:
        return drawn
    raise NothingStoredError


async def erase(repository: Repository, discord_id: int) -> None:
    """Remove the player's Discord id and names, then give up their seats. Their moves stay, under a bare number."""
    async with repository.work() as work:
        player = await people.player_id(work.tx, discord_id)
        if player is None:
            raise NothingStoredError
        await work.publish(Erased(player))
        await personal.forget_identity(work.tx, player)
        erasure = await follow_ups.add(work.tx, player, erasure=True)
    await finish_erasure(repository, erasure)


async def finish_erasure(repository: Repository, erasure: FollowUp) -> None:
    """In many short transactions, between which the others move. Any of them can be repeated."""
    player, database = erasure.player, repository.database
    async with database.read() as tx:
        unfinished = [game.id for game in await listings.of_player(tx, player)]
        past = sorted(set(await personal.game_ids(tx, player)).difference(unfinished))
    for game_id in unfinished:
        async with repository.work() as work:
            async with work.change(None, game_id) as table:
                _give_up_seat(table, player)
            await personal.forget_in_games(work.tx, player, [game_id])
    for first in range(0, len(past), _AT_ONCE):
        async with repository.work() as work:
            await personal.forget_in_games(work.tx, player, past[first : first + _AT_ONCE])
    more = True
    while more:
        async with repository.work() as work:
            more = await personal.forget_private_rows(work.tx, player, repository.personal, _AT_ONCE)
    async with repository.work() as work:
        await personal.scrub_now_or_later(work.tx, repository.personal)
    await database.flush()
    async with repository.work() as work:
        await follow_ups.remove(work.tx, erasure)


def _give_up_seat(table: Table, player: PlayerId) -> None:
    """The game may have ended, or lost them, since it was listed."""
    chair = next((chair for chair in table.chairs if chair.person and chair.person.id == player), None)
    if chair and table.game.status is Status.LOBBY:
        lobby.vacate(table, chair)
    elif chair and table.game.status in (Status.PLAYING, Status.DORMANT):
        seats.remove(table, chair.seat, Origin.ERASURE)
