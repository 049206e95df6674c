"""The strangers of the chaos run, who find each other by a seek and play in their direct messages."""

import re

from bot.ui.messages.button_ids import Press
from tests.bench.chaos_players import Party
from tests.loopback_discord import controls

_NAME = re.compile(r"stranger\d+x\d+[a-d]")
_SOUGHT = ("Your seek looks", "You are already seeking", "You have a game")


class Strangers(Party):
    """Each game has new people and a pace of its own, so that a seek which is repeated finds no second game."""

    def __init__(self, scene, number, seed):
        super().__init__(scene, 0, f"{seed}/private/{number}")
        self.number, self.players, self.patient, self.groups = number, 2 + number % 3, number % 4 != 1, []

    def where(self, user):
        return self.server.dm_id(self.server.user_id(user))

    async def _begin(self):
        self.doing, self.record, self.sent, self.confirmed = "seeking a game", None, {}, set()
        self.users = [f"stranger{self.number}x{len(self.groups)}{letter}" for letter in "abcd"[: self.players]]
        self.groups.append(self.users)
        pace = f"{1500 + 100 * self.number + len(self.groups)} minutes"
        for user in self.users:
            self.server.stranger(user)
            self.server.install(user)
            while not (await self._seek(user, pace))["content"].startswith(_SOUGHT):
                self.counts["seeks whose first message failed"] += 1
        self.counts["private games begun"] += 1

    async def _seek(self, user, pace):
        return await self._insist(user, "carolus-club seek", players=self.players, pace=pace)

    def misdelivered(self):
        """A person's messages call nobody else, and tell of their one game alone."""
        found = []
        for group in self.groups:
            games = set()
            for user in group:
                for post in self.server.posts[self.where(user)]:
                    text, own = post.message["content"], {self.server.user_id(user)}
                    games |= _games_of(post)
                    if {*post.pings, *re.findall(r"<@(\d+)>", text)} - own or set(_NAME.findall(text)) - set(group):
                        found.append(f"{user} was sent {text!r}")
                    self.counts["direct messages checked"] += 1
            if len(games) > 1:
                found.append(f"{group} were sent buttons of the games {games}")
        in_servers = (
            post.message["content"] for channel in self.server.channel_ids for post in self.server.posts[channel]
        )
        return found + [f"a channel was sent {text!r}" for text in in_servers if _NAME.search(text)]


def _games_of(post):
    presses = (Press.read(control.get("custom_id", "")) for control in controls(post.message))
    return {press.game for press in presses if press and press.game}
