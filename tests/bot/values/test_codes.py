import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.values import codes

CODE = "K7QM20WD9R1B"


@pytest.mark.parametrize(
    "typed",
    [
        "K7QM-20WD-9R1B",
        "k7qm20wd9r1b",
        " K7QM 2OWD 9RIB. ",
        "k7qm\u20132owd\u20139rlb",
        "`K7QM-20WD-9R1B`\u200b",
        "\uff2b7QM-20WD-9R1B",
        "/carolus join code: k7qm 20wd 9r1b",
        "1 seat to fill.\n• Anne-Lise\nTo join from anywhere: </carolus join:1> `code: K7QM-20WD-9R1B`",
        "here, K7QM-20WD-9R1B! (k7qm-20wd-9r1b)",
    ],
)
def test_a_code_is_read_however_it_is_typed_or_pasted(typed):
    assert codes.found_in(typed) == [CODE]


@pytest.mark.parametrize("typed", ["", "K7QM-20WD-9R1", "K7QM-20WD-9R1BB", "K7QM-20WD-9R1B-AAAA", "code:"])
def test_a_code_of_the_wrong_length_is_none(typed):
    assert codes.found_in(typed) == []


def test_new_codes_differ_and_are_read_back_as_they_are_shown():
    made = [codes.new() for _ in range(500)]
    assert codes.found_in(" or ".join(map(codes.shown, made))) == made
    assert len(set("".join(made))) == 32


@given(st.text())
def test_any_text_gives_only_codes_of_the_right_length(text):
    assert all(len(code) == codes.LENGTH for code in codes.found_in(text))
