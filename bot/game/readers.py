"""Who gets a post of a private game. Each person has their own, and is spared the moves that do not call them."""

from collections.abc import Sequence
from dataclasses import replace

from bot.game import telling
from bot.game.table import Table
from bot.game.telling import BOARDS, GamePost
from bot.values.rows import Chair, EntryKind, Happening, Person, PlayerId, PostKind, Status

_PERSONAL = (PostKind.REMINDER, PostKind.MORNING, PostKind.INVITATION_DECLINED, PostKind.RELEASED)
"""These go only to those whom they ping."""


def of(table: Table, happening: Happening, chairs_before: Sequence[Chair]) -> list[PlayerId]:
    """Those for whom it is queued. ``is_sent`` has the last word, since it may be overtaken before it is sent."""
    seated = [chair.person for chair in table.chairs if chair.person]
    post = GamePost(table, happening, ())
    if happening.kind is PostKind.ACCESS:
        return []
    if happening.kind is PostKind.LOBBY:
        known = {chair.person.id for chair in chairs_before if chair.person}
        return [c.person.id for c in table.chairs if c.kept and c.person and c.person.id not in known]
    if happening.kind in _PERSONAL:
        return [person.id for person in telling.told(post) or ()]
    if happening.kind in BOARDS and _only_moves(table, happening):
        seated = []
    called = (telling.told(post) or []) if happening.kind in BOARDS else []
    return list(dict.fromkeys([*(person.id for person in (*seated, *called) if person.user), *happening.whom]))


def _only_moves(table: Table, board: Happening) -> bool:
    """Whether it can wait for each player's next call: it neither opens nor ends the game, and changes nothing else."""
    if not table.replayed or not table.acting or board.first_seq == 0:
        return False
    if any(each.kind in (PostKind.RESUMED, PostKind.RESTORED) for each in table.happenings):
        return False
    return all(step.entry.kind == EntryKind.MOVE for step in table.history.between(board.first_seq, board.last_seq))


def since_their_last(table: Table, board: Happening, reader: PlayerId, unposted: int | None) -> Happening:
    """For someone with a seat, a board begins where their last one ended."""
    seated = any(chair.person and chair.person.id == reader for chair in table.chairs)
    return replace(board, first_seq=unposted) if seated and unposted is not None else board


def is_sent(post: GamePost, pinged: Sequence[Person]) -> bool:
    """Whoever has a seat also gets, silently, what the others have done."""
    if (reader := post.reader) is None:
        return True
    table = post.table
    if post.kind is PostKind.LOBBY:
        return table.game.status is Status.LOBBY and any(chair.person == reader for chair in table.chairs)
    if reader in pinged:
        return True
    if post.kind in (*_PERSONAL, PostKind.SHUT_OUT) or all(chair.person != reader for chair in table.chairs):
        return False
    return post.kind in (*BOARDS, PostKind.MOTION) or post.happening.by != reader.id
