"""A tournament through the real bot on a simulated clock, with unreliable players, restarts and an idle moderator.

The winner is worked out a second time here, from the stored games and without ``bot.club``.
"""

import argparse
import asyncio
import logging
import random
import tempfile
from collections import Counter, defaultdict
from itertools import combinations
from pathlib import Path

import simcord

from bot.limits import Limits
from rules.notation import read_result
from rules.setups import seating
from tests.bot.club import DAY, HOUR, Club

HABITS = ["keen", "silent", "away", "departing", "keen", "erased", "forgetful", "keen", "forgetful", "keen", "keen"]
CHANCES = {"keen": 0.9, "forgetful": 0.2, "silent": 0, "away": 0.9, "departing": 0.5, "erased": 0.5}
"""Of moving within a step."""
STEP, AWAY_DAYS, MOST_DAYS = 12 * HOUR, 17, 400


async def rows(club, sql, *values):
    async with club.database.read() as tx:
        return await tx.run(sql, values)


async def run(club, entrants, *, seed=1, **options):
    """Returns what happened, after checking it."""
    rng = club.rng = random.Random(seed)
    club.members = [club.member(f"P{number}") for number in range(entrants)]
    habits = {member: HABITS[number % len(HABITS)] for number, member in enumerate(club.members)}
    moderator = await club.moderator()
    await club.say(moderator, "carolus-admin tournament new", name="Winter Cup", starts="2 days", **options)
    sign_up = club.post()
    for member in club.members:
        await club.tap(member, sign_up, "Join")
    players = {row[1]: row[0] for row in await rows(club, "SELECT player_id, discord_id FROM identities")}
    await club.wait(2 * DAY + HOUR)
    began, restarts = club.now(), 0
    happens_at = {member: rng.randrange(1 + entrants // 4) for member in club.members}
    for step in range(MOST_DAYS * DAY // STEP):
        if (await rows(club, "SELECT phase FROM tournaments"))[0][0] != "running":
            break
        for member in (member for member in club.members if happens_at[member] == step):
            await _befall(club, member, habits[member])
        absent = {m for m in club.members if habits[m] in ("departing", "erased") and step >= happens_at[m]}
        absent |= {m for m in club.members if habits[m] == "away" and 0 <= step - happens_at[m] < 2 * AWAY_DAYS}
        threads = {thread.id: thread for thread in club.channel.threads}
        for (thread_id,) in await rows(club, "SELECT channel_id FROM games WHERE status = 'playing' ORDER BY rowid"):
            await _perhaps_move(club, threads[thread_id], habits, absent)
        if step % 11 == 3:
            await club.restart(downtime=rng.choice([60, 9 * HOUR, 3 * DAY]))
            restarts += 1
        await club.wait(STEP)
    found = await _check(club, {player: discord_id for discord_id, player in players.items()}, options)
    return {"days": round((club.now() - began) / DAY), "restarts": restarts, **found}


async def _befall(club, member, habit):
    if habit == "away":
        await club.say(member, "me away", until=f"{AWAY_DAYS} days")
    elif habit == "departing":
        club.guild.remove_member(member)
    elif habit == "erased":
        await club.confirm(member, "me erase")


async def _perhaps_move(club, thread, habits, absent):
    for _ in range(2):
        state = await club.state(thread)
        if state.result or (member := await club.actor(thread)) in absent:
            return
        if club.rng.random() >= CHANCES[habits[member]]:
            return
        await club.play_until(lambda now, seat=state.to_act: now.to_act != seat, thread)


async def _check(club, discord_ids, options):
    ((phase, stages),) = await rows(club, "SELECT phase, stage FROM tournaments")
    assert phase == "over", phase
    games = await rows(
        club,
        "SELECT g.*, stage, first_points, second_points, a.starter_id AS first, b.starter_id AS second,"
        " l.absence, l.seat FROM games g LEFT JOIN pairings p ON p.game_id = g.id"
        " JOIN seats a ON a.game_id = g.id AND a.seat = 1"
        " JOIN seats b ON b.game_id = g.id AND b.seat = 2 JOIN log l ON l.game_id = g.id AND l.seq = g.version",
    )
    assert {game["status"] for game in games} == {"over"}
    assert sorted(game["channel_id"] for game in games) == sorted(thread.id for thread in club.channel.threads)
    assert len({(game["stage"], *sorted((game["first"], game["second"]))) for game in games}) == len(games)
    for game in games:
        running = [other for other in games if other["opened_at"] <= game["opened_at"] < other["ended_at"]]
        seated = Counter(other[seat] for other in running for seat in ("first", "second"))
        assert max(seated.values(), default=0) <= options.get("games_at_once", 2)
    out = {row["player_id"]: row for row in await rows(club, "SELECT * FROM entrants WHERE withdrawal IS NOT NULL")}
    forfeits = Counter(game[("first", "second")[game["seat"] - 1]] for game in games if game["absence"] == "late")
    assert all(player in out for player, count in forfeits.items() if count > 1)
    assert all(forfeits[player] > 1 for player, row in out.items() if row["withdrawal"] == "forfeits")

    field = set(discord_ids)
    took_a_turn = {row[0] for row in await rows(club, "SELECT player_id FROM log WHERE body LIKE '% turn %'")}
    for stage in range(1, stages + 1):
        pools = defaultdict(set)
        for pool, *pair in await rows(club, "SELECT pool, first_id, second_id FROM pairings WHERE stage = ?", stage):
            pools[pool].update(pair)
        assert set().union(*pools.values()) == field
        withdrawn = {player for player, row in out.items() if row["withdrawn_in"] <= stage}
        played = [game for game in games if game["stage"] == stage]
        late = {game[("first", "second")[game["seat"] - 1]] for game in played if game["absence"] == "late"}
        field = {player for pool in pools.values() for player in _firsts(pool, played, withdrawn, late - took_a_turn)}
    (announcement,) = (sent for sent in club.sent() if " won " in sent.content or "no winner" in sent.content)
    assert sorted(announcement.pings) == sorted(discord_ids[player] for player in field & took_a_turn)

    posts = [sent.content for thread in club.channel.threads for sent in club.sent(thread)]
    return {
        "stages": stages,
        "games": len(games),
        "endings": dict(Counter(game["absence"] or str(read_result(game["result"]).reason) for game in games)),
        "shared wins": sum(game["first_points"] == 1 for game in games),
        "warnings": sum("has missed the deadline" in post for post in posts),
        "absences cut short": sum("runs again" in post for post in posts),
        "withdrawn": dict(Counter(row["withdrawal"] for row in out.values())),
        "announced": announcement.content,
    }


def _firsts(pool, games, withdrawn, idle):
    scored, table = {}, seating(2)
    for game in (game for game in games if game["first"] in pool):
        winners, pair = read_result(game["result"]).winners, (game["first"], game["second"])
        for seat, own in zip(table.seats, (pair, pair[::-1]), strict=True):
            scored[own] = 2 // len(winners) if table.side(seat) in winners else 0
        assert (scored[pair], scored[pair[::-1]]) == (game["first_points"], game["second_points"])
    for pair in (pair for pair in combinations(pool, 2) if pair not in scored):
        assert withdrawn & set(pair), "a game was never played"
        scored[pair], scored[pair[::-1]] = (0 if player in withdrawn else 2 for player in pair)

    def points(player, against=pool):
        return sum(scored[player, other] for other in against if other != player)

    def best(players, figure):
        return {player for player in players if figure(player) == max(map(figure, players))}

    leaders = best(pool - withdrawn - idle, points)
    leaders = best(leaders, lambda player: sum(scored[player, other] * points(other) for other in pool - {player}))
    while (fewer := best(leaders, lambda player, among=leaders: points(player, among))) != leaders:
        leaders = fewer
    return leaders


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entrants", type=int, default=24)
    parser.add_argument("--rounds", type=int, default=3, help="the last round of each game")
    parser.add_argument("--seed", type=int, default=1, help="for the players; the dice are the bot's own")
    given = parser.parse_args()
    simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.001  # It would otherwise poll only every 50 ms.
    complaints = []
    handler = logging.Handler(logging.WARNING)
    handler.emit = lambda record: complaints.append(handler.format(record))
    logging.getLogger("bot").addHandler(handler)
    with tempfile.TemporaryDirectory() as folder:
        club = Club(Path(folder) / "carolus.db", Limits(commands_per_user=10**6))
        await club.start()
        # Discord lets a thread's creator rename and archive it, but simcord asks for these permissions.
        await club.deny(club.bot.user.id, manage_threads=True, manage_channels=True)
        try:
            report = await run(club, given.entrants, seed=given.seed, rounds=given.rounds)
        finally:
            await club.stop()
    print(*(f"{name}: {value}" for name, value in report.items()), sep="\n")
    assert not complaints, complaints[:5]


if __name__ == "__main__":
    asyncio.run(main())
