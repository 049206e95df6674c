"""Every refusal that the bot can raise has words."""

import dataclasses
import importlib
import pkgutil
from unittest.mock import Mock

import pytest

import bot
from bot.app import FEATURES
from bot.game.refusals import TableError
from bot.ui.wording.refusals import WordedError, WordedNotNowError, refusal_text
from bot.values.rows import User
from render.words.language import PSEUDO, languages
from rules import HouseRules, Side, start
from rules.dice import Dice
from tests.catalogues import unmarked

ADDED = [words for feature in FEATURES for words in feature.additions.refusals]
SAMPLES = {
    "table": Mock(state=start(Dice(bytes(32)).setup(2, HouseRules()))),
    "side": Side.WHITE,
    "user": User(1, "1", "1"),
    "invitee": User(1, "1", "1"),
    "hand": (1, 2),
    "allowed": (1, 2),
}
"""Values for a refusal's fields, by name. Any other field gets a number."""


def kinds_of(base):
    """A type that has subtypes only groups them."""
    for kind in base.__subclasses__():
        yield from kinds_of(kind) if kind.__subclasses__() else [kind]


def test_every_refusal_has_words_in_every_language():
    for module in pkgutil.walk_packages(bot.__path__, "bot."):
        if not module.name.endswith("__main__"):
            importlib.import_module(module.name)
    kinds = {kind for kind in kinds_of(TableError) if kind.__module__.startswith("bot.")}
    assert len(kinds) > 60
    for kind in kinds - {WordedError, WordedNotNowError}:
        fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
        error = kind(*(SAMPLES.get(field.name, 3) for field in fields))
        assert not unmarked(refusal_text(error, PSEUDO, ADDED)), kind
        assert len({refusal_text(error, lang, ADDED) for lang in languages()}) == len(languages()), kind


def test_a_refusal_without_words_is_a_fault():
    class NewError(TableError):
        pass

    with pytest.raises(LookupError, match="NewError"):
        refusal_text(NewError(), PSEUDO, ADDED)
