"""A player's sandboxes: one line for each position that they have opened."""

from dataclasses import dataclass, replace

from bot.features.study import store
from bot.features.study.model import Line, fresh_dice, last_move, replayed
from bot.features.study.services import advice
from bot.features.study.store import StoredSandbox
from bot.game.refusals import TableError
from bot.game.table import Table
from bot.services.computer.computer_moves import Computers
from bot.services.repository import Repository
from bot.store import people
from bot.store.database import Transaction
from bot.values.callers import Caller
from bot.values.rows import GameId, PlayerId
from rules import HouseRules, Move, Phase, Record, RefusalError, Turn, dice_needed, read_record, start, write_record

MAX_SANDBOXES = 30
_SEARCHED_FOR_A_TURN = 3


class SandboxGoneError(TableError):
    pass


class SandboxChangedError(TableError):
    pass


@dataclass(frozen=True, slots=True)
class Sandbox:
    stored: StoredSandbox
    line: Line
    table: Table | None
    """The game that it copies, as that stands now."""
    advised: bool
    """Whether the computer may help."""

    @property
    def outdated(self) -> bool:
        """Whether a running game has left the position that the line starts from."""
        return bool(self.table and self.table.acting and last_move(self.table.history) != self.stored.seq)

    def turn_for_the_game(self) -> Turn | None:
        """The line's version of the turn that the game waits for, if it can be played there."""
        if not (self.table and self.table.acting and self.table.state.phase is Phase.TURN):
            return None
        state = self.table.state
        if turn := self.line.turn_of(state.actor.seat, state.round):
            try:
                dice_needed(state, turn)
            except RefusalError:
                return None
        return turn


async def open_at(
    repository: Repository, caller: Caller, table: Table, seq: int | None = None, move: Move | None = None
) -> Sandbox:
    """The position after this log entry, with the line that was left there, or else with this move played.

    A game that was won on the board opens before its last turn.
    """
    history = table.history
    seq = last_move(history, history.version if seq is None else min(seq, history.version))
    if history.state_at(seq).result:
        seq = last_move(history, seq - 1)
    async with repository.work() as work:
        player = await people.known_or_enrolled(work.tx, caller.user, caller.guild_id)
        stored = await store.sandbox_at(work.tx, player, table.game.id, seq)
        stored = stored or await _add(work.tx, player, table.game.id, seq, None, repository.clock())
    sandbox = await _loaded(repository, stored, table)
    if move and [play.move for play in sandbox.line.plays[:1]] != [move]:
        return await save(repository, sandbox, sandbox.line.cut(0).after(move))
    return sandbox


async def open_fresh(repository: Repository, caller: Caller, players: int) -> Sandbox:
    setup = write_record(Record(fresh_dice().setup(players, HouseRules())))
    async with repository.work() as work:
        stored = await _add(
            work.tx,
            await people.known_or_enrolled(work.tx, caller.user, caller.guild_id),
            None,
            0,
            setup,
            repository.clock(),
        )
    return await _loaded(repository, stored, None)


async def last_fresh(repository: Repository, caller: Caller) -> int | None:
    """The id of the caller's latest sandbox that copies no game."""
    async with repository.database.read() as tx:
        player = await people.player_id(tx, caller.user.discord_id)
        stored = await store.sandbox_at(tx, player, None, 0) if player else None
    return stored.id if stored else None


async def prepared_turn(repository: Repository, table: Table) -> Turn | None:
    """The turn that the game waits for, from the latest of the caller's last few lines that has one."""
    if table.caller is None:
        return None
    async with repository.database.read() as tx:
        tried = await store.last_tried(tx, table.caller.id, table.game.id, _SEARCHED_FOR_A_TURN)
    for stored in tried:
        line = replayed(table.history.state_at(stored.seq), stored.moves)
        if turn := Sandbox(stored, line, table, advised=False).turn_for_the_game():
            return turn
    return None


async def get(repository: Repository, caller: Caller, sandbox_id: int) -> Sandbox:
    async with repository.database.read() as tx:
        player = await people.player_id(tx, caller.user.discord_id)
        stored = await store.sandbox(tx, player, sandbox_id) if player else None
        if stored is None:
            raise SandboxGoneError
        table = await repository.tables.get(tx, caller, stored.game_id) if stored.game_id else None
    return await _loaded(repository, stored, table)


async def save(repository: Repository, sandbox: Sandbox, line: Line) -> Sandbox:
    async with repository.work() as work:
        stored = await store.put_moves(work.tx, sandbox.stored, str(line), repository.clock())
    if stored is None:
        raise SandboxChangedError
    return replace(sandbox, stored=stored, line=line)


async def answered(repository: Repository, computers: Computers, caller: Caller, sandbox: Sandbox) -> Line:
    """The line after the computer has played for the seat to act, until another is."""
    await advice.check(repository, sandbox.table)
    line, seat = sandbox.line, sandbox.line.state.actor.seat
    while line.state.to_act == seat and line.state.round == sandbox.line.state.round:
        line = line.after(await computers.best_move(line.state, asker=caller.user.discord_id))
    return line


async def _add(
    tx: Transaction, player: PlayerId, game_id: GameId | None, seq: int, setup: str | None, now: float
) -> StoredSandbox:
    await store.trim_sandboxes(tx, player, MAX_SANDBOXES - 1)
    return await store.add_sandbox(tx, player, game_id, seq, setup, now)


async def _loaded(repository: Repository, stored: StoredSandbox, table: Table | None) -> Sandbox:
    begins = table.history.state_at(stored.seq) if table else start(read_record(stored.setup or "").setup)
    return Sandbox(stored, replayed(begins, stored.moves), table, await advice.is_fair(repository, table))
