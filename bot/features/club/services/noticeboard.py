"""What the club's posts speak of, and where its adverts are shown."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from bot.features.club.model.rows import Advert, ClubPost, Seeker, lane_of
from bot.features.club.store import adverts, seeks
from bot.features.ratings import model as ratings
from bot.features.ratings import store as results
from bot.features.tournaments import store as tournaments
from bot.features.tournaments.model.rows import Tournament
from bot.game.table import Table
from bot.services.events import ChannelDeleted
from bot.services.repository import Repository, UnitOfWork
from bot.store import outbox, people, servers
from bot.store.database import Transaction
from bot.values.posts import Place, Post
from bot.values.rows import Person, PlayerId


@dataclass(frozen=True, slots=True)
class Subject:
    """All that a post speaks of."""

    advert: Advert | None
    language: str | None
    table: Table | None
    seekers: Sequence[Seeker]
    people: Sequence[Person]
    ratings: Mapping[PlayerId, tuple[int, int]]
    """Before and after a rated game."""
    tournament: Tournament | None


async def subject_of(repository: Repository, post: Post) -> Subject:
    guild_id = post.place.guild_id
    async with repository.database.read() as tx:
        advert = await adverts.get(tx, post.values["advert"]) if post.kind == ClubPost.ADVERT else None
        game_id = advert.game_id if advert else post.game_id
        table = await repository.tables.get(tx, None, game_id) if game_id else None
        tournament_id = await tournaments.id_of_game(tx, table.game) if table else None
        seek_id = advert.seek_id if advert else post.values.get("seek")
        return Subject(
            advert,
            (await servers.get(tx, guild_id)).language or (advert.language if advert else post.values.get("language")),
            table,
            await seeks.of_seek(tx, seek_id) if seek_id else (),
            [await people.get(tx, player, guild_id) for player in post.values.get("whom", ())],
            await _rating_changes(tx, table) if table and post.kind == ClubPost.RESULT else {},
            await tournaments.get(tx, guild_id, tournament_id) if tournament_id else None,
        )


async def note_shown(advert_id: int, message_id: int | None, work: UnitOfWork) -> None:
    """With no message, there is nothing to keep up to date."""
    await (adverts.put_message(work.tx, advert_id, message_id) if message_id else adverts.remove(work.tx, advert_id))


async def note_pressed(repository: Repository, advert_id: int, message_id: int) -> None:
    """A press shows which message an advert is, if Discord's answer to its posting was lost."""
    async with repository.work() as work:
        if (advert := await adverts.get(work.tx, advert_id)) and advert.message_id is None:
            await adverts.put_message(work.tx, advert_id, message_id)


async def note_taken_down(advert_id: int, work: UnitOfWork) -> None:
    """If it is still open, its channel may not tell of it. A seek is then shown where it was made."""
    if (advert := await adverts.get(work.tx, advert_id)) and not advert.closed:
        await _show_instead(work, advert, None)
    await adverts.remove(work.tx, advert_id)


async def lose_channel(work: UnitOfWork, deleted: ChannelDeleted) -> None:
    for advert in await adverts.on_show(work.tx, deleted.channel_id):
        if advert.seek_id:
            await adverts.revise(work.tx, advert, closed=True)
            await _show_instead(work, advert, None)


async def redirect(work: UnitOfWork, guild_id: int, old_channel: int, new_channel: int | None) -> None:
    """Seeks, seats and what has not gone out follow the club channel. With none, a seek is shown where it was made."""
    unsent = [post for post in await outbox.of_lane(work.tx, lane_of(old_channel)) if post.kind != ClubPost.ADVERT]
    if new_channel:
        await outbox.redirect(work.tx, unsent, lane_of(new_channel), Place(guild_id, new_channel))
    else:
        await outbox.remove(work.tx, unsent)
    for advert in await adverts.on_show(work.tx, old_channel):
        if await _show_instead(work, advert, new_channel) != old_channel:
            await adverts.revise(work.tx, advert, closed=True)


async def _show_instead(work: UnitOfWork, advert: Advert, channel_id: int | None) -> int | None:
    """In this channel, or else in its seek's own. Returns which, and adds nothing if it is there already."""
    seekers = await seeks.of_seek(work.tx, advert.seek_id) if advert.seek_id else []
    channel_id = channel_id or (seekers[0].seek.channel_id if seekers else None)
    if channel_id and channel_id != advert.channel_id:
        now = work.repository.clock()
        await adverts.add(work.tx, replace(advert, channel_id=channel_id, made_at=now, held_until=0, message_id=None))
    return channel_id


async def _rating_changes(tx: Transaction, table: Table) -> dict[PlayerId, tuple[int, int]]:
    changes = {}
    for player in (chair.starter_id for chair in table.chairs if chair.starter_id):
        if skills := await results.skills_around(tx, table.game, player):
            before, after = [ratings.UNRATED, *skills][-2:]
            changes[player] = ratings.points(before), ratings.points(after)
    return changes
