"""Who is in the demo, and where each of them can go."""

from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import discord
from simcord import ChannelHandle, Env, InteractionResult, MemberActor, UserHandle
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType


class Part(NamedTuple):
    name: str
    server: str
    moderates: bool = False


CAST = (
    Part("Adelheid", "Aachen"),
    Part("Pippin", "Aachen"),
    Part("Roland", "Aachen"),
    Part("Berta", "Aachen", moderates=True),
    Part("Gisela", "Pavia"),
)
CHANNELS = {"Aachen": ("carolus", "club"), "Pavia": ("piazza",)}


@dataclass(frozen=True, slots=True)
class Member:
    part: Part
    actor: MemberActor

    def places(self) -> list[ChannelHandle]:
        """Each channel with its threads after it, and last the direct messages with the bot."""
        channels = [channel for channel in self.actor.guild.channels.values() if not channel.is_thread]
        return [*(place for channel in channels for place in (channel, *channel.threads)), self.actor.user.dm_channel]


@dataclass(frozen=True, slots=True)
class Visit:
    """A member in a place. simcord has one set of calls for a server, and another for direct messages."""

    member: Member
    place: ChannelHandle

    @property
    def actor(self) -> MemberActor | UserHandle:
        return self.member.actor if self.place.guild else self.member.actor.user

    def messages(self) -> list[discord.Message]:
        return self.place.history(viewer=self.actor)

    def commands(self) -> tuple[str, ...]:
        actor = self.member.actor
        return actor.available_commands(self.place) if self.place.guild else actor.user.available_commands()

    async def write(self, text: str) -> None:
        actor = self.member.actor
        await (actor.send(self.place, text) if self.place.guild else actor.send_dm(text))

    async def slash(self, command: str, options: dict[str, Any]) -> InteractionResult:
        actor = self.member.actor
        send = partial(actor.slash, self.place) if self.place.guild else actor.user.slash
        result: InteractionResult = await send(command, **options)
        return result

    async def autocomplete(self, command: str, option: str, text: str, filled: dict[str, Any]) -> list[dict[str, Any]]:
        actor = self.member.actor
        ask = partial(actor.autocomplete, self.place) if self.place.guild else actor.user.autocomplete
        return await ask(command, option, text, **filled)


def assemble(env: Env) -> dict[str, Member]:
    """Make the servers, and give their members by name."""
    servers = {name: env.create_guild(name) for name in CHANNELS}
    for name, server in servers.items():
        for channel in CHANNELS[name]:
            _let_the_bot_archive(env, server.create_text_channel(channel))
    members = {}
    for part in CAST:
        server, powers = servers[part.server], discord.Permissions(manage_channels=True, manage_threads=True)
        roles = [server.create_role("Moderator", permissions=powers)] if part.moderates else []
        user = env.create_user(part.name.lower(), global_name=part.name)
        members[part.name] = Member(part, server.add_member(user, roles=roles))
    return members


def _let_the_bot_archive(env: Env, channel: ChannelHandle) -> None:
    """Discord lets whoever opened a thread rename and archive it, but simcord asks for Manage Channels."""
    allow = discord.Permissions(manage_channels=True).value
    overwrite = Overwrite(target_id=env.backend.bot_user.id, type=OverwriteType.MEMBER, allow=allow, deny=0)
    env.backend.set_overwrite(channel.id, overwrite)
