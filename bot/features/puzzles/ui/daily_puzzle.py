"""The daily puzzle's post. It pings nobody, and its button opens the puzzle privately."""

from functools import partial

from discord import ButtonStyle

from bot.features.puzzles.model import book
from bot.features.puzzles.model.levels import TOP_LEVEL
from bot.features.puzzles.services import daily
from bot.features.puzzles.ui import solving, wording
from bot.outbox.kinds import Attempt, Done, Kind, Refusal
from bot.outbox.messages import Message
from bot.services.repository import UnitOfWork
from bot.services.shut_channels import Obstacle
from bot.ui.board import position
from bot.ui.messages.button_ids import Action
from bot.ui.messages.screens import Button, Screen
from bot.values.posts import nonce_for
from render.words.language import Language, language_for


def screen(entry: book.Entry, lang: Language) -> Screen:
    posed = solving.posed(entry, lang)
    title = lang.say("Today's Carolus Magnus puzzle, level {level} of {top}", level=entry.level, top=TOP_LEVEL)
    solve = Button(lang.say("Solve it privately"), posed.view.press(Action.PANEL), ButtonStyle.primary)
    return Screen(f"🧩 {title}\n{wording.task(posed.puzzle, lang)}", [[solve]], [position.picture(posed.view, lang)])


async def _deliver(attempt: Attempt) -> Done:
    guild_id, at = attempt.post.place.guild_id, daily.time_of(attempt.post, attempt.repository.clock())
    lang, day = language_for(await daily.language_of(attempt.repository, attempt.post)), int(at // daily.DAY)
    entry = book.of_day(day)
    solve = solving.posed(entry, lang).view.press(Action.PANEL)
    await attempt.send(Message(screen(entry, lang), lang, "🧩", solve, nonce_for(f"puzzle/{guild_id}/{day}")))
    return Done(partial(daily.go_on, guild_id, at))


async def _gives_up(work: UnitOfWork, refusal: Refusal) -> bool:
    """A shut channel loses that day's puzzle, and a lost one turns it off."""
    post = refusal.post
    if refusal.why is Obstacle.REFUSED:
        return False
    if refusal.why in (Obstacle.DELETED, Obstacle.REMOVED):
        await daily.lose_channel(work, post.place)
    await daily.go_on(post.place.guild_id, daily.time_of(post, work.repository.clock()), work)
    return True


KIND = Kind(daily.KIND, _deliver, _gives_up, urgent=False)
