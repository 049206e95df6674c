"""Wires seeks, blocks, pairings and the club channel into the bot."""

from functools import partial

from bot.background.loop import Worker
from bot.feature import Core, Feature
from bot.features.club.services import archiving, noticeboard, settings
from bot.features.club.services.announcing import Announcer
from bot.features.club.services.anywhere import Upkeep
from bot.features.club.services.seek_upkeep import SeekUpkeep
from bot.features.club.services.seeking import forget
from bot.features.club.store import seeks
from bot.features.club.ui import anywhere, blocking, club_channel, commands, seeking
from bot.features.club.ui.actions import ClubAction
from bot.features.club.ui.settings import ClubChannel
from bot.services.events import ChannelDeleted, Erased, GameChanged, SettingsChanged
from bot.ui.board.additions import Additions
from bot.ui.commands.parts import Once
from bot.ui.discord_api import membership


def _start(core: Core) -> list[Worker]:
    core.repository.events.react(SettingsChanged, settings.follow)
    core.repository.events.react(Erased, lambda work, erased: forget(work.tx, erased.player))
    core.repository.events.react(ChannelDeleted, noticeboard.lose_channel)
    core.repository.events.react(GameChanged, archiving.note_end)
    in_servers = SeekUpkeep(core.repository, partial(_look, core))
    return [Announcer(core.repository).worker, in_servers.worker, Upkeep(core.repository).worker]


async def _look(core: Core, guild_id: int, discord_id: int) -> frozenset[int] | None:
    guild = core.client.get_guild(guild_id)
    if guild is None or guild.unavailable:
        return None
    await core.sender.wait_for_turn()
    return await membership.visible_channels(guild, discord_id)


FEATURE = Feature(
    commands=[commands.Seeking, commands.Blocking, commands.Pairing],
    buttons={
        ClubAction.ACCEPT_SEEK: seeking.press_accept,
        ClubAction.WITHDRAW_SEEK: seeking.press_withdraw,
        ClubAction.SIT: seeking.press_sit,
        ClubAction.WIDEN_SEEK: anywhere.press_widen,
        ClubAction.OWN_SEEKS: anywhere.press_own_seeks,
        ClubAction.PLAY_COMPUTER: Once(anywhere.press_computer),
        ClubAction.WHOM_TO_BLOCK: blocking.press_whom,
        ClubAction.BLOCK: blocking.press_block,
        ClubAction.LIFT_BLOCK: blocking.press_lift,
    },
    settings=[ClubChannel()],
    additions=Additions(
        refusals=[seeking.refusals, anywhere.refusals, blocking.refusals], to_post=[blocking.under_post]
    ),
    personal=seeks.PERSONAL,
    posts=club_channel.KINDS,
    start=_start,
)
