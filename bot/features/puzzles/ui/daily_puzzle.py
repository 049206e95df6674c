"""The daily puzzle's post. It pings nobody, and its button opens the puzzle privately."""

import logging

from discord import ButtonStyle

from bot.features.puzzles.model import book
from bot.features.puzzles.model.levels import TOP_LEVEL, DailyPost
from bot.features.puzzles.services.daily import Delivery
from bot.features.puzzles.ui import solving, wording
from bot.services.shut_channels import Obstacle
from bot.ui.board import position
from bot.ui.discord_api.errors import FAILURES, Remedy, remedy
from bot.ui.messages.button_ids import Action
from bot.ui.messages.screens import Button, Screen
from bot.ui.outbox.letters import Letter
from bot.ui.outbox.sender import Sender
from render.words.language import Language, language_for

log = logging.getLogger(__name__)


def screen(entry: book.Entry, lang: Language) -> Screen:
    posed = solving.posed(entry, lang)
    title = lang.say("Today's Carolus Magnus puzzle, level {level} of {top}", level=entry.level, top=TOP_LEVEL)
    solve = Button(lang.say("Solve it privately"), posed.view.press(Action.PANEL), ButtonStyle.primary)
    return Screen(f"🧩 {title}\n{wording.task(posed.puzzle, lang)}", [[solve]], [position.picture(posed.view, lang)])


async def send(sender: Sender, post: DailyPost, entry: book.Entry, nonce: str) -> Delivery:
    lang = language_for(post.language)
    full = screen(entry, lang)
    try:
        solve = solving.posed(entry, lang).view.press(Action.PANEL)
        if post.sending_since and await sender.find(post.channel_id, post.sending_since, solve):
            return Delivery.POSTED
        await sender.send(post.channel_id, nonce, Letter(full), lang, Screen("🧩", full.rows))
    except FAILURES as error:
        log.warning("The daily puzzle was not posted in channel %d: %r", post.channel_id, error)
        if remedy(error) is Remedy.RETRY:
            return Delivery.FAILED
        return Delivery.CHANNEL_GONE if remedy(error) in (Obstacle.DELETED, Obstacle.REMOVED) else Delivery.REFUSED
    return Delivery.POSTED
