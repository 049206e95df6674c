"""A moderator's pairing: a lobby in a thread of its own, to which all its players are invited."""

from collections.abc import Sequence

from bot.features.club.model.rows import ClubPost
from bot.features.club.services.seeking import PATIENCE_SECONDS
from bot.services.opening import arranged_games, ordered_games
from bot.services.opening.arranged_games import Start
from bot.services.opening.new_game import InvitedTwiceError, Place, Terms
from bot.services.repository import Repository
from bot.store import people
from bot.values.rows import User

ORDER = "pair/"


async def pair(repository: Repository, request_id: int, under: Place, users: Sequence[User], terms: Terms) -> None:
    if len({user.discord_id for user in users}) < len(users):
        raise InvitedTwiceError
    async with repository.work() as work:
        await arranged_games.check_room(repository, work.tx, under.guild_id, users, terms, Start.BY_INVITATION)
        await ordered_games.place(
            work.tx,
            f"{ORDER}{request_id}",
            guild_id=under.guild_id,
            channel_id=under.channel_id,
            players=[(await people.enrol(work.tx, user, under.guild_id)).id for user in users],
            terms=terms,
            start=Start.BY_INVITATION,
            greeting=(ClubPost.ARRANGED, ""),
            patience=PATIENCE_SECONDS,
        )
