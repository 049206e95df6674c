"""What each choice would bring, found by playing it on the engine."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.engine import apply, legal_discs
from rules.events import Event, Merged, Resolved
from rules.moves import LayDisc, NameCrowns, Placement
from rules.pieces import Clan, Seat
from rules.state import Phase, State
from rules.turns import place, reach, travel


@dataclass(frozen=True, slots=True)
class Stop:
    """The Emperor's stop after so many steps. ``state`` is the position before the roll."""

    steps: int
    state: State
    events: tuple[Event, ...]

    @property
    def resolved(self) -> Resolved:
        return next(event for event in self.events if isinstance(event, Resolved))

    @property
    def merged(self) -> Merged | None:
        return next((event for event in self.events if isinstance(event, Merged)), None)


@dataclass(frozen=True, slots=True)
class DiscChoice:
    """A disc, with the earliest and latest place in the order of turns that it can give, from 1."""

    number: int
    earliest: int
    latest: int


def stops(state: State, placements: Sequence[Placement] = ()) -> list[Stop]:
    """Every stop in reach of the player to act, once these paladins are placed."""
    placed = place(state, placements)
    trips = {steps: travel(placed.state, steps) for steps in reach(state)}
    return [Stop(steps, trip.state, placed.events + trip.events) for steps, trip in trips.items()]


def short_of_control(state: State, seat: Seat, clan: Clan) -> int:
    """How many more of a clan this seat must bring to court to control it; 0 if it does."""
    return 0 if state.control[clan] == seat else 1 - state.court_lead(seat, clan)


def disc_choices(state: State) -> list[DiscChoice]:
    """Each legal disc of the player to act, over every legal answer of those who lay later."""
    seat, choices = state.actor.seat, []
    for number in legal_discs(state):
        places = [laid.order.index(seat) + 1 for laid in all_laid(state, number)]
        choices.append(DiscChoice(number, min(places), max(places)))
    return choices


def all_laid(state: State, number: int) -> Iterator[State]:
    """Each position in which the round's turns can begin, if the player to act lays this disc."""
    state = apply(state, LayDisc(state.actor.seat, number)).state
    if state.phase is Phase.CROWNS:  # Starting crowns have no bearing on the order.
        state = apply(state, NameCrowns(state.actor.seat, (Clan.RED,) * state.actor.crowns)).state
    if not state.laying:
        yield state
        return
    for answer in legal_discs(state):
        yield from all_laid(state, answer)
