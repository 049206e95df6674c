"""The words of each kind of post that any game may have. They are written at the moment when it is sent."""

from collections.abc import Callable

from bot.game.telling import GamePost, told
from bot.services.repository import Repository
from bot.ui.board.additions import Additions, UnderPost, joined
from bot.ui.messages.screens import Screen
from bot.ui.posts import short_posts, turn_post
from bot.ui.table import joining
from bot.values.rows import PostKind, Status
from render.words.language import Language


async def board(repository: Repository, additions: Additions, post: GamePost, lang: Language) -> Screen | None:
    if post.table.replayed:
        added = [await add(repository, post.table, post.happening.last_seq, lang) for add in additions.to_post]
        return turn_post.write(post, told(post) or [], joined(UnderPost, added))
    if post.followed_by(*PostKind):
        return None
    if post.table.game.status is Status.OVER:
        return Screen(lang.say("This game's stored log is damaged. It has been ended."))
    return Screen(lang.say("This game's stored log is damaged. `/carolus end` ends it."))


WORDS: dict[PostKind, Callable[[GamePost, Language], Screen | None]] = {
    PostKind.ACCESS: lambda _post, _lang: None,
    PostKind.LOBBY: lambda post, lang: (joining.invitation if post.reader else joining.post)(post.table, lang),
    PostKind.MOTION: short_posts.question,
    PostKind.AGREED: short_posts.question,
    PostKind.REFUSED: short_posts.question,
    PostKind.SEAT_ASKED: short_posts.seat_asked,
    PostKind.DECLINED: short_posts.declined,
    PostKind.REMINDER: short_posts.reminder,
    PostKind.DEADLINE: short_posts.deadline,
    PostKind.EXTENDED: short_posts.extended,
    PostKind.MORNING: short_posts.morning,
    PostKind.DORMANT: short_posts.dormant,
    PostKind.MOVED: short_posts.moved,
    PostKind.MOVED_AWAY: short_posts.moved_away,
    PostKind.RESUMED: short_posts.resumed,
    PostKind.RESTORED: short_posts.restored,
    PostKind.NEW_DICE: short_posts.new_dice,
    PostKind.AWAY: short_posts.away,
    PostKind.BACK: short_posts.back,
    PostKind.GONE: short_posts.gone,
    PostKind.SHUT_OUT: short_posts.shut_out,
    PostKind.INVITATION_DECLINED: short_posts.invitation_declined,
    PostKind.RELEASED: short_posts.released,
    PostKind.LOBBY_CLOSED: short_posts.lobby_closed,
    PostKind.WARNED: short_posts.warned,
    PostKind.EXCUSED_NO_LONGER: short_posts.excused_no_longer,
    PostKind.REHOUSED: short_posts.rehoused,
}
