"""What Discord knows: guilds, channels, threads, people and messages, and what the bot may do there."""

import asyncio
import contextlib
import itertools
import mimetypes
import time
from collections import defaultdict
from collections.abc import Callable
from datetime import UTC, datetime

from discord import Permissions

from bot.ui.discord_api.permissions import INVITED_WITH
from tests.loopback_discord import installs
from tests.loopback_discord.answers import RefusalError, found
from tests.loopback_discord.messages import EPHEMERAL, LOADING, Json, Post, Uploads, Via, pings_of

DISCORD_EPOCH_MS = 1_420_070_400_000
ALL_PERMISSIONS = str((1 << 53) - 1)
DM, GROUP, PUBLIC_THREAD, PRIVATE_THREAD = 1, 3, 11, 12


class World:
    """Text channels, dealt out to guilds that all have the same members; and places that the bot is not in."""

    def __init__(self, channels: int, guilds: int, keep_pictures: bool) -> None:
        self.keep_pictures = keep_pictures  # if not, only their sizes are kept
        self.url = ""
        self.granted = Permissions(INVITED_WITH.value)  # the bot's role, in every guild
        self.users: dict[str, Json] = {}  # this and the next four are by id
        self.members: dict[str, Json] = {}  # delete one to have them leave the guild
        self.channels: dict[str, Json] = {}  # also threads and DMs
        self.messages: dict[str, Json] = {}  # here and in channels, a deleted one stays, marked "deleted"
        self.files: dict[str, bytes] = {}
        self.posts: defaultdict[str, list[Post]] = defaultdict(list)  # by channel, oldest first
        self.closed_dms: set[str] = set()  # the ids of users who take no direct messages
        self.locales: dict[str, str] = {}  # by username, the language of their Discord; "en-US" for the others
        self.allows_user_installs = True  # the switch on the application's Installation page
        self.installed: set[str] = set()  # the ids of users who have the application on their account
        self.installs_open_dms = True  # whether that lets the bot write to them; Discord's docs do not say
        self.without_bot: set[str] = set()  # the ids of guilds that have the commands, but not the bot user
        self.without_uploads: set[str] = set()  # the ids of guilds whose uploads Discord has limited
        self.banned_words: set[str] = set()  # AutoMod refuses them in the names of threads
        self._counter = itertools.count()
        self._user_ids: dict[str, str] = {}  # by username
        self._dm_ids: dict[str, str] = {}  # by user id
        self._present: dict[str, list[str]] = {}  # by a channel that the application is not in, its people's ids
        self._private_replies: set[str] = set()  # those of these channels whose people lack Use External Apps
        self._changed: defaultdict[str, asyncio.Event] = defaultdict(asyncio.Event)
        self._members_role, self._bots_role = self._new_id(), self._new_id()
        self.guild_ids = [self._new_id() for _ in range(guilds)]
        self.guild_id = self.guild_ids[0]
        self.channel_ids = [self._new_id() for _ in range(channels)]
        for i, channel_id in enumerate(self.channel_ids):
            self.channels[channel_id] = {
                "id": channel_id, "type": 0, "guild_id": self.guild_ids[i % guilds],
                "name": f"table-{i:03}", "position": i,
            }  # fmt: skip
        self.bot_user = self.users[self.user_id("bot")]
        self.bot_user["bot"] = True
        self.members[self.bot_user["id"]]["roles"] = [self._bots_role]

    async def until(self, channel_id: str, condition: Callable[[], object], timeout: float = 5) -> bool:
        """Wait for ``condition``, testing it whenever the bot writes in the channel. False if time ran out."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(timeout):
                while not condition():
                    await self._changed[channel_id].wait()
        return bool(condition())

    def user_id(self, username: str, display_name: str | None = None) -> str:
        """A user's id. They join the guild when first named, and take ``display_name`` then."""
        if username not in self._user_ids:
            new = self._user_ids[username] = self._new_id()
            user = {"id": new, "username": username, "global_name": display_name, "discriminator": "0", "avatar": None}
            self.users[new] = user
            self.members[new] = {"user": user, "roles": [self._members_role], "flags": 0, "joined_at": None}
        return self._user_ids[username]

    def stranger(self, username: str, display_name: str | None = None, *, locale: str = "en-US") -> str:
        """The id of a user who shares no guild with the bot."""
        self.members.pop(user_id := self.user_id(username, display_name), None)
        self.locales[username] = locale
        return user_id

    def install(self, *usernames: str) -> None:
        """They add the application to their accounts."""
        if not self.allows_user_installs:
            raise installs.NotOfferedError("the application allows no user installs")
        self.installed.update(map(self.user_id, usernames))

    def conversation(self, *usernames: str) -> str:
        """The id of a DM between two people, or of a group of more."""
        new = self._new_id()
        people = self._present[new] = [self.user_id(name) for name in usernames]
        group = {"type": GROUP, "name": None, "icon": None, "owner_id": people[0]}
        self.channels[new] = {"id": new, "type": DM} | (group if len(people) > 2 else {})
        return new

    def foreign_channel(self, *usernames: str, external_apps: bool = True) -> str:
        """The id of a channel in a new guild of these people, which has neither the bot nor its commands."""
        new = self._new_id()
        self._present[new] = [self.user_id(name) for name in usernames]
        self.channels[new] = {"id": new, "type": 0, "guild_id": self._new_id(), "name": "general", "position": 0}
        if not external_apps:
            self._private_replies.add(new)
        return new

    def dm_id(self, user_id: str) -> str:
        """The channel between the bot and a user. Commands can be run in it too."""
        if user_id not in self._dm_ids:
            new = self._dm_ids[user_id] = self._new_id()
            self.channels[new] = {"id": new, "type": DM, "recipients": [self.users[user_id]]}
        return self._dm_ids[user_id]

    def history(self, channel_id: str) -> list[Json]:
        """The channel's messages, oldest first, without ephemeral or deleted ones."""
        return [post.message for post in self.posts[channel_id] if not post.message.get("deleted")]

    # ---- What the bot may do

    def _rights(self, channel: Json) -> Permissions:
        """A thread has its parent's. As on Discord, these do not show whether the bot is in a private one."""
        overwrites = self.channels[channel["parent_id"] if "thread_metadata" in channel else channel["id"]]
        denied = sum(int(overwrite["deny"]) for overwrite in overwrites.get("permission_overwrites", []))
        rights = Permissions(self.granted.value & ~denied)
        return rights if rights.view_channel else Permissions.none()

    def _sees(self, channel: Json) -> bool:
        if channel["id"] in self._present:
            return False
        if "guild_id" not in channel:
            return True
        rights = self._rights(channel)
        outside = channel["type"] == PRIVATE_THREAD and "member" not in channel and not rights.manage_threads
        return rights.view_channel and not outside and channel["guild_id"] not in self.without_bot

    def _reach(self, channel_id: str, *needed: str) -> Json:
        channel = found(self.channels, channel_id, 10003, "Channel")
        if not self._sees(channel):
            raise RefusalError(403, 50001, "Missing Access")
        if "guild_id" in channel and not all(getattr(self._rights(channel), name) for name in needed):
            raise RefusalError(403, 50013, "Missing Permissions")
        return channel

    def _check_post(self, channel_id: str, uploads: Uploads) -> Json:
        channel = self._reach(channel_id)
        thread = channel.get("thread_metadata")
        self._reach(
            channel_id, "send_messages_in_threads" if thread else "send_messages", *["attach_files"] * bool(uploads)
        )
        if thread and thread["locked"] and not self._rights(channel).manage_threads:
            raise RefusalError(403, 160005, "Thread is locked")
        for user in channel.get("recipients", []):
            if user["id"] not in self.members and not (user["id"] in self.installed and self.installs_open_dms):
                raise RefusalError(*installs.NO_SHARED_SERVER)
            if user["id"] in self.closed_dms:
                raise RefusalError(*installs.CLOSED)
        return channel

    def _check_uploads(self, channel_id: str, uploads: Uploads) -> None:
        """This holds for replies too."""
        if uploads and self.channels[channel_id].get("guild_id") in self.without_uploads:
            raise RefusalError(403, 400001, "Access to file uploads has been limited for this guild")

    # ---- Storage

    def _new_thread(self, parent_id: str, name: str, kind: int, owner_id: str) -> Json:
        thread_id = self._new_id()
        self.channels[thread_id] = {
            "id": thread_id, "type": kind, "guild_id": self.channels[parent_id]["guild_id"], "parent_id": parent_id,
            "name": name, "owner_id": owner_id, "message_count": 0, "member_count": 1,
            "thread_metadata": {
                "archived": False, "locked": False, "auto_archive_duration": 10080,
                "archive_timestamp": datetime.now(UTC).isoformat(),
            },
        }  # fmt: skip
        return self.channels[thread_id]

    def _join(self, thread: Json) -> None:
        joined = datetime.now(UTC).isoformat()
        thread["member"] = {"id": thread["id"], "user_id": self.bot_user["id"], "join_timestamp": joined, "flags": 0}

    def _new_id(self) -> str:
        return str((int(time.time() * 1000) - DISCORD_EPOCH_MS) << 22 | next(self._counter) % 2**22)

    def _wake(self, channel_id: str) -> None:
        if event := self._changed.pop(channel_id, None):
            event.set()

    def _create(self, channel_id: str, body: Json, uploads: Uploads, via: Via) -> Json:
        message: Json = {
            "id": self._new_id(), "channel_id": channel_id, "author": self.bot_user, "type": 0, "flags": 0,
            "content": "", "embeds": [], "components": [], "attachments": [],
            "timestamp": datetime.now(UTC).isoformat(), "edited_timestamp": None,
        }  # fmt: skip
        self.messages[message["id"]] = self._edit(message, body, uploads)
        message["flags"] = (body.get("flags") or 0) | (EPHEMERAL if channel_id in self._private_replies else 0)
        if not message["flags"] & EPHEMERAL:
            default = {"parse": ["users", "roles", "everyone"] if via == "channel" else ["users"]}
            allowed = default if body.get("allowed_mentions") is None else body["allowed_mentions"]
            self.posts[channel_id].append(Post(message, via, allowed, pings_of(message, allowed)))
        return message

    def _edit(self, message: Json, body: Json, uploads: Uploads) -> Json:
        self._check_uploads(message["channel_id"], uploads)
        for key in ("content", "embeds", "components"):
            if key in body:
                message[key] = body[key] or ("" if key == "content" else [])
        # Who can see a message is fixed when it is made.
        message["flags"] = (message["flags"] | (body.get("flags") or 0) & ~EPHEMERAL) & ~LOADING
        if "attachments" in body:
            kept = {a["id"]: a for a in message["attachments"]}
            message["attachments"] = [
                kept.get(str(a["id"])) or self._store(a, uploads[f"files[{a['id']}]"]) for a in body["attachments"]
            ]
        self._wake(message["channel_id"])
        return message

    def _store(self, attachment: Json, data: bytes) -> Json:
        file_id = self._new_id()
        url = f"{self.url}/cdn/{file_id}/{attachment['filename']}"
        kind, _ = mimetypes.guess_type(attachment["filename"])
        self.files[file_id] = data if self.keep_pictures or kind != "image/png" else b""
        return {**attachment, "id": file_id, "size": len(data), "content_type": kind, "url": url, "proxy_url": url}
