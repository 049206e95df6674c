"""The rules again, built for speed: plain tuples, no validation and no events. A test holds it equal to the engine.

Seats, sides and clans are indexes from 0. There is no supply: when a clan runs out every court returns the same
number, which changes nobody's lead.
"""

from __future__ import annotations

from dataclasses import dataclass
from operator import add, sub
from typing import NamedTuple

from rules.moves import Placement, Turn
from rules.pieces import CLANS, DISCS, Seat, Tile
from rules.state import Phase, State

NOBODY = -1
Counts = tuple[int, ...]
"""Paladins, by clan."""
EMPTY: Counts = (0,) * len(CLANS)
Territory = tuple[Counts, int, int, Tile]
"""Its paladins, its number of tiles, the side that owns it, and its first tile."""


@dataclass(frozen=True, slots=True)
class Table:
    """What never changes during a game. ``side_of`` ends in an extra ``NOBODY``, so that nobody's side is nobody."""

    side_of: tuple[int, ...]
    sides: int
    castles: int
    per_turn: int
    no_split: bool
    final_territories: int
    rounds: int


class Plan(NamedTuple):
    """A turn: the paladins for the court, those for territories (by index in the ring), and the Emperor's steps."""

    court: Counts
    sent: tuple[tuple[int, Counts], ...]
    steps: int


@dataclass(slots=True)
class Position:
    """A state. It is never changed once made; freezing it would make it several times slower to make."""

    table: Table
    ring: tuple[Territory, ...]
    """Clockwise, from one step ahead of the Emperor round to his own territory."""
    castles: tuple[int, ...]
    courts: tuple[Counts, ...]
    reserves: tuple[Counts, ...]
    control: tuple[int, ...]
    hands: tuple[tuple[int, ...], ...]
    laid: tuple[int, ...]
    """0 for a seat that has still to lay its disc."""
    order: tuple[int, ...]
    done: int
    round: int
    rolling: int = NOBODY
    """The seat that has had its turn, but not yet its dice."""
    winners: tuple[int, ...] = ()

    @property
    def actor(self) -> int:
        return self.order[self.done]

    @property
    def laying(self) -> bool:
        return 0 in self.laid

    @property
    def last_turn(self) -> bool:
        return self.round == self.table.rounds and self.done + 1 == len(self.order)


def position_of(state: State) -> Position:
    """The model of a state. Crowns still to be named are left out: ``take`` adds them, and play has moved on."""
    seating, rules, players = state.seating, state.rules, state.players
    side = {None: NOBODY} | {side: index for index, side in enumerate(seating.sides)}
    side_of = (*(side[player.side] for player in players), NOBODY)
    ahead = (state.ahead(steps + 1) for steps in range(len(state.territories)))
    sides = len(seating.sides)
    position = Position(
        Table(side_of, sides, seating.castles, seating.per_turn, rules.no_split, rules.final_territories, rules.rounds),
        ring=tuple((t.paladins.counts, len(t.tiles), side[t.owner], Tile(t.tiles[0])) for t in ahead),
        castles=tuple(map(state.castles, seating.sides)),
        courts=tuple(player.court.counts for player in players),
        reserves=tuple(player.reserve.counts for player in players),
        control=tuple(seat - 1 if seat else NOBODY for seat in state.control),
        hands=tuple(player.discs for player in players),
        laid=tuple(player.laid or 0 for player in players),
        order=tuple(seat - 1 for seat in state.order),
        done=state.done,
        round=state.round,
        winners=tuple(side[winner] for winner in state.result.winners) if state.result else (),
    )
    if state.phase is Phase.CROWNS and not state.laying:
        _pass_on(position)
    return position


def turn_of(position: Position, plan: Plan) -> Turn:
    """A plan as the engine's move."""
    places = [(None, plan.court), *((position.ring[index][3], paladins) for index, paladins in plan.sent)]
    placements = (Placement(clan, tile) for tile, paladins in places for clan in CLANS for _ in range(paladins[clan]))
    return Turn(Seat(position.actor + 1), tuple(placements), plan.steps)


def legal_discs(position: Position) -> tuple[int, ...]:
    hand = position.hands[position.actor]
    return tuple(disc for disc in hand if disc not in position.laid) or hand


def lay(position: Position, disc: int) -> Position:
    seat, after = position.actor, _copy(position)
    hands, laid = list(position.hands), list(position.laid)
    hands[seat], laid[seat] = tuple(held for held in hands[seat] if held != disc), disc
    after.hands, after.laid, after.done = tuple(hands), tuple(laid), position.done + 1
    if not after.laying:
        after.order, after.done = tuple(sorted(position.order, key=laid.__getitem__)), 0
    return after


def take(position: Position, seat: int, paladins: Counts) -> Position:
    """Add rolled or named paladins to a reserve."""
    after, reserves = _copy(position), list(position.reserves)
    reserves[seat] = tuple(map(add, reserves[seat], paladins))
    after.reserves, after.rolling = tuple(reserves), NOBODY
    return after


def control_after(position: Position, court: Counts) -> tuple[int, ...]:
    """Who controls each clan once the player to act has brought these paladins to court."""
    seat, courts, control = position.order[position.done], position.courts, position.control
    for clan, count in enumerate(court):
        holder = control[clan]
        if count and holder != seat:
            most = courts[holder][clan] if holder != NOBODY else max(other[clan] for other in courts)
            if courts[seat][clan] + count > most:
                control = (*control[:clan], seat, *control[clan + 1 :])
    return control


def strengths(table: Table, control: tuple[int, ...], territory: Territory) -> list[int]:
    """Each side's strength in a territory."""
    paladins, size, owner, _ = territory
    side_of, strength = table.side_of, [0] * (table.sides + 1)  # What is nobody's goes to the last place.
    for clan, count in enumerate(paladins):
        strength[side_of[control[clan]]] += count
    strength[owner] += size
    strength.pop()
    return strength


def new_owner(strength: list[int], owner: int) -> int:
    """Who owns a territory once it is resolved."""
    most = max(strength)
    return strength.index(most) if strength.count(most) == 1 else owner


def play(position: Position, plan: Plan) -> Position:
    """A turn, up to its roll."""
    court, sent, steps = plan
    seat, table, after = position.order[position.done], position.table, _copy(position)
    ring, courts, reserves = list(position.ring), list(position.courts), list(position.reserves)
    courts[seat] = tuple(map(add, courts[seat], court))
    reserve = tuple(map(sub, reserves[seat], court))
    for index, paladins in sent:
        there, size, owner, tile = ring[index]
        ring[index] = (tuple(map(add, there, paladins)), size, owner, tile)
        reserve = tuple(map(sub, reserve, paladins))
    reserves[seat] = reserve
    after.courts, after.reserves, after.control = tuple(courts), tuple(reserves), control_after(position, court)

    steps %= len(ring)
    ring = ring[steps:] + ring[:steps]
    _, size, owner, _ = ring[-1]
    builder = new_owner(strengths(table, after.control, ring[-1]), owner)
    if builder != owner:
        castles = list(position.castles)
        castles[builder] += size
        if owner != NOBODY:
            castles[owner] -= size
        after.castles = tuple(castles)
        _build(ring, builder)
    after.ring = tuple(ring)

    if max(after.castles) >= table.castles or len(ring) <= table.final_territories or position.last_turn:
        after.winners = _leaders(after)
    else:
        after.rolling = seat
        _pass_on(after)
    return after


def _build(ring: list[Territory], builder: int) -> None:
    """Give the Emperor's territory to the builder, and merge it with that side's neighbours."""
    paladins, size, _, tile = ring.pop()
    if ring[-1][2] == builder:
        more, tiles, _, tile = ring.pop()
        paladins, size = tuple(map(add, paladins, more)), size + tiles
    if ring[0][2] == builder:
        more, tiles, _, _ = ring.pop(0)
        paladins, size = tuple(map(add, paladins, more)), size + tiles
    ring.append((paladins, size, builder, tile))


def _leaders(position: Position) -> tuple[int, ...]:
    """The winners on score. A side that has built all its castles always has the most."""
    holders = [position.table.side_of[seat] for seat in position.control]
    scores = [(castles, holders.count(side)) for side, castles in enumerate(position.castles)]
    return tuple(side for side, score in enumerate(scores) if score == max(scores))


def _pass_on(fresh: Position) -> None:
    """Move a position that is still being made on to the next turn, or the next round."""
    fresh.done += 1
    if fresh.done == len(fresh.order):
        fresh.done, fresh.round, fresh.laid = 0, fresh.round + 1, (0,) * len(fresh.order)
        if not fresh.hands[0]:
            fresh.hands = (DISCS,) * len(fresh.order)


def _copy(p: Position) -> Position:
    return Position(
        p.table,
        p.ring,
        p.castles,
        p.courts,
        p.reserves,
        p.control,
        p.hands,
        p.laid,
        p.order,
        p.done,
        p.round,
        p.rolling,
    )
