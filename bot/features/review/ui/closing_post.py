"""The buttons that lead from the end of a game to its review."""

from bot.features.review.ui.actions import ReviewAction
from bot.game.table import Table
from bot.services.repository import Repository
from bot.ui.board.additions import UnderPost
from bot.ui.messages.button_ids import Press
from bot.ui.messages.screens import Button
from render.words.language import Language


async def under_post(_: Repository, table: Table, _seq: int, lang: Language) -> UnderPost:
    replay = Button(lang.say("Replay"), Press.at(table, ReviewAction.REPLAY))
    return UnderPost(afterwards=[replay, Button(lang.say("Analysis"), Press(ReviewAction.ANALYSIS, table.game.id))])
