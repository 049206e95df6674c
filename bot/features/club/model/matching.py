"""Which seeks make a game."""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice, product

from bot.values.rows import PlayerId

LEAST_UNASKED = 86_400
"""Whoever names no pace is bound to none that is shorter."""
_MOST_WEIGHED, _MOST_OF_A_PACE = 500, 50
"""Of the possible games, so many are compared. Only blocks let so many seeks that fit pile up that there are more."""
Pairs = Container[frozenset[PlayerId]]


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


def match(new: Wish, waiting: Sequence[Wish], playing: Pairs, blocked: Pairs = frozenset()) -> Match | None:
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

    def promise(wish: Wish) -> tuple[bool, bool, int, int]:
        met = frozenset((wish.player, new.player)) in playing
        return wish.seek != new.seek, met, abs(wish.rating - new.rating), wish.number

    others = [wish for wish in waiting if wish.players == new.players and _may_meet(wish, new, blocked)]
    possible = _possible(new, sorted(others, key=promise), blocked)
    return min(islice(possible, _MOST_WEIGHED), key=drawbacks, default=None)


def _possible(new: Wish, others: Sequence[Wish], blocked: Pairs) -> Iterator[Match]:
    """Games with the earlier of the others come first."""
    hosts = sorted((wish for wish in (*others, new) if wish.channel in new.sees), key=lambda wish: wish.number)
    for channel in dict.fromkeys(wish.channel for wish in hosts):
        for group in _agreeing(new, [wish for wish in others if channel in wish.sees], blocked):
            wishes = (*sorted(group, key=lambda wish: wish.number), new)
            if any(wish.channel == channel for wish in wishes):
                yield Match(wishes, channel, next((wish.pace for wish in wishes if wish.pace is not None), None))


def _agreeing(new: Wish, others: Sequence[Wish], blocked: Pairs) -> Iterator[tuple[Wish, ...]]:
    """Groups that fill the game and agree on its pace.

    Those who take the new wish's pace as it is go with any other, so their groups are made once for all paces.
    """
    missing, easy = new.players - 1, []
    by_pace: dict[int | None, list[Wish]] = defaultdict(list)
    for wish in others:
        if accepts(wish.pace, new.pace):
            easy.append(wish)
        elif accepts(new.pace, wish.pace):
            by_pace[wish.pace].append(wish)
    fillers = [list(islice(_groups(easy, size, blocked), _MOST_OF_A_PACE)) for size in range(missing + 1)]

    def around(named: Sequence[Wish]) -> Iterator[tuple[Wish, ...]]:
        for size in range(1, min(missing, len(named)) + 1):
            for core in _groups(named, size, blocked) if fillers[missing - size] else ():
                for rest in fillers[missing - size]:
                    if all(_may_meet(one, other, blocked) for one, other in product(core, rest)):
                        yield *core, *rest

    yield from fillers[missing]
    for named in by_pace.values():
        yield from islice(around(named), _MOST_OF_A_PACE)


def _groups(wishes: Sequence[Wish], size: int, blocked: Pairs) -> Iterator[tuple[Wish, ...]]:
    if size == 0:
        yield ()
        return
    for place, first in enumerate(wishes):
        later = [wish for wish in wishes[place + 1 :] if _may_meet(first, wish, blocked)] if size > 1 else []
        for rest in _groups(later, size - 1, blocked):
            yield first, *rest


def _may_meet(one: Wish, other: Wish, blocked: Pairs) -> bool:
    return one.player != other.player and frozenset((one.player, other.player)) not in blocked
