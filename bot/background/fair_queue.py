"""What is served next: urgent ones before the others, and groups in rotation.

For the outbox's lanes a group is a server, and for the computer's games a player.
"""

from collections import Counter, OrderedDict
from typing import Generic, TypeVar

Key = TypeVar("Key")


class FairQueue(Generic[Key]):
    def __init__(self) -> None:
        self._queues: dict[bool, OrderedDict[int, OrderedDict[Key, None]]] = {
            True: OrderedDict(),
            False: OrderedDict(),
        }

    def __bool__(self) -> bool:
        return any(self._queues.values())

    def __len__(self) -> int:
        return sum(len(waiting) for queue in self._queues.values() for waiting in queue.values())

    def by_group(self) -> Counter[int]:
        """How many each has waiting."""
        return Counter(group for queue in self._queues.values() for group, waiting in queue.items() for _ in waiting)

    def put(self, key: Key, group: int, *, urgent: bool) -> None:
        """It waits at most once as urgent and once as not, however often it is put."""
        self._queues[urgent].setdefault(group, OrderedDict())[key] = None

    def take(self) -> tuple[Key, int]:
        queue = self._queues[True] or self._queues[False]
        group, waiting = queue.popitem(last=False)
        key, _ = waiting.popitem(last=False)
        if waiting:
            queue[group] = waiting
        return key, group
