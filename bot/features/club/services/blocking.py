"""Making, listing and lifting a player's blocks. ``bot.services.blocks`` holds to them."""

from bot.features.club.services import anywhere
from bot.features.club.store import opponents
from bot.game.refusals import TableError
from bot.services.repository import Repository
from bot.store import blocks, people
from bot.values.blocks import Block
from bot.values.rows import NO_SERVER, GameId, PlayerId, User

MOST_BLOCKS = 100


class BlockedSelfError(TableError):
    pass


class BlockLimitError(TableError):
    pass


async def block(repository: Repository, user: User, other: User) -> None:
    if other.discord_id == user.discord_id:
        raise BlockedSelfError
    async with repository.work() as work:
        player = await people.known_or_enrolled(work.tx, user, NO_SERVER)
        await blocks.add(work.tx, player, other.known_in(NO_SERVER), repository.clock())
        if len(await blocks.of_player(work.tx, player)) > MOST_BLOCKS:
            raise BlockLimitError


async def lift(repository: Repository, user: User, block_id: int) -> Block | None:
    """None if they have no such block."""
    async with repository.work() as work:
        player = await people.player_id(work.tx, user.discord_id)
        if player and (lifted := await blocks.remove(work.tx, player, block_id)):
            await anywhere.match_again(work, player)
            return lifted
    return None


async def listed(repository: Repository, user: User) -> list[Block]:
    async with repository.database.read() as tx:
        player = await people.player_id(tx, user.discord_id)
        return await blocks.of_player(tx, player) if player else []


async def strangers(repository: Repository, user: User, game_id: GameId | None = None) -> dict[PlayerId, User]:
    """Whom they have met in private games, or in this one, and have not blocked."""
    async with repository.database.read() as tx:
        player = await people.player_id(tx, user.discord_id)
        if player is None:
            return {}
        met = await opponents.met_in_private(tx, player, game_id)
        blocked = await blocks.made_by(tx, player, met)
        return {number: other for number, other in met.items() if number not in blocked}
