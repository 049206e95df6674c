"""What each disc would lead to as things stand: the Emperor moves, and nobody places a paladin."""

from dataclasses import dataclass, replace

from rules.forecast import DiscChoice, Stop, all_laid, disc_choices, stops
from rules.pieces import Seat
from rules.state import State


@dataclass(frozen=True, slots=True)
class Opening:
    """A stop of the round's first turn."""

    stop: Stop
    answers: tuple[Stop, ...]
    """The stops that the second turn can reach from there."""


@dataclass(frozen=True, slots=True)
class DiscOutlook:
    choice: DiscChoice
    starters: tuple[Seat, ...]
    """The others who can get the first turn."""
    lower: tuple[int, ...]
    """The discs with which they do."""
    openings: tuple[Opening, ...]
    """If the player can move first: their stops, answered by a rival who moves second with the longest disc.

    If not: the stops of whoever does, with the longest disc, answered by the player if they are sure to be second.
    """


def disc_outlooks(state: State) -> list[DiscOutlook]:
    """One for each legal disc of the player to act."""
    return [_outlook(state, choice) for choice in disc_choices(state)]


def _outlook(state: State, choice: DiscChoice) -> DiscOutlook:
    player, rounds = state.actor, list(all_laid(state, choice.number))
    led = [laid for laid in rounds if laid.to_act == player.seat]
    others = [laid.actor for laid in rounds if laid.to_act != player.seat]
    if led:
        answered = [laid for laid in led if laid.player(laid.order[1]).side is not player.side]
        longest = max(answered or led, key=lambda laid: laid.player(laid.order[1]).laid or 0)
        follows = bool(answered)
    else:
        longest, follows = max(rounds, key=lambda laid: laid.actor.laid or 0), choice.latest == 2
    openings = (
        Opening(stop, tuple(stops(replace(stop.state, done=1))) if follows and not stop.state.result else ())
        for stop in stops(longest)
    )
    starters, lower = {other.seat for other in others}, {other.laid or 0 for other in others}
    return DiscOutlook(choice, tuple(sorted(starters)), tuple(sorted(lower)), tuple(openings))
