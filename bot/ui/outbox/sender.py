"""Handing one letter to Discord, in as full a form as Discord will take."""

import asyncio
import logging
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime

import discord
from aiolimiter import AsyncLimiter

from bot.game import excuses
from bot.game.awaiting import to_ask_about
from bot.game.table import Table
from bot.game.telling import Due, Receipt
from bot.services.repository import Repository
from bot.services.shut_channels import Obstacle
from bot.ui.board.view import game_language
from bot.ui.discord_api import membership, permissions, time_limit
from bot.ui.discord_api.errors import FAILURES, Code, Remedy, remedy
from bot.ui.messages import screens
from bot.ui.messages.button_ids import Press
from bot.ui.messages.screens import Draw, Screen
from bot.ui.outbox.letters import Letter
from bot.ui.wording.markup import mention
from bot.values.rows import PostKind, User
from render.words.language import Language
from rules import Seat

log = logging.getLogger(__name__)
REQUESTS_A_SECOND, BURST = 45, 2
"""At most 47 requests leave in any second. Discord allows 50, and they may arrive closer than they left."""
_SIDE_TRIP_SECONDS = 3
"""How long a post waits for a direct message or a look at a member, which have rate limits of their own."""
_SKEW_SECONDS = 30
"""How far the host's clock may be ahead of Discord's."""
_JUST_HERE_SECONDS = 600
_MOST_LOOKUPS_IN_A_SERVER = 8


class Sender:
    """Its calls raise Discord's errors, for ``remedy`` to judge. Never cancel one: see ``time_limit``."""

    def __init__(self, client: discord.Client, burst: int, draw: Draw) -> None:
        self._client, self._draw = client, draw
        self._pace = AsyncLimiter(burst, burst / REQUESTS_A_SECOND)
        self._lookups: Counter[int] = Counter()
        """By server, the looks at its members that are under way."""
        self._direct_since: dict[str, float] = {}
        """By nonce, the direct messages that are under way."""

    async def carry(self, due: Due, letter: Letter) -> Receipt:
        game, lang = due.table.game, game_language(due.table)
        channel = self._client.get_partial_messageable(game.channel_id)
        if due.post.kind is PostKind.LOBBY:
            if game.lobby_message and await self._edit(channel.get_partial_message(game.lobby_message), letter.screen):
                return Receipt(in_channel=True)
            return Receipt(True, await self._send(channel, due.nonce, letter, lang), letter.asleep)
        if due.post.kind is PostKind.MOVED_AWAY:
            with suppress(discord.Forbidden, discord.NotFound):  # A channel that the game has left cannot park it.
                await self._send(self._client.get_partial_messageable(int(due.post.detail)), due.nonce, letter, lang)
            return Receipt()
        if due.post.kind is PostKind.REMINDER and not letter.pings:  # It was held up until the quiet hours began.
            return Receipt(asleep=letter.asleep)
        if letter.direct and await self._try_directly(letter.direct_nonce or due.nonce, letter.pings[0], letter.direct):
            return Receipt()
        await self._send(channel, due.nonce, letter, lang)
        return Receipt(in_channel=True, asleep=letter.asleep)

    async def send(self, channel_id: int, nonce: str, letter: Letter, lang: Language, bare: Screen) -> int | None:
        """A post that belongs to no game. ``bare`` goes in its place if Discord refuses its words."""
        return await self._send(self._client.get_partial_messageable(channel_id), nonce, letter, lang, bare)

    async def direct_channel(self, user: User) -> int:
        """The id of the bot's direct message with someone, for ``send``."""
        await self._pace.acquire()
        return (await self._client.create_dm(discord.Object(user.discord_id))).id

    async def edit(self, channel_id: int, message_id: int, screen: Screen) -> bool:
        """False if a new message is needed instead."""
        channel = self._client.get_partial_messageable(channel_id)
        return await self._edit(channel.get_partial_message(message_id), screen)

    async def find(self, channel_id: int, tried_at: float, first_button: Press) -> int | None:
        """The message of a try that got no answer. Without Read Message History: none, so better twice than never."""
        since = datetime.fromtimestamp(tried_at - _SKEW_SECONDS, UTC)
        await self._pace.acquire()
        with suppress(discord.Forbidden):
            async for message in self._client.get_partial_messageable(channel_id).history(after=since, limit=100):
                buttons = [row.children[0] for row in message.components if isinstance(row, discord.ActionRow)]
                if message.author == self._client.user and buttons and buttons[0].custom_id == first_button.custom_id:
                    return message.id
        return None

    async def wait_for_turn(self) -> None:
        """Before any other request that the bot makes unasked, so that all of them keep to Discord's global limit."""
        await self._pace.acquire()

    def true_cause(self, refusal: Obstacle, guild_id: int) -> Obstacle:
        return permissions.true_cause(refusal, self._client.get_guild(guild_id))

    async def is_locked(self, channel_id: int) -> bool:
        """Raises Discord's refusal if the channel is gone or hidden. A look costs less than a picture drawn in vain."""
        await self._pace.acquire()
        channel = await self._client.fetch_channel(channel_id)
        return isinstance(channel, discord.Thread) and channel.locked

    async def check_membership(self, repository: Repository, due: Due) -> bool:
        """Before a ping, see whether its player is still there. Returns whether the table has changed.

        That costs a request, from a small allowance that a server's games share. So a turn post skips it when the
        player was just here, or when the outbox or that allowance is busy.
        """
        table, chair, kind = due.table, due.table.acting, due.post.kind
        if not (due.current and table.replayed and chair):
            return False
        last = table.history.last_decision(chair.seat)
        just_here = table.now - (last.entry.at if last else table.game.opened_at) < _JUST_HERE_SECONDS
        under_way = self._lookups[table.game.guild_id]
        spare = self._client.is_ready() and self._pace.has_capacity(BURST) and not under_way
        if kind in (PostKind.REMINDER, PostKind.DEADLINE, PostKind.ACCESS):
            seats = to_ask_about(table)
        elif due.summons and chair.person and (excuses.is_unable(table, chair) or (spare and not just_here)):
            seats = [chair.seat]
        else:
            return False
        if under_way < _MOST_LOOKUPS_IN_A_SERVER:
            self._lookups[table.game.guild_id] += 1
            with suppress(TimeoutError):
                return await time_limit.within(_SIDE_TRIP_SECONDS, self._look_up(repository, table, seats))
        return False

    async def _look_up(self, repository: Repository, table: Table, seats: list[Seat]) -> bool:
        try:
            await self._client.wait_until_ready()  # The outbox starts before the servers are known.
            for _ in seats:
                await self._pace.acquire()
            return await membership.check(self._client, repository, table, seats)
        finally:
            self._lookups -= Counter([table.game.guild_id])

    async def _try_directly(self, nonce: str, user: User, screen: Screen) -> bool:
        """Whatever goes wrong, the channel will do. While one direct message waits for a rate limit, none is tried."""
        now = asyncio.get_running_loop().time()
        if any(now - since >= _SIDE_TRIP_SECONDS for since in self._direct_since.values()):
            return False
        self._direct_since[nonce] = now
        try:
            await time_limit.within(_SIDE_TRIP_SECONDS, self._send_directly(nonce, user, screen))
        except FAILURES:
            return False
        return True

    async def _send_directly(self, nonce: str, user: User, screen: Screen) -> None:
        try:
            await self._pace.acquire()
            channel = await self._client.create_dm(discord.Object(user.discord_id))
            await self._post(channel, _variant(nonce, "dm"), screen, Letter(screen))
        finally:
            self._direct_since.pop(nonce, None)

    async def _edit(self, message: discord.PartialMessage, screen: Screen) -> bool:
        """False if a new message is needed instead. That also reopens an archived thread."""
        await self._pace.acquire()
        try:
            await message.edit(content=screens.content(screen), view=screens.view(screen))
        except discord.HTTPException as error:
            if error.code != Code.ARCHIVED and remedy(error) not in (Remedy.DROP, Remedy.PLAINER):
                raise
            return False
        return True

    async def _send(
        self, channel: discord.abc.Messageable, nonce: str, letter: Letter, lang: Language, bare: Screen | None = None
    ) -> int | None:
        bare = bare or Screen(lang.say("The game has moved on: `/carolus board` shows it."))
        bare = Screen(" ".join([*map(mention, letter.pings), bare.text]), bare.rows)
        screen = letter.screen
        before: list[Screen] = []
        while True:
            try:
                for number, words in enumerate(before):
                    await self._post(channel, _variant(nonce, f"w{number}"), words, Letter(words), silent=True)
                return await self._post(channel, nonce, screen, letter)
            except discord.HTTPException as error:
                if error.code == Code.UNKNOWN_MESSAGE and not before:  # An earlier attempt arrived, and was deleted.
                    return None
                if remedy(error) is Remedy.WITHOUT_FILES and screen.attachments:
                    *before, screen = screens.in_words(screen, lang)
                elif error.code == Code.UNKNOWN_MESSAGE:
                    before = []
                elif remedy(error) in (Remedy.PLAINER, Remedy.WITHOUT_FILES) and screen is not bare:
                    log.warning("Discord refused a post's content, so a bare one goes in its place: %s", error)
                    before, screen = [], bare
                else:
                    raise

    async def _post(
        self, channel: discord.abc.Messageable, nonce: str, screen: Screen, letter: Letter, *, silent: bool = False
    ) -> int:
        files = await screens.files(screen, self._draw)
        silent = silent or bool(letter.asleep and not letter.pings)
        named = letter.asleep if silent else letter.pings
        await self._pace.acquire()
        message = await channel.send(
            screens.content(screen),
            view=screens.view(screen),
            files=files,
            nonce=nonce,
            silent=silent,
            allowed_mentions=discord.AllowedMentions(
                everyone=False,
                roles=False,
                replied_user=False,
                users=[discord.Object(user.discord_id) for user in named],
            ),
        )
        return message.id


def _variant(nonce: str, mark: str) -> str:
    """For another message of the same post. A nonce holds across channels, so Discord would drop one of the two."""
    return mark + nonce[len(mark) :]
