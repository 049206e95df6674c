"""Paladins as people type them on a phone: ``rrb``, ``2 red, 1 blue to C``, colour emoji."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from rules.moves import Placement
from rules.notation import quoted
from rules.pieces import CLANS, Clan, Tile
from rules.refusals import IllegalMoveError, UnreadableError
from rules.state import State
from rules.turns import by_place, check_placements

MAX_TYPED = 200
_MOST_PALADINS = 12
Reading = tuple[Placement, ...]

_EMOJI = {
    Clan.RED: "🔴🟥❤♥",
    Clan.YELLOW: "🟡🟨💛",
    Clan.GREEN: "🟢🟩💚",
    Clan.BLUE: "🔵🟦💙🔷🔹🩵",
    Clan.PINK: "🟣🟪💜🩷💗💖🌸",
}
_NAMES = {
    **{
        name + plural: clan
        for name, clan in [*((str(c), c) for c in CLANS), ("purple", Clan.PINK)]
        for plural in ("", "s")
    },
    **{emoji: clan for clan, emojis in _EMOJI.items() for emoji in emojis},
}
_LETTERS = {clan.letter: clan for clan in CLANS}
_NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_TOWARDS = {">", "to", "on", "onto", "in", "into", "at", "@"}
_FILLERS = {"and", "&", "+", "the", "my", "paladin", "paladins", "tile", "territory", "put", "place", "then", "all"}
_TOKEN = re.compile(r"[0-9]+|[a-z]+(?:-[a-z]+)?|\S")
_EXAMPLE = "Write, for example: red, red, blue to C"


def read_paladins(text: str, state: State, *, partial: bool = False) -> list[Reading]:
    """The legal readings of a turn's paladins: one, or several that the player must choose between.

    ``partial`` allows too few. Raises ``UnreadableError``, or ``IllegalMoveError`` if no reading is legal.
    """
    legal, refusals = [], []
    for reading in readings(text, state):
        try:
            check_placements(state, reading, partial=partial)
            legal.append(reading)
        except IllegalMoveError as refusal:
            refusals.append(refusal)
    if not legal:
        raise refusals[0]
    return legal


def readings(text: str, state: State) -> list[Reading]:
    """Every sensible reading of the text on this board, legal or not."""
    runs = [run for group in _groups(text) for run in _runs(group, state)]
    if sum(len(heap) for run in runs for heap in run.heaps) > _MOST_PALADINS:
        raise UnreadableError(f"That is far too many paladins. {_EXAMPLE}")
    if not runs:
        raise UnreadableError(f"No paladins are named. {_EXAMPLE}")
    distinct: dict[object, Reading] = {}
    for choice in product(*(run.readings() for run in runs)):
        reading = tuple(placement for part in choice for placement in part)
        distinct.setdefault(frozenset(by_place(state, reading).items()), reading)
    return list(distinct.values())


def read_crowns(text: str, state: State) -> tuple[Clan, ...]:
    """Clans for crowns, spelled like paladins."""
    found = readings(text, state)
    if any(placement.tile for reading in found for placement in reading):
        raise UnreadableError("Crowns bring paladins to your reserve, so name only clans: red blue")
    return tuple(placement.clan for placement in found[0])


@dataclass(frozen=True)
class _Run:
    """Paladins up to a destination. A heap is what one word names, such as ``2 red``."""

    heaps: list[list[Clan]]
    tile: Tile | None = None
    first_sent: tuple[int, ...] = (0,)
    """For each reading, the first heap that the destination applies to."""

    def readings(self) -> list[Reading]:
        return [
            tuple(Placement(c, self.tile if i >= first else None) for i, heap in enumerate(self.heaps) for c in heap)
            for first in dict.fromkeys(self.first_sent)
        ]


def _groups(text: str) -> list[list[str]]:
    if len(text) > MAX_TYPED:
        raise UnreadableError(f"That is longer than {MAX_TYPED} characters. {_EXAMPLE}")
    text = unicodedata.normalize("NFKC", text).lower().replace("×", "x").replace("*", "x")
    text = re.sub(r":(?:large_)?(\w+?)_(?:circle|square|heart):", r" \1 ", text)
    text = re.sub(r"[\ufe0f\u20e3\u200b-\u200f\ufeff\"'`“”‘’„!()]", "", text)
    text = re.sub(r"[-–—=]*>|[→➡]", " > ", text)
    text = re.sub(r"\s*[-–—‑−]\s*", "-", text)
    text = re.sub(r"(?<![a-z])x(?=red|yellow|green|blue|pink|purple|[rygbp]\b)", "x ", text)
    return [tokens for group in re.split(r"[,;./\n、。]", text) if (tokens := _TOKEN.findall(group))]


def _runs(tokens: list[str], state: State) -> Iterator[_Run]:
    tokens = [token for token in tokens if token not in _FILLERS]
    if tokens[1:2] == [":"]:  # "C: red red"
        yield _Run(_heaps(tokens[2:], tokens[0]), _destination(tokens[0], state))
        return
    pending: list[str] = []
    rest = iter(tokens)
    for token in rest:
        # "to" may be left out, except where a letter could be a clan (b, g) or the article.
        bare = pending and re.fullmatch(r"court|[c-fh-o]|[a-o]-[a-o]" + "|a" * (tokens[-1] == "a"), token)
        if token not in _TOWARDS and not bare:
            pending.append(token)
            continue
        place = next(rest, "") if token in _TOWARDS else token
        heaps = _heaps(pending, place)
        # An arrow sends only the word before it, as in a record; but "rrb>C" could mean one paladin or three.
        last, last_word = len(heaps) - 1, len(heaps) - max(1, len(_clans(pending[-1])))
        yield _Run(heaps, _destination(place, state), (last_word if token == ">" else 0, last))
        pending = []
    if pending:
        yield _Run(_heaps(pending, ""))


def _clans(word: str) -> list[Clan]:
    if word in _NAMES:
        return [_NAMES[word]]
    return [_LETTERS[letter] for letter in word] if set(word) <= _LETTERS.keys() else []


def _count(word: str) -> int | None:
    return int(word) if word.isascii() and word.isdigit() else _NUMBERS.get(word)


def _heaps(words: list[str], place: str) -> list[list[Clan]]:
    if not words:
        raise UnreadableError(f"No paladins are named for {quoted(place.upper())}. {_EXAMPLE}")
    # A count comes before its clan, unless the words show otherwise: "red x2 blue", "red 2 blue 1".
    counts_follow = bool(_clans(words[0])) and _count(words[-1]) is not None
    heaps: list[list[Clan]] = []
    waiting: int | None = None
    for before, word in zip(["", *words], words, strict=False):
        count, clans = _count(word), _clans(word)
        if count is not None and not 0 < count <= _MOST_PALADINS:
            raise UnreadableError(f"{quoted(word)} is not a number of paladins that you can place. {_EXAMPLE}")
        if count and heaps and waiting is None and (counts_follow or before == "x"):
            heaps[-1] = heaps[-1][:1] * count
        elif count and waiting is None:
            waiting = count
        elif clans:
            heaps += [clans[:1] * (waiting or 1), *([clan] for clan in clans[1:])]
            waiting = None
        elif word not in ("x", "a"):
            raise UnreadableError(f"{quoted(word)} is not a clan: they are red, yellow, green, blue and pink.")
    if waiting or not heaps:
        raise UnreadableError(f"A clan is missing after {quoted(words[-1])}. {_EXAMPLE}")
    return heaps


def _destination(word: str, state: State) -> Tile | None:
    if word == "court":
        return None
    tiles = word.upper().replace("-", "")
    if not word:
        raise UnreadableError(f"A destination is missing: the court, or a tile from A to O. {_EXAMPLE}")
    if not re.fullmatch(r"[A-O]+", tiles):
        raise UnreadableError(f"{quoted(word.upper())} is not the court or a tile from A to O.")
    territory = state.territory(tiles[0])
    if not set(tiles) <= set(territory.tiles):
        raise UnreadableError(f"{quoted(word.upper())} is not one territory: {tiles[0]} lies in {territory.label}.")
    return Tile(tiles[0])
