"""Paladins as people type them on a phone: ``rrb``, ``2 red, 1 blue to C``, colour emoji.

The text is cut into pieces at its commas. Each destination then takes the paladins that are surely meant for it, and
where more than one stretch could be meant, each gives a reading.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import pairwise, product

from rules.moves import Placement
from rules.notation import quoted
from rules.pieces import CLANS, Clan, Tile
from rules.refusals import IllegalMoveError, UnreadableError
from rules.state import State
from rules.turns import by_place, check_placements
from rules.typed_forms import has_plain_form
from rules.typed_words import (
    MOST_PALADINS,
    Heap,
    check_count,
    clans_of,
    heaps_of,
    is_place,
    paladin_words,
    tile_of,
)
from rules.vocabulary import FILLER, Word, Words
from rules.wording import phrase

MAX_TYPED = 200
_MOST_READINGS = 5
Reading = tuple[Placement, ...]


def read_paladins(text: str, state: State, words: Words, *, partial: bool = False) -> list[Reading]:
    """The legal readings of a turn's paladins: one, or several that the player must choose between.

    ``partial`` allows too few. Raises ``UnreadableError``, or ``IllegalMoveError`` if no reading is legal.
    """
    legal, refusals = [], []
    for reading in readings(text, state, words):
        try:
            check_placements(state, reading, partial=partial)
            legal.append(reading)
        except IllegalMoveError as refusal:
            refusals.append(refusal)
    if not legal:
        raise refusals[0]
    if len(legal) > _MOST_READINGS:
        raise UnreadableError(phrase("That can be read in too many ways. Give each clan its own destination."))
    return legal


def readings(text: str, state: State, words: Words) -> list[Reading]:
    """Every sensible reading of the text on this board, legal or not."""
    typed = _words(text, words)
    found = _readings(typed, state)
    if (lettered := _with_letters_as_tiles(typed)) != typed:
        with suppress(UnreadableError):
            found += _readings(lettered, state)
    return _distinct(found, state)


def is_plain(text: str, reading: Reading, state: State, words: Words) -> bool:
    """Whether the text may be played unseen: it has a plain form, and as it stands can mean only this.

    A reading that is left over because the others are illegal is a guess.
    """
    return _distinct(_readings(_words(text, words), state), state) == [reading] and has_plain_form(text, words)


def _distinct(found: list[Reading], state: State) -> list[Reading]:
    distinct: dict[object, Reading] = {}
    for reading in found:
        distinct.setdefault(frozenset(by_place(state, reading).items()), reading)
    return list(distinct.values())


def read_crowns(text: str, state: State, words: Words) -> tuple[Clan, ...]:
    """Clans for crowns, spelled like paladins."""
    found = _readings(_words(text, words), state)
    if any(placement.tile for reading in found for placement in reading):
        raise UnreadableError(phrase("Crowns bring paladins to your reserve, so name only clans: red blue"))
    return tuple(placement.clan for placement in found[0])


def _words(text: str, words: Words) -> list[Word]:
    if len(text) > MAX_TYPED:
        raise UnreadableError(phrase("That is longer than {most} characters.", most=MAX_TYPED))
    return [word for word in paladin_words(text, words) if word.meaning != FILLER]


def _with_letters_as_tiles(typed: list[Word]) -> list[Word]:
    """In "red B", the letter may be a tile as well as a clan or an article."""
    names = {str(clan) for clan in CLANS}
    if not typed or typed[0].text in ("a", "r", "y", "g", "b", "p"):
        return typed
    lettered = typed[:1]
    for before, word in pairwise(typed):
        if before.meaning in names and word.text in ("a", "b", "g"):
            lettered.append(Word("", "to"))
        lettered.append(word)
    return lettered


@dataclass(frozen=True)
class _Run:
    """Paladins and a destination. Each stretch is one reading of the heaps that go there; the others go to court."""

    heaps: list[Heap]
    tile: Tile | None = None
    stretches: list[slice] = field(default_factory=lambda: [slice(None)])
    placed: bool = True
    """Whether a destination was named."""

    def readings(self) -> set[tuple[int, ...]]:
        return {tuple(range(len(self.heaps))[stretch]) for stretch in self.stretches}

    def placements(self, sent: tuple[int, ...]) -> Reading:
        return tuple(Placement(c, self.tile if i in sent else None) for i, heap in enumerate(self.heaps) for c in heap)


def _readings(typed: list[Word], state: State) -> list[Reading]:
    runs = [run for sentence in _cut(typed, ";") for run in _runs(sentence, state)]
    if sum(len(heap) for run in runs for heap in run.heaps) > MOST_PALADINS:
        raise UnreadableError(phrase("That is far too many paladins. Write, for example: red, red, blue to C"))
    if not runs:
        raise UnreadableError(phrase("No paladins are named. Write, for example: red, red, blue to C"))
    if any(word.meaning == "court" for word in typed):
        runs = _without_default(runs)
    each = [[run.placements(sent) for sent in sorted(run.readings(), key=len, reverse=True)] for run in runs]
    return [tuple(placement for part in choice for placement in part) for choice in product(*each)]


def _without_default(runs: list[_Run]) -> list[_Run]:
    """Someone who names the court does not rely on it, so paladins with no place may share a neighbour's."""
    widened = []
    for index, run in enumerate(runs):
        if run.placed:
            sent = run.readings()
            leads = all(0 in stretch for stretch in sent)
            counts = range(min(map(len, sent)), len(run.heaps) + 1)
            widened.append(replace(run, stretches=[slice(n) if leads else slice(-n, None) for n in counts]))
        else:
            tiles = [near.tile for near in runs[max(0, index - 1) : index + 2] if near.tile]
            widened.append(replace(run, tile=tiles[0], stretches=[slice(None), slice(0)]) if tiles else run)
    return widened


def _cut(typed: list[Word], sign: str) -> list[list[Word]]:
    parts: list[list[Word]] = [[]]
    for word in typed:
        if word.meaning == sign:
            parts.append([])
        else:
            parts[-1].append(word)
    return [part for part in parts if part]


def _runs(sentence: list[Word], state: State) -> Iterator[_Run]:
    stretches, places = _around_places(sentence)
    leading: _Place | None = None  # A destination that stood before its paladins, as in "C: red red".
    for before, place in zip(stretches, [*places, None], strict=True):
        pieces = _cut(before, ",")
        idle = {"and", "all"} if place and place.leads else {"and"}  # "all to C: red red blue"
        if all(word.meaning in idle for piece in pieces for word in piece):
            pieces = []
        trails = place is not None and not place.leads and bool(pieces)
        if leading and trails and len(pieces) == 1:  # "court red red C blue"
            trails = False
        if leading:
            yield _led(leading, pieces[:-1] if trails else pieces, state)
            pieces = pieces[-1:] if trails else []
        if place and trails:
            yield _trailed(pieces, place, state, after_comma=before[-1].meaning == ",")
        elif pieces:
            yield _Run([heap for piece in pieces for heap in heaps_of(piece)], placed=False)
        leading = None if trails else place


@dataclass(frozen=True)
class _Place:
    name: Word
    arrow: bool = False
    leads: bool = False


def _around_places(sentence: list[Word]) -> tuple[list[list[Word]], list[_Place]]:
    """The destinations, and the words before, between and after them."""
    stretches: list[list[Word]] = [[]]
    places, towards = [], ""
    padded = [*sentence, Word("", ","), Word("", ",")]
    for word, after in pairwise(padded):
        if word.meaning in ("to", ">"):
            towards = towards or word.meaning
        elif towards or after.meaning == ":" or is_place(word, after):
            places.append(_Place(word, towards == ">", after.meaning == ":"))
            stretches.append([])
            towards = ""
        elif word.meaning != ":" or stretches[-1] or not places:
            stretches[-1].append(word)
    return stretches, places


def _led(place: _Place, pieces: list[list[Word]], state: State) -> _Run:
    """In "C: red, blue" the destination may reach past the comma."""
    tile = tile_of(place.name, state)
    if not pieces:
        raise UnreadableError(
            phrase(
                "No paladins are named for {place}. Write, for example: red, red, blue to C",
                place=quoted(place.name.text.upper()),
            )
        )
    heaps = [heaps_of(piece) for piece in pieces]
    return _Run([heap for some in heaps for heap in some], tile, [slice(None), slice(len(heaps[0]))])


def _trailed(pieces: list[list[Word]], place: _Place, state: State, *, after_comma: bool) -> _Run:
    tile = tile_of(place.name, state)
    pieces, everything, stated = _without_all(pieces)
    grouped = [heaps_of(piece) for piece in pieces]
    heaps = [heap for some in grouped for heap in some]
    if everything:
        check_count(stated, heaps)
        return _Run(heaps, tile)
    last = pieces[-1]
    if place.arrow:  # An arrow sends only the word before it, as in a record; but "rrb>C" could be one or three.
        return _Run(heaps, tile, [slice(-max(1, len(clans_of(last[-1]))), None), slice(-1, None)])
    stretches = [slice(-len(grouped[-1]), None), slice(-1, None)]
    if after_comma or _is_one_list(pieces, heaps):
        stretches.append(slice(None))
    return _Run(heaps, tile, stretches)


def _is_one_list(pieces: list[list[Word]], heaps: list[Heap]) -> bool:
    """A comma ends a group, as in "red, red, blue to C", unless the pieces read as well as one list."""
    if any(word.meaning == "and" for word in pieces[-1]):
        return True
    single = len(pieces) > 2 and all(len(heap) == 1 for heap in heaps)
    return single and len({heap[0] for heap in heaps}) in (1, len(heaps))


def _without_all(pieces: list[list[Word]]) -> tuple[list[list[Word]], bool, int | None]:
    """The pieces without a closing "all", "all three" or "both"; whether there was one; and the number in it."""
    *earlier, last = pieces
    found = re.search(r"(?:^| )(both|all(?: ([0-9]{1,2}))?)$", " ".join(word.meaning or "?" for word in last))
    if not found:
        return pieces, len(pieces) == 1 and last[0].meaning in ("all", "both"), None
    rest = last[: -len(found[1].split())]
    stated = 2 if found[1] == "both" else int(found[2]) if found[2] else None
    return ([*earlier, rest] if rest or not earlier else earlier), True, stated
