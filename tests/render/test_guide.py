"""The illustrated guide."""

from importlib.resources import files

import pytest

from render.guide import PAGES, draw_page, scene_of
from render.words.language import languages
from rules import CROWN, Clan, Side, read_record
from rules.events import ClanWon, DiceRolled, EmperorMoved, Merged, Resolved
from rules.records import outcomes
from tests.render.looking import opened


def test_the_pages_lead_from_the_goal_to_a_first_move():
    assert " ".join(page.topic for page in PAGES) == "goal board discs paladins emperor dice marks teams"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.topic)
def test_a_page_is_short_and_has_a_described_picture_that_discord_shows_whole(page):
    assert 0 < len(page.text) < 900
    assert 0 < len(page.alt) <= 1024
    image = opened(draw_page(page))
    assert image.width >= 1000
    assert image.height <= image.width * 5 / 4


@pytest.mark.parametrize("lang", languages()[1:], ids=lambda lang: lang.code)
def test_a_translated_page_is_still_short(lang):
    for page in PAGES:
        translated = page.translated(lang)
        assert translated.topic == page.topic
        assert translated.text != page.text
        assert len(translated.title) <= 100
        assert max(len(translated.text), len(translated.alt)) <= 1024


def test_the_game_of_teams_bears_out_its_notes():
    *_, (state, _) = outcomes(read_record((files("data") / "guide" / "teams.txt").read_bytes()))
    assert [state.control[clan] for clan in (Clan.BLUE, Clan.PINK, Clan.RED)] == [1, 1, 3]


def test_every_call_out_points_into_its_cutting():
    for figure in (figure for page in PAGES for figure in page.figures if figure.notes):
        left, top, right, bottom = figure.crop
        assert all(left < note.at[0] < right and top < note.at[1] < bottom for note in figure.notes)


POINTED_AT = {
    "Black's castle": ("castle", Side.BLACK),
    "1 blue and 2 pink paladins": ("paladin", Clan.PINK, 2),
    "Its letter, and who leads:\nblack, by 2": ("badge", Side.BLACK, "+2"),
    "The holder's lead, or tie": ("badge", Side.BLACK),
    "A piece: he holds pink": ("paladin", Clan.PINK, 2),
    "Paladins to place": ("paladin", Clan.PINK, 2),
    "Turns gold when one turn's\nmerges could end the game": ("line",),
    "Laid the 3: first": ("laid", 3),
    "Laid the 5: second": ("laid", 5),
    "The furthest stop": ("stop", 3),
    "The nearest stop": ("stop", 1),
    "The Emperor": ("emperor",),
    "No piece: not hers": ("courtiers", 2, Side.WHITE),
    "3 against 2: pink\nis hers, by 1": ("paladin", Clan.PINK, 3),
    "1 crown to name": ("crowns", 1),
    "7 paladins again": ("paladin", Clan.PINK),
    "A new castle": ("burst",),
    "Stitches: just merged": ("stitches",),
    "The Emperor came here": ("landing", "A", True),
    "from here": ("landing", "M", False),
    "Filled: clan won": ("highlight",),
    "Line: paladins added": ("underline",),
    "Her blue and pink\ncount for white": ("paladin", Clan.PINK, 2),
    "So does Berta's red": ("paladin", Clan.RED, 2),
}


@pytest.mark.parametrize("lang", languages(), ids=lambda lang: lang.code)
def test_every_call_out_points_at_what_it_names(lang):
    for figure in (figure for page in PAGES for figure in page.figures if figure.notes):
        sprites = scene_of(figure, lang).sprites
        for note in figure.notes:
            (x, y), subject = note.at, POINTED_AT[note.text]
            boxes = [sprite.box for sprite in sprites if sprite.subject[: len(subject)] == subject]
            assert any(max(left - x, top - y, x - right, y - low) <= 12 for left, top, right, low in boxes), note.text


def test_the_game_bears_out_the_captions():
    played = list(outcomes(read_record((files("data") / "guide" / "game.txt").read_bytes())))
    before = played[39].state
    assert [(player.laid, player.court[Clan.PINK]) for player in before.players] == [(3, 2), (5, 2)]
    assert before.clans(Side.WHITE) == (Clan.RED, Clan.YELLOW, Clan.BLUE)
    assert before.lead(before.territory("A")) == (Side.BLACK, 2)
    assert played[40].events[1:] == (
        ClanWon(1, Clan.PINK, 2),
        EmperorMoved(1, "M", "A", 3),
        Resolved("A", ((Side.WHITE, 3), (Side.BLACK, 1)), Side.BLACK, Side.WHITE),
        Merged(Side.WHITE, ("O", "A", "B")),
        DiceRolled(1, (Clan.RED, CROWN, Clan.BLUE)),
    )
    assert played[PAGES[0].figures[0].plays].state.castles(Side.WHITE) == 10
