"""Saying which private game a message is about, since all of a player's share one conversation."""

from dataclasses import replace

from bot.game.table import Table
from bot.ui.messages.screens import MAX_TEXT, Screen, clip
from bot.ui.wording import phrases
from bot.ui.wording.markup import plain, small
from render.words.language import Language


def signed(screen: Screen, table: Table, lang: Language) -> Screen:
    """In a last line, since a lock screen shows the first."""
    line = small(plain(phrases.matchup(table, lang)))
    return replace(screen, text=f"{clip(screen.text, MAX_TEXT - len(line) - 1)}\n{line}")
