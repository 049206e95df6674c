"""Wires seeks, pairings and the club channel into the bot."""

from bot.background.loop import Worker
from bot.feature import Core, Feature
from bot.features.club.services.seeking import forget
from bot.features.club.store import seeks
from bot.features.club.ui import commands, seeking
from bot.services.events import Erased
from bot.ui.board.additions import Additions
from bot.ui.messages.button_ids import Action


def _start(core: Core) -> list[Worker]:
    core.repository.events.react(Erased, lambda work, erased: forget(work.tx, erased.player))
    return []


FEATURE = Feature(
    commands=[commands.Seeking, commands.Pairing],
    buttons={
        Action.ACCEPT_SEEK: seeking.press_accept,
        Action.WITHDRAW_SEEK: seeking.press_withdraw,
        Action.SIT: seeking.press_sit,
    },
    additions=Additions(refusals=[seeking.refusals]),
    personal=seeks.PERSONAL,
    start=_start,
)
