"""One allowance for each member, so that nobody can pester others or use up what a server shares.

What a member opens is refused past it. What they do at a table always takes effect, and only its announcement is
dropped or held back. It is counted by Discord's user, so neither a restart nor erasure renews it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from bot.game.refusals import TableError
from bot.game.table import Table
from bot.limits import Limits
from bot.store import draws
from bot.store.database import Transaction
from bot.values.rows import Chair, EntryKind, Origin, PostKind, SeatChange, Status, User

_DAY = 86_400
INVITATIONS = 3
"""From one member to another in a day. One that is accepted is given back. Requests for a seat are as many."""
THREADS, THREAD_SECONDS = 25, 305
"""Half of what Discord allows a server in five minutes."""
ANNOUNCEMENTS = 4
"""In a day and for each game: of going away and returning, and as many each of leaving a seat and retaking it, and
of answers to one question."""
FIRST_MESSAGES = 50
"""In a day, and one more for each game that they may open. Discord bans a bot that is refused too many."""
HOLD_SECONDS = 3600
"""Further changes of a seat share one post, after so long."""


class Use(StrEnum):
    """The values are stored."""

    OPENING = "opening"
    """A lobby or a seek."""
    INVITATION = "invitation"
    FIRST_MESSAGE = "first message"
    """The direct message before a seat in a private game, whether it arrives or not."""
    THREAD = "thread"
    ABSENCE = "absence"
    SEAT = "seat"
    ANSWER = "answer"
    SEAT_REQUEST = "seat request"
    HELD_POST = "held post"
    """When it ends, its game posts what was held back."""


_SECONDS = {Use.THREAD: THREAD_SECONDS, Use.HELD_POST: HOLD_SECONDS}
_ANSWERS = (PostKind.AGREED, PostKind.REFUSED)


@dataclass
class AllowanceSpentError(TableError):
    use: Use
    most: int
    again_at: float
    invitee: User | None = None


@dataclass(frozen=True, slots=True)
class Allowance:
    """A member's, within one transaction. Each method raises ``AllowanceSpentError`` past it."""

    tx: Transaction
    member: User
    now: float

    async def check_opening(self, limits: Limits, invitees: Sequence[User] = ()) -> None:
        await self._check(Use.OPENING, limits.openings_per_user)
        for invitee in invitees:
            await self._check(Use.INVITATION, INVITATIONS, invitee)

    async def draw_opening(self, limits: Limits, invitees: Sequence[User] = ()) -> None:
        await self.check_opening(limits, invitees)
        await _draw(self, Use.OPENING)
        for invitee in invitees:
            await _draw(self, Use.INVITATION, _between(self.member, invitee))

    async def draw_first_message(self, limits: Limits) -> None:
        await self._check(Use.FIRST_MESSAGE, FIRST_MESSAGES + limits.openings_per_user)
        await _draw(self, Use.FIRST_MESSAGE)

    async def draw_thread(self) -> None:
        await self._check(Use.THREAD, THREADS)
        await _draw(self, Use.THREAD)

    async def _check(self, use: Use, most: int, invitee: User | None = None) -> None:
        subject = _between(self.member, invitee) if invitee else ""
        ends = await draws.ends(self.tx, self.member.discord_id, use, subject, self.now)
        if len(ends) >= most:
            raise AllowanceSpentError(use, most, ends[most - 1], invitee)


async def settle(tx: Transaction, table: Table, chairs_before: Sequence[Chair]) -> None:
    """For a table that is about to be saved: count what its caller did, and take out the posts that are too many."""
    caller = table.caller
    if not caller or not caller.user:
        return
    own, game = Allowance(tx, caller.user, table.now), table.game
    was_invited = any(chair.kept and chair.person and chair.person.id == caller.id for chair in chairs_before)
    opener = table.person(game.opener_id)
    if was_invited and table.own_chair and not table.own_chair.kept and opener and opener.user:
        await draws.give_back(tx, opener.user.discord_id, Use.INVITATION, _between(opener.user, caller.user))
    # These ping nobody but their subject, who is here.
    absences = [
        post
        for post in table.happenings
        if post.kind in (PostKind.AWAY, PostKind.BACK) and post.by == caller.id and post.whom in ((), (caller.id,))
    ]
    if absences and not await _draw_if_left(own, Use.ABSENCE, game.id, ANNOUNCEMENTS):
        table.happenings = [post for post in table.happenings if post not in absences]
    for post in [post for post in table.happenings if post.kind in _ANSWERS]:
        if not await _draw_if_left(own, Use.ANSWER, f"{game.id} {game.version} {post.detail}", ANNOUNCEMENTS):
            table.happenings.remove(post)
    requests = [post for post in table.happenings if post.kind is PostKind.SEAT_ASKED]  # The earlier ones still stand.
    if requests and not await _draw_if_left(own, Use.SEAT_REQUEST, game.id, INVITATIONS):
        table.happenings = [post for post in table.happenings if post not in requests]
    if _only_leaves_or_takes_a_seat(table) and not await _draw_if_left(own, Use.SEAT, game.id, ANNOUNCEMENTS):
        game.unposted = table.happenings.pop().first_seq
        await _draw_if_left(own, Use.HELD_POST, game.id, 1)


def is_held_back(table: Table) -> bool:
    """Whether a change of seats is still to be posted."""
    if table.game.status is not Status.PLAYING or table.replayed is None:
        return False
    unposted = table.history.between(table.game.unposted, table.game.version)
    return any(step.entry.kind == EntryKind.SEAT for step in unposted)


def _only_leaves_or_takes_a_seat(table: Table) -> bool:
    """And its one post says nothing else, such as that someone's plan was dropped."""
    if len(table.new_entries) != 1 or len(table.happenings) != 1:
        return False
    (entry,), (post,) = table.new_entries, table.happenings
    own_doing = entry.kind == EntryKind.SEAT and entry.origin == Origin.HUMAN and entry.body != SeatChange.RESIGNED
    return own_doing and post.kind in (PostKind.BOARD, PostKind.PICTURE) and not post.whom


def _between(inviter: User, invitee: User) -> str:
    return draws.digest(inviter.discord_id, invitee.discord_id)


async def _draw(own: Allowance, use: Use, subject: str = "") -> None:
    await draws.add(own.tx, own.member.discord_id, use, subject, own.now + _SECONDS.get(use, _DAY))


async def _draw_if_left(own: Allowance, use: Use, subject: str, most: int) -> bool:
    left = len(await draws.ends(own.tx, own.member.discord_id, use, subject, own.now)) < most
    if left:
        await _draw(own, use, subject)
    return left
