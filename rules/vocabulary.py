"""Typed text as words, and words as meanings. The words of each language are data, which the caller passes in."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from typing import NamedTuple

Words = Mapping[tuple[str, ...], str]
"""The meaning of each expression, which is given as ``split`` gives it."""
FILLER = "filler"
"""The meaning of a word that changes nothing, such as "the"."""

_LONGEST_EXPRESSION = 4
_TOKEN = re.compile(r"[0-9]+|[^\W\d_]+|\S")
_DECORATION = re.compile(r"[\u00ad\u200b-\u200f\u2060\ufeff\"'`“”‘’„«»\\!]")


class Word(NamedTuple):
    """``meaning`` is the text itself for figures and signs, and empty for an unknown word."""

    text: str
    meaning: str


def folded(text: str) -> str:
    """Without case, accents, quotation marks or invisible signs, and with one kind of dash."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    bare = "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Me"))
    return re.sub("[‐‑–—−]", "-", _DECORATION.sub("", bare))


def split(text: str) -> tuple[str, ...]:
    """Runs of letters, runs of figures, and single signs."""
    return tuple(_TOKEN.findall(folded(text)))


def understood(text: str, words: Words) -> Iterator[Word]:
    """Each expression of the text but the fillers."""
    return (word for word in expressions(text, words) if word.meaning != FILLER)


def expressions(text: str, words: Words) -> Iterator[Word]:
    """Where two expressions begin alike, the longer counts."""
    tokens, at = split(text), 0
    while at < len(tokens):
        starts = (tokens[at : at + length] for length in range(_LONGEST_EXPRESSION, 0, -1))
        expression = next((start for start in starts if start in words), (tokens[at],))
        meaning = words.get(expression, "" if tokens[at].isalpha() else tokens[at])
        yield Word(" ".join(expression), meaning)
        at += len(expression)
