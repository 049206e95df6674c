"""The public message for an outbox row, written at the moment when it is sent."""

from collections.abc import Callable, Sequence

from bot.features.club.ui import notices as club_notices
from bot.features.tournaments.ui import game_notices
from bot.game.telling import Due, is_resting, told
from bot.ui.board.view import game_language
from bot.ui.messages.screens import Screen
from bot.ui.outbox import notices, turn_post
from bot.ui.outbox.letters import Letter, mentioning
from bot.ui.table import joining
from bot.values.rows import Person, PostKind, Status
from render.words.language import Language

_NOTICES: dict[PostKind, Callable[[Due, Language], Screen]] = {
    PostKind.LOBBY: lambda due, lang: joining.post(due.table, lang),
    PostKind.MOTION: notices.question,
    PostKind.AGREED: notices.question,
    PostKind.REFUSED: notices.question,
    PostKind.SEAT_ASKED: notices.seat_asked,
    PostKind.DECLINED: notices.declined,
    PostKind.REMINDER: notices.reminder,
    PostKind.DEADLINE: notices.deadline,
    PostKind.EXTENDED: notices.extended,
    PostKind.MORNING: notices.morning,
    PostKind.DORMANT: notices.dormant,
    PostKind.MOVED: notices.moved,
    PostKind.MOVED_AWAY: notices.moved_away,
    PostKind.RESUMED: notices.resumed,
    PostKind.RESTORED: notices.restored,
    PostKind.NEW_DICE: notices.new_dice,
    PostKind.AWAY: notices.away,
    PostKind.BACK: notices.back,
    PostKind.GONE: notices.gone,
    PostKind.SHUT_OUT: notices.shut_out,
    PostKind.INVITATION_DECLINED: notices.invitation_declined,
    PostKind.RELEASED: notices.released,
    PostKind.LOBBY_CLOSED: notices.lobby_closed,
    PostKind.MATCHED: club_notices.matched,
    PostKind.ARRANGED: club_notices.arranged,
    PostKind.PAIRED: game_notices.paired,
    PostKind.UNPAIRED: game_notices.unpaired,
    PostKind.WARNED: game_notices.warned,
    PostKind.EXCUSED_NO_LONGER: notices.excused_no_longer,
    PostKind.REHOUSED: game_notices.rehoused,
}


def write(due: Due) -> Letter | None:
    """None if the post has been overtaken, and there is nothing left to say."""
    people = told(due)
    screen = None if people is None else _screen(due, people)
    if people is None or screen is None:
        return None
    resting = [person for person in people if is_resting(due.table, person)]
    return mentioning(people, resting, screen, notices.direct_reminder(due, people))


def _screen(due: Due, people: Sequence[Person]) -> Screen | None:
    table, lang = due.table, game_language(due.table)
    if due.post.kind not in (PostKind.BOARD, PostKind.PICTURE):
        return _NOTICES[due.post.kind](due, lang)
    if table.replayed:
        return turn_post.write(due, people)
    if due.later:
        return None
    if table.game.status is Status.OVER:
        return Screen(lang.say("This game's stored log is damaged. It has been ended."))
    return Screen(lang.say("This game's stored log is damaged. `/carolus end` ends it."))
