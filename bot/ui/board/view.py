"""What a screen is made from: a position to show, and a language."""

from __future__ import annotations

from dataclasses import dataclass

from bot.game.table import Table
from bot.ui.messages.button_ids import Address, Press
from bot.ui.wording import names
from bot.ui.wording.markup import plain
from bot.values.rows import Person
from render import Name
from render.words.language import Language, language_for
from render.words.names import by_seat
from rules import Seat, State
from rules.events import Event


def game_language(table: Table, reader: Person | None = None) -> Language:
    """A private game's reader has their own. A channel has the server's, or else that of whoever opened the game."""
    own = (reader.preferences.language or reader.spoken) if reader else None
    return language_for(own or table.server.language or table.game.language)


@dataclass(frozen=True, slots=True)
class View:
    """A stored game gives one, and so can any other position that is to be shown or played on."""

    state: State
    names: tuple[Name, ...]
    address: Address
    marked: tuple[Event, ...] = ()
    """What the picture marks as having just happened."""
    hints: bool = False
    odds: bool = True
    """Whether play goes on after the turn, so that the panel offers the odds of its roll."""
    banner: str | None = None
    """For every picture of it, in place of the panel's own."""

    @classmethod
    def of(cls, table: Table, lang: Language, seq: int | None = None) -> View:
        """A game as it stands, or as it stood after this entry of its log, with those who played then."""
        history = table.history
        shown = history.version if seq is None else seq
        return cls(
            history.state_at(shown),
            names.for_pictures(table, seq, lang),
            Address.of(table),
            history.since_last_turn(shown),
            table.offers_hints,
        )

    def called(self, seat: Seat, lang: Language) -> str:
        """A side is shorter than a name, but does not tell partners apart."""
        return by_seat(self.state, self.names if self.state.seating.has_teams else (), plain, lang)[seat]

    def press(self, action: str, argument: object = "") -> Press:
        return self.address.press(action, argument)
