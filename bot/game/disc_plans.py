"""The next disc, chosen in advance and in secret."""

from __future__ import annotations

from dataclasses import dataclass, replace

from bot.game.refusals import TableError
from bot.game.table import NotNowError, Table
from bot.values.rows import Person
from rules import LayDisc, Phase, Seat, State
from rules.endings import rivals
from rules.engine import legal_discs, next_disc_round, next_hand
from rules.pieces import DISCS

_KEPT = "always"


class DiscDueError(NotNowError):
    pass


class LastRoundError(TableError):
    pass


@dataclass
class StalePlanError(NotNowError):
    round: int


@dataclass
class DiscNotHeldError(TableError):
    disc: int
    round: int
    hand: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Plan:
    """``answers`` pair an opponent's disc with one's own. ``order`` serves where no answer does."""

    order: tuple[int, ...] = ()
    answers: tuple[tuple[int, int], ...] = ()
    kept: bool = False
    """Whether it serves in every round, and so may name any disc."""

    def __str__(self) -> str:
        wishes = [*map(str, self.order), *(f"{theirs}>{own}" for theirs, own in self.answers)]
        return " ".join([*wishes, _KEPT] if wishes and self.kept else wishes)

    @classmethod
    def read(cls, text: str) -> Plan:
        """The inverse of ``str``: ``3 1`` is an order, ``1>2`` an answer."""
        order, answers = [], []
        for word in text.split():
            if ">" in word:
                theirs, own = word.split(">")
                answers.append((int(theirs), int(own)))
            elif word != _KEPT:
                order.append(int(word))
        return cls(tuple(order), tuple(answers), _KEPT in text)

    def once(self, hand: tuple[int, ...]) -> Plan:
        """For one round only, in which the player holds these discs."""
        return Plan(tuple(own for own in self.order if own in hand), tuple(a for a in self.answers if a[1] in hand))

    def choice(self, state: State) -> int | None:
        """The disc for the player to act, if the plan has one that is legal. The latest opponent is answered."""
        laid = [state.player(seat).laid for seat in opponents(state, state.actor.seat) if state.player(seat).laid]
        wishes = [own for theirs, own in self.answers if laid and theirs == laid[-1]] + list(self.order)
        return next((disc for disc in wishes if disc in legal_discs(state)), None)


def opponents(state: State, seat: Seat) -> list[Seat]:
    """Those who lay their disc before this seat's next one, in order."""
    return [s for s in state.order[: state.order.index(seat)] if state.player(s).side in rivals(state, seat)]


def answerable(state: State, seat: Seat) -> tuple[int, ...]:
    """The discs that a seat may have to answer; all of its opponents' while the order is still open."""
    has_laid = state.player(seat).laid is not None
    if state.laying and has_laid:
        others = [player.seat for player in state.players if player.side in rivals(state, seat)]
    else:
        others = opponents(state, seat)[-1:]
    if not has_laid and others and (laid := state.player(others[-1]).laid):
        return (laid,)
    return tuple(sorted({disc for other in others for disc in next_hand(state, other)}))


def is_overtaken(table: Table) -> bool:
    """Whether the caller's disc is due although they keep a plan, which had no legal disc."""
    return table.callers_move and table.state.phase is Phase.DISC and Plan.read(table.player().plan).kept


def planned_round(table: Table) -> int:
    """The round that the caller can plan for."""
    seat = table.player().seat
    if table.callers_move and table.state.phase is Phase.DISC:
        raise DiscDueError(table)
    round_ = next_disc_round(table.state, seat)
    if round_ is None:
        raise LastRoundError
    return round_


def stored(table: Table) -> Plan:
    planned_round(table)
    return Plan.read(table.player().plan)


def save(table: Table, plan: Plan, round_: int) -> None:
    """Replace the caller's plan. An empty one clears it, which is all that can be done while their disc is due."""
    if not str(plan) and is_overtaken(table):
        table.put(replace(table.player(), plan=""))
        return
    if round_ != planned_round(table) and not stored(table).kept:  # A kept plan's buttons last as long as it does.
        raise StalePlanError(table, round_)
    hand = DISCS if plan.kept else next_hand(table.state, table.player().seat)
    for disc in (*plan.order, *(own for _, own in plan.answers)):
        if disc not in hand:
            raise DiscNotHeldError(disc, round_, hand)
    table.put(replace(table.player(), plan=str(plan)))


def use(table: Table) -> LayDisc | None:
    """The planned disc of the player to act. Unless the plan is kept, it is spent, even if it could not be followed."""
    chair = table.chair(table.state.actor.seat)
    plan = Plan.read(chair.plan)
    if not plan.kept:
        table.put(replace(chair, plan=""))
    number = plan.choice(table.state)
    return LayDisc(chair.seat, number) if number else None


def drop_all(table: Table) -> list[Person]:
    """They were made for another position, or against another player. Returns those who had one."""
    planners = [chair.person for chair in table.chairs if chair.plan and chair.person]
    table.chairs = [replace(chair, plan="") for chair in table.chairs]
    return planners
