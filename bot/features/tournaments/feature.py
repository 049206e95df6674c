"""Wires the tournaments into the bot."""

from bot.background.loop import Worker
from bot.feature import Core, Feature
from bot.features.tournaments.services import organising
from bot.features.tournaments.services.director import Director
from bot.features.tournaments.store import tournaments
from bot.features.tournaments.ui import (
    commands,
    game_posts,
    looking,
    refusals,
    running,
    taking_part,
    tournament_channel,
)
from bot.services.events import ChannelDeleted, Erased
from bot.ui.board.additions import Additions
from bot.ui.commands.parts import Once
from bot.ui.messages.button_ids import Action


def _start(core: Core) -> list[Worker]:
    core.repository.events.react(ChannelDeleted, organising.lose_channel)
    core.repository.events.react(Erased, organising.lose_player)
    return [Director(core.repository).worker]


FEATURE = Feature(
    commands=[commands.Organising, commands.Looking],
    buttons={
        Action.SIGN_UP: running.press_sign_up,
        Action.ENTER: taking_part.press_join,
        Action.UNENTER: taking_part.press_leave,
        Action.DROP_OUT: taking_part.press_withdraw,
        Action.WHICH_TOURNAMENT: running.press_which,
        Action.START_EARLY: running.press_start,
        Action.RESCHEDULE: running.press_reschedule,
        Action.WITHDRAW: running.press_remove,
        Action.CALL_OFF: running.press_cancel,
        Action.NEXT_SEASON: running.press_next_season,
        Action.TOURNAMENTS: looking.press_tournaments,
        Action.STANDINGS: looking.press_standings,
        Action.SHARE_STANDINGS: Once(looking.press_share),
        Action.POOL_GAMES: looking.press_games,
        Action.SPREADSHEET: looking.press_spreadsheet,
    },
    additions=Additions(
        refusals=[refusals.about_tournaments, refusals.about_entrants],
        to_games=[taking_part.beside_games],
        to_erasing=[taking_part.before_erasing],
    ),
    personal=tournaments.PERSONAL,
    posts=[*tournament_channel.KINDS, *game_posts.KINDS],
    start=_start,
    leave=taking_part.leave,
)
