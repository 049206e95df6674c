"""The rules' reader of paladins and crowns, given the words of all languages."""

from bot.ui.typed.vocabulary import words
from rules import Clan, State, typed
from rules.typed import Reading


def readings(text: str, state: State) -> list[Reading]:
    return typed.readings(text, state, words("numbers", "paladins"))


def read_paladins(text: str, state: State, *, partial: bool = False) -> list[Reading]:
    return typed.read_paladins(text, state, words("numbers", "paladins"), partial=partial)


def is_plain(text: str, reading: Reading, state: State) -> bool:
    return typed.is_plain(text, reading, state, words("numbers", "paladins"))


def read_crowns(text: str, state: State) -> tuple[Clan, ...]:
    return typed.read_crowns(text, state, words("numbers", "paladins"))
