"""Events as short sentences. Names are used as given, so escape them first."""

from collections.abc import Iterable, Sequence

from rules import Seat, Side, State
from rules.events import (
    ClanExhausted,
    ClanWon,
    CrownsNamed,
    DiceRolled,
    DiscLaid,
    EmperorMoved,
    Event,
    Merged,
    PaladinsPlaced,
    Resolved,
    RoundBegan,
)
from rules.pieces import Paladins, label
from rules.state import Ending
from rules.wording import counted, listed


def side_name(state: State, names: Sequence[str], side: Side) -> str:
    """A side by its player, or by its partners."""
    return listed(names[seat - 1] for seat in state.seating.seats_of(side))


def strengths(resolved: Resolved) -> str:
    """``white 3, black 1``, strongest first."""
    return ", ".join(f"{side} {n}" for side, n in sorted(resolved.strengths, key=lambda pair: -pair[1]))


def castle_count(state: State) -> str:
    return ", ".join(f"{side} {state.castles(side)}" for side in state.seating.sides)


def placing(paladins: Paladins, tiles: str | None) -> str:
    """``2 red, 1 blue to court``. The typed-paladin reader reads it back the same, so each clan names its territory."""
    if tiles is None:
        return f"{paladins} to court"
    return ", ".join(f"{count} {clan} to {label(tiles)}" for clan, count in paladins.items())


def narrate(events: Iterable[Event], names: Sequence[str]) -> list[str]:
    """A line for each thing that a player did, with what followed from it."""
    lines: list[str] = []
    previous: Event | None = None
    for event in events:
        if lines and (clause := _continuation(event, previous, names)):
            lines[-1] = lines[-1].removesuffix(".") + clause
        elif sentence := _sentence(event, names):
            lines.append(sentence)
        previous = event
    return lines


def verdict(state: State, names: Sequence[str]) -> str:
    """Who won a finished game, and why."""
    if not state.result or not state.result.winners:
        return "The game was ended with no result."
    reason, winners = state.result.reason, state.result.winners
    who = listed(f"{side_name(state, names, side)} ({side})" for side in winners)
    verb = "share the win" if len(winners) > 1 else "win" if len(state.seating.seats_of(winners[0])) > 1 else "wins"
    if reason is Ending.CASTLES:
        return f"{who} {verb} by building all {state.seating.castles} castles."
    if not reason.on_board:
        how = {Ending.RESIGNED: "after a resignation", Ending.CLAIMED: "by a claim"}.get(reason, "by award")
        return f"{who} {verb} {how}."
    level = sum(state.castles(side) == state.castles(winners[0]) for side in state.seating.sides) > 1
    score = ", level on castles and clans" if len(winners) > 1 else " with most castles"
    if level and len(winners) == 1:
        score = ", level on castles but with more clans"
    left = f"only {counted(len(state.territories), 'territory', 'territories')} remain"
    return f"{who} {verb}{score}: {left if reason is Ending.TERRITORIES else f'round {state.round} was the last'}."


def _continuation(event: Event, previous: Event | None, names: Sequence[str]) -> str | None:
    """The event as a clause of the line before it, where it belongs there."""
    match event, previous:
        case PaladinsPlaced(), PaladinsPlaced():
            return f", {placing(event.paladins, event.tiles)}."
        case ClanWon(), _:
            loser = f" from {names[event.previous - 1]}" if event.previous else ""
            return f"{' and' if isinstance(previous, ClanWon) else ', which took'} {event.clan}{loser}."
        case Resolved(), _:
            return f": {_resolution(event)} ({strengths(event)})."
        case Merged(), _:
            return f". It merged into {label(event.tiles)}, with {len(event.tiles)} castles."
        case CrownsNamed(), DiceRolled():
            return f", and named {listed(event.clans)}."
        case DiscLaid(), DiscLaid():
            return f". {names[event.seat - 1]} laid {event.number}."
    return None


def _resolution(event: Resolved) -> str:
    if event.gainer:
        return f"{event.gainer} took it from {event.previous}" if event.previous else f"{event.gainer} built a castle"
    return f"{event.owner} kept it" if event.owner else "nobody built"


def _sentence(event: Event, names: Sequence[str]) -> str | None:
    def name(seat: Seat) -> str:
        return names[seat - 1]

    match event:
        case DiscLaid():
            return f"{name(event.seat)} laid {event.number}."
        case PaladinsPlaced():
            return f"{name(event.seat)} sent {placing(event.paladins, event.tiles)}."
        case EmperorMoved():
            return f"The Emperor moved {event.steps} to {label(event.stop)}."
        case DiceRolled():
            return f"{name(event.seat)} rolled {', '.join(map(str, event.roll))}."
        case CrownsNamed():
            return f"{name(event.seat)} named {listed(event.clans)}."
        case ClanExhausted():
            return f"The supply had no {event.clan}: {'a spare was used' if event.spare else 'each court gave one'}."
        case RoundBegan():
            return f"Round {event.round} began{', with all discs back in hand' if event.discs_returned else ''}."
    return None
