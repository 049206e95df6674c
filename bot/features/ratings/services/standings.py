"""How players have done in a server, or in private games."""

import statistics
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from bot.features.ratings import model, store
from bot.features.ratings.services import rating_updates
from bot.services.repository import Repository
from bot.store import games, people
from bot.values.rows import NO_SERVER, Person, User
from rules.notation import read_result
from rules.setups import seating

WON, SHARED, LOST = "won", "shared", "lost"
_TIMED_GAMES = 20


@dataclass
class Stats:
    """Results count rated and unrated games alike; a game with no result counts for nothing."""

    results: Counter[str] = field(default_factory=Counter)
    rated_results: Counter[str] = field(default_factory=Counter)
    """The part of them that the leaderboard shows."""
    against: dict[Person, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    usual_wait: float | None = None
    ratings: list[int] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Standing:
    user: User
    rank: int
    rating: int
    games: int
    results: Counter[str] = field(default_factory=Counter)
    """Of those rated games."""


async def stats(repository: Repository, guild_id: int, discord_id: int) -> Stats:
    async with repository.database.read() as tx:
        player = await people.player_id(tx, discord_id)
        if player is None:
            return Stats()
        meetings = await store.meetings(tx, guild_id, player)
        waits = await store.waits(tx, guild_id, player, _TIMED_GAMES)
        skills = await store.skills(tx, guild_id, player)
    found = Stats(usual_wait=statistics.median(waits) if waits else None, ratings=list(map(model.points, skills)))
    outcomes = {}
    for meeting in meetings:
        winners, table = read_result(meeting.result).winners, seating(meeting.players)
        own, other = table.side(meeting.seat), table.side(meeting.other_seat)
        if winners:
            outcomes[meeting.game_id] = _outcome(own in winners, shared=len(winners) > 1)
        if meeting.other and own is not other and (own in winners or other in winners):
            found.against[meeting.other][_outcome(own in winners, shared=other in winners)] += 1
    found.results.update(outcomes.values())
    found.rated_results.update(outcomes[game] for game in {meeting.game_id for meeting in meetings if meeting.rated})
    return found


async def known_as(repository: Repository, guild_id: int, discord_id: int) -> User | None:
    async with repository.database.read() as tx:
        player = await people.player_id(tx, discord_id)
        return (await people.get(tx, player, guild_id)).user if player else None


async def is_shown(repository: Repository, user: User) -> bool:
    """On the leaderboard of private games."""
    async with repository.database.read() as tx:
        player = await people.player_id(tx, user.discord_id)
        return player is not None and await store.is_shown(tx, player)


async def show(repository: Repository, user: User, shown: bool) -> None:
    async with repository.work() as work:
        if shown:
            await people.enrol(work.tx, user, NO_SERVER)
        if player := await people.player_id(work.tx, user.discord_id):
            await store.put_shown(work.tx, player, shown)


def _outcome(among_winners: bool, *, shared: bool) -> str:
    if not among_winners:
        return LOST
    return SHARED if shared else WON


async def leaderboard(repository: Repository, guild_id: int) -> list[Standing]:
    async with repository.database.read() as tx:
        rated = await store.rated_players(tx, guild_id)
        counted = await store.rated_results(tx, guild_id)
    tallies: dict[int, Counter[str]] = defaultdict(Counter)
    for discord_id, players, seat, result, count in counted:
        winners = read_result(result).winners
        tallies[discord_id][_outcome(seating(players).side(seat) in winners, shared=len(winners) > 1)] += count
    rated.sort(key=lambda player: -model.points(player[1]))
    figures = [model.points(skill) for _, skill, _ in rated]
    ranked = zip(rated, model.ranks(figures), figures, strict=True)
    return [Standing(user, rank, figure, count, tallies[user.discord_id]) for (user, _, count), rank, figure in ranked]


async def rebuild_ratings(repository: Repository) -> int:
    """Work the figures out afresh from the results of the rated games. Returns how many those are."""
    async with repository.work() as work:
        rated = await store.rated_games(work.tx)
        await store.forget_skills(work.tx)
        for game_id in rated:
            if game := await games.get(work.tx, game_id):
                (table,) = await repository.tables.for_list(work.tx, [game])
                await rating_updates.rate(work.tx, table)
    return len(rated)
