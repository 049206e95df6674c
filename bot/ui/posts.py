"""The public message for an outbox row, written at the moment when it is sent."""

from typing import assert_never

from bot.store.rows import PostKind, Status
from bot.tables.motions import Question, agreed, awaited
from bot.tables.posting import Due
from bot.ui import lobby, motions, notices, turn_post
from bot.ui.letters import Letter, addressed, pinging
from bot.ui.screens import Screen


def write(due: Due) -> Letter | None:
    """None if the post has been overtaken, and there is nothing left to say."""
    table, post = due.table, due.post
    if table.replayed is None and post.kind not in (
        PostKind.LOBBY,
        PostKind.MOTION,
        PostKind.DECLINED,
        PostKind.MORNING,
    ):
        advice = "It has been ended." if table.game.status is Status.OVER else "`/carolus end` ends it."
        return None if due.later else Letter(Screen(f"This game's stored log is damaged. {advice}"))
    match post.kind:
        case PostKind.LOBBY:
            return _lobby(due)
        case PostKind.BOARD | PostKind.PICTURE:
            return turn_post.write(due)
        case PostKind.MOTION:
            question = Question.read(post.detail)
            still_open = post.last_seq == table.game.version and agreed(table, question)
            return pinging(table, awaited(table, question), motions.post(table, question)) if still_open else None
        case PostKind.DECLINED:
            return Letter(Screen(f"The request to {motions.wish(table, Question.read(post.detail))} was declined."))
        case PostKind.REMINDER:
            return notices.reminder(due)
        case PostKind.DEADLINE:
            return notices.deadline(due)
        case PostKind.EXTENDED:
            return notices.extended(due)
        case PostKind.MORNING:
            return notices.morning(due)
        case PostKind.DORMANT:
            return notices.dormant(due) if table.game.status is Status.DORMANT else None
        case PostKind.MOVED:
            return Letter(Screen("A game of Carolus Magnus has been moved to this channel."))
        case _:
            assert_never(post.kind)


def _lobby(due: Due) -> Letter | None:
    table = due.table
    if table.game.lobby_message is None:
        invitees = [chair.seat for chair in table.chairs if chair.kept]
        return addressed(table, invitees, lobby.post(table)) if table.game.status is Status.LOBBY else None
    return None if due.repeated else Letter(lobby.post(table))
