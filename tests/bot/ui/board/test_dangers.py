"""What the panel says of clans, threats and odds. tests/rules/tactics holds the search itself against brute force."""

import random
from dataclasses import replace

import pytest
from discord import ButtonStyle

from bot.features.tutorial.ui.actions import TutorialAction
from bot.game.drafts import Draft
from bot.ui.board import free_play, panel
from bot.ui.board.view import View
from bot.ui.messages.button_ids import Address, Press
from render import Name
from render.words.language import ENGLISH, PSEUDO, language_for
from rules import Phase
from rules.tactics.threats import threats
from rules.turns import until_roll
from tests.bot.club import labels
from tests.bot.ui.tapping import tap_paladins
from tests.catalogues import unmarked
from tests.playing import position, random_move
from tests.rules.tactics.brute_force import HOUSES, tense_position

# White leads red by 1. With red, black takes over F–H, and so has ten castles.
BRINK = position("FGH:white:rrrr IJKLMNO:black:", courts=("r", ""), reserve="rrryyyg", emperor="B")
CARELESS, CAREFUL = Draft.read("y y y/1"), Draft.read("r r r/1")


def view_of(state, hints=True):
    names = tuple(Name(f"*{seat}*") for seat in state.seating.seats)
    return View(state, names, Address.within(TutorialAction.HELP, "key", 0), hints=hints)


def text(state, draft, hints=True, lang=ENGLISH):
    return panel.screen(view_of(state, hints), draft, lang).text


@pytest.mark.parametrize("draft", ["", "y", "y y y", "y y y/1"])
def test_open_clans_are_named_on_every_screen_also_without_hints(draft):
    shown = text(BRINK, Draft.read(draft), hints=False)
    assert "Black has 🟥3 🟡3 💚1 and can take your red" in shown
    assert "can win" not in shown
    assert "castles from you" not in shown


def test_confirm_says_how_a_rival_can_win_and_turns_red():
    shown = panel.screen(view_of(BRINK), CARELESS, ENGLISH)
    assert "**Black can win.** With their laid disc 5: 2 red to court, Emperor 3 → F–H." in shown.text
    assert shown.rows[0][0].style is ButtonStyle.danger
    careful = panel.screen(view_of(BRINK), CAREFUL, ENGLISH)
    assert ("can " in careful.text, careful.rows[0][0].style) == (False, ButtonStyle.success)


def test_a_rival_who_has_moved_needs_a_disc_from_their_hand():
    state = replace(BRINK, order=(2, 1), done=1).with_player(replace(BRINK.player(2), discs=(1, 3, 4)))
    assert "If they move next, with disc 3 or 4: 2 red to court" in text(state, CARELESS)
    assert "can win" not in text(state.with_player(replace(state.player(2), discs=(1, 2))), CARELESS)


def moved_already(state, own, rivals):
    state = replace(state, order=(2, 1), done=1)
    return state.with_player(replace(state.player(1), discs=own)).with_player(replace(state.player(2), discs=rivals))


def test_a_win_that_needs_a_long_disc_does_not_hide_what_a_short_one_takes():
    state = position("D:white:rr FGH:white:rrrr IJKLMNO:black:", courts=("r", ""), reserve="rrryyyg", emperor="B")
    state = moved_already(state, own=(2, 4, 5), rivals=(1, 3, 4))
    assert text(state, CARELESS).splitlines()[3:5] == [
        "🚨 **Black can win.** If they move next, with disc 3 or 4: 2 red to court, Emperor 3 → F–H."
        " Against that, you can move first with disc 2.",
        "🏰 Black can take 1 castle from you. If they move next, with disc 1: 2 red to court, Emperor 1 → D.",
    ]
    assert "Dem kannst du mit Scheibe 2 zuvorkommen." in text(state, CARELESS, lang=language_for("de"))


@pytest.mark.parametrize(("own", "told"), [((2,), True), ((3,), False), ((4,), False)])
def test_a_last_disc_moves_first_only_if_it_is_lower(own, told):
    shown = text(moved_already(BRINK, own, rivals=(3,)), CARELESS)
    assert ("can win" in shown, "you can move first" in shown) == (True, told)


def test_a_threat_that_needs_no_paladins_says_so():
    state = position("FGH:white:rrrr", courts=("", "r"), reserve="rrryyyg", emperor="B")
    assert "laid disc 5: no paladins needed, Emperor 3 → F–H." in text(state, CARELESS)


def test_a_stops_button_says_that_it_ends_the_game():
    state = position("FGH:black:rrrr IJKLMNO:white:", courts=("r", ""), reserve="rrryyyg", emperor="E")
    ending, other, *_ = (button.label for button in panel.screen(view_of(state), Draft.read("y y y"), ENGLISH).rows[0])
    assert (ending, other) == ("1 → F–H: game over, you win", "2 → I–O: stays yours (7:0)")


def test_the_court_is_named_before_the_land():
    assert "You send 1 red, 1 yellow to court (taking yellow), 1 red to F–H" in text(BRINK, Draft.read("r>F r y"))


def test_a_takeover_that_does_not_win_is_told_in_castles():
    state = position("FGH:white:rrrr", courts=("r", ""), reserve="rrryyyg", emperor="B")
    assert "Black can take 3 castles from you." in text(state, CARELESS)
    assert "Schwarz kann dir 3 Burgen abnehmen." in text(state, CARELESS, lang=language_for("de"))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_two_words_appear_once_for_each_rival_who_wins_alone(players):
    rng, counts = random.Random(players), set()
    for rules in HOUSES.values():
        for seed in range(6):
            state = tense_position(seed, players, rules)
            turn = random_move(state, rng)
            draft, view = Draft(turn.placements, turn.steps), view_of(state)
            shown = panel.screen(view, draft, ENGLISH)
            winners = sum(threat.wins for threat in threats(until_roll(state, turn).state))
            words = [shown.text, shown.attachments[0].alt, *(button.label for row in shown.rows for button in row)]
            assert " ".join(words).count("can win") == winners
            assert "*1*" not in shown.text
            assert len(shown.text.splitlines()) <= 10
            assert unmarked(text(state, draft, lang=PSEUDO) + panel.odds(view, draft, PSEUDO).text) == []
            counts.add(bool(winners))
    assert counts == {False, True}


def tap(view, screen, label):
    (button,) = (b for row in screen.rows if isinstance(row, list) for b in row if b.label == label)
    return free_play.tapped(view, Press.read(button.target.custom_id).unwrapped()[1], ENGLISH)


def test_the_odds_are_a_tap_away_and_the_draft_is_kept():
    view = view_of(position(courts=("ryyyy", "gbbbpp"), reserve="rrrggpp"))
    confirm = panel.screen(view, Draft.read("p>B r>B r>B/1"), ENGLISH)
    odds = tap(view, confirm, "Odds")
    assert odds.text.splitlines()[1:5] == [
        "🟥 Red, if you lose it · you need 2 from the dice to win it back: **26%**",
        "💚 Green · enough in reserve",
        "🔷 Blue · you are too far behind for one turn",
        "🌸 Pink · you need 2 from the dice: **26%**",
    ]
    assert tap(view, odds, "Back").text == confirm.text


def test_no_odds_are_offered_when_no_turn_follows():
    shown = panel.screen(view_of(position(rounds=1)), Draft.read("r r r/1"), ENGLISH)
    assert "Odds" not in [button.label for row in shown.rows for button in row]


async def test_the_odds_of_a_stored_game_change_nothing(club):
    await club.begin()
    state = await club.play_until(Phase.TURN)
    member = await club.actor()
    shown = await club.tap(member, await club.say(member, "board"), "Play turn")
    shown, _ = await tap_paladins(club, member, shown, state, random_move(state, club.rng).placements[:1])
    drafted, before = (shown.content, labels(shown)), await club.dump()
    odds = await club.tap(member, shown, "Odds")
    assert ("1+: 70% · 2+: 26% · 3+: 4%" in odds.content, await club.dump()) == (True, before)
    back = await club.tap(member, odds, "Back")
    assert (back.content, labels(back)) == drafted
