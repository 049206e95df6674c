"""The club of the chaos run: a seek, its game and its result, and then a tournament, over and over."""

import asyncio
from itertools import count

from tests.bench.chaos_players import Party, ViolationError
from tests.process import button

_ENTRANTS = 3


class ClubNight(Party):
    """Its one channel is the club channel, and holds the threads. Every post is awaited, and must come once."""

    def __init__(self, scene, number, seed):
        super().__init__(scene, number, seed)
        self.expected = []

    async def play(self):
        await self._until_answered("owner", "carolus-admin settings", club_channel=self.channel)
        for night in count(1):
            await asyncio.gather(self._seek(f"ann{night}x", f"ben{night}x"), self._tournament(f"Cup{night}x"))
            if self.scene.closing:
                break
        for channel, words in self.expected:
            if len(self._posts(channel, words)) != 1:
                raise ViolationError(f"{words} was posted {len(self._posts(channel, words))} times")

    async def _seek(self, seeker, taker):
        await self._until_answered(seeker, "carolus-club seek")
        advert = await self._expect("club", self.channel, seeker, "is looking")
        await self._tap(taker, advert, "Accept")
        (thread,) = await self._threads(seeker, 1)
        await self._expect("club", thread, "Your seek has found a game")
        await self._wait("the seek to be taken down", lambda: advert not in self.server.history(self.channel))
        await self._confirm(taker, "carolus resign", "Resign", thread)
        await self._expect("club", self.channel, "🏁", seeker)

    async def _tournament(self, name):
        while name not in (await self._until_answered("owner", "carolus-club tournaments"))["content"]:
            await self._try(lambda: self._command("owner", "carolus-admin tournament new", self.channel, name=name))
        sign_up = await self._expect("tournament", self.channel, name, "You meet everyone")
        for number in range(_ENTRANTS):
            await self._tap(f"{name.lower()}{number}", sign_up, "Join")
        await self._wait("the sign-up to list all", lambda: f"**{_ENTRANTS} players:**" in sign_up["content"])
        await self._confirm("owner", "carolus-admin tournament start", "Start it now", self.channel)
        await self._expect("tournament", self.channel, name, "has begun")
        threads = await self._threads(name.lower(), _ENTRANTS)
        for thread in threads:
            await self._expect("tournament", thread, name, "plays")
        await self._confirm("owner", "carolus-admin tournament cancel", "", self.channel)
        await self._expect("tournament", self.channel, name, "is called off")
        for thread in threads:
            await self._expect("tournament", thread, "goes on as an ordinary one")

    def _posts(self, channel, words):
        return [p.message for p in self.server.posts[channel] if all(word in p.message["content"] for word in words)]

    async def _expect(self, what, channel, *words):
        self.expected.append((channel, words))
        found = await self._wait(f"a post with {words}", lambda: self._posts(channel, words))
        self.counts[f"{what} posts awaited and received"] += 1
        return found[0]

    async def _threads(self, name, wanted):
        """Those that hold a game. A spare one, from a request that discord.py has repeated, stays empty."""

        def made():
            named = [each["id"] for each in self.server.channels.values() if name in each.get("name", "")]
            return [thread for thread in named if self.server.posts[thread]]

        await self._wait(f"{wanted} threads of {name}", lambda: len(made()) >= wanted)
        self.counts["threads awaited and made"] += wanted
        return made()

    async def _wait(self, what, condition):
        while not (found := condition()):
            self.doing = f"waiting for {what}"
            await asyncio.sleep(0.05)
        return found

    async def _confirm(self, user, command, label, channel):
        question = await self._until_answered(user, command, channel)
        await self._tap(user, question, label)

    async def _tap(self, user, message, label):
        """Every button here does no harm when it is pressed again."""
        copy = dict(message)
        if not button(copy, label):
            raise ViolationError(f"there is no button {label!r} under {copy['content']!r}")
        while not await self._try(lambda: self._press(user, copy, label)):
            pass

    async def _until_answered(self, user, command, channel=None, **options):
        while not (reply := await self._try(lambda: self._command(user, command, channel or self.channel, **options))):
            pass
        return reply

    async def _command(self, user, command, channel, **options):
        return await self._ask(lambda: self.server.slash(channel, command, as_user=user, **options))
