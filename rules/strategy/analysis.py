"""The computer's opinion of a game: who was ahead, what each choice cost, and what each roll gave.

Costs and luck are changes in a side's chance of winning, so 0.05 is five points.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.moves import Move, Turn
from rules.pieces import Seat, Side
from rules.records import Record, outcomes
from rules.state import State
from rules.strategy.budget import Budget
from rules.strategy.levels import Level, choose

TURNING_POINTS = 3
COSTLIEST = 3
USUAL_NODES = 9000
HINT_SHARE = 2 / 3
"""The part of a decision's nodes that finds the best move. The rest compares it with the move played.

A position's chances get as many nodes as its best move."""
DOUBTFUL = 0.03
"""A cost from here on may be the search's own bad luck, so it is measured again, with other dice and all the nodes."""
USUAL_ROUNDS = 15
"""Later rounds get fewer and fewer nodes, so that the longest game is analysed in bounded time."""
SMALL_RING, SMALL_RING_TIMES = 8, 3
"""With so few territories, moves are searched thoroughly, and with so many times the nodes."""
SLIP = 0.05
"""A smaller cost, or less luck, is too near the search's own noise to point out."""
SWING, SURPRISE = 0.1, 0.2
"""The least change in its player's chance that makes a turning point: with a known cause, and without one."""


@dataclass(frozen=True)
class TurningPoint:
    """A turn that mattered. ``before`` and ``after`` are the chances of the side that played it."""

    turn: int
    """An index into ``Analysis.chances``."""
    play: int
    """An index into ``Record.plays``."""
    before: float
    after: float
    suggestion: Turn
    """What the computer would have played."""
    slip: int | None = None
    """The play whose cost did most for the swing, if any did: the turn, a disc before it, or its crowns."""
    by_dice: bool = False
    """Whether the turn's roll did most. With neither, the computer had simply not seen the swing coming."""


@dataclass(frozen=True)
class Decision:
    """A disc, a turn or a naming of crowns, judged before any dice that followed."""

    best: Move
    """What ``hint`` gives."""
    chance: float
    """The side's chance after the move played."""
    cost: float
    """How much higher it is after the best move. Never negative."""
    luck: float
    """What the dice that followed gave the side, against an average roll; 0 if there were none."""
    before: tuple[float, ...] = ()
    """Each side's chance before the decision, if that is one of ``Analysis.chances``."""

    @property
    def seat(self) -> Seat:
        return self.best.seat


@dataclass(frozen=True)
class Analysis:
    chances: tuple[dict[Side, float], ...]
    """At the start, then after each turn with its dice and crowns."""
    turning_points: tuple[TurningPoint, ...]
    """In the order of the game."""
    decisions: tuple[Decision, ...] = ()
    """One for each of ``Record.plays``."""
    deals: tuple[float, ...] = ()
    """By seat: the luck of its starting dice."""

    def cost(self, seat: Seat) -> float:
        """What all of a player's choices cost."""
        return sum(decision.cost for decision in self.decisions if decision.seat == seat)

    def luck(self, seat: Seat) -> float:
        """What all of a player's dice gave."""
        return self.deals[seat - 1] + sum(decision.luck for decision in self.decisions if decision.seat == seat)

    def costliest(self, seat: Seat) -> list[int]:
        """A player's worst decisions, the worst first, as indexes into ``decisions``."""
        slips = [play for play, each in enumerate(self.decisions) if each.seat == seat and each.cost >= SLIP]
        return sorted(slips, key=lambda play: -self.decisions[play].cost)[:COSTLIEST]


def chances(state: State) -> dict[Side, float]:
    """Each side's estimated chance of winning. Winners share 1 once it is over; with no winner, all sides do."""
    return _chances(state, USUAL_NODES)


def _chances(state: State, nodes: int) -> dict[Side, float]:
    sides = state.seating.sides
    if state.result:
        winners = state.result.winners or sides
        return {side: (side in winners) / len(winners) for side in sides}
    from rules.strategy.learned import verdicts

    return dict(zip(sides, verdicts.chances(state, _budget(state, nodes * HINT_SHARE)), strict=True))


def hint(state: State, nodes: int = USUAL_NODES) -> Move:
    """The move that the analysis takes for the best. It depends on nothing but the position."""
    return choose(state, Level.MASTER, _move_budget(state, nodes * HINT_SHARE))


def analyse(record: Record, nodes: int = USUAL_NODES) -> Analysis:
    """``nodes`` is for each decision. An ending off the board is no turn, so it does not show in the chances."""
    return summed_up(record, judge_plays(record, range(len(record.plays)), nodes))


def judge_plays(record: Record, plays: range, nodes: int = USUAL_NODES) -> list[Decision]:
    """The slow part of ``analyse``, which can be done a few plays at a time."""
    from rules.strategy.learned import verdicts

    so_far = Record(record.setup, record.plays[: plays.stop])
    states, decisions = [outcome.state for outcome in outcomes(so_far)], []
    charted = _charted(so_far, states)
    for index in plays:
        state, play = states[index], record.plays[index]
        best = hint(state, nodes)
        possible, chance = verdicts.compare(
            state, best, play.move, _move_budget(state, nodes * (1 - HINT_SHARE)), seed=1
        )
        if possible - chance >= DOUBTFUL:
            possible, chance = verdicts.compare(state, best, play.move, _move_budget(state, nodes), seed=2)
        luck = 0.0
        if isinstance(play.move, Turn) and play.roll:
            luck = verdicts.roll_luck(state, play.move, states[index + 1])
        before = tuple(_chances(state, nodes).values()) if index in charted else ()
        decisions.append(Decision(best, chance, possible - chance, luck, before))
    return decisions


def summed_up(record: Record, decisions: Sequence[Decision]) -> Analysis:
    """The rest of ``analyse``: the chances turn by turn, and the turns that moved their player's most."""
    from rules.strategy.learned import verdicts

    states, plays = [outcome.state for outcome in outcomes(record)], record.plays
    turns = [index for index, play in enumerate(plays) if isinstance(play.move, Turn)]
    sides = states[0].seating.sides
    known = {index: dict(zip(sides, each.before, strict=True)) for index, each in enumerate(decisions) if each.before}
    charted = _charted(record, states)
    line = tuple(known.get(index) or chances(states[index]) for index in charted)

    points = []
    for turn, play in enumerate(turns, 1):
        side, suggestion = states[play].actor.side, decisions[play].best
        assert isinstance(suggestion, Turn)
        point = TurningPoint(turn, play, line[turn - 1][side], line[turn][side], suggestion)
        point = _explained(point, range(charted[turn - 1], charted[turn]), states, decisions)
        if abs(point.after - point.before) >= (SWING if point.by_dice or point.slip is not None else SURPRISE):
            points.append(point)
    largest = sorted(points, key=lambda point: -abs(point.after - point.before))[:TURNING_POINTS]
    deals = tuple(verdicts.deal_luck(states[0], seat) for seat in states[0].seating.seats)
    return Analysis(line, tuple(point for point in points if point in largest), tuple(decisions), deals)


def _explained(
    point: TurningPoint, plays: range, states: Sequence[State], decisions: Sequence[Decision]
) -> TurningPoint:
    """With its cause among these plays. A fall comes from the side's own slips, and a rise from its only rival's."""
    side, rose = states[point.play].actor.side, point.after > point.before
    suspects = [play for play in plays if (states[play].actor.side is side) != rose]
    if rose and len(states[0].seating.sides) > 2:
        suspects = []
    slip = max(suspects, key=lambda play: decisions[play].cost, default=None)
    cost, luck = 0 if slip is None else decisions[slip].cost, decisions[point.play].luck * (1 if rose else -1)
    if max(cost, luck) < SLIP:
        return point
    return replace(point, slip=slip) if cost > luck else replace(point, by_dice=True)


def _charted(record: Record, states: Sequence[State]) -> list[int]:
    """The indexes of the states at the start and after each turn, once its crowns are named."""
    turned = [index for index, play in enumerate(record.plays, 1) if isinstance(play.move, Turn)]
    return [0, *(min(len(record.plays), index + states[index].mid_turn) for index in turned)]


def _move_budget(state: State, nodes: float) -> Budget:
    if len(state.territories) > SMALL_RING:
        return _budget(state, nodes)
    return replace(_budget(state, nodes * SMALL_RING_TIMES), thorough=True)


def _budget(state: State, nodes: float) -> Budget:
    return Budget(nodes=round(nodes * min(1, USUAL_ROUNDS / state.round) ** 3))
