"""Before a ping, seeing whether its player is still there."""

from collections import Counter
from contextlib import suppress

from bot.game.awaiting import to_ask_about
from bot.game.clocks import excuses
from bot.game.table import Table
from bot.game.telling import GamePost
from bot.outbox.kinds import Attempt
from bot.outbox.sender import SIDE_TRIP_SECONDS, Sender
from bot.services import sending
from bot.ui.discord_api import membership, time_limit
from bot.values.rows import PostKind
from rules import Seat

_JUST_HERE_SECONDS = 600
_MOST_LOOKUPS_IN_A_SERVER = 8


async def checked(attempt: Attempt, post: GamePost) -> GamePost:
    """The same post, read again if the answer has changed its table."""
    game, lookups = post.table.game, attempt.sender.lookups
    if (seats := _to_look_at(attempt.sender, post)) is not None and lookups[game.guild_id] < _MOST_LOOKUPS_IN_A_SERVER:
        lookups[game.guild_id] += 1
        with suppress(TimeoutError):
            if await time_limit.within(SIDE_TRIP_SECONDS, _look_up(attempt, post.table, seats)):
                again = await sending.next_post(attempt.repository, game.id)
                return again if again and again.rows[0] == post.rows[0] else post
    return post


def _to_look_at(sender: Sender, post: GamePost) -> list[Seat] | None:
    """A look costs a request, from a small allowance that a server's games share.

    So a turn post skips it when the player was just here, or when the outbox or that allowance is busy.
    """
    table, chair = post.table, post.table.acting
    if table.game.private or not (post.current and table.replayed and chair):
        return None
    if post.kind in (PostKind.REMINDER, PostKind.DEADLINE, PostKind.ACCESS):
        return to_ask_about(table)
    last = table.history.last_decision(chair.seat)
    just_here = table.now - (last.entry.at if last else table.game.opened_at) < _JUST_HERE_SECONDS
    spare = sender.is_idle() and not sender.lookups[table.game.guild_id]
    worth_it = excuses.is_unable(table, chair) or (spare and not just_here)
    return [chair.seat] if post.summons and chair.person and worth_it else None


async def _look_up(attempt: Attempt, table: Table, seats: list[Seat]) -> bool:
    sender = attempt.sender
    try:
        await sender.client.wait_until_ready()  # The outbox starts before the servers are known.
        await sender.wait_for_turn(len(seats))
        return await membership.check(sender.client, attempt.repository, table, seats)
    finally:
        sender.lookups -= Counter([table.game.guild_id])
