"""The REST routes, each as it answers when no limit or fault is in the way."""

import asyncio
import time
from collections import defaultdict
from dataclasses import dataclass

from aiohttp import web

from tests.loopback_discord import bodies, installs
from tests.loopback_discord.aim import API
from tests.loopback_discord.answers import RefusalError, answer, found
from tests.loopback_discord.gateway import Gateway
from tests.loopback_discord.limits import Limits
from tests.loopback_discord.messages import (
    EPHEMERAL,
    LOADING,
    MESSAGE,
    THINKING,
    UPDATE,
    Json,
    Reply,
    Uploads,
    over_limit,
)
from tests.loopback_discord.world import PRIVATE_THREAD


@dataclass
class Interaction:
    channel_id: str
    clicked: Json | None
    metadata: Json
    sent_at: float
    reply: asyncio.Future[Reply]
    follow_ups: int = 0


class Routes(Gateway):
    def __init__(self, channels: int, guilds: int, keep_pictures: bool) -> None:
        super().__init__(channels, guilds, keep_pictures)
        self.limits = Limits()
        self.token_seconds = 900.0  # how long an interaction can be answered
        self.nonce_seconds = 120.0  # Discord says "a few minutes"
        self.session_start_limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        self.repeats = 0  # posts that were dropped because their nonce was known
        self.commands: list[Json] = []
        self.rejected: list[str] = []
        self._interactions: dict[str, Interaction] = {}
        self._nonces: dict[str, tuple[str, float]] = {}  # to a message's id, and when it was posted

    def _routes(self) -> list[web.RouteDef]:
        return [
            web.get("/gateway", self._gateway),
            web.get("/cdn/{file}/{name}", self._download),
            web.get(API + "/gateway/bot", self._gateway_info),
            web.get(API + "/oauth2/applications/@me", self._application),
            web.get(API + "/applications/{app}/commands", self._get_commands),
            web.put(API + "/applications/{app}/commands", self._sync),
            web.get(API + "/users/{user}", self._get_user),
            web.post(API + "/users/@me/channels", self._open_dm),
            web.get(API + "/guilds/{guild}/members/{user}", self._get_member),
            web.get(API + "/guilds/{guild}/threads/active", self._active_threads),
            web.get(API + "/guilds/{guild}", self._get_guild),
            web.get(API + "/channels/{channel}", self._get_channel),
            web.patch(API + "/channels/{channel}", self._edit_thread),
            web.delete(API + "/channels/{channel}", self._delete_thread),
            web.post(API + "/channels/{channel}/threads", self._open_thread),
            web.get(API + "/channels/{channel}/messages", self._get_history),
            web.post(API + "/channels/{channel}/messages", self._post_message),
            web.route("*", API + "/channels/{channel}/messages/{message}", self._channel_message),
            web.post(API + "/interactions/{id}/{token}/callback", self._callback),
            web.post(API + "/webhooks/{app}/{token}", self._follow_up),
            web.route("*", API + "/webhooks/{app}/{token}/messages/{message}", self._reply_message),
        ]

    async def _download(self, request: web.Request) -> web.Response:
        return web.Response(body=self.files[request.match_info["file"]])

    async def _gateway_info(self, request: web.Request) -> web.Response:
        return answer({"url": self._gateway_url, "shards": 1, "session_start_limit": self.session_start_limit})

    async def _application(self, request: web.Request) -> web.Response:
        return answer({
            "id": self.bot_user["id"], "name": "bot", "description": "", "icon": None, "verify_key": "",
            "bot_public": True, "bot_require_code_grant": False, "owner": self.users[self.user_id("owner")],
            "integration_types_config": installs.types_config(self.allows_user_installs),
        })  # fmt: skip

    async def _get_commands(self, request: web.Request) -> web.Response:
        return answer(self.commands)

    async def _sync(self, request: web.Request) -> web.Response:
        if installs.wants_user_install(await request.json()) and not self.allows_user_installs:
            self.rejected.append("a command for user installs, which the application does not allow")
            raise RefusalError(*installs.INSTALL_NOT_ALLOWED)
        ids = defaultdict(self._new_id, {c["name"]: c["id"] for c in self.commands})  # a command keeps its id
        self.commands = [
            {"description": "", **command, "id": ids[command["name"]], "application_id": self.bot_user["id"]}
            for command in await request.json()
        ]
        return answer(self.commands)

    async def _get_user(self, request: web.Request) -> web.Response:
        wanted = request.match_info["user"]
        return answer(self.bot_user if wanted == "@me" else found(self.users, wanted, 10013, "User"))

    async def _open_dm(self, request: web.Request) -> web.Response:
        user = found(self.users, str((await request.json())["recipient_id"]), 10013, "User")
        if not self.limits.admit_dm():
            raise RefusalError(*installs.OPENED_TOO_FAST)
        return answer(self.channels[self.dm_id(user["id"])])

    def _guild_id(self, request: web.Request) -> str:
        guild_id = request.match_info["guild"]
        if guild_id in self.without_bot or guild_id not in self.guild_ids:
            raise RefusalError(404, 10004, "Unknown Guild")
        return guild_id

    async def _get_guild(self, request: web.Request) -> web.Response:
        (guild,) = self._guilds([self._guild_id(request)])
        return answer({key: guild[key] for key in ("id", "name", "roles")})

    async def _active_threads(self, request: web.Request) -> web.Response:
        guild_id = self._guild_id(request)
        threads = [c for c in self.channels.values() if c.get("guild_id") == guild_id and "thread_metadata" in c]
        active = [t for t in threads if self._sees(t) and not t.get("deleted") and not t["thread_metadata"]["archived"]]
        return answer({"threads": active, "members": [t["member"] for t in active if "member" in t]})

    async def _get_member(self, request: web.Request) -> web.Response:
        self._guild_id(request)
        return answer(found(self.members, request.match_info["user"], 10007, "Member"))

    def _channel(self, request: web.Request, *needed: str) -> Json:
        return self._reach(request.match_info["channel"], *needed)

    async def _get_channel(self, request: web.Request) -> web.Response:
        return answer(self._channel(request))

    async def _open_thread(self, request: web.Request) -> web.Response:
        body = await request.json()
        kind = body.get("type", PRIVATE_THREAD)
        parent = self._channel(request, "create_private_threads" if kind == PRIVATE_THREAD else "create_public_threads")
        if not 0 < len(body["name"]) <= 100:
            self.rejected.append("thread name without 1 to 100 characters")
            raise RefusalError(400, 50035, "Invalid Form Body")
        if any(word in body["name"].lower() for word in self.banned_words):
            raise RefusalError(400, 200001, "Title was blocked by automatic moderation")
        thread = self._new_thread(parent["id"], body["name"], kind, self.bot_user["id"])
        self._join(thread)
        await self._announce("THREAD_CREATE", {**thread, "newly_created": True})
        return answer(thread, 201)

    async def _edit_thread(self, request: web.Request) -> web.Response:
        """A thread's creator may rename or archive it without Manage Threads."""
        own = self._channel(request).get("owner_id") == self.bot_user["id"]
        thread = self._channel(request, *([] if own else ["manage_threads"]))
        body, metadata = await request.json(), thread["thread_metadata"]
        if metadata["archived"] and body.get("archived", True):
            raise RefusalError(400, 50083, "Thread is archived")
        thread["name"], metadata["archived"] = body.get("name", thread["name"]), body.get("archived", False)
        await self._announce("THREAD_UPDATE", thread)
        return answer(thread)

    async def _delete_thread(self, request: web.Request) -> web.Response:
        thread = self._channel(request, "manage_threads")
        thread["deleted"] = True
        await self._announce("THREAD_DELETE", thread)
        return answer(thread)

    async def _get_history(self, request: web.Request) -> web.Response:
        channel, query = self._channel(request), request.query
        if "guild_id" in channel and not self._rights(channel).read_message_history:
            return answer([])
        after, before, limit = int(query.get("after", 0)), int(query.get("before", 2**64)), int(query.get("limit", 50))
        within = [m for m in self.history(channel["id"]) if after < int(m["id"]) < before]
        return answer((within[:limit] if "after" in query else within[-limit:])[::-1])

    async def _post_message(self, request: web.Request) -> web.Response:
        body, uploads = await self._read(request)
        channel, nonce = self._check_post(request.match_info["channel"], uploads), str(body.get("nonce"))
        earlier, posted_at = self._nonces.get(nonce, ("", 0))
        if body.get("enforce_nonce") and earlier and time.monotonic() < posted_at + self.nonce_seconds:
            self.repeats += 1
            return answer(found(self.messages, earlier, 10008, "Message"))
        message = self._create(channel["id"], body, uploads, "channel")
        if body.get("nonce") is not None:
            self._nonces[nonce] = message["id"], time.monotonic()
        if channel.get("thread_metadata", {}).get("archived"):
            channel["thread_metadata"]["archived"] = False
            await self._announce("THREAD_UPDATE", channel)
        return answer(message)

    async def _channel_message(self, request: web.Request) -> web.Response:
        channel = self._channel(request, *["read_message_history"] * (request.method == "GET"))
        thread = channel.get("thread_metadata", {})
        if request.method == "PATCH" and thread.get("archived"):
            raise RefusalError(400, 50083, "Thread is archived")
        if request.method == "PATCH" and thread.get("locked"):
            raise RefusalError(403, 160005, "Thread is locked")
        public = {m["id"]: m for m in self.history(channel["id"])}
        return await self._on_message(request, found(public, request.match_info["message"], 10008, "Message"))

    async def _callback(self, request: web.Request) -> web.Response:
        body, uploads = await self._read(request)
        token = request.match_info["token"]
        pending = self._interactions.get(token)
        if pending is None or pending.reply.cancelled():
            raise RefusalError(404, 10062, "Unknown interaction")
        if pending.reply.done():
            raise RefusalError(400, 40060, "Interaction has already been acknowledged.")
        kind, data = body["type"], body.get("data") or {}
        reply = Reply(kind, time.perf_counter() - pending.sent_at, data, pending.clicked)
        result: Json = {"interaction": {"id": token}, "resource": {"type": kind}}
        if kind in (MESSAGE, THINKING):
            data["flags"] = data.get("flags", 0) | (LOADING if kind == THINKING else 0)
            reply.message = self._create(pending.channel_id, data, uploads, "interaction")
            reply.message["interaction_metadata"] = pending.metadata
        elif kind == UPDATE and reply.message:
            self._edit(reply.message, data, uploads)
        if kind in (MESSAGE, THINKING, UPDATE) and reply.message:
            reply.written.append(reply.message)
            result["resource"]["message"] = reply.message
            result["interaction"].update(
                response_message_id=reply.message["id"],
                response_message_loading=kind == THINKING,
                response_message_ephemeral=bool(reply.message["flags"] & EPHEMERAL),
            )
        pending.reply.set_result(reply)
        return answer(result) if request.query.get("with_response") in ("1", "true") else web.Response(status=204)

    def _answered(self, request: web.Request) -> tuple[Interaction, Reply]:
        """The interaction and reply behind a token, which is good only after an accepted first answer."""
        pending = self._interactions.get(request.match_info["token"])
        if pending is None or not pending.reply.done() or pending.reply.cancelled():
            raise RefusalError(404, 10015, "Unknown Webhook")
        if time.perf_counter() > pending.sent_at + self.token_seconds:
            raise RefusalError(*installs.TOKEN_EXPIRED)
        return pending, pending.reply.result()

    async def _follow_up(self, request: web.Request) -> web.Response:
        body, uploads = await self._read(request)
        pending, reply = self._answered(request)
        if reply.message and reply.message["flags"] & LOADING and not reply.message.get("deleted"):
            return answer(self._edit(reply.message, body, uploads))  # only fills in the "thinking" message
        if not installs.has_follow_ups_left(pending.metadata["authorizing_integration_owners"], pending.follow_ups):
            raise RefusalError(*installs.TOO_MANY_FOLLOW_UPS)
        reply.written.append(self._create(pending.channel_id, body, uploads, "interaction"))
        reply.written[-1]["interaction_metadata"] = pending.metadata
        pending.follow_ups += 1
        return answer(reply.written[-1])

    async def _reply_message(self, request: web.Request) -> web.Response:
        _, reply = self._answered(request)
        own = {m["id"]: m for m in reply.written} | ({"@original": reply.message} if reply.message else {})
        message = found(own, request.match_info["message"], 10008, "Message")
        response = await self._on_message(request, message)
        if request.method != "GET" and message not in reply.written:
            reply.written.append(message)
        return response

    async def _on_message(self, request: web.Request, message: Json) -> web.Response:
        """Get, edit or delete a message, whichever route led to it."""
        if request.method == "DELETE":
            message["deleted"] = True
            self._wake(message["channel_id"])
            return web.Response(status=204)
        return answer(self._edit(message, *await self._read(request)) if request.method == "PATCH" else message)

    async def _read(self, request: web.Request) -> tuple[Json, Uploads]:
        """The JSON body and any uploads, checked against Discord's limits."""
        body, uploads = await bodies.read(request)
        if limit := over_limit(body.get("data") or body):
            self.rejected.append(limit)
            raise RefusalError(400, 50035, f"Invalid Form Body: {limit}")
        return body, uploads
