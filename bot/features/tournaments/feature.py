"""Wires the tournaments into the bot."""

from bot.background.loop import Worker
from bot.feature import Core, Feature
from bot.features.tournaments import store
from bot.features.tournaments.services import organising
from bot.features.tournaments.services.director import Director
from bot.features.tournaments.ui import (
    commands,
    game_posts,
    looking,
    refusals,
    running,
    taking_part,
    tournament_channel,
)
from bot.features.tournaments.ui.actions import TournamentAction
from bot.services.events import ChannelDeleted, Erased
from bot.ui.board.additions import Additions
from bot.ui.commands.parts import Once


def _start(core: Core) -> list[Worker]:
    core.repository.events.react(ChannelDeleted, organising.lose_channel)
    core.repository.events.react(Erased, organising.lose_player)
    return [Director(core.repository).worker]


FEATURE = Feature(
    commands=[commands.Organising, commands.Looking],
    buttons={
        TournamentAction.SIGN_UP: running.press_sign_up,
        TournamentAction.ENTER: taking_part.press_join,
        TournamentAction.UNENTER: taking_part.press_leave,
        TournamentAction.DROP_OUT: taking_part.press_withdraw,
        TournamentAction.WHICH_TOURNAMENT: running.press_which,
        TournamentAction.START_EARLY: running.press_start,
        TournamentAction.RESCHEDULE: running.press_reschedule,
        TournamentAction.WITHDRAW: running.press_remove,
        TournamentAction.CALL_OFF: running.press_cancel,
        TournamentAction.NEXT_SEASON: running.press_next_season,
        TournamentAction.TOURNAMENTS: looking.press_tournaments,
        TournamentAction.STANDINGS: looking.press_standings,
        TournamentAction.SHARE_STANDINGS: Once(looking.press_share),
        TournamentAction.POOL_GAMES: looking.press_games,
        TournamentAction.SPREADSHEET: looking.press_spreadsheet,
    },
    additions=Additions(
        refusals=[refusals.about_tournaments, refusals.about_entrants],
        to_games=[taking_part.beside_games],
        to_erasing=[taking_part.before_erasing],
    ),
    personal=store.PERSONAL,
    posts=[*tournament_channel.KINDS, *game_posts.KINDS],
    start=_start,
    leave=taking_part.leave,
)
