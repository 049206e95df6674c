"""Finished games and ratings."""

import json
from collections.abc import Collection
from dataclasses import dataclass

from bot.store import people
from bot.store.database import Transaction
from bot.values.personal import PersonalData
from bot.values.rows import NO_SERVER, Game, GameId, Person, PlayerId, Skill, User
from rules import Seat

_SHOWN = f"(r.guild_id != {NO_SERVER} OR r.player_id IN (SELECT player_id FROM shown_players))"
"""The list of private games has only those who ask for it."""
PERSONAL = PersonalData(
    download={
        "ratings": "SELECT guild_id, game_id, mu, sigma FROM ratings WHERE player_id = :player ORDER BY id",
        "shown_among_private_ratings": "SELECT TRUE AS shown FROM shown_players WHERE player_id = :player",
    },
    erased=[("shown_players", "player_id", "player_id")],
)


@dataclass(frozen=True, slots=True)
class Meeting:
    """A finished game from one starter's seat, and one other seat in it."""

    game_id: GameId
    players: int
    result: str
    seat: Seat
    other_seat: Seat
    other: Person | None
    rated: bool


async def skills(tx: Transaction, guild_id: int, player: PlayerId, most: int = -1) -> list[Skill]:
    """A player's latest ratings, oldest first."""
    rows = await tx.run(
        "SELECT mu, sigma FROM ratings WHERE guild_id = ? AND player_id = ? ORDER BY id DESC LIMIT ?",
        [guild_id, player, most],
    )
    return [Skill(*row) for row in reversed(rows)]


async def latest_skills(tx: Transaction, guild_id: int, players: Collection[PlayerId]) -> dict[PlayerId, Skill]:
    """Of those of these players who have a rating."""
    rows = await tx.run(
        "SELECT r.player_id, mu, sigma FROM json_each(?) CROSS JOIN ratings r"
        " ON r.id = (SELECT max(id) FROM ratings WHERE guild_id = ? AND player_id = value)",
        [json.dumps(list(players)), guild_id],
    )
    return {row[0]: Skill(*row[1:]) for row in rows}


async def is_shown(tx: Transaction, player: PlayerId) -> bool:
    return bool(await tx.first("SELECT 1 FROM shown_players WHERE player_id = ?", [player]))


async def put_shown(tx: Transaction, player: PlayerId, shown: bool) -> None:
    add, remove = "INSERT OR IGNORE INTO shown_players VALUES (?)", "DELETE FROM shown_players WHERE player_id = ?"
    await tx.run(add if shown else remove, [player])


async def skills_around(tx: Transaction, game: Game, player: PlayerId) -> list[Skill]:
    """A player's rating before a game, if they had one, and after it. Nothing if the game was not rated."""
    rows = await tx.run(
        "SELECT mu, sigma FROM ratings WHERE guild_id = :guild AND player_id = :player AND id <= (SELECT id"
        " FROM ratings WHERE guild_id = :guild AND player_id = :player AND game_id = :game) ORDER BY id DESC LIMIT 2",
        {"guild": game.guild_id, "player": player, "game": game.id},
    )
    return [Skill(*row) for row in reversed(rows)]


async def add_skill(tx: Transaction, game: Game, player: PlayerId, skill: Skill) -> None:
    await tx.run(
        "INSERT INTO ratings (guild_id, player_id, game_id, mu, sigma) VALUES (?, ?, ?, ?, ?)",
        [game.guild_id, player, game.id, skill.mu, skill.sigma],
    )


async def forget_skills(tx: Transaction) -> None:
    await tx.run("DELETE FROM ratings")


async def rated_players(tx: Transaction, guild_id: int) -> list[tuple[User, Skill, int]]:
    """The names, present rating and number of rated games of everyone who is shown and has not been erased."""
    rows = await tx.run(
        # With max(), SQLite takes the other columns from the row that has it.
        "SELECT discord_id, name, username, mu, sigma, count(*), max(id)"
        " FROM ratings r JOIN identities USING (guild_id, player_id)"
        f" WHERE guild_id = ? AND {_SHOWN} GROUP BY player_id",
        [guild_id],
    )
    return [(User(*row[:3]), Skill(*row[3:5]), row[5]) for row in rows]


async def rated_results(tx: Transaction, guild_id: int) -> list[tuple[int, int, Seat, str, int]]:
    """How often each player had each result in a rated game: their Discord id, its size, their seat, and the two."""
    rows = await tx.run(
        "SELECT discord_id, g.players, s.seat, g.result, count(*)"
        " FROM ratings r JOIN identities USING (guild_id, player_id) CROSS JOIN games g ON g.id = r.game_id"
        " CROSS JOIN seats s ON s.game_id = g.id AND +s.starter_id = r.player_id"
        f" WHERE r.guild_id = ? AND {_SHOWN} GROUP BY 1, 2, 3, 4",
        [guild_id],
    )
    return [(row[0], row[1], row[2], row[3], row[4]) for row in rows]


async def rated_games(tx: Transaction) -> list[GameId]:
    """In the order in which they were rated or, if some of the ratings are lost, in which they ended.

    The two differ where games ended at one moment, or the clock was set back.
    """
    ended = await tx.run("SELECT id FROM games WHERE status = 'over' AND rated ORDER BY ended_at, rowid")
    given = await tx.run("SELECT game_id FROM ratings GROUP BY game_id ORDER BY min(id)")
    by_end, by_rating = [row[0] for row in ended], [row[0] for row in given]
    return by_rating if set(by_rating) == set(by_end) else by_end


async def meetings(tx: Transaction, guild_id: int, player: PlayerId) -> list[Meeting]:
    rows = await tx.run(
        f"SELECT g.id, g.players, g.result, g.rated, own.seat AS own, other.seat AS other, {people.COLUMNS}"
        " FROM seats own CROSS JOIN games g ON g.id = own.game_id"
        " JOIN seats other ON other.game_id = g.id AND other.seat != own.seat"
        " LEFT JOIN players p ON p.id = other.starter_id"
        " LEFT JOIN identities i ON i.player_id = p.id AND i.guild_id = g.guild_id"
        " WHERE own.starter_id = ? AND g.guild_id = ? AND status = 'over'",
        [player, guild_id],
    )
    return [
        Meeting(
            r["id"],
            r["players"],
            r["result"],
            r["own"],
            r["other"],
            people.from_row(r) if r["person_id"] else None,
            bool(r["rated"]),
        )
        for r in rows
    ]


async def waits(tx: Transaction, guild_id: int, player: PlayerId, most: int) -> list[float]:
    """The seconds from play passing to a player until their move, in their latest games."""
    rows = await tx.run(
        "SELECT own.at - previous.at FROM (SELECT g.id FROM seats s CROSS JOIN games g ON g.id = s.game_id"
        "   WHERE s.player_id = :player AND g.guild_id = :guild ORDER BY opened_at DESC LIMIT :most) recent"
        " CROSS JOIN log own ON own.game_id = recent.id AND own.player_id = :player AND own.kind = 'move'"
        " CROSS JOIN log previous ON previous.game_id = own.game_id AND previous.seq ="
        "   (SELECT max(seq) FROM log WHERE game_id = own.game_id AND seq < own.seq"
        "    AND origin IN ('human', 'computer'))"
        " WHERE previous.player_id IS NOT :player",
        {"player": player, "guild": guild_id, "most": most},
    )
    return [row[0] for row in rows]
