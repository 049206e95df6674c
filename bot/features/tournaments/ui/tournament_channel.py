"""Sending each tournament's posts to its channel, in order. If that is gone, the entrants hear of it directly."""

import logging
from functools import partial

from bot.background.lanes import Job, Lanes
from bot.features.tournaments.model.rows import News, NewsKind, Phase
from bot.features.tournaments.services import bulletins, organising
from bot.features.tournaments.services.bulletins import Bulletin
from bot.features.tournaments.ui import posts
from bot.services.repository import Repository
from bot.services.shut_channels import Obstacle
from bot.ui.discord_api.errors import FAILURES, Remedy, is_denial, remedy, retry_after
from bot.ui.messages.screens import Screen
from bot.ui.outbox.letters import addressed
from bot.ui.outbox.sender import Sender
from bot.values.nonces import TRUSTED_SECONDS, nonce_for
from render.words.language import language_for

log = logging.getLogger(__name__)
_PAUSE_SECONDS, _LONGEST_REST = 10.0, 3600.0
_STALE_SECONDS = 30 * 86_400
"""A post that Discord still refuses after so long is dropped."""


class TournamentChannel:
    def __init__(self, repository: Repository, sender: Sender) -> None:
        self._repository, self._sender = repository, sender
        self.lanes = Lanes("tournament posts", self._jobs, repository.clock)
        bulletins.watch(repository, self.lanes.worker.wake)

    async def _jobs(self) -> list[Job]:
        owed = await bulletins.next_of_each(self._repository)
        return [(tournament, 0, partial(self._attempt, tournament, news)) for tournament, news in owed.items()]

    async def _attempt(self, tournament_id: int, news: News) -> None:
        bulletin, message = await bulletins.read(self._repository, tournament_id, news), None
        direct = news.kind is NewsKind.CALLED_OFF_DIRECTLY
        try:
            message = await (self._send_directly(bulletin) if direct else self._send(bulletin))
        except FAILURES as error:
            log.warning("tournament %d: its post was not sent: %r", tournament_id, error)
            age, tournament = self._repository.clock() - news.at, bulletin.tournament
            closed = direct and remedy(error) is not Remedy.RETRY
            if remedy(error) is Obstacle.DELETED and not direct:
                await organising.note_deleted(self._repository, tournament.guild_id, tournament.channel_id)
                if news.kind is NewsKind.CALLED_OFF:
                    await bulletins.tell_directly(self._repository, bulletin)
                    return
            elif not (is_denial(error) and (age > _STALE_SECONDS or closed)):
                rest = min(_LONGEST_REST, age) if is_denial(error) else retry_after(error)
                self.lanes.rest(tournament_id, max(_PAUSE_SECONDS, rest))
                return
        await bulletins.strike(self._repository, bulletin, message if news.kind is NewsKind.SIGN_UP else None)

    async def _send(self, bulletin: Bulletin) -> int | None:
        """Returns the new message, if there is one. That may be from an earlier try, which got no answer."""
        tournament, news, lang = bulletin.tournament, bulletin.news, language_for(bulletin.language)
        if (post := posts.write(bulletin, lang)) is None:
            return None
        screen, told = post
        which = f"news {news.id}"
        if news.kind is NewsKind.SIGN_UP:
            posted = tournament.message_id
            if posted and await self._sender.edit(tournament.channel_id, posted, screen):
                return None
            which = f"sign-up after {posted}"  # The same post, however many have joined since the first attempt.
        late = self._repository.clock() - news.at > TRUSTED_SECONDS
        if late and (earlier := await self._sender.find(tournament.channel_id, news.at, posts.marker(bulletin))):
            if news.kind is NewsKind.SIGN_UP:
                await self._sender.edit(tournament.channel_id, earlier, screen)
            return earlier
        if news.kind is NewsKind.SIGN_UP and tournament.phase is not Phase.SIGN_UP:
            return None
        nonce = nonce_for(f"{tournament.channel_id}/{tournament.id}/{which}")
        bare = Screen(lang.say("There is news of a tournament: `/carolus-club tournaments` shows it."), screen.rows)
        letter = addressed(told, self._repository.clock(), screen)
        return await self._sender.send(tournament.channel_id, nonce, letter, lang, bare)

    async def _send_directly(self, bulletin: Bulletin) -> int | None:
        person = bulletin.person
        if not person or not person.user or person.gone:
            return None
        lang = language_for(person.preferences.language or bulletin.language)
        screen = Screen(posts.called_off(bulletin.tournament, lang))
        bare = Screen(lang.say("A tournament that you had joined is called off."))
        channel_id, now = await self._sender.direct_channel(person.user), self._repository.clock()
        nonce = nonce_for(f"{channel_id}/news {bulletin.news.id}")
        return await self._sender.send(channel_id, nonce, addressed([person], now, screen), lang, bare)
