"""The few turns, out of thousands, that are worth weighing.

A rough score, in castles, ranks each choice of paladins for the court with each stop. The other paladins go to the
stop if they change who owns it, and otherwise to where the side most needs them.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import tanh
from operator import itemgetter

from rules.pieces import CLANS, Paladins
from rules.state import Player
from rules.strategy.heaps import picks, splits
from rules.strategy.model import NOBODY, Counts, Plan, Position, control_after, new_owner, strengths, take

CLAN_WORTH = 0.8
PALADIN_WORTH = 0.12
"""What a clan gains in worth for each of its paladins on the board."""
LEAD_SCALE = 3.5
"""The lead at court at which a clan is fairly safe."""
SENT_WORTH = 0.1
"""A paladin sent to a territory, if the side controls its clan."""
GAME_WORTH = 50.0

Split = tuple[float, Counts, Counts, int]
"""A rough score, the paladins for the court, the reserve that they leave, and how many are still to be placed."""


def likely_plans(position: Position, variants: int) -> list[Plan]:
    """Sensible turns, the most promising first. ``variants`` are kept of turns that differ only in spare paladins."""
    table, ring, seat = position.table, position.ring, position.actor
    side = table.side_of[seat]
    leads = _leads(position)
    safest_first = tuple(sorted(range(len(leads)), key=leads.__getitem__, reverse=True))
    stops = [(index, _worth_by_owner(position, index)) for index in range(min(position.laid[seat], len(ring)))]
    needy = _neediest(position)
    scored: list[tuple[float, Counts, tuple[tuple[int, Counts], ...], int]] = []
    for group in _splits_by_clans_won(position, leads, variants):
        control = control_after(position, group[0][1])
        holders = [table.side_of[holder] for holder in control]
        ours = tuple(clan for clan in safest_first if holders[clan] == side)
        choices = [(score, court, *_to_send(rest, left, ours, safest_first)) for score, court, rest, left in group]
        for index, worth in stops:
            owner = ring[index][2]
            strength = strengths(table, control, ring[index])
            unaided = worth[new_owner(strength, owner)]
            for score, court, sent, loyal, left in choices:
                if not left:
                    scored.append((score + unaided, court, (), index))
                    continue
                aided = strength.copy()
                aided[side] += loyal
                gain = worth[new_owner(aided, owner)]
                target = index if gain > unaided else needy
                score += max(gain, unaided) + SENT_WORTH * (2 * loyal - left)
                scored.append((score, court, ((target, sent),), index))
    scored.sort(key=itemgetter(0), reverse=True)
    return [Plan(court, sent, index + 1) for _, court, sent, index in scored]


def variations(position: Position, plan: Plan) -> Iterator[Plan]:
    """The plan with other paladins sent to its territory, and with the same ones sent to each other territory."""
    for target, sent in plan.sent:
        rest = tuple(held - used for held, used in zip(position.reserves[position.actor], plan.court, strict=True))
        yield from (plan._replace(sent=((target, other),)) for other in picks(rest, sum(sent)) if other != sent)
        yield from (plan._replace(sent=((index, sent),)) for index in range(len(position.ring)) if index != target)


def likely_crown(position: Position, seat: int) -> int:
    """The clan to name without thought: the one whose control is closest."""
    claims = [
        [a + b for a, b in zip(c, r, strict=True)] for c, r in zip(position.courts, position.reserves, strict=True)
    ]
    own = claims.pop(seat)
    gaps = [abs(count + 0.25 - max(rivals)) for count, *rivals in zip(own, *claims, strict=True)]
    return gaps.index(min(gaps))


def with_likely_crowns(position: Position, players: Iterable[Player]) -> Position:
    """The position once these players have named their crowns without thought."""
    for player in players:
        for _ in range(player.crowns):
            clan = CLANS[likely_crown(position, player.seat - 1)]
            position = take(position, player.seat - 1, Paladins.of([clan]).counts)
    return position


def _leads(position: Position) -> list[float]:
    """The actor's lead in each clan over the best of the other sides, with reserves at half their number."""
    seat, side_of = position.actor, position.table.side_of
    claims = [
        [at_court + held / 2 for at_court, held in zip(court, reserve, strict=True)]
        for court, reserve in zip(position.courts, position.reserves, strict=True)
    ]
    rivals = [claim for other, claim in enumerate(claims) if side_of[other] != side_of[seat]]
    return [own - max(others) for own, *others in zip(claims[seat], *rivals, strict=True)]


def _splits_by_clans_won(position: Position, leads: list[float], variants: int) -> list[list[Split]]:
    """The best choices for the court, for each set of clans won and each number of paladins left over."""
    table, seat = position.table, position.actor
    reserve, court = position.reserves[seat], position.courts[seat]
    on_board = map(sum, zip(*[territory[0] for territory in position.ring], strict=True))
    gains, wins = [], []
    for clan, (paladins, at_court) in enumerate(zip(on_board, zip(*position.courts, strict=True), strict=True)):
        worth, lead, holder = CLAN_WORTH + PALADIN_WORTH * paladins, leads[clan], position.control[clan]
        short = table.per_turn + 1 if holder == seat else max(at_court) - court[clan] + 1
        numbers, before = range(min(reserve[clan], table.per_turn) + 1), tanh(lead / LEAD_SCALE)
        gains.append([worth * (tanh((lead + n / 2 + (n >= short) / 2) / LEAD_SCALE) - before) for n in numbers])
        wins.append([(n >= short) << clan for n in numbers])
    red, yellow, green, blue, pink = gains
    won_red, won_yellow, won_green, won_blue, won_pink = wins
    alike: dict[tuple[int, int], list[Split]] = {}
    for chosen, rest, left in splits(reserve, table.per_turn, table.no_split):
        r, y, g, b, p = chosen
        won = won_red[r] | won_yellow[y] | won_green[g] | won_blue[b] | won_pink[p]
        alike.setdefault((won, left), []).append(
            (red[r] + yellow[y] + green[g] + blue[b] + pink[p], chosen, rest, left)
        )
    groups: dict[int, list[Split]] = {}
    for (won, _), choices in alike.items():
        groups.setdefault(won, []).extend(sorted(choices, reverse=True)[:variants])
    return list(groups.values())


def _worth_by_owner(position: Position, index: int) -> list[float]:
    """What it is worth to the actor that each side owns this stop once it is resolved; the last is for nobody."""
    table, ring = position.table, position.ring
    side, (_, size, owner, _) = table.side_of[position.actor], ring[index]
    neighbours = (ring[index - 1][2], ring[(index + 1) % len(ring)][2])
    worth = [0.0] * (table.sides + 1)
    for builder in range(table.sides):
        if builder == owner:
            continue
        merges, castles = neighbours.count(builder), [*position.castles, 0]
        castles[builder] += size
        castles[owner] -= size
        if castles[builder] >= table.castles or len(ring) - merges <= table.final_territories:
            worth[builder] = GAME_WORTH if castles[side] == max(castles) else -GAME_WORTH
        elif builder == side:
            worth[builder] = size * (1 if owner == NOBODY else 2) + merges / 4
        else:
            worth[builder] = -size * (2 if owner == side else 1 if owner == NOBODY else 0) - merges / 4
    return worth


def _neediest(position: Position) -> int:
    """The territory where spare paladins count most: large, closely fought and soon reached."""
    side_of = position.table.side_of
    side = side_of[position.actor]
    vr, vy, vg, vb, vp = [1 if side_of[holder] == side else -1 for holder in position.control]
    needs = []
    for index, ((r, y, g, b, p), size, owner, _) in enumerate(position.ring):
        margin = vr * r + vy * y + vg * g + vb * b + vp * p + (size if owner == side else -size * (owner != NOBODY))
        needs.append((size + (owner == side)) / (4 + abs(margin) + index / 4))
    return needs.index(max(needs))


@lru_cache(maxsize=1 << 15)
def _to_send(rest: Counts, left: int, ours: tuple[int, ...], safest_first: tuple[int, ...]) -> tuple[Counts, int, int]:
    """The paladins to send to a territory, the side's own clans first; how many are its own; and how many in all."""
    sent, due = [0] * len(rest), left
    for clan in (*ours, *safest_first):
        number = min(due, rest[clan] - sent[clan])
        sent[clan] += number
        due -= number
    return tuple(sent), sum(sent[clan] for clan in ours), left
