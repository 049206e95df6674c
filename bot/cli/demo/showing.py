"""What the page shows to a member in a place, as JSON."""

import io
from typing import Any

import discord
from PIL import Image
from simcord import ChannelHandle

from bot.cli.demo.cast import Member, Visit
from bot.cli.demo.markup import Markup, address
from bot.cli.demo.world import World

BOT_NAME = "Carolus"
Json = dict[str, Any]


class Showing:
    def __init__(self, world: World) -> None:
        self._world = world
        self.files: dict[str, discord.Attachment] = {}
        """Those that a page has been told of, by id."""
        self._sizes: dict[int, tuple[int, int]] = {}

    async def page(self, visit: Visit) -> Json:
        """Showing a place counts as reading it."""
        world, member = self._world, visit.member
        revision, members, messages = world.revision, world.members.values(), visit.messages()
        world.unread.catch_up()
        world.unread.read(member.actor.id, visit.place.id)
        users = {each.actor.id: each.part.name for each in members}
        places = {place.id: _title(place) for each in members for place in each.places()}
        markup = Markup(users, places, world.env.now().astimezone())
        return {
            "revision": revision,
            "now": f"{markup.now:%a} {markup.now.day} {markup.now:%b, %H:%M}",
            "member": member.part.name,
            "place": str(visit.place.id),
            "members": [
                {**each.part._asdict(), "pings": sum(self._pings(each, place) for place in each.places())}
                for each in members
            ],
            "places": [self._place(member, place) for place in member.places()],
            "messages": [
                await self._message(visit, each, markup) for each in messages if each.id not in world.dismissed
            ],
        }

    def _pings(self, member: Member, place: ChannelHandle) -> int:
        """Every direct message notifies."""
        unread = self._world.unread
        return (unread.pings if place.guild else unread.posts)(member.actor.id, place.id)

    def _place(self, member: Member, place: ChannelHandle) -> Json:
        return {
            "id": str(place.id),
            "title": _title(place),
            "kind": "thread" if place.is_thread else "channel" if place.guild else "direct",
            "unread": self._world.unread.posts(member.actor.id, place.id) > 0,
            "pings": self._pings(member, place),
        }

    async def _message(self, visit: Visit, message: discord.Message, markup: Markup) -> Json:
        sent = message.created_at.astimezone(markup.now.tzinfo)
        return {
            "id": str(message.id),
            "author": markup.users.get(message.author.id, BOT_NAME),
            "bot": message.author.bot,
            "sent": f"{sent:%a %H:%M}",
            "answers": self._world.answers_to.get(message.id),
            "private": message.flags.ephemeral,
            "pings": self._world.unread.pinged(visit.actor.id, visit.place.id, message.content),
            "html": markup.html(_content(message, visit.place)),
            "files": [await self._file(attachment) for attachment in message.attachments],
            "rows": [
                list(map(_control, row.children)) for row in message.components if isinstance(row, discord.ActionRow)
            ],
        }

    async def _file(self, attachment: discord.Attachment) -> Json:
        """A picture's size lets the page keep its room while it loads."""
        self.files[str(attachment.id)] = attachment
        if is_picture(attachment) and attachment.id not in self._sizes:
            self._sizes[attachment.id] = Image.open(io.BytesIO(await attachment.read())).size
        return {
            "url": f"files/{attachment.id}",
            "name": attachment.filename,
            "alt": attachment.description or attachment.filename,
            "size": self._sizes.get(attachment.id),
        }


def is_picture(attachment: discord.Attachment) -> bool:
    return attachment.content_type in ("image/png", "image/gif")


def form(modal: Json) -> Json:
    """The bot's forms are labelled text fields."""
    fields = [
        {"label": row["label"], "description": row.get("description"), **row["component"]}
        for row in modal["components"]
    ]
    return {"title": modal["title"], "fields": fields}


def _content(message: discord.Message, place: ChannelHandle) -> str:
    if message.type is discord.MessageType.thread_created:  # simcord does not say which, but ids rise with time.
        thread = max((each.id for each in place.threads if each.id < message.id), default=0)
        return f"-# Started a thread: <#{thread}>"
    return "-# Thinking…" if message.flags.loading else message.content


def _title(place: ChannelHandle) -> str:
    if not place.guild:
        return f"@{BOT_NAME}"
    return str(place.name) if place.is_thread else f"#{place.name}"


def _control(control: discord.Button | discord.SelectMenu | discord.TextInput) -> Json:
    shown: Json = dict(control.to_dict())
    return shown | {"url": address(shown["url"])} if shown.get("url") else shown
