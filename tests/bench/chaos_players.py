"""The players of the chaos run. They know only what Discord shows them, and note each promise that is broken."""

import asyncio
import random
import re
from collections import Counter
from dataclasses import dataclass, field

from bot.ui.messages.button_ids import Press
from rules import LayDisc, NameCrowns, Phase, apply, read_record, start
from rules.engine import forced_move
from rules.notation import write_placements
from tests.bench.replies import confirms
from tests.loopback_discord import LoopbackDiscord, controls
from tests.playing import random_move
from tests.process import button, command_for

_REPLY_SECONDS = 20
"""Longer than discord.py goes on retrying, so that a command which a player gives up on cannot still be played."""


class ViolationError(Exception):
    """The bot has broken a promise."""


class NoAnswerError(Exception):
    """The player cannot tell what became of a command."""


@dataclass
class Scene:
    """What all the tables share."""

    server: LoopbackDiscord
    counts: Counter = field(default_factory=Counter)
    died: asyncio.Future = field(default_factory=asyncio.Future)
    """Done when the present process has been killed."""
    closing: bool = False


def version(post):
    """The position for which a post's buttons were made."""
    presses = (Press.read(control["custom_id"]) for control in controls(post.message))
    return next((press.version for press in presses if press and press.game), None)


class Party:
    """The people in one channel, who play one game after another."""

    def __init__(self, scene, number, seed):
        self.scene, self.server, self.counts = scene, scene.server, scene.counts
        self.channel, self.rng = self.server.channel_ids[number], random.Random(f"{seed}/{number}")
        self.players = 2 + number % 3
        self.computer = {3: "hard", 7: "easy"}.get(number)
        self.users = [f"user{number}{letter}" for letter in "abcd"[: 1 if self.computer else self.players]]
        self.patient = number % 4 != 1
        """Whether they move only once they have been pinged. The others run ahead of the outbox."""
        self.doing = "starting"
        self.first_post, self.record, self.last_to_decide = 0, None, None
        self.sent, self.confirmed = {}, set()
        """The moves that were sent, by their place in the record, and the places of those that the bot confirmed."""

    async def play(self):
        """Until the scene closes, and then up to the next ping."""
        while not self.scene.closing:
            await self._begin()
            await self._play_game()

    def where(self, user):
        """The channel in which they play, and are told of the game."""
        return self.channel

    async def _begin(self):
        self.doing, previous = "opening a game", self.record
        self.first_post, self.record, self.sent, self.confirmed = len(self.server.posts[self.channel]), None, {}, set()
        options = {"computer": self.computer} if self.computer else {}
        await self._insist(self.users[0], "new", players=self.players, rounds=self.rng.randint(3, 8), **options)
        for user in self.users[1:]:
            await self._insist(user, "join")
        if previous and (await self._export()).setup == previous.setup:
            raise ViolationError("a new game was confirmed, but the channel still has the old one")

    async def _play_game(self):
        while True:
            state = await self._look()
            if state.result:
                for user in self.users:
                    await self._await_post("the closing post", user, lambda p: "**Game over.**" in p.message["content"])
                self.counts["games finished"] += 1
                return
            user = self.record.names[state.to_act - 1]
            if user not in self.users:
                self.doing = "waiting for the computer"
                await asyncio.sleep(0.5)
                continue
            if self._ping_is_owed(state) and (self.patient or self.scene.closing):
                await self._await_ping(user)
                if self.scene.closing:
                    return
            await self._move(user, state)

    async def _look(self):
        """Fetch the record, and hold it against all that was sent and seen."""
        self.doing = "fetching the record"
        before, self.record = self.record.plays if self.record else (), await self._export()
        plays, state, self.last_to_decide = self.record.plays, start(self.record.setup), None
        if plays[: len(before)] != before:
            raise ViolationError(f"moves were lost: the record had {len(before)}, and now differs")
        if any(place >= len(plays) for place in self.confirmed):
            raise ViolationError(f"move {max(self.confirmed) + 1} was confirmed, but is lost")
        for place, play in enumerate(plays):
            after, human = apply(state, play.move, play.roll).state, self.record.names[state.to_act - 1] in self.users
            if not forced_move(state):
                self.last_to_decide = state.to_act
                if human and (place not in self.sent or apply(state, self.sent[place], play.roll).state != after):
                    raise ViolationError(f"move {place + 1} was never sent for that position: one was played twice")
                if place >= len(before) and place not in self.confirmed:
                    self.counts["moves saved with the reply lost" if human else "moves by computers"] += 1
            state = after
        return state

    def _ping_is_owed(self, state):
        """A player whose reply asks for their next move is pinged only minutes later."""
        opened = self.computer and state.phase is Phase.TURN and not state.done
        return state.to_act != self.last_to_decide and not opened

    async def _await_ping(self, user):
        wanted, now = self.server.user_id(user), len(self.record.plays)
        await self._await_post(f"the ping after move {now}", user, lambda p: wanted in p.pings and version(p) == now)
        self.counts["pings awaited and received"] += 1

    async def _await_post(self, what, user, fits):
        self.doing, posts = f"waiting for {what}", self.server.posts[self.where(user)]
        await self.server.until(self.where(user), lambda: any(map(fits, posts[self.first_post :])), None)

    async def _move(self, user, state):
        """A move whose fate is unknown is often sent again without looking, as people do."""
        self.doing, place = "moving", len(self.record.plays)
        again = place in self.sent
        move = self.sent.setdefault(place, random_move(state, self.rng))
        how = self.rng.choice(["typed", "tapped"])
        try:
            if again and how == "tapped" and isinstance(move, NameCrowns):
                await self._start_over(user)
            send = await (self._tapping if how == "tapped" else self._typing)(user, move)
        except NoAnswerError:
            return
        replies = await asyncio.gather(*(self._try(send) for _ in range(1 + (self.rng.random() < 0.15))))
        if not any(replies) and self.rng.random() < 0.5:
            replies.append(await self._try(send))
        self.counts["moves sent twice"] += len(replies) > 1
        if played := sum(confirms(reply) for reply in replies if reply):
            self.confirmed.add(place)
            self.counts[f"moves confirmed, {how}"] += 1
        if played > 1:
            raise ViolationError(f"move {place + 1} was confirmed twice")

    async def _start_over(self, user):
        """The bot has kept the crowns that were tapped before it died, and these players tap without reading."""
        board = await self._say(user, "board")
        if button(board, "Start over"):
            await self._press(user, board, "Start over")

    async def _typing(self, user, move):
        (command, options), place = command_for(move), len(self.record.plays)

        async def send():
            message = await self._say(user, command, **options)
            again = button(message, "Play it again")
            if again and Press.read(again).version == place:  # The same move is really meant a second time.
                return await self._press(user, message, "Play it again")
            return message

        return send

    async def _tapping(self, user, move):
        """Tap up to the button that plays the move: on the turn post if it has come, or else on a private board."""
        posts = self.server.posts[self.where(user)][self.first_post :]
        if isinstance(move, LayDisc | NameCrowns):
            labels = [f"Disc {move.number}"] if isinstance(move, LayDisc) else [str(c).title() for c in move.clans]
            current = (p.message for p in posts if version(p) == len(self.record.plays))
            message = next((m for m in current if button(m, labels[0])), None) or await self._say(user, "board")
        else:
            message = await self._say(user, "turn", paladins=write_placements(move.placements))
            labels = ["Confirm"] if button(message, "Confirm") else [f"{move.steps} →", "Confirm"]
        for label in labels[:-1]:
            message = await self._press(user, message, label)
        last = dict(message)
        return lambda: self._press(user, last, labels[-1])

    async def _press(self, user, message, label):
        if not (custom_id := button(message, label)):
            raise ViolationError(f"there is no button {label!r} under {message['content']!r}")
        return await self._ask(lambda: self.server.click(message, custom_id, as_user=user), self.where(user))

    async def _say(self, user, command, **options):
        name, channel = command if command.startswith("carolus") else f"carolus {command}", self.where(user)
        return await self._ask(lambda: self.server.slash(channel, name, as_user=user, **options), channel)

    async def _export(self):
        message = await self._insist(self.users[0], "export")
        if not message["attachments"]:
            raise ViolationError(f"the game is lost: {message['content']!r}")
        return read_record(self.server.files.pop(message["attachments"][0]["id"]))

    async def _insist(self, user, command, **options):
        """For commands that do no harm when repeated."""
        while not (message := await self._try(lambda: self._say(user, command, **options))):
            pass
        return message

    async def _try(self, send):
        try:
            return await send()
        except NoAnswerError:
            return None

    async def _ask(self, interact, channel=None):
        """One interaction, once a bot is connected. Its answer is awaited for as long as that bot lives."""
        await asyncio.sleep(self.rng.uniform(0, 0.05))
        while not self.server.connected:  # noqa: ASYNC110 - the server has no event for it
            await asyncio.sleep(0.02)
        asking, died = asyncio.create_task(self._answer(interact, channel or self.channel)), self.scene.died
        try:
            await asyncio.wait([asking, died], return_when=asyncio.FIRST_COMPLETED)
            message = asking.result() if asking.done() else None
        finally:
            asking.cancel()
        if not message:
            self.counts["interactions left unanswered"] += 1
            raise NoAnswerError
        if re.search("went wrong|not saved|damaged", message["content"]):
            raise ViolationError(f"the bot answered {message['content']!r}")
        return message

    async def _answer(self, interact, channel):
        try:
            reply = await interact()
        except (TimeoutError, ConnectionError):
            return None
        await self.server.until(channel, lambda: reply.shown, _REPLY_SECONDS)
        return dict(reply.shown[-1]) if reply.shown else None
