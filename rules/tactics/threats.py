"""What a turn leaves open to the rivals.

A turn is given as the position of the player to act, with some or all of it played but no dice rolled.
A rival is taken to move next, with their present reserve. They have their laid disc if they have yet to take this
round's turn, and otherwise any that they can lay next.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.engine import layable, legal_discs, next_hand
from rules.forecast import all_laid, short_of_control
from rules.pieces import CLANS, Clan, Seat
from rules.state import Player, State
from rules.tactics.search import Way, richest_way, winning_way


@dataclass(frozen=True, slots=True)
class Threat:
    """A rival's turn that wins alone, or else takes castles over."""

    state: State
    """The position with that rival to move."""
    way: Way
    wins: bool
    discs: tuple[int, ...]
    """Those of the rival's discs that reach far enough."""
    laid: bool
    """Whether that disc is on the table already."""
    sooner: tuple[int, ...] = ()
    """The discs with which the threatened player is sure to move before that rival, if the rival lays one of those."""
    lesser: Threat | None = None
    """The worst that the rival's other discs can do, where this threat is a win or can be forestalled."""


def moving_rivals(state: State) -> list[Player]:
    """The players of other sides who can still get a turn, those who have yet to take this round's first."""
    if state.result:
        return []
    earlier = state.order[: state.done] if state.round < state.rules.rounds else ()
    players = map(state.player, (*state.order[state.done + 1 :], *earlier))
    return [player for player in players if player.side is not state.actor.side]


def open_clans(state: State) -> dict[Seat, list[Clan]]:
    """The clans of the player to act that each rival's reserve can take in one turn, though perhaps not all at once."""
    own = [clan for clan in CLANS if state.control[clan] == state.to_act]
    found = {
        rival.seat: [clan for clan in own if short_of_control(state, rival.seat, clan) <= bringable(state, rival, clan)]
        for rival in moving_rivals(state)
    }
    return {seat: clans for seat, clans in found.items() if clans}


def bringable(state: State, player: Player, clan: Clan) -> int:
    """How many of a clan this player can bring to court in one turn."""
    return min(player.reserve[clan], state.seating.per_turn)


def short_of_safety(state: State, clan: Clan) -> int:
    """How many more of a clan the player to act needs at court to be level with all that a rival can bring."""
    courts = (rival.court[clan] + bringable(state, rival, clan) for rival in moving_rivals(state))
    return max(0, max(courts, default=0) - state.actor.court[clan])


def rivals_reach(state: State) -> int:
    """The most steps that a rival can move the Emperor; 0 if none has a turn left."""
    return max((max(_discs(state, rival)) for rival in moving_rivals(state)), default=0)


def threats(state: State, *, only_wins: bool = False) -> list[Threat]:
    """Each rival's worst: a win, or else the most of the mover's castles, or else the most of a third side's.

    ``only_wins`` also leaves out ``sooner`` and ``lesser``.
    """
    found = []
    for rival in moving_rivals(state):
        laid, discs = is_yet_to_move(state, rival), _discs(state, rival)
        if threat := _worst(state, rival, discs, laid=laid, only_wins=only_wins):
            others = tuple(disc for disc in discs if disc not in threat.discs)
            if others and not only_wins and (threat.wins or threat.sooner):
                threat = replace(threat, lesser=_worst(state, rival, others, laid=laid, only_wins=False))
            found.append(threat)
    return found


def fatal_discs(state: State) -> list[int]:
    """The discs of the player who is to lay one, after which a rival can get the first turn and win alone with it."""
    wins: dict[tuple[Seat, int | None], bool] = {}

    def is_lost(laid: State) -> bool:
        starter = laid.actor
        if (starter.seat, starter.laid) not in wins:
            wins[starter.seat, starter.laid] = starter.side is not state.actor.side and winning_way(laid) is not None
        return wins[starter.seat, starter.laid]

    return [disc for disc in legal_discs(state) if any(map(is_lost, all_laid(state, disc)))]


def is_yet_to_move(state: State, player: Player) -> bool:
    """Whether this round's turn of theirs is still to come."""
    return state.order.index(player.seat) > state.done


def _discs(state: State, rival: Player) -> tuple[int, ...]:
    return (rival.laid or 0,) if is_yet_to_move(state, rival) else _next_discs(state, rival.seat)


def _worst(state: State, rival: Player, discs: tuple[int, ...], *, laid: bool, only_wins: bool) -> Threat | None:
    if laid:
        moving = replace(state, done=state.order.index(rival.seat))
    else:
        order = (rival.seat, *(seat for seat in state.order if seat != rival.seat))
        moving = replace(state, round=state.round + 1, order=order, done=0)
        moving = moving.with_player(replace(rival, laid=max(discs)))
    way = win = winning_way(moving)
    if not win and not only_wins:
        third = [side for side in state.seating.sides if side not in (rival.side, state.actor.side)]
        way = richest_way(moving, [state.actor.side]) or richest_way(moving, third)
    if not way:
        return None
    reaching = tuple(disc for disc in discs if disc >= way.steps)
    sooner = () if laid or only_wins else _sooner_discs(state, rival.seat, reaching)
    return Threat(moving, way, bool(win), reaching, laid, sooner)


def _next_discs(state: State, seat: Seat) -> tuple[int, ...]:
    """The discs that a seat can lay next round, after some legal choice of those who lay before it."""
    return tuple(sorted({laid[-1] for laid in _layings(state, state.order.index(seat) + 1)}))


def _sooner_discs(state: State, rival: Seat, discs: tuple[int, ...]) -> tuple[int, ...]:
    """The mover's discs that come before each of these, and that nobody can bar them from laying next round.

    A rival who has taken this round's turn lays before the mover, and so comes first with an equal disc.
    """
    hand, place = next_hand(state, state.actor.seat), state.order.index(rival)
    sure = {disc for disc in hand if disc < min(discs)}
    for laid in _layings(state, state.done) if sure else ():
        if laid[place] in discs:
            sure.intersection_update(layable(hand, laid))
    return tuple(sorted(sure))


def _layings(state: State, players: int, laid: tuple[int, ...] = ()) -> Iterator[tuple[int, ...]]:
    """Every legal way for the first so many players to lay their discs next round."""
    if len(laid) == players:
        yield laid
        return
    for disc in layable(next_hand(state, state.order[len(laid)]), laid):
        yield from _layings(state, players, (*laid, disc))
