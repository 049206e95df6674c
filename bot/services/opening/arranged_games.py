"""Opening a game that none of its players has asked for, such as a moderator's pairing."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from bot.game import lobby
from bot.game.refusals import TableError
from bot.game.table import Table
from bot.services.opening.new_game import InvitedTwiceError, Place, Terms, check_place, check_server_limit, empty_table
from bot.services.repository import Repository, UnitOfWork
from bot.store import listings, people
from bot.store.database import Transaction
from bot.values.rows import Chair, PostKind, User


class Start(Enum):
    BY_INVITATION = auto()
    """A lobby for these players alone, which none of them governs. The seats are drawn when all have accepted."""
    SEATS_DRAWN = auto()
    SEATS_GIVEN = auto()
    """The first player has seat 1, and so on."""


@dataclass
class PlayerBusyError(TableError):
    user: User
    most: int


async def open_game(
    work: UnitOfWork,
    *,
    place: Place,
    players: Sequence[User],
    terms: Terms,
    start: Start,
    greeting: tuple[str, str] | None = None,
) -> Table:
    """Open a game inside ``Repository.transaction``, with a player for each seat. The first counts as its opener.

    ``greeting`` is the kind and detail of a post to the players, which goes before any other.
    A refusal comes before anything is written, so the transaction can go on after catching it.
    """
    if len(players) != terms.players:
        raise ValueError(f"{len(players)} players were given for {terms.players} seats")
    if len({user.discord_id for user in players}) < len(players):
        raise InvitedTwiceError
    await check_place(work.repository, work.tx, place)
    await check_room(work.repository, work.tx, place.guild_id, players, terms, start)
    table = await empty_table(work.repository, work.tx, place, terms, opener=players[0])
    async with work.saving(table):
        for seat, user in zip(table.seating.seats, players, strict=True):
            table.put(Chair(seat, await people.enrol(work.tx, user, place.guild_id), kept=start is Start.BY_INVITATION))
        if greeting:
            table.announce(greeting[0], table.people(table.seating.seats), greeting[1])
        match start:
            case Start.BY_INVITATION:
                table.game.arranged = True
                table.announce(PostKind.LOBBY)
            case Start.SEATS_DRAWN:
                lobby.draw_seats(table)
                lobby.start(table)
            case Start.SEATS_GIVEN:
                lobby.start(table)
    return table


async def check_room(
    repository: Repository, tx: Transaction, guild_id: int, players: Sequence[User], terms: Terms, start: Start
) -> None:
    """The host's limits. An invitation counts only once it is accepted, and a strict game waits for no busy player."""
    await check_server_limit(repository, tx, guild_id)
    if start is Start.BY_INVITATION or terms.strict:
        return
    most = repository.limits.games_per_user
    for user in players:
        if await listings.seats_held(tx, user.discord_id) >= most:
            raise PlayerBusyError(user, most)
