"""``/carolus-admin check``: really doing all that a game does, here and by direct message, and saying what worked."""

from collections.abc import Coroutine, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import discord

from bot.services import server_settings
from bot.services.shut_channels import Obstacle
from bot.ui.admin.moderating import moderator
from bot.ui.admin.setting import Setting
from bot.ui.discord_api import channels, permissions, time_limit
from bot.ui.discord_api.errors import FAILURES, Remedy, is_shut, remedy
from bot.ui.interaction.call import Call
from bot.ui.messages import screens
from bot.ui.messages.screens import Attachment, Screen
from bot.ui.table import threads
from bot.ui.wording.refusals import WordedError
from render import draw_board
from rules import HouseRules, start
from rules.dice import Dice

_SECONDS_A_STEP = 15


@dataclass
class _Checkup:
    call: Call
    settings: Sequence[Setting]
    lines: list[str] = field(default_factory=list)
    faults: int = 0
    posted: list[discord.Message] = field(default_factory=list)

    async def run(self) -> Screen:
        interaction = self.call.interaction
        here = interaction.client.get_partial_messageable(self.call.caller.channel_id)
        await self._try_posting(here)
        if interaction.guild:
            await self._step(
                interaction.guild.fetch_member(interaction.user.id),
                self.call.lang.say("I can see whether a player is still in the server."),
                self.call.lang.say("I cannot see whether a player is still in the server."),
            )
        thread = await self._try_thread()
        await self._clear_up(thread)
        works_here = not self.faults
        await self._look_at_other_channels()
        works_elsewhere = not self.faults
        await self._try_direct_message()
        if not works_here:
            head = self.call.lang.say("**Not everything works in this channel.**")
        elif not works_elsewhere:
            head = self.call.lang.say("**Games work in this channel, but another channel needs attention.**")
        elif self.faults:
            head = self.call.lang.say("**Games work in this channel, but my direct message did not reach you.**")
        else:
            head = self.call.lang.say("**Everything that I tried works here.**")
        return Screen("\n".join([head, *self.lines]))

    async def _try_posting(self, here: discord.PartialMessageable) -> None:
        interaction = self.call.interaction
        missing = permissions.lacking(
            interaction.app_permissions, self.call.lang, in_thread=isinstance(interaction.channel, discord.Thread)
        )
        if not await self._step(
            self._post(here), self.call.lang.say("I can post."), self.call.lang.say("I cannot post."), missing
        ):
            return
        if files := await self._board():
            await self._step(
                self._post(here, files),
                self.call.lang.say("I can post a picture."),
                self.call.lang.say("I cannot post a picture."),
                missing,
            )
        else:
            self._fail(self.call.lang.say("I cannot draw a picture."), self.call.lang.say("The host's log says why."))
        edit = self.posted[-1].edit(content=self.call.lang.say("This test was edited, and will be deleted."))
        await self._step(
            edit, self.call.lang.say("I can edit my posts."), self.call.lang.say("I cannot edit my posts.")
        )

    async def _try_thread(self) -> discord.Thread | None:
        channel = self.call.interaction.channel
        if not isinstance(channel, discord.TextChannel):
            self.lines.append(self.call.lang.say("➖ I tried no thread, since I can open one only in a text channel."))
            return None
        try:
            thread = await threads.open_thread(self.call, channel, self.call.lang.say("Carolus Magnus: a test"))
        except WordedError as error:
            self._fail(self.call.lang.say("I cannot open a thread."), error.text)
            return None
        self.lines.append(self.call.lang.say("✅ I can open a thread."))
        missing = permissions.lacking(self.call.interaction.app_permissions, self.call.lang, in_thread=True)
        await self._step(
            self._post(thread),
            self.call.lang.say("I can post in a thread."),
            self.call.lang.say("I cannot post in a thread."),
            missing,
        )
        return thread

    async def _look_at_other_channels(self) -> None:
        """Those that the server's settings have the bot post in. Their permissions are read, and nothing is posted."""
        call, lang = self.call, self.call.lang
        stored = await server_settings.get(call.repository, call.caller.guild_id)
        for setting in self.settings:
            if (verdicts := setting.verdicts(lang)) and (channel := await setting.get(call, stored)):
                works, fails = verdicts
                if cause := channels.obstacle_in(call.interaction, channel, lang):
                    self._fail(fails, cause)
                else:
                    self.lines.append(f"✅ {works}")

    async def _try_direct_message(self) -> None:
        """By the way that a private game's posts take. It stays, so that the moderator can see how it arrived."""
        call, lang = self.call, self.call.lang

        async def send(channel_id: int) -> None:
            text = lang.say("This is the test that you asked for. Private games and reminders can reach you here.")
            await call.interaction.client.get_partial_messageable(channel_id).send(text, files=await self._board())

        try:
            await time_limit.within(_SECONDS_A_STEP, call.direct.use(call.caller.user, send))
        except FAILURES as error:
            advice = lang.say("Allow **Direct Messages** in this server's **Privacy Settings**, and do not block me.")
            cause = advice if is_shut(error) else self._bare_cause(error)
            self._fail(lang.say("I cannot send you a direct message."), cause)
        else:
            self.lines.append(lang.say("✅ I can send you a direct message."))

    async def _board(self) -> list[discord.File]:
        picture = Attachment(
            "board.png",
            partial(draw_board, start(Dice(bytes(32)).setup(2, HouseRules())), lang=self.call.lang),
            self.call.lang.say("A board"),
        )
        return await screens.files(Screen("", attachments=[picture]), self.call.media.draw)

    async def _clear_up(self, thread: discord.Thread | None) -> None:
        if not all([await _quietly(message.delete()) for message in self.posted]):
            self.lines.append(self.call.lang.say("-# I could not delete all my test posts."))
        if not thread or (self.call.interaction.app_permissions.manage_threads and await _quietly(thread.delete())):
            return
        await _quietly(thread.edit(archived=True))
        self.lines.append(
            self.call.lang.say(
                "-# I may not delete threads, so {thread} is left for you to delete.", thread=thread.mention
            )
        )

    async def _post(self, channel: discord.abc.Messageable, files: list[discord.File] | None = None) -> None:
        self.posted.append(
            await channel.send(
                self.call.lang.say("This is a test, and will be deleted."), files=files or [], silent=True
            )
        )

    async def _step(
        self, doing: Coroutine[Any, Any, object], works: str, fails: str, missing: Sequence[str] = ()
    ) -> bool:
        """``missing`` are the permissions to blame if it is refused."""
        try:
            await time_limit.within(_SECONDS_A_STEP, doing)
        except FAILURES as error:
            self._fail(fails, self._cause(error, missing))
            return False
        self.lines.append(f"✅ {works}")
        return True

    def _fail(self, what: str, why: str) -> None:
        self.faults += 1
        self.lines.append(f"❌ {what} {why}")

    def _cause(self, error: Exception, missing: Sequence[str]) -> str:
        verdict = remedy(error)
        if isinstance(verdict, Obstacle) and (
            found := permissions.time_out(self.call.interaction.guild, self.call.lang)
        ):
            return found
        if isinstance(verdict, Obstacle) and missing:
            names = self.call.lang.listed([f"**{name}**" for name in missing])
            return self.call.lang.say("Allow me {permissions} in this channel's permissions.", permissions=names)
        if isinstance(verdict, Obstacle) and (
            found := permissions.obstacle_here(self.call.interaction, self.call.lang)
        ):
            return found
        if verdict is Remedy.WITHOUT_FILES:
            return self.call.lang.say("Discord has limited this server's uploads, so I send boards as text.")
        return self._bare_cause(error)

    def _bare_cause(self, error: Exception) -> str:
        if isinstance(error, discord.HTTPException):
            return self.call.lang.say(
                "Discord answered with status {status} and error code {code}.", status=error.status, code=error.code
            )
        return self.call.lang.say("Discord did not answer in time. Try again in a few minutes.")


async def _quietly(doing: Coroutine[Any, Any, object]) -> bool:
    try:
        await time_limit.within(_SECONDS_A_STEP, doing)
    except FAILURES:
        return False
    return True


async def check(settings: Sequence[Setting], call: Call) -> Screen:
    moderator(call)
    return await _Checkup(call, settings).run()
