"""The kinds of post for a tournament's channel. If that is gone, the entrants hear of it directly."""

from dataclasses import replace
from functools import partial

from bot.features.tournaments.model.rows import HappeningKind, Phase
from bot.features.tournaments.services import announcing
from bot.features.tournaments.ui import posts
from bot.outbox.kinds import Attempt, Done, Kind, Refusal
from bot.outbox.messages import Message
from bot.services.repository import UnitOfWork
from bot.services.shut_channels import Obstacle
from bot.ui.messages.screens import Screen
from bot.values.posts import nonce_for
from render.words.language import language_for

_PATIENCE_SECONDS = 30 * 86_400


def _message(attempt: Attempt, subject: announcing.Subject) -> Message | None:
    lang = language_for(subject.language)
    if (written := posts.write(subject, lang)) is None:
        return None
    screen, told = written
    bare = lang.say("There is news of a tournament: `/carolus-club tournaments` shows it.")
    return Message(screen, lang, bare, posts.mark(subject)).to(told, attempt.repository.clock())


async def _announce(attempt: Attempt) -> None:
    if message := _message(attempt, await announcing.subject_of(attempt.repository, attempt.post)):
        await attempt.send(message)


async def _show_sign_up(attempt: Attempt) -> Done | None:
    """It is edited, and posted anew only while it is open."""
    subject, sender = await announcing.subject_of(attempt.repository, attempt.post), attempt.sender
    tournament, shown = subject.tournament, subject.tournament.message_id
    if (message := _message(attempt, subject)) is None:
        return None
    if shown and await sender.edit(tournament.channel_id, shown, message.screen):
        return Done(covers=attempt.repeats)
    if tournament.phase is Phase.SIGN_UP:
        nonce = nonce_for(f"{tournament.channel_id}/{tournament.id}/sign-up after {shown}")
        shown = await attempt.send(replace(message, nonce=nonce))
    else:
        shown = await attempt.find(posts.mark(subject))
    if shown and attempt.in_doubt:  # It may show what was true at an earlier try.
        await sender.edit(tournament.channel_id, shown, message.screen)
    return Done(partial(announcing.note_sign_up, tournament.id, shown) if shown else None, attempt.repeats)


async def _tell_directly(attempt: Attempt) -> None:
    subject = await announcing.subject_of(attempt.repository, attempt.post)
    if (person := subject.person) and not person.gone:
        lang = language_for(person.preferences.language or subject.language)
        bare = lang.say("A tournament that you had joined is called off.")
        message = Message(Screen(posts.called_off(subject.tournament, lang)), lang, bare)
        await attempt.send(message.to([person], attempt.repository.clock()))


async def _gives_up(work: UnitOfWork, refusal: Refusal) -> bool:
    if refusal.why is Obstacle.DELETED:
        await announcing.lose_channel(work, refusal.post)
    return refusal.why is Obstacle.DELETED or refusal.seconds > _PATIENCE_SECONDS


async def _gives_up_directly(_: UnitOfWork, refusal: Refusal) -> bool:
    """The other entrants wait behind it."""
    return refusal.why is not Obstacle.REFUSED or refusal.seconds > 0


KINDS = [
    Kind(HappeningKind.SIGN_UP, _show_sign_up, _gives_up),
    Kind(HappeningKind.CALLED_OFF_DIRECTLY, _tell_directly, _gives_up_directly),
    *(
        Kind(kind, _announce, _gives_up)
        for kind in HappeningKind
        if kind not in (HappeningKind.SIGN_UP, HappeningKind.CALLED_OFF_DIRECTLY)
    ),
]
