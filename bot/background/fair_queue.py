"""Which game is served next: urgent ones before the others, and groups in rotation.

For posts a group is a server, and for the computer's moves a player.
"""

from collections import Counter, OrderedDict

from bot.values.rows import GameId


class FairQueue:
    def __init__(self) -> None:
        self._lanes: dict[bool, OrderedDict[int, OrderedDict[GameId, None]]] = {
            True: OrderedDict(),
            False: OrderedDict(),
        }

    def __bool__(self) -> bool:
        return any(self._lanes.values())

    def __len__(self) -> int:
        return sum(len(waiting) for lane in self._lanes.values() for waiting in lane.values())

    def by_group(self) -> Counter[int]:
        """How many games each has waiting."""
        return Counter(group for lane in self._lanes.values() for group, waiting in lane.items() for _ in waiting)

    def put(self, game_id: GameId, group: int, *, urgent: bool) -> None:
        """A game waits once in each lane, however often it is put."""
        self._lanes[urgent].setdefault(group, OrderedDict())[game_id] = None

    def take(self) -> tuple[GameId, int]:
        lane = self._lanes[True] or self._lanes[False]
        group, waiting = lane.popitem(last=False)
        game_id, _ = waiting.popitem(last=False)
        if waiting:
            lane[group] = waiting
        return game_id, group
