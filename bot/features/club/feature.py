"""Wires seeks, pairings and the club channel into the bot."""

from functools import partial

from bot.background.loop import Worker
from bot.feature import Core, Feature
from bot.features.club.services import archiving, noticeboard, settings
from bot.features.club.services.announcing import Announcer
from bot.features.club.services.seek_upkeep import SeekUpkeep
from bot.features.club.services.seeking import forget
from bot.features.club.store import seeks
from bot.features.club.ui import club_channel, commands, seeking
from bot.features.club.ui.actions import ClubAction
from bot.features.club.ui.settings import ClubChannel
from bot.services.events import ChannelDeleted, Erased, GameChanged, SettingsChanged
from bot.ui.board.additions import Additions
from bot.ui.discord_api import membership


def _start(core: Core) -> list[Worker]:
    core.repository.events.react(SettingsChanged, settings.follow)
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
        ClubAction.ACCEPT_SEEK: seeking.press_accept,
        ClubAction.WITHDRAW_SEEK: seeking.press_withdraw,
        ClubAction.SIT: seeking.press_sit,
    },
    settings=[ClubChannel()],
    additions=Additions(refusals=[seeking.refusals]),
    personal=seeks.PERSONAL,
    posts=club_channel.KINDS,
    start=_start,
)
