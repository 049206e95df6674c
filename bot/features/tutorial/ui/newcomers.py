"""The way from a game's post to the tutorial, for someone who has never taken a turn."""

from bot.features.tutorial import services
from bot.features.tutorial.ui import help_pages, lesson_screens
from bot.game.table import Table
from bot.services.repository import Repository
from bot.ui.board.additions import UnderPost
from bot.ui.wording.markup import small
from render.words.language import Language
from rules import Phase


async def under_post(repository: Repository, table: Table, seq: int, lang: Language) -> UnderPost:
    if not await services.awaits_a_newcomer(repository, table):
        return UnderPost()
    state = table.history.state_at(seq)
    dealt = lang.say("Dice dealt your first paladins. A **crown** is a joker: tap a colour for each.")
    return UnderPost(
        before_advice=[dealt] if state.phase is Phase.CROWNS and state.laying else [],
        last_lines=[small(lang.say("Unsure of a rule? The **Tutorial** takes five minutes, and only you see it."))],
        explaining=[lesson_screens.invitation(lang), help_pages.button(lang.say("How to play"))],
    )
