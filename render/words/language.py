"""A language, as a value that is handed to whatever words something.

The English stands in the source, as a literal, and is the key to the catalogues. Give whole sentences with named
placeholders, since another language may need another order. docs/developers/content.md has the rest.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import Literal

from render.words.catalogues import catalogue, codes
from rules.pieces import Clan, Crown, Paladins, Side
from rules.refusals import RefusalError
from rules.wording import Listing, Phrase, listed

Unit = Literal["week", "day", "hour", "minute", "second"]
_AS_THEY_ARE = (str, int)


@dataclass(frozen=True, slots=True)
class Language:
    """``code`` is ``en``, or the name of a folder in ``data/locales``. What a catalogue lacks comes out in English."""

    code: str

    def say(self, english: str, /, **values: object) -> str:
        """``say("{name} laid {number}.", name=…, number=…)``. Each value is put as ``word`` puts it."""
        template = english if self.code == "en" else self._template(None, english)
        return self._filled(template, values) if values or "{" in template or "}" in template else template

    def say_as(self, context: str, english: str, /, **values: object) -> str:
        """For English that means different things in different places: ``say_as("button", "Back")``."""
        template = english if self.code == "en" else self._template(context, english)
        return self._filled(template, values) if "{" in template or "}" in template else template

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        """``plural("{n} crown", "{n} crowns", 2)``."""
        return self._filled(self._plural_template(one, many, n), {"n": n, **values})

    def look_up(self, english: str, context: str | None = None) -> str:
        """For text from a data file or a command, which has no placeholders. The extraction must know of it."""
        return self._template(context, english) if english else ""

    def word(self, value: object) -> str:
        """A piece of the game, a phrase or a refusal of the rules in this language; anything else as it prints."""
        if type(value) is str:  # By far the commonest, and matching it against every case below is slow.
            return value
        match value:
            case Paladins():
                return _heap(self.code, value.counts)
            case Clan():
                return self.clan(value)
            case Side():
                return self.side(value)
            case Phrase(plural=str(many), values={"n": int(n)}):
                return self._filled(self._plural_template(value.template, many, n), value.values)
            case Phrase():
                return self._filled(self._template(None, value.template), value.values)
            case Listing():
                return self.either(value.items) if value.last == "or" else self.listed(value.items)
            case RefusalError(args=[message]):
                return self.word(message)
            case Crown():
                return self.say_as("face of a die", "crown")
        return str(value)

    def clan(self, clan: Clan) -> str:
        match clan:
            case Clan.RED:
                return self.say_as("clan", "red")
            case Clan.YELLOW:
                return self.say_as("clan", "yellow")
            case Clan.GREEN:
                return self.say_as("clan", "green")
            case Clan.BLUE:
                return self.say_as("clan", "blue")
            case Clan.PINK:
                return self.say_as("clan", "pink")

    def side(self, side: Side) -> str:
        match side:
            case Side.WHITE:
                return self.say_as("side", "white")
            case Side.BLACK:
                return self.say_as("side", "black")
            case Side.GREY:
                return self.say_as("side", "grey")

    def listed(self, items: Iterable[object]) -> str:
        """``red, green and blue``."""
        return self._list(items, "and")

    def either(self, items: Iterable[object]) -> str:
        """``1, 2 or 5``."""
        return self._list(items, "or")

    # Babel is imported where it is used: with a language's CLDR data it takes megabytes, which English seldom needs.

    def duration(self, count: int, unit: Unit) -> str:
        """``2 days``. It is not inflected, so let it stand where no preposition governs it."""
        from babel.units import format_unit

        return format_unit(count, f"duration-{unit}", locale=self.locale)

    def date(self, day: date, *, year: bool = True) -> str:
        """``3 January 2027``."""
        from babel.dates import format_skeleton

        return format_skeleton("yMMMMd" if year else "MMMMd", day, locale=self.locale)

    @property
    def name(self) -> str:
        """What the language calls itself."""
        from babel import Locale

        return Locale.parse(self.code if self.code in codes() else "en").get_display_name() or self.code

    @property
    def locale(self) -> str:
        """For Babel's functions. The English is British."""
        return self.code if self.code in codes() else "en_GB"

    def _list(self, items: Iterable[object], last: str) -> str:
        words = [self.word(item) for item in items]
        if self.code not in codes():
            return str(listed(words, last))
        from babel.lists import format_list

        return format_list(words, "or" if last == "or" else "standard", self.locale)

    def _template(self, context: str | None, english: str) -> str:
        if self.code in codes():
            return catalogue(self.code).forms.get((context, english), (english,))[0]
        return _padded(english) if self.code == PSEUDO.code else english

    def _plural_template(self, one: str, many: str, n: int) -> str:
        if self.code in codes() and (forms := catalogue(self.code).forms.get((None, one))):
            return forms[min(catalogue(self.code).form_for(n), len(forms) - 1)]
        english = one if n == 1 else many
        return _padded(english) if self.code == PSEUDO.code else english

    def _filled(self, template: str, values: Mapping[str, object]) -> str:
        # Numbers stay numbers, for a template that gives them a format.
        return template.format_map({name: v if type(v) in _AS_THEY_ARE else self.word(v) for name, v in values.items()})


ENGLISH = Language("en")
PSEUDO = Language("pseudo")
"""For tests: English, a third longer, with each text that came through the catalogue ``‹marked··›``."""


@lru_cache(maxsize=1024)
def _heap(code: str, counts: tuple[int, ...]) -> str:
    """Each picture's alt text has twenty of these."""
    counted = [_counted(code, clan, n) for clan, n in Paladins(counts).items()]
    return ", ".join(counted) or Language(code).say_as("paladins", "none")


@lru_cache(maxsize=1024)
def _counted(code: str, clan: Clan, n: int) -> str:
    return Language(code).say_as("paladins", "{n} {clan}", n=n, clan=clan)


def _padded(template: str) -> str:
    letters = len(re.sub(r"\{\w+\}", "", template))
    return f"‹{template}{'·' * math.ceil(letters / 3)}›"


def languages() -> list[Language]:
    """Those that a player can choose, English first."""
    return [ENGLISH, *map(Language, codes())]


def language_for(tag: str | None) -> Language:
    """The best language for a stored code or a client's locale, such as ``de`` or ``pt-BR``; else English."""
    code = (tag or "").replace("-", "_")
    known = (*codes(), PSEUDO.code)
    return next((Language(c) for c in (code, code.partition("_")[0]) if c in known), ENGLISH)


def capitalised(text: str) -> str:
    """With a capital at the start, and the rest as it is."""
    return text[:1].upper() + text[1:]
