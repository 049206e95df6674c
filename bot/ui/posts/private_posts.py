"""What changes when a post is for one person of a private game."""

from dataclasses import replace

from bot.game.telling import GamePost
from bot.ui.messages.button_ids import Action, Press
from bot.ui.messages.screens import Button, Menu, Screen
from bot.ui.wording import naming_games
from render.words.language import Language

_MOVES = (Action.DISC, Action.CROWNS, Action.PANEL, Action.HINT)


def for_its_reader(screen: Screen, post: GamePost, lang: Language) -> Screen:
    """It names its game, and offers a move only to the player whose move it is."""
    chair = post.table.acting
    if not chair or chair.person != post.reader:
        rows = [row if isinstance(row, Menu) else [b for b in row if not _moves(b)] for row in screen.rows]
        screen = replace(screen, rows=rows)
    return naming_games.named(screen, post.table, lang)


def _moves(button: Button) -> bool:
    return isinstance(button.target, Press) and button.target.action in _MOVES
