"""How players have done in a server."""

import statistics
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from bot.store import facts, games, people, results
from bot.store.rows import Person
from bot.tables import ratings
from bot.tables.hall import Hall
from rules.notation import read_result
from rules.setups import seating

WON, SHARED, LOST = "won", "shared", "lost"
_TIMED_GAMES = 20


@dataclass
class Stats:
    """Results count rated and unrated games alike; a game with no result counts for nothing."""

    results: Counter[str] = field(default_factory=Counter)
    against: dict[Person, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    usual_wait: float | None = None
    ratings: list[int] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Standing:
    name: str
    rating: int
    games: int


async def stats(hall: Hall, guild_id: int, discord_id: int) -> Stats:
    async with hall.database.read() as tx:
        player = await people.player_id(tx, discord_id)
        if player is None:
            return Stats()
        meetings = await results.meetings(tx, guild_id, player)
        waits = await results.waits(tx, guild_id, player, _TIMED_GAMES)
        skills = await results.skills(tx, guild_id, player)
    found = Stats(usual_wait=statistics.median(waits) if waits else None, ratings=list(map(ratings.points, skills)))
    outcomes = {}
    for meeting in meetings:
        winners, table = read_result(meeting.result).winners, seating(meeting.players)
        own, other = table.side(meeting.seat), table.side(meeting.other_seat)
        if winners:
            outcomes[meeting.game_id] = LOST if own not in winners else SHARED if len(winners) > 1 else WON
        if meeting.other and own is not other and (own in winners or other in winners):
            found.against[meeting.other][LOST if own not in winners else SHARED if other in winners else WON] += 1
    found.results.update(outcomes.values())
    return found


async def leaderboard(hall: Hall, guild_id: int) -> list[Standing]:
    async with hall.database.read() as tx:
        rated = await results.rated_players(tx, guild_id)
    standings = (Standing(name, ratings.points(skill), count) for name, skill, count in rated)
    return sorted(standings, key=lambda standing: -standing.rating)


async def rebuild_ratings(hall: Hall) -> int:
    """Replay every finished game and rate it afresh. Returns how many there are."""
    async with hall.database.write() as tx:
        await results.forget_skills(tx)
        finished = await results.finished(tx)
        for game_id in finished:
            if game := await games.get(tx, game_id):
                await ratings.rate(tx, await hall.load(tx, game))
        await facts.put(tx, "rated", "yes")
    return len(finished)


async def rate_earlier_games(hall: Hall) -> None:
    """Once, for a database from before there were ratings."""
    async with hall.database.read() as tx:
        done = await facts.get(tx, "rated")
    if not done:
        await rebuild_ratings(hall)
