"""Running the tournaments: results come in, the missing are withdrawn, and games start as their players come free.

A game's end only marks its tournament as due. The rest follows in a transaction of its own, because it may end other
games, which the transaction that ended the first may have loaded already.
"""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from itertools import compress

from bot.background.loop import Worker
from bot.features.ratings import model as ratings
from bot.features.ratings.services import rating_updates
from bot.features.tournaments import store
from bot.features.tournaments.model import progress, stages
from bot.features.tournaments.model.rows import PAIRED, UNPAIRED, HappeningKind, Pairing, Phase, Tournament
from bot.features.tournaments.model.standings import LOSS, SHARED, WIN
from bot.game import forfeits
from bot.services.events import GameOver, TableSaved
from bot.services.opening import ordered_games
from bot.services.opening.arranged_games import Start
from bot.services.opening.new_game import Terms
from bot.services.opening.ordered_games import OrderEnded, OrderStuck, WhyNot
from bot.services.repository import Repository, UnitOfWork
from bot.store import orders
from bot.store.database import Transaction
from bot.store.errors import StorageError
from bot.values.rows import Absence, Origin, PlayerId, Status
from rules.notation import read_house_rules, read_result
from rules.setups import seating

log = logging.getLogger(__name__)
PATIENCE_SECONDS = 14 * 86_400
"""A tournament that can get no thread for so long is called off."""
_AFTER_A_FAULT = 3600.0


class Director:
    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self.worker = Worker("tournaments", self._serve, repository.clock)
        self._look_for_lost_threads = True
        repository.events.listen(store.TournamentDue, lambda _: self.worker.wake())
        repository.events.listen(TableSaved, self._notice)
        repository.events.react(GameOver, _on_game_end)
        repository.events.react(OrderEnded, self._on_order_end)
        repository.events.react(OrderStuck, self._on_order_stuck)

    def _notice(self, saved: TableSaved) -> None:
        table = saved.table
        if table.game.strict and ordered_games.has_lost_its_thread(table.game):
            self._look_for_lost_threads = True
            self.worker.wake()

    async def _serve(self) -> float | None:
        repository = self._repository
        if self._look_for_lost_threads:
            await self._replace_lost_threads()
        async with repository.database.read() as tx:
            earliest = await store.earliest(tx)
        if earliest is None or earliest[1] > repository.clock():
            return earliest[1] if earliest else None
        try:
            async with repository.work() as work:
                if tournament := await store.get(work.tx, None, earliest[0]):
                    async with saving(repository, work.tx, tournament):
                        await tend(work, tournament)
        except StorageError:
            raise
        except Exception:  # One tournament's fault must not hold up the others.
            log.exception("tournament %d could not go on", earliest[0])
            async with repository.work() as work:
                await store.put_off(work.tx, earliest[0], repository.clock() + _AFTER_A_FAULT)
        return repository.clock()

    async def _replace_lost_threads(self) -> None:
        self._look_for_lost_threads = False  # Cleared first, so that a loss in the meantime is not overlooked.
        try:
            async with self._repository.work() as work:
                for game_id in await store.parked_games(work.tx):
                    table = await self._repository.tables.get(work.tx, None, game_id)
                    tournament = await store.get(work.tx, None, await store.id_of_game(work.tx, table.game) or 0)
                    if tournament and ordered_games.has_lost_its_thread(table.game):
                        await ordered_games.replace_thread(
                            work.tx, _prefix(tournament), table.game, tournament.channel_id, PATIENCE_SECONDS
                        )
        except StorageError:
            self._look_for_lost_threads = True
            raise

    async def _on_order_end(self, work: UnitOfWork, event: OrderEnded) -> None:
        tx, order = work.tx, event.order
        tournament = await _of_order(tx, order.key)
        if tournament is None:
            return
        async with saving(self._repository, tx, tournament):
            if event.table:
                tournament.trouble = None
                for game in progress.undecided(tournament):
                    if _key(tournament, game) == order.key:
                        progress.put(tournament, replace(game, game_id=event.table.game.id))
            elif event.why_not is WhyNot.ERASED:
                tournament.due_at = 0
            else:
                await call_off(work, tournament, str(event.why_not))

    async def _on_order_stuck(self, work: UnitOfWork, event: OrderStuck) -> None:
        tournament = await _of_order(work.tx, event.order.key)
        if tournament and tournament.trouble != event.why_not:
            async with saving(self._repository, work.tx, tournament):
                tournament.trouble = event.why_not
                progress.announce(tournament, HappeningKind.STUCK)


async def _on_game_end(work: UnitOfWork, end: GameOver) -> None:
    if tournament_id := await store.id_of_game(work.tx, end.table.game):
        await store.call_attention(work.tx, tournament_id)


@asynccontextmanager
async def saving(repository: Repository, tx: Transaction, tournament: Tournament) -> AsyncIterator[None]:
    """Write what the block changes in a tournament."""
    before = replace(tournament, entrants=dict(tournament.entrants), pairings=dict(tournament.pairings))
    yield
    await store.update(tx, before, tournament, repository.clock())


async def tend(work: UnitOfWork, tournament: Tournament) -> None:
    """Do all that follows from how things stand. Doing it again changes nothing."""
    if tournament.phase is Phase.SIGN_UP:
        progress.drop_the_missing(tournament)
        if tournament.starts_at <= work.repository.clock():
            progress.start(tournament, {p: await _rating(work.tx, tournament, p) for p in tournament.entrants})
    if tournament.phase is Phase.RUNNING:
        open_pools = {game.pool for game in progress.undecided(tournament)}
        await _take_results(work.tx, tournament)
        progress.drop_the_missing(tournament)
        await _end_games_of_the_withdrawn(work, tournament)
        await _take_results(work.tx, tournament)
        for game in progress.move_on(tournament, open_pools):
            await _order(work.tx, tournament, game)
    tournament.due_at = tournament.starts_at if tournament.phase is Phase.SIGN_UP else None


async def call_off(work: UnitOfWork, tournament: Tournament, why: str) -> None:
    """The games under way go on as ordinary ones."""
    await _take_results(work.tx, tournament)
    await orders.cancel_under(work.tx, _prefix(tournament))
    for game in progress.undecided(tournament):
        if game.game_id:
            async with work.change(None, game.game_id) as table:
                forfeits.release(table)
                table.announce(UNPAIRED)
    progress.call_off(tournament, why)
    tournament.due_at = None


async def _rating(tx: Transaction, tournament: Tournament, player: PlayerId) -> int:
    return ratings.points(await rating_updates.present(tx, tournament.guild_id, player))


async def _take_results(tx: Transaction, tournament: Tournament) -> None:
    duel = seating(2)
    for ended in await store.newly_ended(tx, tournament.id):
        game, winners = tournament.pairings[ended.number], read_result(ended.result).winners
        won = WIN if len(winners) == 1 else SHARED
        first, second = (won if duel.side(seat) in winners else LOSS for seat in duel.seats)
        on_time = ended.absence in (Absence.LATE, Absence.TIMED_OUT)
        late = game.pair[duel.seats.index(ended.seat)] if ended.seat and on_time else None
        forfeit = bool(winners) and (ended.origin == Origin.STRICT or ended.absence == Absence.WITHDRAWN)
        progress.put(tournament, replace(game, points=(first, second), forfeited_by=late, forfeit=forfeit))
        for player in compress(game.pair, ended.took_a_turn):
            progress.note_turn(tournament, player)


async def _end_games_of_the_withdrawn(work: UnitOfWork, tournament: Tournament) -> None:
    withdrawn = stages.withdrawn_by(tournament, tournament.stage)
    for game in progress.undecided(tournament):
        if not game.begun or not withdrawn & set(game.pair):
            continue
        if game.game_id is None:
            await orders.cancel(work.tx, [_key(tournament, game)])
            continue
        table = await work.repository.tables.get(work.tx, None, game.game_id)
        if table.game.status is Status.PLAYING:
            seats = [seat for seat, player in zip(table.seating.seats, game.pair, strict=True) if player in withdrawn]
            removers = {tournament.entrants[player].removed_by for player in withdrawn & set(game.pair)}
            opponent = next((table.person(p) for p in game.pair if p in removers - withdrawn), None)
            async with work.saving(table):
                if opponent:
                    forfeits.remove(table, seats[0], opponent)
                else:
                    forfeits.forfeit(table, seats, Absence.WITHDRAWN)


async def _order(tx: Transaction, tournament: Tournament, game: Pairing) -> None:
    rules = read_house_rules(tournament.rules)
    await ordered_games.place(
        tx,
        _key(tournament, game),
        guild_id=tournament.guild_id,
        channel_id=tournament.channel_id,
        players=game.pair,
        terms=Terms(2, rules, tournament.pace, language=tournament.language, strict=True),
        start=Start.SEATS_GIVEN,
        greeting=(PAIRED, str(stages.billing(tournament, game.stage, game.pool))),
        patience=PATIENCE_SECONDS,
        bulk=True,
    )


def _key(tournament: Tournament, game: Pairing) -> str:
    return f"{_prefix(tournament)}{game.number}"


def _prefix(tournament: Tournament) -> str:
    """What the keys of its orders begin with."""
    return f"tournament/{tournament.id}/"


async def _of_order(tx: Transaction, key: str) -> Tournament | None:
    return await store.get(tx, None, int(key.split("/")[1])) if key.startswith("tournament/") else None
