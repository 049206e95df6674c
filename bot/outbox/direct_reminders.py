"""Reminders by direct message. Those of a player's games that are in the outbox together go as one."""

from functools import partial

from bot.game import telling
from bot.game.awaiting import Task, awaited_for
from bot.game.telling import GamePost, Receipt
from bot.outbox import members
from bot.outbox.kinds import Attempt, Done
from bot.outbox.messages import Message
from bot.services import sending
from bot.ui.board.view import game_language
from bot.ui.messages.screens import MAX_TEXT, clip
from bot.ui.posts import short_posts
from bot.values.posts import Place, game_lane, nonce_for
from bot.values.rows import Person, PostKind
from render.words.language import Language, language_for

MOST = 10
"""The games in one message. Any others, and those that do not fit, share the next."""


def recipient(post: GamePost) -> Person | None:
    """Whom this post may reach by direct message, in place of its game's channel."""
    chair = post.table.acting
    if post.reader or post.kind is not PostKind.REMINDER or not (chair and chair.person):
        return None
    return chair.person if chair.person.preferences.remind_by_dm else None


async def send(attempt: Attempt, first: GamePost) -> bool:
    """Whatever goes wrong, the channel will do, and each of the other games then posts in its own."""
    person = recipient(first)
    if not (person and _goes_to(person, first)):
        return False
    lang = language_for(person.preferences.language or game_language(first.table).code)
    posts = await _with_others(attempt, person, first, lang)
    nonce = nonce_for(" ".join(sorted(post.rows[0].nonce for post in posts)))
    message = Message(short_posts.direct_reminder(posts, lang), lang, nonce=nonce)
    place = Place(first.table.game.guild_id, player=person.id)
    if not await attempt.sender.side_trip(partial(attempt.send, message, place)):
        return False
    for other in posts[1:]:
        attempt.unrecorded[other.rows[0].lane] = Done(partial(sending.sent, other, Receipt()), other.rows)
    return True


def _goes_to(person: Person, post: GamePost) -> bool:
    table = post.table
    if not awaited_for(table, Task.MOVE):
        return False
    pinged = [each.id for each in telling.told(post) or () if not telling.is_resting(table, each)]
    return pinged == [person.id]


async def _with_others(attempt: Attempt, person: Person, first: GamePost, lang: Language) -> list[GamePost]:
    """Each has passed every check that it would alone."""
    posts = [first]
    for game_id in await sending.reminding(attempt.repository, person.id):
        if game_id == first.table.game.id or game_lane(game_id) in attempt.unrecorded:
            continue
        post = await sending.next_post(attempt.repository, game_id)
        if not (post and recipient(post)):
            continue
        text = short_posts.direct_reminder([*posts, post], lang).text
        if len(posts) == MOST or clip(text, MAX_TEXT) != text:
            break
        if _goes_to(person, post := await members.checked(attempt, post)):
            posts.append(post)
    return posts
