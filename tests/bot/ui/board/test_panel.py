"""The panel's size, the warning of a last merge, and what discs and crowns are said to do."""

import re
import textwrap
from dataclasses import replace
from statistics import mean

import pytest
from discord import ButtonStyle

from bot.game.drafts import Draft
from bot.ui.board import discs, free_play, panel
from bot.ui.messages import screens
from render.words.language import ENGLISH, PSEUDO, languages
from rules import LayDisc, Phase, Turn
from tests.bot.ui.board.test_dangers import BRINK, CARELESS, moved_already, tap, view_of
from tests.bot.ui.play.test_forecasts import check_limits, positions
from tests.catalogues import unmarked
from tests.playing import position

# Five territories. White leads 9 to 5, but if black takes H–K, three are left and black leads 9 to 5.
LAST_MERGE = position("ABCDE:white: FG:black: HIJK:white: LMN:black:", emperor="O", disc=2)


def wrapped(text):
    return sum(len(textwrap.wrap(line.replace("**", ""), 45)) for line in text.splitlines())


def buttons(screen):
    return [button for row in screen.rows if isinstance(row, list) for button in row]


@pytest.mark.parametrize("hints", [False, True])
@pytest.mark.parametrize("lang", languages(), ids=lambda lang: lang.code)
def test_with_two_players_it_leaves_two_of_eight_lines_for_a_note_and_a_heading(lang, hints):
    shown = [panel.screen(view_of(moved_already(BRINK, (2, 4), (1, 3, 4)), hints), CARELESS, lang)]
    for state, play in (each for seed in range(5) for each in positions(seed, 2, {})):
        if isinstance(turn := play.move, Turn):
            drafts = [*(Draft(turn.placements[:n]) for n in range(4)), Draft(turn.placements, turn.steps)]
            shown += [panel.screen(view_of(state, hints), draft, lang) for draft in drafts]
    assert max(len(screen.text.splitlines()) for screen in shown) <= 6
    assert mean(wrapped(screen.text) for screen in shown) < 6
    assert max(len(button.label) for screen in shown for button in buttons(screen)) <= 41


def test_without_hints_a_last_merge_is_warned_of_at_every_step_and_turns_confirm_red():
    view, warning = view_of(LAST_MERGE, hints=False), "If black takes H–K, the merge ends the game and you lose."
    placing, moving, confirming = (panel.screen(view, Draft.read(d), ENGLISH) for d in ("r", "r r r", "r r r/1"))
    assert f"🚨 **{warning}**" in placing.text
    assert "🚨 **After stop 1 or 2, one merge can end the game.**" in moving.text
    assert [button.emoji for button in moving.rows[0]] == ["🚨", "🚨"]
    assert (warning in confirming.text, confirming.rows[0][0].style) == (True, ButtonStyle.danger)


def test_only_the_stops_from_which_the_rival_reaches_the_last_merge_are_marked():
    view = view_of(LAST_MERGE.with_player(replace(LAST_MERGE.player(2), laid=1)), hints=False)
    assert [button.emoji for button in panel.screen(view, Draft.read("r r r"), ENGLISH).rows[0]] == [None, "🚨"]
    safe = panel.screen(view, Draft.read("r r r/1"), ENGLISH)
    assert ("🚨" in safe.text, safe.rows[0][0].style) == (False, ButtonStyle.success)


def test_a_rivals_castle_that_wins_the_game_for_the_player_is_called_a_win():
    state = position("ABCDEFGHI:white: JK:black: L::b MNO:black:", courts=("", "b"), emperor="J")
    shown = panel.screen(view_of(state), Draft.read("r r r/1"), ENGLISH)
    assert shown.text.startswith("🏁 **This move ends the game, and you win.**")
    assert shown.rows[0][0].style is ButtonStyle.success


def laying(state, own, rivals, laid=None):
    """White is to lay: first, or after black's disc."""
    state = state.with_player(replace(state.player(1), laid=None, discs=own))
    state = state.with_player(replace(state.player(2), laid=laid, discs=rivals))
    return replace(state, order=(2, 1), done=1) if laid else state


def test_each_disc_says_who_is_first_where_it_reaches_and_what_the_rival_then_can():
    state = position("B::r C::b F:white:bb H::r", courts=("r", "b"))
    assert discs.compared(view_of(laying(state, (1, 2, 5), (4,), laid=3)), ENGLISH).text.splitlines()[2:] == [
        "**Disc 1 or 2** · you move first",
        "> 1 → B: you build · then Black up to E",
        "> ⚠️ 2 → C: black builds · then Black up to F ⚠️ you could lose F",
        "**Disc 5** · Black moves first",
        "> Black up to D",
        "> depending on their stop, you can go as far as G, H or I · you could gain H",
    ]
    open_order = discs.compared(view_of(laying(state, (3,), (1, 2, 4))), ENGLISH).text
    assert "**Disc 3** · you first, unless Black lays 1 or 2" in open_order
    assert "the game may end on H–K" in discs.compared(view_of(laying(LAST_MERGE, (1, 5), (4,), 3)), ENGLISH).text


def test_discs_that_move_second_share_a_heading_and_the_rivals_reach():
    shown = discs.compared(view_of(laying(position(), (2, 3), (4,), laid=1)), ENGLISH)
    assert shown.text.splitlines()[1:] == [
        "**Disc 2 or 3** · Black moves first",
        "> Black up to B",
        "> **2** · then you can go as far as D",
        "> **3** · then you can go as far as E",
    ]
    assert [[button.label for button in row] for row in shown.rows] == [["Disc 2", "Disc 3", "Hint", "Back"]]


@pytest.mark.parametrize(
    ("rivals", "laid", "hints", "fatal"),
    [
        ((1,), 4, True, "5"),
        ((1,), 3, True, ""),  # Black moves first, but stops short of F–H.
        ((1, 4), None, True, "5"),
        ((1, 3, 5), None, True, ""),  # Black may not answer 5 with 5.
        ((1,), 4, False, ""),
    ],
)
def test_with_hints_the_discs_that_let_a_rival_win_first_are_marked(rivals, laid, hints, fatal):
    state = laying(BRINK, (1, 2, 5), rivals, laid)
    state = state.with_player(replace(state.player(2), reserve=state.player(1).reserve))
    shown = discs.compared(view_of(state, hints), ENGLISH)
    assert "".join(button.label[-1] for button in buttons(shown) if button.emoji == "🚨") == fatal
    assert shown.text.endswith("🚨 **After disc 5, a rival can move first and win.**") is bool(fatal)


def test_the_hint_for_a_disc_is_next_to_the_picture_and_on_its_button():
    shown = discs.hinted(view_of(laying(position(), (1, 2, 5), (4,), laid=3)), LayDisc(1, 2), ENGLISH)
    assert shown.text.endswith("💡 The computer would lay 2.")
    assert [button.label for button in buttons(shown) if button.emoji == "💡"] == ["Disc 2"]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_discs_and_crowns_fit_a_message_and_are_translated(players):
    for state, _ in positions(3, players, {}):
        if state.phase is Phase.DISC:
            shown = discs.compared(view_of(state), PSEUDO)
        elif state.phase is Phase.CROWNS:
            shown = free_play.screen(view_of(state), PSEUDO)
        else:
            continue
        check_limits(shown)
        words = " ".join([shown.text, *(screens.clip(button.label, screens.MAX_LABEL) for button in buttons(shown))])
        assert unmarked(re.sub(r"\b[A-O]\b", "", words)) == []


def test_a_free_position_compares_its_discs_and_leads_back():
    view = view_of(laying(position(), (1, 2, 3, 4, 5), (1, 2, 3, 4, 5)), hints=False)
    first = free_play.screen(view, ENGLISH)
    compared = tap(view, first, "Compare discs")
    assert [button.label for button in compared.rows[-1]] == ["Back"]
    assert (tap(view, compared, "Back").rows, tap(view, compared, "Disc 2").number) == (first.rows, 2)


def test_each_crown_says_what_its_colour_would_do():
    state = position(courts=("ryyyyy", "gbbbp"), reserve="rggp")
    state = state.with_player(replace(state.actor, crowns=1))
    state = state.with_player(replace(state.player(2), reserve=state.player(2).reserve.plus(0, 1)))
    shown = free_play.screen(view_of(state), ENGLISH).rows[0]
    assert [button.label for button in shown] == [
        "Red: wins it back if lost",
        "Yellow: safely yours",
        "Green: you have enough already",
        "Blue: too far behind",
        "Pink: lets you take it",
    ]
    assert [button.style is ButtonStyle.primary for button in shown] == [True, False, False, False, True]
    assert free_play.screen(view_of(replace(state, order=(2, 1), done=1)), ENGLISH).rows[0][0].label == (
        "Red: you have enough already"
    )
