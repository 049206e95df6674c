"""Words for a refusal.

A feature that has refusals of its own words them in its own folder, and lists the function in its ``Additions``.
A test fails on any refusal for which no function has words.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from bot.game.refusals import TableError
from bot.game.table import NotNowError
from bot.ui.wording import game_refusals, lobby_refusals, seat_refusals
from render.words.language import Language

Wording = Callable[[TableError, Language], str | None]
"""Gives the cause and what to do next, or None for a refusal that is not one of its own."""
_WORDINGS = game_refusals.words, lobby_refusals.words, seat_refusals.words


@dataclass
class WordedError(TableError):
    """A refusal by ``bot.ui`` itself, which has the caller's language to hand. Users' text in it must be escaped."""

    text: str


@dataclass
class WordedNotNowError(NotNowError):
    """The same, where the reply goes on to show the position."""

    text: str


def refusal_text(error: TableError, lang: Language, added: Iterable[Wording]) -> str:
    if isinstance(error, WordedError | WordedNotNowError):
        return lang.word(error.text)
    for wording in (*_WORDINGS, *added):
        if text := wording(error, lang):
            return text
    raise LookupError(f"{type(error).__name__} has no words")
