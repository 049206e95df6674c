"""Which seeks make a game."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from itertools import combinations

from bot.values.rows import PlayerId

LEAST_UNASKED = 86_400
"""Whoever names no pace is bound to none that is shorter."""


@dataclass(frozen=True, slots=True)
class Wish:
    """What one player asks for, and all that matching needs to know of them."""

    number: int
    """A later wish has a higher one."""
    player: PlayerId
    rating: int
    seek: int
    """Wishes that are shown in one post have the same."""
    players: int
    pace: int | None
    """None if they named none, and 0 for no limit."""
    channel: int
    sees: frozenset[int]
    """The channels in which this player could follow a game."""


@dataclass(frozen=True, slots=True)
class Match:
    wishes: tuple[Wish, ...]
    """The oldest first."""
    channel: int
    pace: int | None
    """None if nobody minds."""


def accepts(asked: int | None, pace: int | None) -> bool:
    """Whether someone who asked for one pace may be given another."""
    return asked == pace or (asked is None and not 0 < (pace or 0) < LEAST_UNASKED)


def pace_of(found: Match, usual: int | None) -> int | None:
    """The game's, given the server's own. None is no limit."""
    if found.pace is not None:
        return found.pace or None
    return usual if accepts(None, usual) else LEAST_UNASKED


def match(new: Wish, waiting: Sequence[Wish], playing: Set[frozenset[PlayerId]]) -> Match | None:
    """The best game that a new wish completes. ``playing`` has the pairs of players who share a game already.

    Whoever accepts a post gets the players of that post. Then it is best to have few such pairs, then close ratings,
    and last to serve those who have waited longest. None of these keeps a game from starting.
    """

    def drawbacks(found: Match) -> tuple[int, int, int, list[int]]:
        ratings = [wish.rating for wish in found.wishes]
        return (
            sum(wish.seek != new.seek for wish in found.wishes),
            sum(frozenset((one.player, other.player)) in playing for one, other in combinations(found.wishes, 2)),
            max(ratings) - min(ratings),
            [wish.number for wish in found.wishes],
        )

    return min(_possible(new, sorted(waiting, key=lambda wish: wish.number)), key=drawbacks, default=None)


def _possible(new: Wish, waiting: Sequence[Wish]) -> Iterator[Match]:
    """Wishes that fit never wait long enough to be many, so there are few to combine for each pace and channel."""
    others = [wish for wish in waiting if wish.players == new.players and wish.player != new.player]
    paces = dict.fromkeys(wish.pace for wish in (*others, new) if accepts(new.pace, wish.pace))
    for channel in dict.fromkeys(wish.channel for wish in (*others, new) if wish.channel in new.sees):
        for pace in paces:
            fitting = [wish for wish in others if accepts(wish.pace, pace) and channel in wish.sees]
            for group in combinations(fitting, new.players - 1):
                wishes = (*group, new)
                asked_for = any(wish.pace == pace for wish in wishes) and any(w.channel == channel for w in wishes)
                if asked_for and len({wish.player for wish in wishes}) == new.players:
                    named = next((wish.pace for wish in wishes if wish.pace is not None), None)
                    yield Match(wishes, channel, named)
