"""The words of typed paladins: clans, counts and destinations."""

import re

from rules.notation import quoted
from rules.pieces import CLANS, Clan, Tile
from rules.refusals import UnreadableError
from rules.state import State
from rules.vocabulary import Word, Words, expressions, folded
from rules.wording import phrase

MOST_PALADINS = 12
Heap = list[Clan]
"""What one word names, with its count, such as ``2 red``."""

_NAMES = {str(clan): clan for clan in CLANS}
_LETTERS = {clan.letter: clan for clan in CLANS}
_SIGNS = {
    "red": "🔴🟥❤♥",
    "yellow": "🟡🟨💛",
    "green": "🟢🟩💚",
    "blue": "🔵🟦💙🔷🔹🩵",
    "pink": "🟣🟪💜🩷💗💖🌸",
    "times": "x×*",
    "and": "&+",
    "to": "@",
    ">": "→➡",
    ",": "/、",
    ";": ".。",
}
_MEANINGS = {sign: meaning for meaning, signs in _SIGNS.items() for sign in signs} | {"then": ";"}
_TILE_RANGE = re.compile(r"(?<![a-z])([a-o]) ?- ?([a-o])(?![a-z])")


def paladin_words(text: str, words: Words) -> list[Word]:
    """The text's words, fillers included, with emoji and signs given the meanings of words."""
    text = " ".join(folded(text).replace("\n", ";").split())
    text = re.sub(r":(?:large_)?([a-z]+)_(?:circle|square|heart):", r" \1 ", text)
    text = re.sub(r"[-=]+>", ">", re.sub(r"[()]", " ", text))
    typed: list[Word] = []
    for index, part in enumerate(_TILE_RANGE.split(text)):
        if index % 3 == 0:
            typed += [each for word in expressions(part, words) for each in _without_times(word, words)]
        elif index % 3 == 1:
            typed.append(Word(part, "tiles"))
        else:
            typed[-1] = Word(f"{typed[-1].text}-{part}", "tiles")
    return [Word(word.text, _MEANINGS.get(word.meaning or word.text, word.meaning)) for word in typed]


def _without_times(word: Word, words: Words) -> list[Word]:
    """``2xred`` and ``redx2`` hold two words."""
    if not word.meaning:
        for rest, first in ((word.text.removeprefix("x"), True), (word.text.removesuffix("x"), False)):
            if rest and rest != word.text and clans_of(clan := Word(rest, words.get((rest,), ""))):
                return [Word("x", ""), clan] if first else [clan, Word("x", "")]
    return [word]


def clans_of(word: Word) -> list[Clan]:
    if word.meaning in _NAMES:
        return [_NAMES[word.meaning]]
    return [_LETTERS[letter] for letter in word.text] if set(word.text) <= _LETTERS.keys() else []


def is_place(word: Word, after: Word) -> bool:
    """Whether a word is a destination even without "to". The letters b and g are clans, and a is an article."""
    if word.text == "a":
        return after.meaning in (",", "and")
    return word.meaning in ("court", "tiles") or bool(re.fullmatch("[c-fh-o]", word.text))


def tile_of(word: Word, state: State) -> Tile | None:
    """None is the court."""
    if word.meaning == "court":
        return None
    if word.meaning == ",":
        raise UnreadableError(phrase("A destination is missing: the court, or a tile from A to O."))
    name, tiles = quoted(word.text.upper()), word.text.upper().replace("-", "")
    neighbours = "".join(territory.tiles for territory in state.territories) * 2
    if not re.fullmatch("[A-O]+", tiles) or (word.meaning != "tiles" and tiles not in neighbours):
        raise UnreadableError(phrase("{place} is not the court or a tile from A to O.", place=name))
    territory = state.territory(tiles[0])
    if not set(tiles) <= set(territory.tiles):
        raise UnreadableError(
            phrase(
                "{place} is not one territory: {tile} lies in {territory}.",
                place=name,
                tile=tiles[0],
                territory=territory.label,
            )
        )
    return Tile(tiles[0])


def heaps_of(piece: list[Word]) -> list[Heap]:
    """The paladins of words that hold no destination."""
    groups: list[list[Word]] = [[]]
    for word in piece:
        if word.meaning == "and":
            groups.append([])
        else:
            groups[-1].append(word)
    if not any(groups):
        raise UnreadableError(phrase("No paladins are named. Write, for example: red, red, blue to C"))
    return [heap for group in groups if group for heap in _heaps(group)]


def check_count(stated: int | None, heaps: list[Heap]) -> None:
    if stated is not None and stated != (named := sum(map(len, heaps))):
        raise UnreadableError(phrase("You say {stated} paladins, but name {named}.", stated=stated, named=named))


def _count(word: Word) -> int | None:
    if word.meaning == "both":
        return 2
    if not (word.meaning.isascii() and word.meaning.isdigit()):
        return None
    if not 0 < int(word.meaning) <= MOST_PALADINS:
        raise UnreadableError(phrase("{word} is not a number of paladins that you can place.", word=quoted(word.text)))
    return int(word.meaning)


def _heaps(words: list[Word]) -> list[Heap]:
    if words[0].meaning == "all" and len(words) > 1 and _count(words[1]):
        words = words[1:]
    # A count comes before its clan, unless the words show otherwise: "red x2 blue", "red 2 blue 1", "red 2x".
    counts_follow = bool(clans_of(words[0])) and not clans_of(words[-1])
    heaps: list[Heap] = []
    waiting: int | None = None
    for before, word in zip([Word("", ""), *words], words, strict=False):
        count, clans = _count(word), clans_of(word)
        follows = counts_follow or before.meaning == "times"
        if count and (waiting or (follows and heaps and len(heaps[-1]) > 1)):
            raise UnreadableError(phrase("A clan is missing beside {word}.", word=quoted(word.text)))
        if count and follows and heaps:
            heaps[-1] *= count
        elif count:
            waiting = count
        elif clans:
            heaps += [clans[:1] * (waiting or 1), *([clan] for clan in clans[1:])]
            waiting = None
        elif word.meaning == "all":
            raise UnreadableError(phrase("Say how many you mean by {word}, such as: 3 red", word=quoted(word.text)))
        elif word.meaning != "times" and word.text != "a":
            raise UnreadableError(
                phrase("{word} is not a clan: they are red, yellow, green, blue and pink.", word=quoted(word.text))
            )
    if waiting or not heaps:
        raise UnreadableError(phrase("A clan is missing beside {word}.", word=quoted(words[-1].text)))
    return heaps
