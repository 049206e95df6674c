"""Rate the finished games of a database that release 1.1 has never run on, as its first start would have.

This has that release's rules for itself, so that no later change to the bot's can alter what an upgrade gives.
"""

from collections.abc import Sequence
from typing import Any

import aiosqlite
from openskill.models import PlackettLuce

from rules import Seat, apply, read_move, read_record, start
from rules.endings import conclude
from rules.notation import read_result
from rules.setups import Seating, seating
from rules.state import Result

_MODEL = PlackettLuce()
_Skill = tuple[float, float]
_CANDIDATES = (
    "SELECT id, guild_id, setup, version FROM games"
    " WHERE status = 'over' AND NOT hints AND imported IS NULL AND format = 1 AND dice_scheme = 'carolus-1'"
    " ORDER BY ended_at, rowid"
)


async def upgrade(connection: aiosqlite.Connection) -> None:
    if not await connection.execute_fetchall("SELECT 1 FROM facts WHERE name = 'rated' AND value = '2'"):
        await _rate_afresh(connection)


async def _rate_afresh(connection: aiosqlite.Connection) -> None:
    run = connection.execute_fetchall
    await run("DELETE FROM ratings")
    await run("UPDATE games SET rated = 0 WHERE status = 'over'")
    skills: dict[tuple[int, int], _Skill] = {}
    for game, guild, setup, version in await run(_CANDIDATES):
        starters = [row[0] for row in await run("SELECT starter_id FROM seats WHERE game_id = ? ORDER BY seat", [game])]
        log = list(
            await run("SELECT seq, kind, body, player_id, origin FROM log WHERE game_id = ? ORDER BY seq", [game])
        )
        whole = [row[0] for row in log] == list(range(1, version + 1))
        result = _result(setup, log) if whole and _is_among_people_alone(starters, log) else None
        if result and result.winners:
            before = {player: skills.get((guild, player), (_MODEL.mu, _MODEL.sigma)) for player in starters}
            for player, skill in _after(seating(len(starters)), starters, result, before).items():
                skills[guild, player] = skill
                await run(
                    "INSERT INTO ratings (guild_id, player_id, game_id, mu, sigma) VALUES (?, ?, ?, ?, ?)",
                    [guild, player, game, *skill],
                )
            await run("UPDATE games SET rated = 1 WHERE id = ?", [game])


def _is_among_people_alone(starters: list[int], log: Sequence[Any]) -> bool:
    """With no computer, and no player who acted as a moderator. Up to schema 4, only an award shows that."""
    changes = [(body, player) for _, kind, body, player, _ in log if kind == "seat"]
    players = {*starters, *(player for body, player in changes if body == "taken" and player)}
    moderators = {
        player
        for _, kind, body, player, origin in log
        if origin == "moderator" or (kind == "end" and body.startswith("awarded"))
    }
    no_computer = all(starters) and all(body in ("opened", "resigned", "taken") for body, _ in changes)
    return no_computer and not players & moderators


def _result(setup: str | None, log: Sequence[Any]) -> Result | None:
    """None if the log is damaged, or some seat has no turn that still stands."""
    try:
        positions = [(start(read_record(setup or "").setup), frozenset[Seat]())]
        for seq, kind, body, _, _ in log:
            state, played = positions[-1]
            if kind == "move":
                play = read_move(body)
                state = apply(state, play.move, play.roll)[0]
                played |= {play.move.seat} if " turn " in body else set()
            elif kind == "end":
                state = conclude(state, read_result(body))
            elif kind == "takeback" and 0 <= int(body) < seq:
                state, played = positions[int(body)]
            elif kind != "seat":
                return None
            positions.append((state, played))
    except (ValueError, TypeError):
        return None
    state, played = positions[-1]
    return state.result if played == set(state.seating.seats) else None


def _after(table: Seating, starters: list[int], result: Result, before: dict[int, _Skill]) -> dict[int, _Skill]:
    teams = [[starters[seat - 1] for seat in table.seats_of(side)] for side in table.sides]
    old = [[_MODEL.rating(*before[player]) for player in team] for team in teams]
    new = _MODEL.rate(old, ranks=[1 if side in result.winners else 2 for side in table.sides])
    after = {}
    for side, team, ratings in zip(table.sides, teams, new, strict=True):
        for player, rating in zip(team, ratings, strict=True):
            mu, sigma = before[player]
            change = (rating.mu - 3 * rating.sigma) - (mu - 3 * sigma)
            if side not in result.winners and change >= 0:
                after[player] = rating.mu - change - 1e-9, rating.sigma
            elif result.winners == (side,) and change <= 0:
                after[player] = rating.mu - change + 1e-9, rating.sigma
            else:
                after[player] = rating.mu, rating.sigma
    return after
