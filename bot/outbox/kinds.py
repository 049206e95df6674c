"""What a kind of post tells the outbox, and what the outbox gives it to work with."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial

from bot.outbox.messages import Message, has_mark
from bot.outbox.sender import Sender
from bot.services.repository import Repository, UnitOfWork
from bot.store import people
from bot.ui.board.additions import Additions
from bot.ui.messages.button_ids import Press
from bot.values.posts import Place, Post

NONCE_SECONDS = 60
"""Discord keeps a nonce for "a few minutes". A post that may have gone out longer ago than this is looked for first."""
PATIENCE_SECONDS = 7 * 86_400


@dataclass(frozen=True, slots=True)
class Done:
    record: Callable[[UnitOfWork], Awaitable[None]] | None = None
    """Stores what must outlast the post, in the unit of work that strikes it off."""
    covers: Sequence[Post] = ()
    """Other posts that it has stood for."""


@dataclass(frozen=True, slots=True)
class Wait:
    """Nothing is wrong, but the lane must wait."""

    seconds: float


@dataclass
class ShutError(Exception):
    """Raised by a kind that knows of an obstacle without having been refused."""

    why: str


@dataclass(frozen=True, slots=True)
class Refusal:
    """One that lasts until somebody changes something."""

    post: Post
    why: str
    """An ``Obstacle``, or whatever the kind has raised."""
    seconds: float
    """How long it has lasted."""


@dataclass(frozen=True, slots=True)
class Attempt:
    """One try at a lane's oldest post."""

    post: Post
    later: Sequence[Post]
    in_doubt: bool
    """Whether an earlier try may have arrived with no answer."""
    repository: Repository
    sender: Sender
    additions: Additions
    unrecorded: dict[str, Done]
    """By lane, what Discord has but is not struck off yet. A message that speaks for other lanes enters them."""

    @property
    def repeats(self) -> list[Post]:
        """The later posts that ask for just the same. None while a message with older words may exist."""
        same = [post for post in self.later if (post.kind, post.values) == (self.post.kind, self.post.values)]
        return [] if self.in_doubt else same

    async def send(self, message: Message, place: Place | None = None) -> int | None:
        """Send it once, to the post's place unless another is given. Returns its id, if it exists."""
        return await self._at(place or self.post.place, partial(self._send, message))

    async def _send(self, message: Message, channel_id: int) -> int | None:
        nonce_is_stale = self.in_doubt and self.repository.clock() - self._since > NONCE_SECONDS
        if nonce_is_stale and (earlier := await self.sender.find(channel_id, self._since, message.is_shown_by)):
            return earlier
        return await self.sender.send(channel_id, message.nonce or self.post.nonce, message)

    async def find(self, mark: Press) -> int | None:
        """The message of an earlier try, for a post that is no longer to be sent."""
        search = partial(self.sender.find, since=self._since, fits=partial(has_mark, mark))
        return await self._at(self.post.place, search) if self.in_doubt else None

    @property
    def _since(self) -> float:
        return max(self.post.made_at, self.post.due_at)

    async def _at(self, place: Place, action: Callable[[int], Awaitable[int | None]]) -> int | None:
        """Do it with the id of the place's channel. None for someone who has erased their data."""
        if place.player is None:
            return await action(place.channel_id) if place.channel_id else None
        async with self.repository.database.read() as tx:
            user = (await people.get(tx, place.player, place.guild_id)).user
        return await self.sender.direct.use(user, action) if user else None


async def after_a_week(_: UnitOfWork, refusal: Refusal) -> bool:
    return refusal.seconds >= PATIENCE_SECONDS


@dataclass(frozen=True, slots=True)
class Kind:
    name: str
    """It is stored. A feature's begin with the feature's name."""
    deliver: Callable[[Attempt], Awaitable[Done | Wait | None]]
    """Decides who is told and in what words, and sends that. For a stale post it sends nothing. It catches no error."""
    gives_up: Callable[[UnitOfWork, Refusal], Awaitable[bool]] = after_a_week
    """Hears of each refusal that lasts, and says whether the post is dropped."""
    urgent: bool = True
    """Whether someone waits for it. The others go when no such post does."""
    first_probe: float = 60
    """How soon a shut place is tried again. The wait then doubles, up to an hour."""
    chore: bool = False
    """Whether it sends no message. It may then wait for minutes on a rate limit, so the health check ignores it."""
