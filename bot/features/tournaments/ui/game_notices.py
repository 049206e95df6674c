"""The posts that only a tournament's game has, in its thread."""

from bot.features.tournaments.model.rows import Billing
from bot.features.tournaments.ui import labels, posts
from bot.game.telling import Due
from bot.ui.board import position
from bot.ui.board.view import View
from bot.ui.messages.screens import Screen
from bot.ui.wording import phrases
from bot.ui.wording.markup import small
from render.words.language import Language


def paired(due: Due, lang: Language) -> Screen:
    billing, (first, second) = Billing.read(due.post.detail), phrases.names(due.table, due.table.seating.seats, lang)
    text = lang.say(
        "{tournament} · {pool}: {first} plays {second}.",
        tournament=labels.title(billing, lang),
        pool=labels.pool_name(billing, lang),
        first=first,
        second=second,
    )
    return Screen(f"{text}\n{small(posts.deadline_rule(lang))}")


def unpaired(_: Due, lang: Language) -> Screen:
    return Screen(lang.say("The tournament is called off. This game goes on as an ordinary one, with no forfeits."))


def warned(due: Due, lang: Language) -> Screen:
    text = lang.say(
        "⚠️ **{name} has missed the deadline**, and gets as long again. The next missed deadline forfeits this game.",
        name=phrases.name(due.table, due.table.state.actor.seat, lang),
    )
    return _calling(due, text, lang)


def rehoused(_: Due, lang: Language) -> Screen:
    return Screen(lang.say("This game's thread was deleted or locked, so it goes on here."))


def _calling(due: Due, text: str, lang: Language) -> Screen:
    buttons = position.move_buttons(View.of(due.table, lang), lang)
    return Screen(" ".join([text, *phrases.clock(due.table, lang)]), [buttons])
