"""The two opponents that the computer is measured against. They are frozen: improving them moves the goalposts.

Both consider every way to split a turn's paladins between their court and the Emperor's stop. They share only the
fast model of the rules with the computer.
"""

import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from math import inf, tanh

from rules import LayDisc, Move, NameCrowns, Phase, State
from rules.pieces import CLANS, DISCS
from rules.strategy.heaps import picks, splits
from rules.strategy.model import NOBODY, Plan, Position, lay, legal_discs, play, position_of, take, turn_of

WIN = 1000.0


def plans(position: Position) -> Iterator[Plan]:
    seat, table = position.actor, position.table
    for court, rest, left in splits(position.reserves[seat], table.per_turn, table.no_split):
        for sent in picks(rest, left):
            for steps in range(1, position.laid[seat] + 1):
                yield Plan(court, (((steps - 1) % len(position.ring), sent),), steps)


def greedy(state: State, rng: random.Random) -> Move:
    """A win, else the best lead in castles, then clans, then paladins at court. Discs and crowns are random."""
    player, position = state.actor, position_of(state)
    if state.phase is Phase.CROWNS:
        return NameCrowns(player.seat, tuple(rng.choices(CLANS, k=player.crowns)))
    if state.phase is Phase.DISC:
        return LayDisc(player.seat, rng.choice(legal_discs(position)))
    side_of, sides = position.table.side_of, range(position.table.sides)
    side = side_of[position.actor]

    def lead(counts: list[int]) -> int:
        return counts.pop(side) - max(counts)

    def merit(plan: Plan) -> tuple[float, ...]:
        after = play(position, plan)
        result = 0 if not after.winners else 1 / len(after.winners) if side in after.winners else -1
        holders = [side_of[seat] for seat in after.control]
        clans = [holders.count(each) for each in sides]
        return result, lead(list(after.castles)), lead(clans), sum(plan.court), rng.random()

    return turn_of(position, max(plans(position), key=merit))


def two_ply(state: State, seconds: float, clock: Callable[[], float]) -> Move:
    """For two players: the move that stands best after the opponent's best reply. Crowns go by the weighing alone."""
    deadline, player, position = clock() + seconds, state.actor, position_of(state)

    def out_of_time() -> bool:
        return clock() >= deadline

    if state.phase is Phase.CROWNS:
        choices = picks((player.crowns,) * len(CLANS), player.crowns)
        named = max(choices, key=lambda heap: weigh(take(position, player.seat - 1, heap), player.seat - 1))
        return NameCrowns(player.seat, tuple(clan for clan in CLANS for _ in range(named[clan])))
    if state.phase is Phase.DISC:
        return LayDisc(player.seat, _best_disc(position, out_of_time))
    return turn_of(position, _best_turn(position, out_of_time))


def weigh(position: Position, seat: int) -> float:
    """Castles, soft control of each clan (court, plus half the reserve) and each territory's margin."""
    rival = 1 - seat
    if position.winners:
        return WIN * ((seat in position.winners) - (rival in position.winners))
    courts, reserves = position.courts, position.reserves
    heaps = zip(courts[seat], courts[rival], reserves[seat], reserves[rival], strict=True)
    soft = [tanh((ours - theirs + (held - against) / 2) / 2) for ours, theirs, held, against in heaps]
    red, yellow, green, blue, pink = soft
    score = position.castles[seat] - position.castles[rival] + sum(soft)
    for (r, y, g, b, p), size, owner, _ in position.ring:
        castles = 0 if owner == NOBODY else size if owner == seat else -size
        score += size * tanh((r * red + y * yellow + g * green + b * blue + p * pink + castles) / 2) / 2
    return score


def _ranked(position: Position) -> list[tuple[float, Plan]]:
    seat = position.actor
    return sorted(((weigh(play(position, plan), seat), plan) for plan in plans(position)), reverse=True)


def _with_discs(position: Position, first: int, discs: dict[int, int]) -> Position:
    """The same board, with this seat to take the round's first turn."""
    return replace(position, order=(first, 1 - first), done=0, laid=(discs[0], discs[1]))


def _best_turn(position: Position, out_of_time: Callable[[], bool]) -> Plan:
    """Alpha-beta over the turns, best-looking first. Across the end of a round the reply has the highest disc left."""
    seat, ranked = position.actor, _ranked(position)
    best, best_value, replies = ranked[0][1], -inf, []
    for value, plan in ranked:
        after = play(position, plan)
        if not after.winners:
            if after.laying:
                after = _with_discs(after, 1 - seat, {each: max(after.hands[each]) for each in (0, 1)})
            value = _after_best_reply(after, seat, best_value, replies)
        if value > best_value:
            best, best_value = plan, value
        if best_value == WIN or out_of_time():
            break
    return best


def _after_best_reply(position: Position, seat: int, enough: float, replies: list[Plan]) -> float:
    """``replies`` gathers those that were best before, to try first: the opponent's reserve and reach never vary."""
    worst, strongest = inf, None
    for court, ((_, sent),), steps in replies:
        again = Plan(court, (((steps - 1) % len(position.ring), sent),), steps)
        if (value := weigh(play(position, again), seat)) <= enough:
            return value
    for reply in plans(position):
        if (value := weigh(play(position, reply), seat)) < worst:
            worst, strongest = value, reply
            if worst <= enough:
                break
    replies.insert(0, strongest)
    return worst


def _best_disc(position: Position, out_of_time: Callable[[], bool]) -> int:
    """The disc whose round ends best, against the worst answer: the first player's best turn, then the best reply."""
    seat, longest = position.actor, dict.fromkeys((0, 1), max(DISCS))
    rankings: dict[object, list[tuple[float, Plan]]] = {}

    def best_in_reach(key: object, board: Position, mover: int, disc: int) -> tuple[float, Plan]:
        if key not in rankings:
            reach = longest | {mover: position.laid[mover] or max(position.hands[mover])}
            rankings[key] = _ranked(_with_discs(board, mover, reach))
        # Unnamed starting crowns can leave a reserve too small for any turn.
        return next((scored for scored in rankings[key] if scored[1].steps <= disc), (0.0, None))

    def outcome(laid: Position) -> float:
        if laid.laying:
            return min(outcome(lay(laid, disc)) for disc in legal_discs(laid))
        first, second = laid.order
        value, plan = best_in_reach(first, laid, first, laid.laid[first])
        if plan and not (after := play(laid, plan)).winners:
            value = -best_in_reach((first, plan), after, second, laid.laid[second])[0]
        return value if first == seat else -value

    discs, values = legal_discs(position), {}
    if len(discs) == 1:
        return discs[0]
    for disc in discs:
        values[disc] = outcome(lay(position, disc))
        if out_of_time():
            break
    return max(values, key=values.__getitem__)
