"""The kinds of post that tell of a game, and parking a game whose channel refuses them."""

import math
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from functools import partial

import discord

from bot.game import access, readers, relocating, telling
from bot.game.access import Access
from bot.game.alarms import DORMANT_SECONDS
from bot.game.telling import Concerned, GamePost, Receipt
from bot.outbox import direct_reminders, members, refusals
from bot.outbox.kinds import Attempt, Done, Kind, Refusal, ShutError, Wait
from bot.outbox.messages import Message
from bot.services import sending
from bot.services.posting import is_parked
from bot.services.repository import UnitOfWork
from bot.services.shut_channels import Obstacle
from bot.store import games, outbox
from bot.ui.board.view import game_language
from bot.ui.messages.screens import Screen
from bot.ui.posts import compose, private_posts
from bot.values.posts import REOPENING, Place, game_lane, nonce_for
from bot.values.rows import Person, PostKind, Status
from render.words.language import Language

_OPENING_SECONDS = 3
Words = Callable[[GamePost, Language], Screen | None]
_Write = Callable[[Attempt, GamePost, Language], Awaitable[Screen | None]]


def game_kind(name: str, words: Words, concerned: Concerned = telling.concerned, *, urgent: bool = True) -> Kind:
    """For ``table.announce(name)``. Unless ``concerned`` says otherwise, it pings those whom that names."""

    async def write(_: Attempt, post: GamePost, lang: Language) -> Screen | None:
        return words(post, lang)

    return _kind(name, write, concerned, urgent)


def _kind(name: str, write: _Write, concerned: Concerned = telling.concerned, urgent: bool = True) -> Kind:
    return Kind(name, partial(_deliver, write, concerned), _park, urgent, first_probe=math.inf)


async def _board(attempt: Attempt, post: GamePost, lang: Language) -> Screen | None:
    return await compose.board(attempt.repository, attempt.additions, post, lang)


async def _deliver(write: _Write, concerned: Concerned, attempt: Attempt) -> Done | Wait | None:
    assert attempt.post.game_id
    read = partial(sending.next_post, attempt.repository, attempt.post.game_id, attempt.post.place.player)
    async with AsyncExitStack() as stack:
        post = await read()
        if post and (person := direct_reminders.recipient(post)):
            # One of a player's games at a time, since the first one's message may speak for the others.
            await stack.enter_async_context(attempt.sender.lock_for(person.id))
            if attempt.post.lane in attempt.unrecorded:
                return None
            post = await read()
        if post is None or post.rows[0] != attempt.post:  # The game has been moved or erased meanwhile.
            return Wait(0)
        if await _must_wait_to_open(attempt, post.reader or direct_reminders.recipient(post)):
            return Wait(_OPENING_SECONDS)
        post = await members.checked(attempt, post)
        people = telling.told(post, concerned)
        lang, receipt = game_language(post.table, post.reader), Receipt()
        if people is not None and readers.is_sent(post, people) and (screen := await write(attempt, post, lang)):
            message = Message(screen, lang, lang.say("The game has moved on: `/carolus board` shows it."))
            message = message.mentioning(people, [each for each in people if telling.is_resting(post.table, each)])
            if post.reader:
                message = replace(message, screen=private_posts.for_its_reader(message.screen, post, lang), hushed=True)
            receipt = await _carry(attempt, post, message)
        return Done(partial(sending.sent, post, receipt), post.rows)


async def _must_wait_to_open(attempt: Attempt, person: Person | None) -> bool:
    """A lane that waits for a direct message to be opened must keep no other from its turn."""
    if not (person and person.user) or person.direct_channel:
        return False
    return not await attempt.sender.direct.reserve(person.user)


async def _carry(attempt: Attempt, post: GamePost, message: Message) -> Receipt:
    game = post.table.game
    if len(post.rows) > 1:  # A message that covers more is no repeat.
        message = replace(message, nonce=nonce_for(" ".join(row.nonce for row in post.rows)))
    match post.kind:
        case PostKind.LOBBY if not game.private:
            if game.lobby_message and await attempt.sender.edit(game.channel_id, game.lobby_message, message.screen):
                return Receipt(in_channel=True)
            return Receipt(True, await attempt.send(message), message.asleep)
        case PostKind.MOVED_AWAY:
            with suppress(discord.Forbidden, discord.NotFound):  # A channel that the game has left cannot park it.
                await attempt.send(message, Place(game.guild_id, int(post.happening.detail)))
            return Receipt()
        case PostKind.REMINDER if not message.pings:  # It was held up until the quiet hours began.
            return Receipt(asleep=message.asleep)
        case PostKind.REMINDER if await direct_reminders.send(attempt, post):
            return Receipt()
    await attempt.send(message)
    return Receipt(in_channel=True, asleep=message.asleep)


async def _park(work: UnitOfWork, refusal: Refusal) -> bool:
    """The posts stay, unless nobody is waiting for them any more. A private game goes on for its other people."""
    post = refusal.post
    if not (post.game_id and (game := await games.get(work.tx, post.game_id))):
        return True
    idle_for = work.repository.clock() - max(game.active_at, game.opened_at)
    if game.status is not Status.PLAYING and idle_for > DORMANT_SECONDS:
        await outbox.clear(work.tx, post.lane)
        return True
    if game.private and post.place.player:
        if any(held.id == post.id for held in await outbox.of_lane(work.tx, post.lane)):  # Or they have just come.
            async with work.change(None, game.id) as table:
                access.note_direct_messages(table, post.place.player, Access.SHUT_OUT)
    elif game.parked != refusal.why and game.channel_id == post.place.channel_id:
        async with work.change(None, game.id) as table:
            relocating.shut(table, refusal.why, just_now=False)
    return False


async def _reopen(attempt: Attempt) -> Wait:
    """A game that an event has parked has no post to try, so it gets one when its channel looks open again.

    A look costs less than a picture drawn in vain. This post goes when the game is parked no longer.
    """
    repository, game_id = attempt.repository, attempt.post.game_id
    assert game_id
    async with repository.database.read() as tx:
        has_posts = await outbox.of_lane(tx, game_lane(game_id))
    if not has_posts:
        await attempt.sender.wait_for_turn()
        channel = await attempt.sender.client.fetch_channel(attempt.post.place.channel_id)
        if isinstance(channel, discord.Thread) and channel.locked:
            raise ShutError(Obstacle.LOCKED)
        async with repository.work() as work, work.change(None, game_id) as table:
            if table.game.parked and table.acting and not await outbox.of_lane(work.tx, game_lane(game_id)):
                table.post_board()
    return Wait(refusals.PROBE_SECONDS)


async def _stay_parked(work: UnitOfWork, refusal: Refusal) -> bool:
    game = await games.get(work.tx, refusal.post.game_id) if refusal.post.game_id else None
    if not (game and is_parked(game) and game.channel_id == refusal.post.place.channel_id):
        return True
    # Any other cause says less than the event may have.
    if refusal.why in (Obstacle.DELETED, Obstacle.LOCKED) and game.parked != refusal.why:
        async with work.change(None, game.id) as table:
            relocating.shut(table, refusal.why, just_now=True)
    return False


KINDS = [
    _kind(PostKind.BOARD, _board),
    _kind(PostKind.PICTURE, _board),
    *(
        game_kind(kind, words, urgent=kind not in (PostKind.REMINDER, PostKind.ACCESS))
        for kind, words in compose.WORDS.items()
    ),
    Kind(REOPENING, _reopen, _stay_parked, urgent=False, first_probe=math.inf, chore=True),
]
