"""Tapping out a turn on the loopback server, by the buttons' labels alone, as a player does."""

from tests.loopback_discord import controls
from tests.loopback_discord.messages import BUTTON, MESSAGE, ROW
from tests.process import answer, button

_PATIENCE = 60


class TurnedAwayError(Exception):
    """The bot is too busy to take a tap on."""


class Finger:
    """One player's taps in one game. Each is on the message that the one before has brought."""

    def __init__(self, server, game):
        self._server, self._game = server, game
        self._user = game.users[game.next.move.seat - 1]
        self.replies = []
        self.uploads = {}
        """The bytes of each file that the replies have had, by its id."""
        play = {"type": BUTTON, "style": 1, "label": "Play turn"}
        play["custom_id"] = f"cm:panel:{game.id}:{game.next.before.version}:"
        self.message = server.old_post(game.channel, {"components": [{"type": ROW, "components": [play]}]})

    async def draft(self, turn):
        """From Play turn until the panel offers Confirm."""
        state = self._game.next.state
        await self.tap("Play turn")
        for placement in turn.placements:
            territory = placement.tile and state.territory(placement.tile)
            label = f"{str(placement.clan).title()} → {territory.label if territory else 'court'}"
            if not any(control.get("label", "").partition(" (")[0] == label for control in controls(self.message)):
                menu = next(c["custom_id"] for c in controls(self.message) if ":aim:" in c["custom_id"])
                await self._press(menu, [territory.tiles[0]])
            await self.tap(label)
        if not button(self.message, "Confirm"):
            await self.tap(f"{turn.steps} →")

    async def tap(self, label):
        custom_id = button(self.message, label)
        assert custom_id, f"no {label!r} under {self.message['content']!r}"
        await self._press(custom_id)

    async def _press(self, custom_id, values=None):
        self.replies.append(await self._server.click(self.message, custom_id, as_user=self._user, values=values))
        if self.replies[-1].type == MESSAGE:
            raise TurnedAwayError
        self.message = await answer(self._server, self._game.channel, self.replies[-1], _PATIENCE)
        self.uploads |= {file["id"]: file["size"] for file in self.message["attachments"]}
