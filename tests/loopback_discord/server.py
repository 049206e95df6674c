"""The server, and all that a test does on it: as a player, as a moderator, and as bad weather."""

import asyncio
import fnmatch
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from aiohttp import web
from aiohttp.typedefs import Handler
from discord import Permissions

from tests.loopback_discord import bodies, installs
from tests.loopback_discord.aim import API
from tests.loopback_discord.answers import DROP, Fault, RefusalError, error, too_many
from tests.loopback_discord.messages import (
    AUTOCOMPLETE,
    BUTTON,
    CHANNEL_OPTION,
    COMMAND,
    COMPONENT,
    EPHEMERAL,
    FILE_OPTION,
    LABEL,
    MODAL_SUBMIT,
    ROW,
    SELECT,
    TEXT_INPUT,
    USER_OPTION,
    Json,
    Reply,
)
from tests.loopback_discord.routes import Interaction, Routes
from tests.loopback_discord.world import ALL_PERMISSIONS, PRIVATE_THREAD, PUBLIC_THREAD

ACK_DEADLINE = 3.0


@dataclass
class _Injection:
    method: str
    pattern: str
    times: int
    fault: Fault


class LoopbackDiscord(Routes):
    """It outlives any number of bot processes."""

    def __init__(self, *, channels: int = 1, guilds: int = 1, latency: float = 0.0, keep_pictures: bool = True) -> None:
        super().__init__(channels, guilds, keep_pictures)
        self.latency = latency  # seconds added to every REST call
        self.guild_locale = "en-US"
        self.mishap: Callable[[str], Fault | None] = lambda route: None  # asked about each call that is not injected
        self.limited: list[float] = []  # when each call came that counts towards the global rate limit
        self.calls: Counter[str] = Counter()  # by "METHOD /route/{template}"
        self.unhandled: list[str] = []
        self._injections: list[_Injection] = []

    async def __aenter__(self) -> Self:
        app = web.Application(middlewares=[self._middleware], client_max_size=25 * 2**20)
        app.add_routes(self._routes())
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *exc: object) -> None:
        if self._socket is not None:
            await self._socket.close()
        await self._runner.cleanup()

    # ---- Players. An interaction with no answer in 3 s raises TimeoutError, and an impossible one NotOfferedError.

    def command(self, name: str) -> Json:
        """The synced definition of a command or group ("carolus me"). KeyError if there is none."""
        node: Json = {"options": self.commands}
        for word in name.split():
            children: list[Json] = node.get("options", [])
            node = {child["name"]: child for child in children}[word]
        return node

    async def slash(self, channel_id: str, command: str, /, *, as_user: str = "alice", **options: Any) -> Reply:
        """Run a command. Give a user by username, a channel by id and a file as a ``Path``."""
        return await self._interact(COMMAND, channel_id, as_user, self._invocation(channel_id, command, options))

    async def autocomplete(
        self, channel_id: str, command: str, focused: str, /, *, as_user: str = "alice", **options: Any
    ) -> list[Json]:
        """The choices offered for the option ``focused``, given what has been typed so far."""
        data = self._invocation(channel_id, command, {focused: "", **options}, focused)
        return list((await self._interact(AUTOCOMPLETE, channel_id, as_user, data)).data["choices"])

    async def click(
        self, message: Json, custom_id: str, *, as_user: str = "alice", values: list[str] | None = None
    ) -> Reply:
        """Press a button, or pick ``values`` in a string select. An old copy of a message makes a late click."""
        data: Json = {"custom_id": custom_id, "component_type": BUTTON}
        if values is not None:
            data.update(component_type=SELECT, values=values)
        return await self._interact(COMPONENT, message["channel_id"], as_user, data, message)

    def old_post(self, channel_id: str, body: Json) -> Json:
        """A message that the bot posted before the test began, for a game that was put straight into its database."""
        return self._create(channel_id, body, {}, "channel")

    async def submit(self, channel_id: str, opened: Reply, answers: Json, *, as_user: str = "alice") -> Reply:
        """Submit the modal that ``opened`` showed. ``answers`` are by custom_id: a list for a select, else a value."""

        def filled(part: Json) -> Json:
            if part["type"] == ROW:
                return {"type": ROW, "components": [filled(c) for c in part["components"]]}
            if part["type"] == LABEL:
                return {"type": LABEL, "component": filled(part["component"])}
            answer = answers.get(part.get("custom_id", ""), "" if part["type"] == TEXT_INPUT else [])
            key = "values" if isinstance(answer, list) else "value"
            return {"type": part["type"], "custom_id": part.get("custom_id"), key: answer}

        data = {"custom_id": opened.data["custom_id"], "components": [filled(c) for c in opened.data["components"]]}
        return await self._interact(MODAL_SUBMIT, channel_id, as_user, data, opened.message)

    def _invocation(self, channel_id: str, command: str, options: Json, focused: str = "") -> Json:
        """The interaction data for a command, with its options typed as the bot declared them."""
        types = {option["name"]: option["type"] for option in self.command(command).get("options", [])}
        resolved: defaultdict[str, Json] = defaultdict(dict)
        nested: list[Json] = []
        for name, value in options.items():
            if types[name] == USER_OPTION:
                value = self.user_id(value)
                resolved["users"][value] = self.users[value]
                if member := self._member(channel_id, value):
                    resolved["members"][value] = member
            elif types[name] == CHANNEL_OPTION:
                resolved["channels"][value] = {**self.channels[value], "permissions": ALL_PERMISSIONS}
            elif types[name] == FILE_OPTION:
                attachment = self._store({"filename": Path(value).name}, Path(value).read_bytes())
                value = attachment["id"]
                resolved["attachments"][value] = attachment
            nested.append({"name": name, "type": types[name], "value": value, "focused": name == focused})
        root, *path = command.split()
        for depth, name in enumerate(reversed(path)):
            nested = [{"name": name, "type": 2 if depth else 1, "options": nested}]
        return {"id": self.command(root)["id"], "name": root, "type": 1, "options": nested, "resolved": resolved}

    def _member(self, channel_id: str, user_id: str) -> Json | None:
        """The user as a member of the channel's guild, if it has one and they are in it."""
        if "guild_id" not in self.channels[channel_id] or user_id not in self._present.get(channel_id, self.members):
            return None
        plain = {"user": self.users[user_id], "roles": [], "flags": 0, "joined_at": None}
        return {**(plain if channel_id in self._present else self.members[user_id]), "permissions": ALL_PERMISSIONS}

    def _where(self, channel_id: str, user_id: str) -> Json:
        """What an interaction says about the place that it comes from."""
        channel, present = self.channels[channel_id], self._present.get(channel_id)
        rights, guild_id = installs.REPLYING, channel.get("guild_id")
        if member := self._member(channel_id, user_id):
            where = {"context": installs.SERVER, "guild_id": guild_id, "guild_locale": self.guild_locale}
            where["member"], server = member, None if present else guild_id
            rights = rights if present else self._rights(channel)
        elif present and user_id in present:
            where, server = {"context": installs.CONVERSATION, "user": self.users[user_id]}, None
            channel = {**channel, "recipients": [self.users[other] for other in present if other != user_id]}
        elif self._dm_ids.get(user_id) == channel_id:
            where = {"context": installs.BOT_DM, "user": self.users[user_id]}
            server = "0" if user_id in self.members else None
        else:
            raise installs.NotOfferedError(f"{self.users[user_id]['username']} is not in that channel")
        owners = installs.owners(server, user_id if user_id in self.installed else None)
        return where | {
            "channel": channel, "channel_id": channel_id, "app_permissions": str(rights.value),
            "authorizing_integration_owners": owners,
        }  # fmt: skip

    async def _interact(self, kind: int, channel_id: str, name: str, data: Json, clicked: Json | None = None) -> Reply:
        user = self.users[self.user_id(name)]
        token = self._new_id()  # doubles as the interaction id
        event = {
            "id": token, "token": token, "type": kind, "version": 1, "data": data,
            "locale": self.locales.get(name, "en-US"),
            "application_id": self.bot_user["id"], "attachment_size_limit": 10 * 2**20,
            **self._where(channel_id, user["id"]),
            **({"message": clicked} if clicked else {}),
        }  # fmt: skip
        owners, origin = event["authorizing_integration_owners"], (clicked or {}).get("interaction_metadata")
        if kind in (COMMAND, AUTOCOMPLETE):
            owners = installs.offering(self.command(data["name"]), event["context"], owners)
        elif clicked and origin and channel_id in self._present:
            if clicked["flags"] & EPHEMERAL and origin["user"] != user:
                raise installs.NotOfferedError(f"{name} cannot see that message")
            owners = origin["authorizing_integration_owners"]  # Whoever taps, it is the install that made the message.
        event["authorizing_integration_owners"] = owners
        metadata = {"id": token, "type": kind, "user": user, "authorizing_integration_owners": owners}
        reply: asyncio.Future[Reply] = asyncio.get_running_loop().create_future()
        self._interactions[token] = Interaction(
            channel_id, clicked and self.messages[clicked["id"]], metadata, time.perf_counter(), reply
        )
        await self.dispatch("INTERACTION_CREATE", event)
        async with asyncio.timeout(ACK_DEADLINE):  # cancels `reply`: a late answer gets 10062
            return await reply

    # ---- Moderators. A bot that is down misses the events.

    async def deny(self, channel_id: str, *permissions: str) -> None:
        """Take these from the bot in a channel and its threads, and give back any others."""
        channel, denied = self.channels[channel_id], Permissions(**dict.fromkeys(permissions, True))
        channel["permission_overwrites"] = [{"id": self._bots_role, "type": 0, "allow": "0", "deny": str(denied.value)}]
        await self._announce("CHANNEL_UPDATE", channel)

    async def open_thread(self, parent_id: str, *, private: bool = False) -> str:
        """The bot is not in it, and hears nothing of a private one."""
        kind = PRIVATE_THREAD if private else PUBLIC_THREAD
        thread = self._new_thread(parent_id, "thread", kind, self.user_id("owner"))
        if self._sees(thread):
            await self._announce("THREAD_CREATE", {**thread, "newly_created": True})
        return thread["id"]

    async def add_bot_to(self, thread_id: str) -> None:
        self._join(thread := self.channels[thread_id])
        await self._announce("THREAD_CREATE", thread)
        event = {"id": thread_id, "guild_id": thread["guild_id"], "member_count": 2}
        await self._announce("THREAD_MEMBERS_UPDATE", {**event, "added_members": [thread["member"]]})

    async def remove_bot_from(self, thread_id: str) -> None:
        thread = self.channels[thread_id]
        del thread["member"]
        event = {"id": thread_id, "guild_id": thread["guild_id"], "member_count": 1}
        await self._announce("THREAD_MEMBERS_UPDATE", {**event, "removed_member_ids": [self.bot_user["id"]]})

    async def edit_thread(self, thread_id: str, **metadata: bool) -> None:
        """Set ``archived`` or ``locked``."""
        self.channels[thread_id]["thread_metadata"].update(metadata)
        await self._announce("THREAD_UPDATE", self.channels[thread_id])

    async def kick_bot(self, guild_id: str) -> None:
        self.without_bot.add(guild_id)
        await self._announce("GUILD_DELETE", {"id": guild_id})

    async def invite_bot(self, guild_id: str) -> None:
        self.without_bot.discard(guild_id)
        await self._announce("GUILD_CREATE", *self._guilds([guild_id]))

    # ---- Faults and limits

    def inject(self, method: str, pattern: str, status: int, *, times: int = 1, **how: Any) -> None:
        """Fail matching calls. ``how`` takes the other fields of a ``Fault``."""
        self._injections.append(_Injection(method, API + pattern, times, Fault(status, **how)))

    @web.middleware
    async def _middleware(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        resource = request.match_info.route.resource
        if resource is None:
            self.unhandled.append(f"{request.method} {request.path}")
            return error(404, 0, "404: Not Found (no such route in loopback_discord)")
        route = f"{request.method} {resource.canonical.removeprefix(API)}"
        self.calls[route] += 1
        is_rest = request.path.startswith(API)
        if is_rest and "token" not in request.match_info:
            self.limited.append(time.perf_counter())
        headers, refusal = self.limits.admit(route, request.match_info) if is_rest else ({}, None)
        if self.latency:
            await asyncio.sleep(self.latency)
        try:
            if is_rest:
                await bodies.record(request)
            if refusal is not None:
                await request.read()
                response = refusal
            elif fault := self._injected(request) or self.mishap(route):
                return await self._fail(request, handler, fault)
            else:
                response = await handler(request)
        except RefusalError as refused:
            response = error(*refused.args)
        except ConnectionError:  # the bot died in mid-request, and the call is lost
            return web.Response(status=499)
        if is_rest:
            response.headers.update(headers)
        return response

    async def _fail(self, request: web.Request, handler: Handler, fault: Fault) -> web.Response:
        await (handler(request) if fault.after else request.read())
        await asyncio.sleep(fault.delay)
        if fault.held_until:
            await fault.held_until.wait()
        if fault.status == 429:
            return too_many(fault.retry_after, fault.scope)
        if fault.status != DROP:
            return error(fault.status, fault.code, "injected")
        if request.transport:
            request.transport.abort()
        return web.Response(status=499)

    def _injected(self, request: web.Request) -> Fault | None:
        for wanted in self._injections:
            if wanted.times and wanted.method == request.method and fnmatch.fnmatch(request.path, wanted.pattern):
                wanted.times -= 1
                return wanted.fault
        return None
