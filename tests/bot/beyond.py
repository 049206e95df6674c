"""What simcord lacks: user installs, places that the bot is not in, and direct messages that are refused.

To simcord, such a place is one more server, so its people type and tap by simcord's own calls. The bot never hears of
that server, cannot reach it, and gets its interactions reworded as Discord would send them.
"""

import math
from datetime import timedelta

import simcord
from simcord.backend import serializers
from simcord.http import router

from tests.loopback_discord import installs
from tests.loopback_discord.messages import AUTOCOMPLETE, COMMAND, EPHEMERAL, MESSAGE, THINKING
from tests.loopback_discord.world import DM, GROUP


class _Guilds(dict):
    """simcord tells a bot that starts of all ``values``."""

    def __init__(self, foreign):
        super().__init__()
        self._foreign = foreign

    def values(self):
        return [guild for guild in super().values() if guild.id not in self._foreign]


class Elsewhere:
    """A friend's DM, a group, or a server without the bot. A person is a member of the club or a bare user."""

    def __init__(self, guild, people, *, is_server, private_replies):
        self.is_server, self.private_replies = is_server, private_replies
        self.channel = guild.create_text_channel("general")
        self._actors = {person.id: guild.add_member(getattr(person, "user", person)) for person in people}

    def actor(self, person):
        """The person in this place, for simcord's own calls and for ``club.pick``."""
        return self._actors[person.id]

    async def say(self, person, command, **options):
        """The last message of the reply, be it public or private."""
        name = command if command.startswith("carolus") else f"carolus {command}"
        people = simcord.MemberActor | simcord.UserHandle
        options = {key: self._named(value) if isinstance(value, people) else value for key, value in options.items()}
        return _last(await self.actor(person).slash(self.channel, name, **options))

    async def tap(self, person, message, label):
        """Press the first button whose label starts like this."""
        rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
        buttons = [control for row in rows for control in row["components"] if "label" in control]
        button = next((button for button in buttons if button["label"].startswith(label)), None)
        assert button, f"no button {label!r} among {[button['label'] for button in buttons]}"
        return _last(await self.actor(person).click(message, custom_id=button["custom_id"]))

    def history(self, viewer=None):
        """The public messages as they are now, oldest first. With a viewer, their private ones too."""
        return self.channel.history(viewer=viewer and self.actor(viewer))

    def _named(self, person):
        return self._actors.get(person.id) or getattr(person, "user", person)


def _last(result):
    assert result.acknowledged
    return (result.followups or [result.response])[-1]


class Beyond:
    def __init__(self, env):
        self.allows_user_installs = True  # the switch on the application's Installation page, read at each start
        self.installs_open_dms = True  # whether an install lets the bot write to its user; Discord's docs do not say
        self.installed, self.closed_dms = set(), set()  # users' ids
        self.dm_openings = math.inf  # in ten seconds; no limit by default, since simulated time stands still
        self.locales = {}  # by user id, the language of their Discord
        self._env, self._backend, self._emit = env, env.backend, env.backend.emit
        self._places = {}  # by the id of simcord's server
        self._owners = {}  # by token
        self._dms_opened = []
        self._backend.emit, self._backend.guilds, self._backend.beyond = self._tell, _Guilds(self._places), self

    def stranger(self, name, *, installed=False, locale="en-US"):
        """A user who shares no server with the bot."""
        user = self._env.create_user(name.lower(), global_name=name)
        self.locales[user.id] = locale
        if installed:
            self.install(user)
        return user

    def install(self, *people):
        if not self.allows_user_installs:
            raise installs.NotOfferedError("the application allows no user installs")
        self.installed.update(person.id for person in people)

    def close_dms(self, person):
        self.closed_dms.add(person.id)

    def open_dms(self, person):
        self.closed_dms.discard(person.id)

    def conversation(self, *people):
        """A DM between two people, or a group of more."""
        return self._place(people, is_server=False, private_replies=False)

    def foreign_server(self, *people, external_apps=True):
        """Without Use External Apps, every reply there is private."""
        return self._place(people, is_server=True, private_replies=not external_apps)

    def _place(self, people, **kind):
        self._backend.emit = lambda *_: None
        guild = self._env.create_guild()
        self._places[guild.id] = Elsewhere(guild, people, **kind)
        self._backend.emit = self._tell
        return self._places[guild.id]

    def _shares_a_server(self, user_id):
        return any({user_id, self._backend.bot_user.id} <= g.members.keys() for g in self._backend.guilds.values())

    # ---- What the bot hears

    def _tell(self, event, payload):
        place = self._places.get(int(payload.get("guild_id") or 0))
        if event == "INTERACTION_CREATE":
            self._emit(event, self._reworded(dict(payload), place))
        elif not place:
            self._emit(event, payload)

    def _reworded(self, event, place):
        user = event.get("user") or event["member"]["user"]
        user_id = int(user["id"])
        event["locale"] = self.locales.get(user_id, event["locale"])
        server = None if place else event.get("guild_id") or ("0" if self._shares_a_server(user_id) else None)
        if place or "guild_id" not in event:
            event["app_permissions"] = str(installs.REPLYING.value)
        if place and not place.is_server:
            self._as_conversation(event, user)
        owners = installs.owners(server, user["id"] if user_id in self.installed else None)
        if event["type"] in (COMMAND, AUTOCOMPLETE):
            owners = installs.offering(
                self._backend.find_command(event["data"]["name"], None), event["context"], owners
            )
        elif place and "message" in event:  # Whoever taps, it is the install that made the message.
            owners = self._owners[self._backend.interactions[int(event["message"]["interaction_metadata"]["id"])].token]
        if origin := event.get("message", {}).get("interaction_metadata"):
            made_by = self._backend.interactions[int(origin["id"])]
            origin["authorizing_integration_owners"] = self._owners.get(made_by.token, {})
        event["authorizing_integration_owners"] = self._owners[event["token"]] = owners
        return event

    def _as_conversation(self, event, user):
        guild = self._backend.get_guild(int(event["guild_id"]))
        others = guild.members.keys() - {int(user["id"]), guild.owner_id, self._backend.bot_user.id}
        recipients = [serializers.user_payload(self._backend.get_user(other)) for other in others]
        channel = {"id": event["channel_id"], "type": GROUP if len(others) > 1 else DM, "recipients": recipients}
        for key in ("guild_id", "guild_locale", "member"):
            del event[key]
            event.get("message", {}).pop(key, None)
        event["data"].get("resolved", {}).pop("members", None)
        event.update(context=installs.CONVERSATION, user=user, channel=channel)

    # ---- What the bot asks

    def answer(self, method, path, body, ask):
        """``ask`` has simcord answer."""
        match method, path.strip("/").split("/"):
            case "GET", ["oauth2", "applications", "@me"]:
                return ask() | {"integration_types_config": installs.types_config(self.allows_user_installs)}
            case "POST", ["interactions", _, token, "callback"] if body["type"] in (MESSAGE, THINKING):
                self._make_private(token, body.setdefault("data", {}))
            case "POST", ["webhooks", _, token]:
                self._make_private(token, body)
        if refusal := self._refusal(method, path, body):
            # As one of simcord's own faults, so that the request is logged too.
            fault = dict(zip(("status", "code", "message"), refusal, strict=True))
            self._backend.faults.insert(0, {"method": method, "path": path, "times": 1, **fault})
        return ask()

    def _interaction(self, token):
        return self._backend.interactions[self._backend.interaction_tokens[token]]

    def _make_private(self, token, message):
        place = self._places.get(self._interaction(token).guild_id)
        if place and place.private_replies:
            message["flags"] = (message.get("flags") or 0) | EPHEMERAL

    def _refusal(self, method, path, body):
        match method, path.strip("/").split("/"):
            case "PUT", ["applications", _, "commands"]:
                if installs.wants_user_install(body) and not self.allows_user_installs:
                    return installs.INSTALL_NOT_ALLOWED
            case "POST", ["users", "@me", "channels"]:
                return self._refusal_of_opening()
            case _, ["webhooks", _, token, *_] if self._backend.now_iso() >= self._interaction(token).expires_at:
                return installs.TOKEN_EXPIRED
            case "POST", ["webhooks", _, token]:
                if not installs.has_follow_ups_left(self._owners[token], len(self._interaction(token).followup_ids)):
                    return installs.TOO_MANY_FOLLOW_UPS
            case _, ["guilds", guild_id, *_] if int(guild_id) in self._places:
                return 404, 10004, "Unknown Guild"
            case _, ["channels", channel_id, *rest] if channel := self._backend.channels.get(int(channel_id)):
                if channel.guild_id in self._places:
                    return 403, 50001, "Missing Access"
                if channel.recipient_ids and (method, rest) == ("POST", ["messages"]):
                    return self._refusal_of_dm(*channel.recipient_ids)
        return None

    def _refusal_of_opening(self):
        now = self._env.now()
        self._dms_opened = [then for then in self._dms_opened if now - then < timedelta(seconds=10)]
        if len(self._dms_opened) >= self.dm_openings:
            return installs.OPENED_TOO_FAST
        self._dms_opened.append(now)
        return None

    def _refusal_of_dm(self, user_id):
        if not (self._shares_a_server(user_id) or (user_id in self.installed and self.installs_open_dms)):
            return installs.NO_SHARED_SERVER
        return installs.CLOSED if user_id in self.closed_dms else None


def _dispatch(backend, method, path, *, plain=router.dispatch, **request):
    """Every request to simcord passes here. A simulation without a ``Beyond`` is left as it is."""
    if not hasattr(backend, "beyond"):
        return plain(backend, method, path, **request)
    return backend.beyond.answer(method, path, request.get("json"), lambda: plain(backend, method, path, **request))


router.dispatch = _dispatch
