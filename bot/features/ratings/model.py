"""OpenSkill ratings for each server, and for private games. A seat's result goes to whoever began the game in it."""

from collections.abc import Mapping, Sequence

from openskill.models import PlackettLuce

from bot.game.table import Table
from bot.values.rows import PlayerId, Skill
from rules.notation import read_result

_MODEL = PlackettLuce()
UNRATED = Skill(_MODEL.mu, _MODEL.sigma)
_CAUTION = 3
_HAIR = 1e-9


def points(skill: Skill) -> int:
    """What players see: a cautious estimate, which starts at 1,000 and firms up with games."""
    return round(1000 + 40 * _estimate(skill))


def ranks(figures: Sequence[int]) -> list[int]:
    """For figures from the highest down. Equal ones share a rank."""
    found: list[int] = []
    for place, figure in enumerate(figures, 1):
        found.append(found[-1] if found and figure == figures[place - 2] else place)
    return found


def rated(table: Table, before: Mapping[PlayerId, Skill]) -> dict[PlayerId, Skill]:
    """The starters' ratings after a rated game. Winners rank first, and all the others second."""
    winners, sides = read_result(table.game.result or "").winners, table.seating.sides
    teams = [[p for seat in table.seating.seats_of(side) if (p := table.chair(seat).starter_id)] for side in sides]
    old = [[_MODEL.rating(before[player].mu, before[player].sigma) for player in team] for team in teams]
    new = _MODEL.rate(old, ranks=[1 if side in winners else 2 for side in sides])
    after = {}
    for side, team, team_ratings in zip(sides, teams, new, strict=True):
        for player, rating in zip(team, team_ratings, strict=True):
            skill = Skill(rating.mu, rating.sigma)
            # Any game makes the estimate firmer, which alone could raise a loser's figure.
            change = _estimate(skill) - _estimate(before[player])
            if side not in winners and change >= 0:
                skill = Skill(skill.mu - change - _HAIR, skill.sigma)
            elif winners == (side,) and change <= 0:
                skill = Skill(skill.mu - change + _HAIR, skill.sigma)
            after[player] = skill
    return after


def _estimate(skill: Skill) -> float:
    return skill.mu - _CAUTION * skill.sigma
