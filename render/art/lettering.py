"""Type: the packaged fonts, lines that fit their place, and names reduced to what the fonts can show."""

import re
import unicodedata
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

import fontpkg  # type: ignore[import-untyped]
from PIL import Image, ImageDraw, ImageFont

from render.art.palette import Colour
from render.art.sprites import Sprite, words

SMALLEST = 28
"""No type is smaller: its capitals are over 6 px high when the picture is 350 px wide."""

_ORNAMENTAL = re.compile(r"(?:LATIN LETTER SMALL CAPITAL|NEGATIVE \w+ LATIN CAPITAL LETTER) (\w)")
_LAST_NUMBER = re.compile(r" \d\d?$")


class Face(Enum):
    BOLD = ("Fira Sans", 700)
    PLAIN = ("Fira Sans", 500)
    TITLE = ("Vollkorn", 800)

    __hash__ = object.__hash__  # Enum's own is written in Python, and every look-up of a line or a glyph calls it.


@lru_cache(maxsize=10)
def font(face: Face, size: int) -> ImageFont.FreeTypeFont:
    # The basic layout is the same on every host; the default one changes when libraqm is installed.
    family, weight = face.value
    loaded = ImageFont.truetype(fontpkg.path(family, weight), size, layout_engine=ImageFont.Layout.BASIC)
    if face is Face.TITLE:
        loaded.set_variation_by_axes([weight])
    return loaded


def baseline(size: float) -> float:
    """How far below the middle of its capitals a line stands."""
    return size * 0.345


class _Glyph(NamedTuple):
    mask: Image.Image
    left: int
    top: int
    advance: int


@lru_cache(maxsize=1500)
def _glyph(face: Face, size: int, character: str) -> _Glyph:
    """Rasterising is most of the cost of a name, so lines are set from glyphs that are kept."""
    typeface = font(face, size)
    left, top, right, bottom = map(int, typeface.getbbox(character, anchor="ls"))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), character, 255, typeface, "ls")
    return _Glyph(mask, left, top, round(typeface.getlength(character)))


def _width(text: str, face: Face, size: int) -> int:
    return sum([_glyph(face, size, character).advance for character in text])


def shortened(text: str, size: int, face: Face, room: int) -> str:
    """The text, or as much of it as fits its room with an ellipsis. A number at its end stays: it tells names apart."""
    shown, number = text, ""
    if found := _LAST_NUMBER.search(text):
        text, number = text[: found.start()], found[0]
    while text and (width := _width(shown, face, size)) > room:
        text = text[: min(len(text) - 1, len(text) * room // width)].rstrip()
        shown = text + "…" + number
    return shown


@words
def line(text: str, size: int, colour: Colour, face: Face = Face.BOLD, align: str = "m", room: int = 980) -> Sprite:
    """One line, placed by its ``l``eft, ``m``iddle or ``r``ight. To fit its room it shrinks, and then is cut short."""
    if (width := _width(text, face, size)) > room:
        size = max(SMALLEST, size * room // width // 2 * 2)
        while size > SMALLEST and _width(text, face, size) > room:  # Each letter's width is rounded.
            size -= 2
        text = shortened(text, size, face, room)
        width = _width(text, face, size)
    ink, x, y = Image.new("L", (width + 2 * size, 2 * size)), size, size + round(baseline(size))
    for character in text:
        mask, left, top, advance = _glyph(face, size, character)
        ink.paste(255, (x + left, y + top), mask)
        x += advance
    box = ink.getbbox() or (0, 0, 1, 1)
    image = Image.new("RGBA", (box[2] - box[0], box[3] - box[1]), colour)
    image.putalpha(ink.crop(box))
    return Sprite.of(image, box[0] - size - round(width * "lmr".index(align) / 2), box[1] - size)


def name_line(name: str, size: int, colour: Colour, room: int, face: Face = Face.BOLD) -> Sprite:
    """From the left. A name's room changes from picture to picture, but one that fits is drawn only once."""
    return line(name, size, colour, face, "l", min(room, _width(name, face, size)))


def wrapped(name: str, face: Face, room: int) -> list[str]:
    """A name that is too long for its room, as two lines: broken at the last space that lets the first fit."""
    if _width(name, face, SMALLEST) > room:
        for space in reversed([n for n, character in enumerate(name) if character == " "]):
            if _width(name[:space], face, SMALLEST) <= room:
                return [name[:space], name[space + 1 :]]
    return [name]


@lru_cache(maxsize=1024)
def _has_glyph(character: str) -> bool:
    typeface = font(Face.BOLD, SMALLEST)
    return bytes(typeface.getmask(character)) != bytes(typeface.getmask("\uffff"))


def _folded(character: str) -> str:
    """The character, or the plain letter behind it, or nothing."""
    if " " <= character <= "~":
        return character
    if ornamental := _ORNAMENTAL.fullmatch(unicodedata.name(character, "")):
        return ornamental[1]
    if character.isspace():
        return " "
    if unicodedata.category(character)[0] not in "LNP":
        return ""
    return next((c for c in (character, unicodedata.normalize("NFD", character)[0]) if _has_glyph(c)), "")


def drawable(text: str) -> str:
    """Text without ornament, emoji, loose marks or missing glyphs; blank if too little of it is left to know it by."""
    if text.isascii() and text.isalnum():
        return text[:200]
    text = unicodedata.normalize("NFKC", text[:200])
    kept = " ".join("".join(map(_folded, text)).split())
    recognisable = 2 * sum(map(str.isalpha, kept)) >= sum(map(str.isalpha, text)) and any(map(str.isalnum, kept))
    return kept if recognisable else ""
