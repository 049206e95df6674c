"""A player's own data."""

from bot.game import lobby, seats
from bot.game.refusals import TableError
from bot.services.club import seeking
from bot.services.repository import Repository
from bot.store import draws, listings, people, personal, tournaments
from bot.values.rows import Origin, PostKind, Status


class NothingStoredError(TableError):
    pass


async def download(repository: Repository, discord_id: int) -> dict[str, list[dict[str, object]]]:
    async with repository.database.read() as tx:
        drawn = {"allowance": await draws.of_member(tx, discord_id)}  # It outlasts erasure, by up to a day.
        if player := await people.player_id(tx, discord_id):
            return await personal.everything(tx, player) | drawn
    if drawn["allowance"]:
        return drawn
    raise NothingStoredError


async def erase(repository: Repository, discord_id: int) -> None:
    """Give up the player's seats, then remove their Discord id and names. Their moves stay, under a bare number."""
    async with repository.transaction() as (tx, saved):
        player = await people.player_id(tx, discord_id)
        if player is None:
            raise NothingStoredError
        for game in await listings.of_player(tx, player):
            table = await repository.load(tx, game)
            chair = next(chair for chair in table.chairs if chair.person and chair.person.id == player)
            async with repository.saving(tx, table, saved):
                if game.status is Status.LOBBY:
                    lobby.vacate(table, chair)
                else:
                    seats.remove(table, chair.seat, Origin.ERASURE)
        for game in await listings.in_threads(tx, player):
            table = await repository.load(tx, game)
            async with repository.saving(tx, table, saved):
                table.announce(PostKind.RETITLE)
        for tournament_id in await tournaments.entered_by(tx, player):
            await tournaments.call_attention(tx, tournament_id)
        await seeking.forget(tx, player)
        await personal.erase(tx, player)
    await repository.database.flush()
