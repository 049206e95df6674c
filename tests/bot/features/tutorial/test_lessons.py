import re
from dataclasses import replace

import pytest

from bot.features.tutorial.model import LESSONS
from bot.features.tutorial.ui.lesson_screens import Tutor
from bot.ui.messages import screens
from bot.ui.messages.screens import Menu, Screen
from render import Name
from render.words.language import ENGLISH, PSEUDO, languages
from rules import Phase, Turn, legal_moves
from rules.pieces import CLANS, TILES
from tests.catalogues import unmarked

each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.id)
TUTOR = Tutor(Name("Ada"), ENGLISH)


def words(text):
    return len([word for word in text.split() if re.search(r"\w", word)])


def labelled(screen):
    return {
        button.label.partition(" (")[0]: button.target
        for row in screen.rows
        if not isinstance(row, Menu)
        for button in row
    }


def taps_to(lesson, move):
    """Play a move as a learner would, on the buttons that are shown, and count the taps."""
    screen, taps = TUTOR.opening(lesson), 0

    def tap(start):
        nonlocal screen, taps
        press = next(press for label, press in labelled(screen).items() if label.startswith(start))
        screen, taps = TUTOR.tapped(lesson, press.unwrapped()[1]), taps + 1

    if not isinstance(move, Turn):
        tap(f"Disc {move.number}" if lesson.state.phase is Phase.DISC else str(move.clans[0]).title())
    else:
        if lesson.unaided:
            tap("Play turn")
        for placement in move.placements[len(lesson.placed) :]:
            where = lesson.state.territory(placement.tile).label if placement.tile else "court"
            if (label := f"{str(placement.clan).title()} → {where}") not in labelled(screen):
                (menu,) = (row for row in screen.rows if isinstance(row, Menu))
                picked = replace(menu.press, picked=placement.tile).unwrapped()[1]
                screen, taps = TUTOR.tapped(lesson, picked), taps + 1
            tap(label)
        if "Confirm" not in labelled(screen):
            tap(f"{move.steps} → ")
        tap("Confirm")
    assert screen == move
    return taps


@each_lesson
def test_the_position_is_one_that_the_rules_allow(lesson):
    state = lesson.state
    assert sorted("".join(territory.tiles for territory in state.territories)) == list(TILES)
    assert not any(state.ahead(n).owner and state.ahead(n).owner is state.ahead(n + 1).owner for n in range(15))
    assert (state.to_act, min(state.supply.counts) >= 0) == (1, True)
    for clan in CLANS:
        assert state.control[clan] == next((seat for seat in (1, 2) if state.court_lead(seat, clan) > 0), None)
    for player in state.players:
        assert player.reserve.total + player.crowns == state.seating.reserve
        assert player.laid not in player.discs
        assert len(player.discs) + bool(player.laid) == 5 - (state.round - 1) % 5
    if not state.laying:
        assert [state.player(seat).laid for seat in state.order] == sorted(player.laid for player in state.players)


@each_lesson
def test_the_solution_meets_the_goal_and_show_me_plays_it(lesson):
    shown = TUTOR.tapped(lesson, labelled(TUTOR.opening(lesson))["Show me"].unwrapped()[1])
    assert shown == lesson.solution
    screen = TUTOR.played(lesson, shown)
    assert lesson.success in screen.text
    assert "Next" in labelled(screen)


@each_lesson
def test_each_likely_mistake_is_played_out_and_gets_its_own_explanation(lesson):
    for mistake in lesson.mistakes:
        screen = TUTOR.played(lesson, mistake.example)
        assert mistake.text in screen.text
        assert "> Ada " in screen.text
        assert list(labelled(screen)) == ["Try again", "Show me"]
    assert not lesson.mistakes[-1].when, "the last one must catch every other wrong move"


@each_lesson
def test_paladins_that_were_placed_for_the_learner_are_said_to_be(lesson):
    first = next(iter(labelled(TUTOR.opening(lesson)).values()))
    shown = TUTOR.tapped(lesson, first.unwrapped()[1])
    assert (isinstance(shown, Screen) and "3 paladins placed for you" in shown.text) == bool(lesson.placed)
    assert len(lesson.placed) in (0, 3)


def test_any_move_that_meets_the_goal_is_right():
    takeover = next(lesson for lesson in LESSONS if lesson.id == "takeover")
    moves = [m for m in legal_moves(takeover.state) if {p.tile for p in m.placements} <= {None, "H"}]
    right = [move for move in moves if not takeover.mistake_in(takeover.play(move))]
    assert right == [move for move in moves if takeover.play(move).state.territory("H").owner == "white"]
    assert len(right) > 1


@pytest.mark.parametrize("lang", languages(), ids=lambda lang: lang.code)
def test_forty_words_at_most_come_before_the_first_tap(lang):
    tutor = Tutor(Name("Ada"), lang)
    counts = {lesson.id: words(tutor.opening(lesson).text) for lesson in LESSONS}
    counts["welcome"] = words(tutor.welcome().text)
    assert {name: count for name, count in counts.items() if count > 40} == {}


def test_it_is_sixty_taps_at_most():
    start_and_play, a_next_for_each = 2, len(LESSONS)
    taps = start_and_play + a_next_for_each + sum(taps_to(lesson, lesson.solution) for lesson in LESSONS)
    assert len(LESSONS) * 2 < taps <= 60


@each_lesson
def test_every_screen_offers_show_me_and_fits_discord(lesson):
    screen = TUTOR.opening(lesson)
    while isinstance(screen, Screen):
        rows = screens.view(screen).to_components()
        ids = [control["custom_id"] for row in rows for control in row["components"]]
        assert len(set(ids)) == len(ids)
        assert "Show me" in labelled(screen)
        screen = TUTOR.tapped(lesson, next(iter(labelled(screen).values())).unwrapped()[1])


def test_every_word_comes_through_the_catalogue():
    tutor = Tutor(Name("X"), PSEUDO)
    shown = [tutor.welcome(), tutor.end()]
    for lesson in LESSONS:
        moves = [lesson.solution, *(mistake.example for mistake in lesson.mistakes)]
        shown += [tutor.opening(lesson), *(tutor.played(lesson, move) for move in moves)]
    assert [word for screen in shown for text in (screen.text, *labelled(screen)) for word in unmarked(text)] == []
