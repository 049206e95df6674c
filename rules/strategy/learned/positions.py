"""The rules again, for many positions at once: no validation and no events. A test holds them equal to the engine.

Seats and sides are counted from the player to act, who is always 0. There is no supply: when a clan runs out every
court returns the same number, which changes nobody's lead.
"""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rules.pieces import CLANS, DISCS, TILES
from rules.setups import SEATINGS, Seating
from rules.state import State

Array = NDArray[Any]
CELL = np.int16
SLOTS = np.arange(len(TILES), dtype=CELL)[:, None]
"""The places in the ring, from one step ahead of the Emperor. Those after his own territory are empty."""
COURT = len(TILES)
"""The place of a paladin that goes to no territory."""
NUMBERS = np.array(DISCS, CELL)[:, None]
_SEAT_ROWS, _OTHER_ROWS = 23, 7


class Positions:
    """Positions for one number of players, a column of ``cells`` each. The other arrays are views of those cells."""

    def __init__(self, seating: Seating, cells: Array) -> None:
        self.seating, self.cells = seating, cells
        count, seats = cells.shape[1], len(seating.side_by_seat)
        ring_rows = len(cells) - seats * _SEAT_ROWS - _OTHER_ROWS
        self.ring = cells[:ring_rows].reshape(ring_rows // len(TILES), len(TILES), count)
        self.paladins, self.sizes, self.castles = self.ring[:5], self.ring[5], self.ring[6:]
        """By clan and slot; by slot; by side and slot."""
        self.seats = seated = cells[ring_rows:-_OTHER_ROWS].reshape(seats, _SEAT_ROWS, count)
        self.courts, self.reserves, self.controls = seated[:, :5], seated[:, 5:10], seated[:, 10:15]
        """By seat and clan."""
        self.hands, self.laid, self.ranks = seated[:, 15:20], seated[:, 20], seated[:, 21]
        """1 for each disc held; this round's disc, or 0; the seat's place in the order of play."""
        self.careful = seated[:, 22]
        """1 for a seat that is expected never to slip. No rule reads it."""
        self.actor, self.length, self.over, self.rounds_left, self.final, self.no_split, self.laying = cells[
            -_OTHER_ROWS:
        ]
        """``actor`` is the seat at the real table, from 0. The game ends at a ``length`` of ``final`` territories."""

    def __len__(self) -> int:
        return int(self.cells.shape[1])

    def at(self, columns: Array) -> Positions:
        """A copy of some of the positions."""
        return Positions(self.seating, self.cells.take(columns, axis=1))

    def trimmed(self, least: int) -> Positions:
        """A view for reading, without the slots that are empty in every position, but with at least so many."""
        view = copy(self)
        view.ring = ring = self.ring[:, : max(least, self.length.max())]
        view.paladins, view.sizes, view.castles = ring[:5], ring[5], ring[6:]
        return view

    @property
    def slots(self) -> Array:
        return SLOTS[: len(self.sizes)]

    @property
    def sides(self) -> int:
        return len(self.castles)

    @property
    def side(self) -> Array:
        """The side at the real table that is to act."""
        side: Array = self.actor % self.sides
        return side

    def lacking(self) -> Array:
        """By seat: the paladins still to be rolled or named."""
        lacking: Array = self.seating.reserve - total(self.reserves, 1)
        return lacking

    def by_side(self, by_seat: Array) -> Array:
        """Add up partners."""
        return by_seat[:2] + by_seat[2:] if len(by_seat) > self.sides else by_seat

    def needed(self) -> Array:
        """By seat and clan: how many more at court would take control; 0 for the seat that has it."""
        needed: Array = (self.courts.max(0) + 1 - self.courts) * (1 - self.controls)
        return needed

    def strengths(self) -> Array:
        """By side and slot."""
        strengths: Array = np.einsum("scn,ctn->stn", self.by_side(self.controls), self.paladins) + self.castles
        return strengths

    def shares(self) -> Array:
        """By side: its part of the win, if the game ended now. A side that has built all its castles has the most."""
        score = total(self.castles, 1) * (len(CLANS) + 1) + self.by_side(total(self.controls, 1))
        leading = score == score.max(0)
        shares: Array = leading / leading.sum(0)
        return shares


def total(array: Array, axis: int = 0) -> Array:
    """A sum that stays in small integers, which is several times faster."""
    summed: Array = np.add.reduce(array, axis, CELL)
    return summed


def clamp(array: Array, low: int, high: int) -> Array:
    clamped: Array = array.clip(CELL(low), CELL(high))
    return clamped


def joined(parts: Sequence[Positions]) -> Positions:
    return parts[0] if len(parts) == 1 else Positions(parts[0].seating, np.hstack([part.cells for part in parts]))


def positions_of(states: Sequence[State]) -> Positions:
    """Crowns still to be named are left out: ``take`` adds them, and play has moved on."""
    seating = SEATINGS[len(states[0].players)]
    positions = Positions(seating, np.array([_cells(state) for state in states], CELL).T.copy())
    _pass_on(positions, np.array([state.mid_turn for state in states]))
    return positions


def _cells(state: State) -> list[int]:
    first, sides = state.order[state.done] - 1, state.seating.sides
    players = state.players[first:] + state.players[:first]
    ring = [state.ahead(slot + 1) for slot in range(len(state.territories))]
    planes = [
        *([territory.paladins[clan] for territory in ring] for clan in CLANS),
        [len(territory.tiles) for territory in ring],
        *([t.castles * (t.owner is player.side) for t in ring] for player in players[: len(sides)]),
    ]
    cells = [cell for plane in planes for cell in plane + [0] * (len(TILES) - len(ring))]
    for player in players:
        cells += [*player.court.counts, *player.reserve.counts, *(seat == player.seat for seat in state.control)]
        cells += [*(disc in player.discs for disc in DISCS), player.laid or 0, state.order.index(player.seat)]
        cells += [False]  # Careful
    rules, over = state.rules, state.result is not None
    return [
        *cells,
        first,
        len(ring),
        over,
        rules.rounds - state.round,
        rules.final_territories,
        rules.no_split,
        state.laying,
    ]


def turned(array: Array, by: Array) -> Array:
    """Rotate the first axis, so that each position's entry number ``by`` comes first."""
    twice = np.concatenate([array, array])
    result: Array = array * (by == 0).astype(array.dtype)
    for shift in range(1, len(array)):
        result += twice[shift : shift + len(array)] * (by == shift).astype(array.dtype)
    return result


def in_order_of_play(positions: Positions) -> tuple[Positions, Array]:
    """With three players: a copy whose seat 1 follows the actor in this round, and where that swapped the rivals.

    No rule asks who sits where, so the network need not learn each position twice.
    """
    swapped = positions.ranks[1] != (positions.ranks[0] + 1) % 3
    ordered = Positions(positions.seating, positions.cells.copy())
    swap_rivals(ordered.seats, swapped)
    swap_rivals(ordered.castles, swapped)
    return ordered, swapped


def swap_rivals(by_seat: Array, where: Array) -> None:
    """Exchange entries 1 and 2 of some positions, in place."""
    by_seat[1:] = np.where(where, by_seat[:0:-1], by_seat[1:])


def legal_discs(positions: Positions) -> Array:
    """By disc: whether the player to act may lay it."""
    hand = positions.hands[0] > 0
    fresh = hand & (positions.laid[:, None] != NUMBERS).all(0)
    legal: Array = np.where(fresh.any(0), fresh, hand)
    return legal


def lay(positions: Positions, discs: Array) -> None:
    """Lay a disc in each position, in place."""
    positions.hands[0] -= discs == NUMBERS
    positions.laid[0] = discs
    positions.laying[:] = laying = (positions.laid == 0).any(0)
    following = (positions.ranks[0] + 1) * laying
    key = positions.laid * len(positions.seats) + positions.ranks
    positions.ranks[:] = np.where(laying, positions.ranks, total(key[:, None] > key, 1))
    _hand_over(positions, following)


def take(positions: Positions, seats: Array, paladins: Array) -> None:
    """Add rolled or named paladins, by clan, to one reserve of each position, in place."""
    positions.reserves += (seats == SLOTS[: len(positions.seats)])[:, None] * paladins.astype(CELL)


def spend(positions: Positions, paladins: Array, for_court: Array) -> None:
    """Take paladins, by clan, out of the actor's reserve, and bring some of them to court, in place."""
    positions.reserves[0] -= paladins
    positions.courts[0] += for_court
    won = positions.courts[0] > positions.courts[1:].max(0)
    positions.controls[0] |= won
    positions.controls[1:] *= ~won


def play(positions: Positions, clans: Array, places: Array, steps: Array) -> None:
    """Play a turn in each position, in place, up to its roll. ``clans`` and ``places`` have a row for each paladin."""
    count, columns = len(positions), np.arange(len(positions))
    placed = clans[:, None] == SLOTS[: len(CLANS)]
    spend(positions, total(placed), total(placed & (places == COURT)[:, None]))
    flat = positions.ring.reshape(-1)
    for clan, place in zip(clans, places, strict=True):
        flat[(clan * len(TILES) + place).astype(np.intp) * count + columns] += place != COURT

    _move_emperor(positions, steps, columns)
    last_turn = (positions.rounds_left == 0) & (positions.ranks[0] == len(positions.seats) - 1)
    built_all = total(positions.castles, 1).max(0) >= positions.seating.castles
    positions.over[:] = over = built_all | (positions.length <= positions.final) | last_turn
    _pass_on(positions, ~over)


def strongest(strengths: Array) -> Array:
    """By side: whether it is strictly the strongest."""
    strictly: Array = strengths > best_rival(strengths)
    return strictly


def best_rival(values: Array) -> Array:
    """For each entry of the first axis, the greatest of the others."""
    if len(values) == 2:
        return values[::-1]
    twice, count = np.concatenate([values, values]), len(values)
    best: Array = np.maximum(twice[1 : count + 1], twice[2 : count + 2])
    return best if count == 3 else np.maximum(best, twice[3 : count + 3])


def _move_emperor(positions: Positions, steps: Array, columns: Array) -> None:
    """Resolve the stop, merge it, and turn the ring so that it starts one step ahead of him again."""
    count, length = len(positions), positions.length
    flat = positions.ring.reshape(len(positions.ring), -1)
    around = (steps + np.array([[-2], [-1], [0]])) % length
    behind, stop, ahead = flat.take(around * count + columns, axis=1).swapaxes(0, 1)
    strengths = total(positions.by_side(positions.controls) * stop[:5], 1) + stop[6:]
    builder = strongest(strengths) & (stop[6:] == 0)
    stop[6:] = np.where(builder.any(0), builder * stop[5], stop[6:])
    joins_behind, joins_ahead = (builder & (behind[6:] > 0)).any(0), (builder & (ahead[6:] > 0)).any(0)

    source = SLOTS + (around[2] + joins_ahead).astype(CELL)
    source -= length * (source >= length)
    length -= joins_behind
    length -= joins_ahead
    kept = length > SLOTS
    positions.ring[:] = flat.take((source * kept).astype(np.intp) * count + columns, axis=1)
    positions.ring *= kept.astype(CELL)
    flat[:, (length - 1).astype(np.intp) * count + columns] = stop + behind * joins_behind + ahead * joins_ahead


def _pass_on(positions: Positions, where: Array) -> None:
    """Move on to the next turn, or the next round."""
    following = positions.ranks[0] + where
    fresh = following == len(positions.seats)
    positions.laid *= ~fresh
    positions.laying |= fresh
    positions.rounds_left -= fresh
    positions.hands |= fresh & ~positions.hands[0].any(0)
    _hand_over(positions, following * ~fresh)


def _hand_over(positions: Positions, rank: Array) -> None:
    """Count seats and sides from the player who has this place in the order."""
    seats = len(positions.seats)
    by = total((positions.ranks == rank) * SLOTS[:seats])
    positions.seats[:] = turned(positions.seats, by)
    positions.castles[:] = turned(positions.castles, by % positions.sides)
    positions.actor[:] = (positions.actor + by) % seats
