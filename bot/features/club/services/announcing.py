"""What the club channel is told. Each post is stored in the transaction of what it tells of."""

from collections.abc import Sequence

from bot.background.loop import Worker
from bot.features.club.model.rows import Advert, ClubPost, Lapse, lane_of
from bot.features.club.model.settings import club_channel
from bot.features.club.services import pairing, seeking
from bot.features.club.store import adverts, seeks
from bot.services import allowance
from bot.services.events import GameChanged, GameOver
from bot.services.opening.ordered_games import OrderEnded
from bot.services.repository import Repository, UnitOfWork
from bot.services.shut_channels import Obstacle
from bot.store import outbox, servers
from bot.values.posts import Place, Post
from bot.values.rows import Chair, Game, Status
from rules.notation import read_result

_SHUT = (Obstacle.DELETED, Obstacle.HIDDEN, Obstacle.FORBIDDEN)
_LEFT_AT_OFFER = seeking.SEEK_SECONDS - seeking.OFFER_SECONDS


class Announcer:
    """Its worker lets seeks and vacancies lapse, and offers a seek that has waited to look everywhere."""

    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self.worker = Worker("lapses", self._lapse, repository.clock)
        repository.events.react(GameOver, _announce_result)
        repository.events.react(GameChanged, _advertise_seats)
        repository.events.react(OrderEnded, _announce_failure)
        repository.events.listen(adverts.AdvertChanged, lambda _: self._expect_a_lapse())
        repository.events.listen(seeking.SeekWoken, lambda _: self.worker.wake())

    def _expect_a_lapse(self) -> None:
        self.worker.wake(self._repository.clock() + seeking.OFFER_SECONDS)

    async def _lapse(self) -> float | None:
        now, offers = self._repository.clock(), self._repository.limits.private_games
        async with self._repository.database.read() as tx:
            unoffered = await seeks.first_lapse_without_offer(tx) if offers else None
            times = [await seeks.next_lapse(tx), await adverts.next_lapse(tx), unoffered and unoffered - _LEFT_AT_OFFER]
        due = min(filter(None, times), default=None)
        if due is None or due > now:
            return due
        async with self._repository.work() as work:
            await seeking.lapse(work.tx, await seeks.lapsed(work.tx, now), Lapse.TIME, now)
            for seeker in await seeks.without_offer(work.tx, now + _LEFT_AT_OFFER) if offers else ():
                await seeking.offer_to_widen(work.tx, seeker, now)
            for advert in await adverts.lapsed(work.tx, now):
                await adverts.revise(work.tx, advert, closed=True)
        return now


def vacancies(game: Game, chairs: Sequence[Chair]) -> int:
    """The seats that anyone may take."""
    if game.status is Status.LOBBY:
        return game.players - len(chairs)
    return sum(chair.is_open for chair in chairs) if game.status is Status.PLAYING else 0


async def _announce_result(work: UnitOfWork, end: GameOver) -> None:
    """A game against computers alone is nobody else's news."""
    table, game = end.table, end.table.game
    people = sum(bool(chair.starter_id or chair.person) for chair in table.chairs)
    channel = club_channel(table.server)
    if channel and people > 1 and game.result and read_result(game.result).winners:
        place, values = Place(game.guild_id, channel), {"language": game.language}
        await outbox.add(work.tx, Post(ClubPost.RESULT, lane_of(channel), place, table.now, values, game.id))


async def _advertise_seats(work: UnitOfWork, change: GameChanged) -> None:
    table, game, tx = change.table, change.table.game, work.tx
    before, now = vacancies(change.game_before, change.chairs_before), vacancies(game, table.chairs)
    moved = game.channel_id != change.game_before.channel_id
    reseated = [chair.user for chair in table.chairs] != [chair.user for chair in change.chairs_before]
    if not (before or now) or (before == now and not moved and not reseated):
        return
    shown = await adverts.of_game(tx, game.id)
    if shown and now and not moved:
        await adverts.revise(tx, shown)
        return
    if shown:
        await adverts.revise(tx, shown, closed=True)
    channel = club_channel(table.server)
    is_news = now > before or moved or not change.chairs_before
    if now and is_news and channel and channel != game.channel_id:
        held_until = table.now + allowance.HOLD_SECONDS if allowance.is_held_back(table) else 0
        lapses_at = table.now + seeking.SEEK_SECONDS
        await adverts.add(
            tx, Advert(game.guild_id, channel, game.language, table.now, game.id, None, held_until, lapses_at)
        )


async def _announce_failure(work: UnitOfWork, ended: OrderEnded) -> None:
    """In the channel that all its players can see, unless the trouble is that the bot cannot post there."""
    order = ended.order
    if ended.why_not and order.key.startswith((seeking.ORDER, pairing.ORDER)):
        club = club_channel(await servers.get(work.tx, order.guild_id))
        channel = club if club and ended.why_not in _SHUT else order.channel_id
        place, now = Place(order.guild_id, channel), work.repository.clock()
        values = {"language": order.language, "whom": order.players, "cause": ended.why_not}
        await outbox.add(work.tx, Post(ClubPost.NOT_OPENED, lane_of(channel), place, now, values))
