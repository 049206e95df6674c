"""The club's kinds of post."""

from functools import partial

import discord

from bot.features.club.model.rows import ClubPost
from bot.features.club.services import archiving, noticeboard
from bot.features.club.services.noticeboard import Subject
from bot.features.club.ui import audience, wording
from bot.game import telling
from bot.outbox.games import game_kind
from bot.outbox.kinds import Attempt, Done, Kind, Refusal, ShutError, after_a_week
from bot.outbox.messages import Message
from bot.services.repository import UnitOfWork
from bot.services.shut_channels import Obstacle
from bot.ui.discord_api import channels
from bot.ui.discord_api.errors import is_shut
from bot.values.posts import nonce_for
from render.words.language import language_for


async def _announce(attempt: Attempt) -> None:
    subject = await noticeboard.subject_of(attempt.repository, attempt.post)
    if await _may_tell(attempt, subject) and (message := _message(attempt, subject)):
        await attempt.send(message)


async def _advertise(attempt: Attempt) -> Done | None:
    """Post, edit or delete an advert's message. One that somebody has deleted is not posted again."""
    subject, sender = await noticeboard.subject_of(attempt.repository, attempt.post), attempt.sender
    if (advert := subject.advert) is None:
        return None
    shown = advert.message_id
    if advert.closed or not await _may_tell(attempt, subject):
        if shown := shown or await attempt.find(wording.mark(attempt.post, advert)):
            await sender.delete(advert.channel_id, shown)
        return Done(partial(noticeboard.note_taken_down, advert.id), attempt.repeats)
    if (message := _message(attempt, subject)) is None:
        shown = None
    elif shown is None:
        shown = await attempt.send(message)
    elif not await sender.edit(advert.channel_id, shown, message.screen):
        shown = None
    return Done(partial(noticeboard.note_shown, advert.id, shown), attempt.repeats)


async def _give_up_advert(work: UnitOfWork, refusal: Refusal) -> bool:
    if given_up := await after_a_week(work, refusal):
        await noticeboard.note_shown(refusal.post.values["advert"], None, work)
    return given_up


def _message(attempt: Attempt, subject: Subject) -> Message | None:
    post, advert, lang = attempt.post, subject.advert, language_for(subject.language)
    if (screen := wording.write(post, subject, lang)) is None:
        return None
    bare = lang.say("There is news from the club, but Discord refused my words for it.")
    nonce = nonce_for(f"club/{advert.channel_id}/{advert.id}") if advert else None
    message = Message(screen, lang, bare, wording.mark(post, advert), nonce)
    return message.to([person for person in subject.people if not person.gone], attempt.repository.clock())


async def _may_tell(attempt: Attempt, subject: Subject) -> bool:
    """Whether its readers may know of every place that it speaks of."""
    place, client, game = attempt.post.place, attempt.sender.client, subject.table.game if subject.table else None
    spoken_of = {seeker.seek.channel_id for seeker in subject.seekers}
    spoken_of |= {game.parent_id or game.channel_id} if game else set()
    spoken_of |= {subject.tournament.channel_id} if subject.tournament else set()
    if elsewhere := spoken_of - {place.channel_id}:
        await client.wait_until_ready()
        guild = client.get_guild(place.guild_id)
        club = guild.get_channel(place.channel_id) if guild and not guild.unavailable else None
        if club is None or not club.permissions_for(club.guild.me).view_channel:
            raise ShutError(Obstacle.HIDDEN)
        if not all(audience.may_tell_of(club, club.guild.get_channel(other)) for other in elsewhere):
            return False
    if game is None or game.parent_id is None:
        return True
    await attempt.sender.wait_for_turn()
    try:
        return not await channels.is_private_thread(client, game)
    except discord.HTTPException as error:
        if not is_shut(error):
            raise
        return False


async def _archive(attempt: Attempt) -> None:
    """Only a thread that the bot opened."""
    sender, thread_id = attempt.sender, attempt.post.place.channel_id
    if await archiving.is_in_use(attempt.repository, thread_id):
        return
    await sender.wait_for_turn()
    thread, own = await sender.client.fetch_channel(thread_id), sender.client.user
    if isinstance(thread, discord.Thread) and own and thread.owner_id == own.id and not thread.archived:
        await sender.wait_for_turn()
        await thread.edit(archived=True)


async def _at_once(_work: UnitOfWork, _refusal: Refusal) -> bool:
    return True


KINDS = [
    Kind(ClubPost.RESULT, _announce),
    Kind(ClubPost.LAPSED, _announce),
    Kind(ClubPost.OFFER, _announce),
    Kind(ClubPost.NOT_OPENED, _announce),
    Kind(ClubPost.ADVERT, _advertise, _give_up_advert),
    Kind(ClubPost.ARCHIVE, _archive, _at_once, urgent=False, chore=True),
    game_kind(ClubPost.MATCHED, wording.matched, telling.all_but_the_player_to_act),
    game_kind(ClubPost.ARRANGED, wording.arranged, lambda _: []),  # The lobby that follows invites them.
]
