"""OpenSkill ratings for each server. A seat's result goes to whoever began the game in it."""

from openskill.models import PlackettLuce

from bot.store import results
from bot.store.database import Transaction
from bot.store.results import Skill
from bot.store.rows import EntryKind, SeatChange
from bot.tables.table import Table


def points(skill: Skill) -> int:
    """What players see: a cautious estimate, which starts at 1,000 and firms up with games."""
    return round(1000 + 40 * (skill.mu - 3 * skill.sigma))


def is_rated(table: Table) -> bool:
    game, history = table.game, table.replayed
    if not history or not history.state.result or not history.state.result.winners:
        return False
    changes = [step.entry.body for step in history.steps if step.entry.kind == EntryKind.SEAT]
    only_people = all(chair.starter_id for chair in table.chairs) and set(changes) <= set(SeatChange)
    return only_people and not game.hints and game.imported is None


async def rate(tx: Transaction, table: Table) -> None:
    """Add a finished game to the ratings, if it counts. Winners rank first, and all the others second."""
    if not is_rated(table) or not table.state.result:
        return
    model, sides = PlackettLuce(), table.seating.sides
    players = [[p for seat in table.seating.seats_of(side) if (p := table.chair(seat).starter_id)] for side in sides]
    known = {p: await results.skills(tx, table.game.guild_id, p, 1) for team in players for p in team}
    teams = [
        [model.rating(known[p][0].mu, known[p][0].sigma) if known[p] else model.rating() for p in t] for t in players
    ]
    rated = model.rate(teams, ranks=[1 + (side not in table.state.result.winners) for side in sides])
    for team, ratings in zip(players, rated, strict=True):
        for player, rating in zip(team, ratings, strict=True):
            await results.add_skill(tx, table.game, player, Skill(rating.mu, rating.sigma))
