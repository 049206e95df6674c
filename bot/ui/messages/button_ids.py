"""What a button or menu stands for, written in its id so that it works after any restart."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from bot.game.table import Table
from bot.values.rows import GameId

_PREFIX = "cm"
MAX_ID = 100
MAX_KEY = 36
"""The longest key of an ``Address.within`` that leaves room for any turn in an id's 100 characters."""


class Action(StrEnum):
    """Posted buttons live for ever: never change or remove a value, or what its argument means."""

    JOIN = "join"
    LEAVE = "leave"
    RELEASE = "release"
    CANCEL = "cancel"
    DISC = "disc"
    CROWNS = "crowns"
    PANEL = "panel"
    DRAFT = "draft"
    UNDO = "undo"
    CLEAR = "clear"
    AIM = "aim"
    ODDS = "odds"
    CONFIRM = "confirm"
    BOARD = "board"
    BRIEFING = "briefing"
    RESIGN = "resign"
    AGREE = "agree"
    DECLINE = "decline"
    PUT = "put"
    CARRY = "carry"
    ADMIT = "admit"
    PLAN = "plan"
    PROPOSE = "propose"
    REMATCH = "rematch"
    TAKE = "take"
    VACATE = "vacate"
    WAIT = "wait"
    RESUME = "resume"
    GAMES = "games"
    OPEN = "open"
    SERVER_GAMES = "server-games"
    COMPUTER = "computer"
    HINT = "hint"
    ADOPT = "adopt"
    ERASE = "erase"
    EXPORT = "export"
    MODERATOR_END = "moderator-end"
    MODERATOR_OPEN = "moderator-open"
    MODERATOR_MOVE = "moderator-move"
    OVERDUE_GAMES = "overdue-games"
    UNSET = "unset"
    DISMISS = "dismiss"
    MEANT = "meant"
    IN_GAME = "in"


FOR_ONE_POSITION = frozenset(
    {
        *(Action.DISC, Action.CROWNS, Action.CONFIRM, Action.HINT, Action.ADOPT, Action.IN_GAME),
        *(Action.PANEL, Action.DRAFT, Action.UNDO, Action.CLEAR, Action.AIM, Action.ODDS),
        *(Action.RESIGN, Action.VACATE, Action.WAIT, Action.PUT, Action.CARRY, Action.AGREE, Action.DECLINE),
    }
)
"""The actions whose buttons go stale when the game moves on."""


@dataclass(frozen=True, slots=True)
class Press:
    action: str
    """An ``Action``, or one of a feature's."""
    game: GameId = GameId("")
    version: int = 0
    """Which position the button was made for. One that is for no position may have a round or a page here."""
    argument: str = ""
    picked: str = ""
    """The value chosen in a menu, or typed in a form. It is no part of the id."""

    @classmethod
    def at(cls, table: Table, action: str, argument: object = "") -> Press:
        return Address.of(table).press(action, argument)

    @property
    def custom_id(self) -> str:
        return f"{_PREFIX}:{self.action}:{self.game}:{self.version}:{self.argument}"

    @classmethod
    def read(cls, custom_id: str, picked: str = "") -> Press | None:
        match custom_id.split(":", 4):
            case [prefix, action, game, number, argument] if prefix == _PREFIX and number.isdecimal():
                return cls(action, GameId(game), int(number), argument, picked)
        return None

    def unwrapped(self) -> tuple[str, Press | None]:
        """The key and the inner press of a button from an ``Address.within``, or else just the argument."""
        match self.argument.split("|", 2):
            case [key, action, argument]:
                return key, Press(action, version=self.version, argument=argument, picked=self.picked)
        return self.argument, None


@dataclass(frozen=True, slots=True)
class Address:
    """Which position a screen's buttons are for."""

    game: GameId
    version: int
    owner: str | None = None
    key: str = ""

    @classmethod
    def of(cls, table: Table) -> Address:
        return cls(table.game.id, table.game.version)

    @classmethod
    def within(cls, owner: str, key: str = "", version: int = 0) -> Address:
        """For a position that is no stored game. Its presses go to the owner's handler, from a DM too."""
        if len(key) > MAX_KEY or "|" in key:
            raise ValueError(f"{key!r} does not fit a button's id")
        return cls(GameId(""), version, owner, key)

    def press(self, action: str, argument: object = "") -> Press:
        if self.owner:
            return Press(self.owner, self.game, self.version, f"{self.key}|{action}|{argument}")
        return Press(action, self.game, self.version, str(argument))
