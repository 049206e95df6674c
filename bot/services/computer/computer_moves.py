"""The computer at the table. It is handed the position and nothing else, so it knows no dice, plan or draft."""

import asyncio
import logging
import time
import zlib
from contextlib import suppress
from functools import partial

from bot.background.fair_queue import FairQueue
from bot.background.loop import Worker
from bot.background.process_pool import ProcessPool
from bot.game import play
from bot.game.refusals import TableError
from bot.game.table import Table
from bot.services.computer import imported_games
from bot.services.computer.analyses import Analyses
from bot.services.events import TableSaved
from bot.services.repository import Repository
from bot.store import listings
from bot.values.rows import GameId, Origin
from rules import HouseRules, LayDisc, Move, Phase, State, Turn, start
from rules.dice import Dice
from rules.strategy import Budget, Level, analysis, choose

log = logging.getLogger(__name__)
_LEAST_SECONDS = 0.1
WARM_UP = (partial(choose, start(Dice(b"warm-up").setup(2, HouseRules())), Level.EASY, Budget(nodes=0)),)
"""A move in a game that nobody plays, which makes the thinking process load the rules and the network."""


class NoHintsError(TableError):
    pass


class Computers:
    """One thought at a time. A game that waits for one says so in the store, so a restart loses nothing.

    Players take turns at it, and a game counts as its opener's.
    """

    def __init__(self, repository: Repository, thinking: ProcessPool) -> None:
        self._repository, self._thinking = repository, thinking
        self.worker = Worker("computer", self._move_once, repository.clock)
        self.analyses = Analyses(thinking)
        self._queue = FairQueue[GameId]()
        self._loaded = False
        self._laying: dict[GameId, asyncio.Event] = {}
        repository.events.listen(TableSaved, self._notice)

    def _notice(self, saved: TableSaved) -> None:
        table = saved.table
        if table.acting and table.acting.computer:
            self._queue.put(table.game.id, table.game.opener_id, urgent=True)
            self.worker.wake()
        if table.replayed and play.only_computers_lay(table):
            self._laying.setdefault(table.game.id, asyncio.Event())
        elif laid := self._laying.pop(table.game.id, None):
            laid.set()

    async def finish_laying(self, game_id: GameId) -> None:
        """Wait for the round's last discs if they are the computers', but only while they would count as prompt."""
        if laid := self._laying.get(game_id):
            with suppress(TimeoutError):
                async with asyncio.timeout(play.PROMPT_SECONDS + 1):
                    await laid.wait()

    async def hint(self, table: Table) -> Turn:
        move = await self._hint(table, Phase.TURN)
        assert isinstance(move, Turn)
        return move

    async def disc_hint(self, table: Table) -> LayDisc:
        move = await self._hint(table, Phase.DISC)
        assert isinstance(move, LayDisc)
        return move

    async def _hint(self, table: Table, phase: Phase) -> Move:
        chair = play.mover(table, phase)
        if not table.offers_hints:
            raise NoHintsError
        await imported_games.check_may_consult(self._repository, table, chair.user)
        return await self.best_move(table.state, asker=table.caller)

    async def best_move(self, state: State, *, asker: object) -> Move:
        """The move that the analysis takes for the best, in any position that is not over, stored or not.

        Whoever calls it must know that advice is fair there. ``asker`` is whom the pool's limits count it against.
        """
        return await self._thinking.run(asker, analysis.hint, state)

    async def _own_move(self, table: Table, level: Level) -> Move:
        """A player's own waiting games shorten its time. Each other player counts once, and the first not at all."""
        usual, waiting = self._repository.limits.think_seconds, self._queue.by_group()
        own = waiting.pop(table.game.opener_id, 0)
        others = len(waiting) + self._thinking.jobs
        seconds = max(min(usual, _LEAST_SECONDS), usual / (own + max(1, others)) ** 2)
        seed = zlib.crc32(f"{table.game.id}/{table.game.version}".encode())
        return await self._thinking.run(None, choose, table.state, level, Budget(seconds, time.monotonic), seed)

    async def _move_once(self) -> float | None:
        if not self._loaded:
            async with self._repository.database.read() as tx:
                for game_id, player in await listings.waiting_for_computers(tx):
                    self._queue.put(game_id, player, urgent=True)
            self._loaded = True
        if not self._queue:
            return None
        game_id, player = self._queue.take()
        try:
            await self._move(game_id)
        except Exception:
            log.error("game %s: the computer could not move, and will try again after the other games", game_id)
            self._queue.put(game_id, player, urgent=False)
            raise
        return self._repository.clock()

    async def _move(self, game_id: GameId) -> None:
        seen = await self._repository.look(None, game_id)
        if not (seen.replayed and seen.acting and seen.acting.computer):
            return
        move = await self._own_move(seen, Level(seen.acting.computer))
        async with self._repository.change(None, game_id) as table:
            if table.acting and table.game.version == seen.game.version:
                play.log_move(table, move, Origin.COMPUTER)
                play.pass_on(table, move.seat)
