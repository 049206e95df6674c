"""The posts that are owed to the tournaments' channels, as delivery sees them."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.features.tournaments.model import progress
from bot.features.tournaments.model.rows import News, NewsKind, Tournament
from bot.features.tournaments.services import director
from bot.features.tournaments.store import tournaments
from bot.services.repository import Repository
from bot.store import people, servers
from bot.values.rows import Person, PlayerId


@dataclass(frozen=True, slots=True)
class Bulletin:
    tournament: Tournament
    news: News
    language: str | None
    person: Person | None = None
    """Whom it is about."""


def watch(repository: Repository, added: Callable[[], None]) -> None:
    repository.events.listen(tournaments.NewsAdded, lambda _: added())


async def next_of_each(repository: Repository) -> dict[int, News]:
    """By tournament. Of several changes to a sign-up in a row, the last stands for all, with the time of the first."""
    async with repository.database.read() as tx:
        owed = await tournaments.owed_news(tx)
    for queue in owed.values():
        while len(queue) > 1 and queue[0].kind is queue[1].kind is NewsKind.SIGN_UP:
            queue[:2] = [replace(queue[1], at=queue[0].at)]
    return {tournament_id: queue[0] for tournament_id, queue in owed.items()}


async def read(repository: Repository, tournament_id: int, news: News) -> Bulletin:
    async with repository.database.read() as tx:
        tournament = await tournaments.get(tx, None, tournament_id)
        if tournament is None:
            raise LookupError(f"There is no tournament {tournament_id}")
        personal = news.kind in (NewsKind.WITHDRAWN, NewsKind.STRUCK_OFF, NewsKind.CALLED_OFF_DIRECTLY)
        person = await people.get(tx, PlayerId(news.subject), tournament.guild_id) if personal else None
        language = (await servers.get(tx, tournament.guild_id)).language or tournament.language
    return Bulletin(tournament, news, language, person)


async def strike(repository: Repository, bulletin: Bulletin, sign_up_message: int | None = None) -> None:
    async with repository.work() as work:
        await tournaments.remove_news(work.tx, bulletin.tournament.id, bulletin.news)
        if sign_up_message:
            await tournaments.put_message(work.tx, bulletin.tournament.id, sign_up_message)


async def tell_directly(repository: Repository, bulletin: Bulletin) -> None:
    """In place of the post that calls a tournament off, which has no channel to go to."""
    async with repository.work() as work:
        await tournaments.remove_news(work.tx, bulletin.tournament.id, bulletin.news)
        if tournament := await tournaments.get(work.tx, None, bulletin.tournament.id):
            async with director.saving(repository, work.tx, tournament):
                for player in progress.to_be_pinged(tournament, bulletin.news.subject):
                    progress.announce(tournament, NewsKind.CALLED_OFF_DIRECTLY, player)
