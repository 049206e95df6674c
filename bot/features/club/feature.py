"""Wires seeks, pairings and the club channel into the bot."""

from functools import partial

from bot.background.loop import Worker
from bot.feature import Core, Feature
from bot.features.club.services import archiving, noticeboard
from bot.features.club.services.announcing import Announcer
from bot.features.club.services.seek_upkeep import SeekUpkeep
from bot.features.club.services.seeking import forget
from bot.features.club.store import seeks
from bot.features.club.ui import club_channel, commands, seeking
from bot.services.events import ChannelDeleted, Erased, GameChanged
from bot.ui.board.additions import Additions
from bot.ui.discord_api import membership
from bot.ui.messages.button_ids import Action


def _start(core: Core) -> list[Worker]:
    core.repository.events.react(Erased, lambda work, erased: forget(work.tx, erased.player))
    core.repository.events.react(ChannelDeleted, noticeboard.lose_channel)
    core.repository.events.react(GameChanged, archiving.note_end)
    return [Announcer(core.repository).worker, SeekUpkeep(core.repository, partial(_look, core)).worker]


async def _look(core: Core, guild_id: int, discord_id: int) -> frozenset[int] | None:
    guild = core.client.get_guild(guild_id)
    if guild is None or guild.unavailable:
        return None
    await core.sender.wait_for_turn()
    return await membership.visible_channels(guild, discord_id)


FEATURE = Feature(
    commands=[commands.Seeking, commands.Pairing],
    buttons={
        Action.ACCEPT_SEEK: seeking.press_accept,
        Action.WITHDRAW_SEEK: seeking.press_withdraw,
        Action.SIT: seeking.press_sit,
    },
    additions=Additions(refusals=[seeking.refusals]),
    personal=seeks.PERSONAL,
    posts=club_channel.KINDS,
    start=_start,
)
