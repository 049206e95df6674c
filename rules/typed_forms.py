"""The plain forms of a typed turn: those that ``docs/players/typing.md`` tabulates, and those that autocomplete offers.

Only these are played unseen. The reader understands far more, but may misunderstand it, so all else is shown first.
"""

import re

from rules.typed_words import clans_of, paladin_words
from rules.vocabulary import FILLER, Word, Words

# A text's shape has one sign for each word. A clan is c, a number n, and any other word w.
_SIGNS = {"to": "t", "court": "H", "all": "A", "times": "x", "and": "&", ",": ",", ":": ":", ";": ";", FILLER: "?"}
_HEAP = "(?:nx?)?c"
_HEAPS = f"(?:c+|nx?c(?:{_HEAP})*)"  # Not "red 2 blue", where the number may belong to either clan.
_LIST = f"{_HEAPS}(?:(?:,&?|&){_HEAPS})*"
_TILE = "[cw]"  # B and G are clans as well.
_SENT = f"{_HEAP}t+(?:H|{_TILE})"
_FORMS = (
    _LIST,  # 2 red, 1 blue
    f"H{_HEAPS}",  # court red red blue
    f"(?:{_LIST}t+H|{_SENT})(?:,{_SENT})*",  # 1 red, 1 pink to court, 1 blue to C
    f"(?:c,)+ct+{_TILE}",  # red, red, blue to C
    f"{_LIST}At+{_TILE}",  # pink, pink, yellow all to O
    f"{_TILE}:{_HEAPS}",  # O: pink pink yellow
)
_RECORD_WORD = re.compile("[rygbp](?:>[a-o])?", re.IGNORECASE)


def has_plain_form(text: str, words: Words) -> bool:
    if all(map(_RECORD_WORD.fullmatch, text.split())):
        return True
    shape = "".join(map(_sign, paladin_words(text, words))).rstrip(";")
    return any(re.fullmatch(form, shape) for form in _FORMS)


def _sign(word: Word) -> str:
    if word.meaning in _SIGNS:
        return _SIGNS[word.meaning]
    if word.meaning.isdecimal():
        return "n"
    return "c" if clans_of(word) else "w"
