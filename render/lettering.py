"""Type: the packaged fonts, lines that fit their place, and names reduced to what the fonts can show."""

import re
import unicodedata
from enum import Enum
from functools import lru_cache

import fontpkg  # type: ignore[import-untyped]
from PIL import Image, ImageDraw, ImageFont

from render.palette import Colour
from render.sprites import Sprite, trimmed, words

SMALLEST = 28
"""No type is smaller: its capitals are over 6 px high when the picture is 350 px wide."""

_ORNAMENTAL = re.compile(r"(?:LATIN LETTER SMALL CAPITAL|NEGATIVE \w+ LATIN CAPITAL LETTER) (\w)")


class Face(Enum):
    BOLD = ("Fira Sans", 700)
    PLAIN = ("Fira Sans", 500)
    TITLE = ("Vollkorn", 800)


@lru_cache(maxsize=48)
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


@words
def line(text: str, size: int, colour: Colour, face: Face = Face.BOLD, align: str = "m", room: int = 980) -> Sprite:
    """One line, placed by its ``l``eft, ``m``iddle or ``r``ight. To fit its room it shrinks, and then is cut short."""
    width = font(face, size).getlength(text)
    if width > room:
        size = max(SMALLEST, int(size * room / width) // 2 * 2)
        text = _cut(text, font(face, size), room)
        width = font(face, size).getlength(text)
    image = Image.new("RGBA", (int(width) + 2 * size, 2 * size), (*colour, 0))
    ImageDraw.Draw(image).text((size, size + round(baseline(size))), text, colour, font(face, size), "ls")
    return trimmed(image, -size - round(width * "lmr".index(align) / 2), -size)


def _cut(text: str, typeface: ImageFont.FreeTypeFont, room: int) -> str:
    shown = text
    while text and (width := typeface.getlength(shown)) > room:
        text = text[: min(len(text) - 1, int(len(text) * room / width))].rstrip()
        shown = text + "…"
    return shown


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
    text = unicodedata.normalize("NFKC", text[:200])
    kept = " ".join("".join(map(_folded, text)).split())
    recognisable = 2 * sum(map(str.isalpha, kept)) >= sum(map(str.isalpha, text)) and any(map(str.isalnum, kept))
    return kept if recognisable else ""
