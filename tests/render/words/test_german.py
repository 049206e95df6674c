import re

import pytest

from render.words.catalogues import catalogue


@pytest.mark.parametrize(
    "wording",
    [
        r"mehr am Hof gewinn(t|en) sie",
        r"\(\{\w+\} gewinnen\)",
        r"schließt die Runde",
        r"^Zahl$",
        r"Klub",
        r"Gewinnchance",
    ],
)
def test_the_german_avoids_what_no_player_would_write_and_second_terms_for_one_thing(wording):
    assert [text for forms in catalogue("de").forms.values() for text in forms if re.search(wording, text)] == []
