"""Saying which private game a message is about, since all of a player's share one conversation."""

from dataclasses import replace

from bot.game.table import Table
from bot.ui.messages.screens import MAX_TEXT, Screen, clip
from bot.ui.wording import phrases
from bot.ui.wording.markup import plain, small
from render.words.language import Language

_LONGEST = 64


def named(screen: Screen, table: Table, lang: Language) -> Screen:
    """In a last line, since a lock screen shows the first. A full message gets only the game's tag."""
    tag = plain(phrases.tag(table.game))
    if tag in screen.text:
        return screen
    text = f"{screen.text}\n{small(plain(clip(phrases.matchup(table, lang), _LONGEST)))}"
    if clip(text, MAX_TEXT) != text:
        text = f"{clip(screen.text, MAX_TEXT - len(small(tag)) - 1)}\n{small(tag)}"
    return replace(screen, text=text)
