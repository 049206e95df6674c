"""A simulated server with the real bot in it, and players who type and tap."""

import random
from dataclasses import dataclass
from datetime import timedelta

import discord
import simcord
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from bot.simulation import Simulation
from bot.store import outbox
from rules import LayDisc, NameCrowns, Phase, read_record, replay
from rules.notation import write_placements
from tests.bot.beyond import Beyond
from tests.playing import random_move

HOUR, DAY = 3600, 86_400
QUICK_GAMES = {2: 2, 3: 20, 4: 24}
"""By players, a seed for ``club.rng`` that wins by castles within 30 turns, with a takeover and a merge on the way."""


def controls(message):
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [control for row in rows for control in row["components"]]


def labels(message):
    return [control["label"] for control in controls(message) if "label" in control]


def full_name(command):
    return command if command.startswith("carolus") else f"carolus {command}"


def shown(result):
    """The private message that answered an interaction."""
    assert result.acknowledged
    message = (result.followups or [result.response])[-1]
    assert message.ephemeral
    return message


@dataclass
class Sent:
    """A post as the bot sent it to Discord."""

    content: str
    pings: list[int]
    silent: bool
    pictures: int


class Club(Simulation):
    def __init__(self, *args, **options):
        super().__init__(*args, **options)
        self.beyond = Beyond(self.env)

    async def start(self):
        await super().start()
        self.guild = self.env.create_guild()
        self.channel = self.guild.create_text_channel("games")
        self.members = [self.member(name) for name in ("Ada", "Bob", "Cy", "Di", "Eve")]
        self.ada, self.bob, self.cy, self.di, self.eve = self.members
        self.rng = random.Random(1)
        await self.env.settle()

    def member(self, name, username=None):
        return self.guild.add_member(self.env.create_user(username or name.lower(), global_name=name))

    async def new_channel(self, **denied):
        overwrites = {self.guild.default_role: discord.PermissionOverwrite(**denied)}
        channel = self.guild.create_text_channel(f"room{len(self.guild.channels)}", overwrites=overwrites)
        await self.env.settle()
        return channel

    async def delete_channel(self, channel):
        """This and the next two are a moderator's doing: the bot itself may not."""
        self.env.backend.delete_channel(channel.id)
        await self.env.settle()

    async def edit_thread(self, thread, **metadata):
        self.env.backend.edit_channel(thread.id, {}, thread_metadata=metadata)
        await self.env.settle()

    async def deny(self, member_id, channel=None, **permissions):
        """Set a member's overwrite, as in ``send_messages=False``. With no permissions it is lifted."""
        allow, deny = discord.PermissionOverwrite(**permissions).pair()
        overwrite = Overwrite(target_id=member_id, type=OverwriteType.MEMBER, allow=allow.value, deny=deny.value)
        self.env.backend.set_overwrite((channel or self.channel).id, overwrite)
        await self.env.settle()

    async def say(self, member, command, channel=None, **options):
        """A ``member`` that is a bare user says it in their direct message."""
        where = [] if isinstance(member, simcord.UserHandle) else [channel or self.channel]
        return shown(await member.slash(*where, full_name(command), **options))

    async def in_dm(self, member):
        """The member's user, and the direct message that they have with the bot."""
        await member.send_dm("hello")
        return member.user, member.user.dm_channel

    async def suggest(self, member, command, option, typed="", channel=None, **options):
        return await member.autocomplete(channel or self.channel, full_name(command), option, typed, **options)

    async def tap(self, member, message, label):
        """Press the first button whose label starts like this."""
        button = next((c for c in controls(message) if c.get("label", "").startswith(label)), None)
        assert button, f"no button {label!r} among {labels(message)}"
        return shown(await member.click(message, custom_id=button["custom_id"]))

    async def pick(self, member, message, value):
        (menu,) = (c for c in controls(message) if any(o["value"] == value for o in c.get("options", [])))
        return shown(await member.select(message, [value], custom_id=menu["custom_id"]))

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    async def begin(self, players=2, channel=None, members=None, **options):
        first, *others = members or self.members[:players]
        await self.say(first, "new", channel, players=players, **options)
        for member in others:
            await self.say(member, "join", channel)

    async def table(self, channel=None):
        """The channel's newest game, as stored. For a direct message, its user's newest private one."""
        async with self.database.read() as tx:
            sql = "SELECT id FROM games WHERE channel_id = ? ORDER BY rowid DESC"
            private = (
                "SELECT g.id FROM games g JOIN seats s ON s.game_id = g.id JOIN identities i"
                " ON i.player_id IN (s.player_id, starter_id) WHERE g.guild_id = 0 AND direct_channel = ?"
                " ORDER BY g.rowid DESC"
            )
            place = [(channel or self.channel).id]
            row = await tx.first(sql, place) or await tx.first(private, place)
        return await self.bot.repository.look(None, row["id"])

    async def state(self, channel=None):
        return (await self.table(channel)).state

    async def seated(self, channel=None):
        """The members in seat order, with None where there is no person."""
        return self._seated_at(await self.table(channel))

    def _seated_at(self, table):
        by_id = {member.id: member for member in self.members}
        return [chair.user and by_id[chair.user.discord_id] for chair in table.chairs]

    async def actor(self, channel=None):
        table = await self.table(channel)
        return self._seated_at(table)[table.state.to_act - 1]

    async def other(self, channel=None):
        actor = await self.actor(channel)
        return next(member for member in await self.seated(channel) if member and member is not actor)

    async def type_move(self, move, channel=None):
        member = (await self.seated(channel))[move.seat - 1]
        if isinstance(move, LayDisc):
            return await self.say(member, "disc", channel, number=move.number)
        if isinstance(move, NameCrowns):
            return await self.say(member, "crowns", channel, clans=" ".join(map(str, move.clans)))
        reply = await self.say(member, "turn", channel, paladins=write_placements(move.placements), steps=move.steps)
        return await self.tap(member, reply, "Play it again") if "Play it again" in labels(reply) else reply

    async def move(self, channel=None):
        return await self.type_move(random_move(await self.state(channel), self.rng), channel)

    async def play_until(self, reached, channel=None):
        """Random typed moves until a phase, or until a test of the position holds."""
        test = (lambda state: state.phase is reached) if isinstance(reached, Phase) else reached
        while not test(state := await self.state(channel)):
            await self.type_move(random_move(state, self.rng), channel)
        return state

    async def pass_play(self, channel=None):
        """Random typed moves until it is someone else's move."""
        seat = (await self.state(channel)).to_act
        return await self.play_until(lambda state: state.to_act != seat, channel)

    async def confirm(self, member, command, channel=None, **options):
        """A command, and the first button of the question that it asks."""
        question = await self.say(member, command, channel, **options)
        return await self.tap(member, question, labels(question)[0])

    async def decide(self, member, message, label):
        """Press a button that settles a matter at once, and confirm it."""
        return await self.tap(member, await self.tap(member, message, label), "Yes")

    async def time_out(self, member, seconds):
        """A moderator's doing. With 0 it is lifted."""
        until = (self.env.now() + timedelta(seconds=seconds)).isoformat() if seconds else None
        self.env.backend.edit_member(self.guild.id, member.id, {"timed_out_until": until})
        await self.env.settle()

    async def moderator(self):
        role = self.guild.create_role("Moderators", permissions=discord.Permissions(manage_channels=True))
        member = self.guild.add_member(self.env.create_user("mod"), roles=[role])
        await self.env.settle()
        return member

    def refuse_posts(self, status, code=0, times=None):
        self.env.inject_error("POST", f"/channels/{self.channel.id}/messages", status=status, code=code, times=times)

    def allow_posts(self):
        self.env.backend.faults.clear()

    async def exported(self, channel=None):
        record = read_record(await (await self.say(self.eve, "export", channel)).attachments[0].read())
        assert replay(record) == await self.state(channel)
        return record

    def post(self, channel=None):
        return (channel or self.channel).last_message

    def sent(self, channel=None):
        """Every attempt to post in a channel. Only the request shows whom it may notify."""
        path = f"/channels/{(channel or self.channel).id}/messages"
        bodies = [r.json for r in self.env.http_requests if (r.method, r.path) == ("POST", path)]
        assert not any(body["allowed_mentions"]["parse"] for body in bodies)
        return [
            Sent(
                body["content"],
                [int(user) for user in body["allowed_mentions"].get("users", []) if f"<@{user}>" in body["content"]],
                bool(body.get("flags", 0) & discord.MessageFlags.silent.flag),
                len(body.get("attachments", [])),
            )
            for body in bodies
        ]

    def pings(self, member, channel=None):
        return sum(member.id in sent.pings and not sent.silent for sent in self.sent(channel))

    async def waiting(self, lanes=""):
        """The kinds of the unsent posts, in the lanes whose names begin like this."""
        async with self.database.read() as tx:
            return [post.kind for post in await outbox.waiting(tx) if post.lane.startswith(lanes)]

    async def dump(self):
        """Everything stored, to show that a refusal changed nothing."""
        async with self.database.read() as tx:
            tables = [row[0] for row in await tx.run("SELECT name FROM sqlite_master WHERE type = 'table'")]
            return {t: [tuple(row) for row in await tx.run(f"SELECT * FROM {t}")] for t in tables if t != "facts"}
