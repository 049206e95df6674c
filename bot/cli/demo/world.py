"""The demo's Discord: its members, its clock, and what a member can do there."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any

import discord
from simcord import InteractionResult

from bot.cli.demo import cast
from bot.cli.demo.cast import Visit
from bot.cli.demo.commands import Command, RefusedError, flattened
from bot.cli.demo.unread import Unread
from bot.simulation import Simulation


class World:
    def __init__(self, simulation: Simulation, commands: list[Command]) -> None:
        self.env = simulation.env
        self.members = cast.assemble(self.env)
        self.commands = {command.name: command for command in commands}
        self.unread = Unread(self.env)
        self.dismissed: set[int] = set()
        self.answers_to: dict[int, str] = {}
        """For a reply's id, who used which command."""
        self._forms: dict[tuple[int, int], InteractionResult] = {}
        self._busy = asyncio.Lock()
        self._actions, self._ticked = 0, time.monotonic()

    @property
    def revision(self) -> str:
        """It changes whenever a page may have to."""
        return f"{self._actions}.{len(self.env.http_requests)}.{self.env.now():%j%H%M}"

    def visit(self, name: str | None, place_id: str | None) -> Visit:
        """A place is an id, or "direct". A member who cannot be there is in their server's first channel."""
        member = self.members.get(name or "") or next(iter(self.members.values()))
        if place_id == "direct":
            return Visit(member, member.actor.user.dm_channel)
        places = member.places()
        return Visit(member, next((place for place in places if str(place.id) == place_id), places[0]))

    async def let_pass(self, seconds: float) -> None:
        """Simulated time stands still unless it is moved, so the real time since the last call passes too."""
        async with self._busy:
            before, self._ticked = self._ticked, time.monotonic()
            await self.env.advance_time(seconds + self._ticked - before)

    async def write(self, visit: Visit, text: str) -> None:
        async with self._acting():
            await visit.write(text)
            self.unread.posted(visit.place.id)

    async def slash(self, visit: Visit, command: str, given: dict[str, Any]) -> InteractionResult:
        options = self._options(visit, command, given)
        async with self._acting():
            result = await visit.slash(command, options)
            if result.response:
                self.answers_to[result.response.id] = f"{visit.member.part.name} used /{command}"
            return self._answered(visit, result)

    async def suggest(self, visit: Visit, command: str, option: str, given: dict[str, Any]) -> list[dict[str, Any]]:
        filled: dict[str, Any] = {}
        for name in given.keys() - {option}:
            with contextlib.suppress(RefusedError):  # It may be half typed.
                filled |= self._options(visit, command, {name: given[name]})
        async with self._busy:
            return await visit.autocomplete(command, option, given.get(option, ""), filled)

    async def tap(self, visit: Visit, message_id: int, custom_id: str, value: str | None = None) -> InteractionResult:
        """Tap a button, or pick ``value`` from a menu."""
        async with self._acting():
            message = discord.utils.get(visit.messages(), id=message_id)
            if message is None:
                raise RefusedError("That message is gone.")
            if value is None:
                return self._answered(visit, await visit.actor.click(message, custom_id=custom_id))
            return self._answered(visit, await visit.actor.select(message, [value], custom_id=custom_id))

    async def submit(self, visit: Visit, values: dict[str, str]) -> InteractionResult:
        async with self._acting():
            if (form := self._forms.get(_key(visit))) is None:
                raise RefusedError("That form is closed.")
            return self._answered(visit, await visit.actor.submit_modal(form, values))

    def dismiss(self, message_id: int) -> None:
        self.dismissed.add(message_id)
        self._actions += 1

    @contextlib.asynccontextmanager
    async def _acting(self) -> AsyncIterator[None]:
        """simcord takes one action at a time."""
        await self.let_pass(0)
        async with self._busy:
            try:
                yield
            finally:
                self._actions += 1

    def _options(self, visit: Visit, command: str, given: dict[str, Any]) -> dict[str, Any]:
        if command not in visit.commands():
            raise RefusedError(f"{visit.member.part.name} has no command /{command} here.")
        return self.commands[command].read(given, visit, list(self.members.values()))

    def _answered(self, visit: Visit, result: InteractionResult) -> InteractionResult:
        if not result.acknowledged:
            raise RefusedError("The bot did not answer.")
        if result.modal:
            self._forms[_key(visit)] = result
        return result


def _key(visit: Visit) -> tuple[int, int]:
    return visit.actor.id, visit.place.id


@contextlib.asynccontextmanager
async def opened(database: Path) -> AsyncIterator[World]:
    """It is today, the moderator has chosen a club channel, and the first member has asked for the tutorial."""
    simulation = Simulation(database)
    await simulation.start()
    try:
        await simulation.env.advance_time(max(0, time.time() - simulation.now()))
        world = World(simulation, list(flattened(await simulation.bot.tree.fetch_commands())))
        await world.env.settle()
        moderator = next(member for member in world.members.values() if member.part.moderates)
        club = Visit(moderator, moderator.actor.guild.channels["club"])
        await world.slash(club, "carolus-admin settings", {"club_channel": "club"})
        await world.slash(world.visit(None, None), "carolus learn tutorial", {})
        yield world
    finally:
        await simulation.stop()
