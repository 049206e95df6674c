"""All that a club needs in the background: threads on order, tournaments, notices, renaming and archiving."""

import asyncio
from functools import partial

import discord

from bot.features.club.services.archiving import Archivist
from bot.features.club.services.news import ClubNews
from bot.features.club.services.noticeboard import Noticeboard
from bot.features.club.services.seek_upkeep import SeekUpkeep
from bot.features.club.ui.club_channel import ClubChannels, archive, look
from bot.features.tournaments.services.director import Director
from bot.features.tournaments.ui.tournament_channel import TournamentChannel
from bot.services.ordered_games import Orders
from bot.services.renaming import Renamer
from bot.services.repository import Repository
from bot.ui.outbox.sender import Sender
from bot.ui.outbox.thread_maker import ThreadMaker
from bot.ui.outbox.thread_names import rename


class ClubWorkers:
    def __init__(self, client: discord.Client, repository: Repository, sender: Sender) -> None:
        self.orders = Orders(repository)
        self._threads = ThreadMaker(client, self.orders, sender, repository.clock).lanes
        self._posts = TournamentChannel(repository, sender).lanes
        self.workers = [Director(repository).worker, self._threads.worker, self._posts.worker]
        self.noticeboard = Noticeboard(repository)
        self._notices = ClubChannels(client, self.noticeboard, sender, repository.clock).lanes
        archivist = Archivist(repository, partial(archive, client, sender))
        self.workers += [self._notices.worker, ClubNews(repository).worker, archivist.worker]
        self.workers.append(SeekUpkeep(repository, partial(look, client, sender)).worker)
        self.workers.append(Renamer(repository, partial(rename, client, sender)).worker)

    def ready(self) -> None:
        """The servers are known."""
        self._threads.worker.wake()

    async def stop(self, patience: float) -> None:
        """Call it once the workers are cancelled, to let the requests in flight finish."""
        await asyncio.gather(self._threads.stop(patience), self._posts.stop(patience), self._notices.stop(patience))
