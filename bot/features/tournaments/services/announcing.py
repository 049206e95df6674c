"""What a tournament's posts speak of, and what becomes of them."""

from dataclasses import dataclass

from bot.features.tournaments import store
from bot.features.tournaments.model import progress
from bot.features.tournaments.model.rows import Happening, HappeningKind, Tournament
from bot.features.tournaments.services import director, organising
from bot.services.events import ChannelDeleted
from bot.services.repository import Repository, UnitOfWork
from bot.store import people, servers
from bot.values.posts import Post
from bot.values.rows import Person, PlayerId

_PERSONAL = (HappeningKind.WITHDRAWN, HappeningKind.STRUCK_OFF, HappeningKind.CALLED_OFF_DIRECTLY)


@dataclass(frozen=True, slots=True)
class Subject:
    """All that a post speaks of."""

    post_id: int
    tournament: Tournament
    happening: Happening
    language: str | None
    person: Person | None
    """Whom it is about."""


async def subject_of(repository: Repository, post: Post) -> Subject:
    happening = Happening(HappeningKind(post.kind), post.values["stage"], post.values["subject"])
    async with repository.database.read() as tx:
        tournament = await store.get(tx, None, post.values["tournament"])
        if tournament is None:
            raise LookupError(f"There is no tournament {post.values['tournament']}")
        guild_id = tournament.guild_id
        person = await people.get(tx, PlayerId(happening.subject), guild_id) if happening.kind in _PERSONAL else None
        language = (await servers.get(tx, guild_id)).language or tournament.language
    return Subject(post.id, tournament, happening, language, person)


async def note_sign_up(tournament_id: int, message_id: int, work: UnitOfWork) -> None:
    await store.put_message(work.tx, tournament_id, message_id)


async def lose_channel(work: UnitOfWork, post: Post) -> None:
    """The tournament is called off. Since that has no channel to go to, the entrants are told directly."""
    await organising.lose_channel(work, ChannelDeleted(post.place.guild_id, post.place.channel_id))
    if post.kind == HappeningKind.CALLED_OFF and (lost := await store.get(work.tx, None, post.values["tournament"])):
        async with director.saving(work.repository, work.tx, lost):
            for player in progress.to_be_pinged(lost, post.values["subject"]):
                progress.announce(lost, HappeningKind.CALLED_OFF_DIRECTLY, player)
