"""Keeping someone from one's seeks, lobbies and invitations. Nothing tells them of it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bot.game import lobby
from bot.game.refusals import TableError
from bot.game.table import Table
from bot.store import blocks
from bot.store.database import Transaction
from bot.values.rows import Chair, Status, User


class OwnBlockError(TableError):
    """The caller has blocked someone at the table."""


@dataclass
class NotInvitableError(TableError):
    invitee: User


async def between(tx: Transaction, one: User, other: User) -> bool:
    """Whether either has blocked the other."""
    ids = one.discord_id, other.discord_id
    return await blocks.exists(tx, *ids) or await blocks.exists(tx, *reversed(ids))


async def with_any(tx: Transaction, one: User, others: Iterable[User]) -> bool:
    return any([await between(tx, one, other) for other in others])


async def check_invitees(tx: Transaction, inviter: User, invitees: Sequence[User]) -> None:
    await _check_own(tx, inviter, invitees)
    for number, invitee in enumerate(invitees):
        if await with_any(tx, invitee, [inviter, *invitees[:number]]):
            raise NotInvitableError(invitee)


async def check_lobby(tx: Transaction, table: Table, chairs_before: Sequence[Chair]) -> None:
    """For a table that is about to be saved. A moderator's pairing and a tournament go by no block."""
    caller = table.caller.user if table.caller else None
    if caller is None or table.stored.status is not Status.LOBBY or table.game.arranged:
        return
    before = {chair.user.discord_id for chair in chairs_before if chair.user}
    others = [chair.user for chair in table.chairs if chair.user and chair.user.discord_id != caller.discord_id]
    await check_invitees(tx, caller, [user for user in others if user.discord_id not in before])
    was_seated = any(c.user and c.user.discord_id == caller.discord_id and not c.kept for c in chairs_before)
    if table.own_chair and not was_seated:
        await _check_own(tx, caller, others)
        if await with_any(tx, caller, others):
            raise lobby.SeatsKeptError  # What anyone hears for whom a lobby has no seat.


async def _check_own(tx: Transaction, caller: User, others: Sequence[User]) -> None:
    if any([await blocks.exists(tx, caller.discord_id, other.discord_id) for other in others]):
        raise OwnBlockError
