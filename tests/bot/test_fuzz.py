import random

import pytest

from tests.fuzzing import PARSERS, Parser, cost, growth, is_linear, pumped, spliced


@pytest.mark.parametrize("name", PARSERS)
def test_any_text_is_read_or_refused_at_a_cost_that_follows_its_length(name):
    parser, rng = PARSERS[name], random.Random(name)
    for _ in range(60 if "zone" in name else 200):
        cost(parser, spliced(parser, rng))
    for _ in range(15):
        parts = pumped(parser, rng)
        assert is_linear(*growth(parser, *parts, min(parser.most, 32_768))), parts


@pytest.mark.parametrize("parts", [("", "\r", ""), ("name ", "0", "x: a"), ("", "`", " a"), ("a", " ", "b")])
def test_a_record_of_one_sign_costs_no_more_than_its_length(parts):
    assert is_linear(*growth(PARSERS["record"], *parts, 32_768))


def _reader(looks_back):
    """It has a fixed cost far above that of a short text, as the real parsers have."""

    def read(text):
        sum(1 for _ in range(5000))
        for at in range(len(text)):
            sum(1 for _ in looks_back(text[:at]))

    return Parser(read, [], 0)


@pytest.mark.parametrize("length", [60, 100, 200])
def test_quadratic_growth_is_found_in_texts_as_short_as_the_parsers_allow(length):
    assert is_linear(*growth(_reader(lambda earlier: earlier[-3:]), "a ", "b", " c", length))
    assert not is_linear(*growth(_reader(lambda earlier: earlier), "a ", "b", " c", length))
