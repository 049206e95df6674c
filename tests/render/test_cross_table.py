"""A pool's cross-table."""

from itertools import combinations

import pytest

from render import Name, cross_table
from render.art.sprites import paste
from render.cross_table import Row, draw_cross_table, halves
from render.words.language import language_for
from tests.render.looking import opened, touching

NAMES = [Name("W" * 32), Name("Александра Константинопольская"), Name("山田太郎", "yamada"), Name("🔥")]


@pytest.mark.parametrize("size", [2, 8, 12, 13])
def test_no_word_or_figure_touches_another_or_leaves_the_picture(size, monkeypatch):
    drawn = []
    monkeypatch.setattr(cross_table, "paste", lambda canvas, sprites: (drawn.extend(sprites), paste(canvas, sprites)))
    rows = [Row(NAMES[n % 4], n + 1, [2] * size, 22, 110.5, [0], "ausgeschieden" * (n > 0), [1]) for n in range(size)]
    picture = opened(draw_cross_table("M" * 60, "Phase 1", rows, lang=language_for("de")))
    words = drawn[1:]
    texts = [sprite.subject[1] for sprite in words]
    assert [(a.subject, b.subject) for a, b in combinations(words, 2) if touching(a, b)] == []
    assert all(min(s.box) >= 0 and s.box[2] <= picture.width and s.box[3] <= picture.height for s in words)
    assert ("yamada" in texts, "Person 4" in texts) == (size > 3, size > 3)
    assert (texts.count("2") > size) == (size <= 12)


def test_tied_players_have_a_number_each_for_their_row_and_their_column(monkeypatch):
    drawn = []
    monkeypatch.setattr(cross_table, "paste", lambda _, sprites: drawn.extend(sprites[1:]))
    draw_cross_table("Cup", "Final", [Row(Name(name), 1, [None] * 4, 0, 0) for name in "abcd"])
    texts = [sprite.subject[1] for sprite in drawn]
    assert [texts.count(number) for number in "1234"] == [2 + 4, 2, 2, 2]


def test_a_half_needs_no_decimal_mark():
    assert [halves(figure) for figure in (0, 0.5, 12, 12.5)] == ["0", "½", "12", "12½"]
