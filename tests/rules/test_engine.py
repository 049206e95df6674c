from dataclasses import replace

import pytest

from rules import CROWN, Clan, HouseRules, LayDisc, NameCrowns, Phase, Setup, Side, Turn, apply, dice_needed, start
from rules.endings import forfeit
from rules.engine import legal_discs
from rules.forecast import disc_choices, short_of_control
from rules.notation import read_clans, read_faces, read_placements
from rules.pieces import Paladins
from rules.state import Ending, Result
from rules.turns import reach
from tests.playing import heap, position

WHITE, BLACK, GREY = Side


def turn(state, paladins, steps, roll="bbbb"):
    move = Turn(state.to_act, read_placements(paladins), steps)
    return apply(state, move, read_faces(roll)[: dice_needed(state, move)]).state


def opening(players=2, deal="rrryyyg"):
    return start(Setup(read_clans("rygbp" * 3), "A", (read_faces(deal),) * players, HouseRules()))


def lay(state, *numbers):
    for number in numbers:
        state = apply(state, LayDisc(state.to_act, number)).state
    return state


def test_rulebook_example_1_the_lower_disc_acts_first_and_the_higher_goes_further():
    state = lay(opening(), 3, 2)
    assert (state.to_act, list(reach(state))) == (2, [1, 2])
    state = turn(state, "r r r", 1)
    assert (state.to_act, list(reach(state))) == (1, [1, 2, 3])


def test_rulebook_example_2_a_takeover_merges_with_both_neighbours():
    state = position(
        "B:white:yb C:black:ggr D:white:p", courts=("rg", "g"), reserve="ggyyyyy", control=(1, None, 2, None, None)
    )
    merged = turn(state, "g y y", 2).territory("C")
    assert (merged.tiles, merged.owner, merged.castles, merged.paladins.total) == ("BCD", WHITE, 3, 6)


EXAMPLE_3 = position(
    "AB:black: C:white:bb DEF:black:yyyggbrrp G:white:",
    courts=("r" * 7 + "p" * 8 + "b" * 6 + "y" * 5 + "g" * 3, "r" * 6 + "p" * 5 + "b" * 8 + "y" * 6 + "g" * 5),
    reserve="yyyrrpp",
)


def test_rulebook_example_3_winning_a_clan_turns_a_big_territory():
    assert EXAMPLE_3.strengths(EXAMPLE_3.territory("D")) == {WHITE: 3, BLACK: 9}
    _, events = apply(EXAMPLE_3, Turn(1, read_placements("y y y>E"), 2), read_faces("rrr"))
    assert next(e.strengths for e in events if hasattr(e, "strengths")) == ((WHITE, 7), (BLACK, 6))
    merged = turn(EXAMPLE_3, "y y y>E", 2).territory("D")
    assert (merged.tiles, merged.owner) == ("CDEFG", WHITE)


def test_rulebook_example_3_the_rival_builds_on_the_movers_turn():
    merged = turn(EXAMPLE_3, "r r p", 1).territory("C")
    assert (merged.tiles, merged.owner) == ("ABCDEF", BLACK)


def test_on_a_tie_at_court_control_stays_where_it_was():
    state = position(courts=("", "rr"))
    assert short_of_control(state, 1, Clan.RED) == 3
    assert turn(state, "r r y", 1).control[Clan.RED] == 2
    assert turn(state, "r r r", 1).control[Clan.RED] == 1


def test_two_challengers_tied_above_the_owner_change_nothing():
    state = position("B:grey:rryy", courts=("r", "y", ""), reserve="rrrrrrrrr")
    assert turn(state, "r r r r", 1).territory("B").owner is GREY


def test_partners_add_their_strength_but_not_their_courts():
    state = position("B::ryyg", courts=("r", "g", "y", ""))
    assert state.strengths(state.territory("B")) == {WHITE: 3, BLACK: 1}
    assert turn(state, "y y g>C", 1).control[Clan.YELLOW] == 1


def test_on_a_small_ring_the_emperor_goes_all_the_way_round_and_further():
    state = position("ABCD:white: EFGH:black: IJKL:white: MNO:black:", disc=5)
    assert turn(state, "r r r", 5).ahead(0).tiles == "EFGH"


def test_a_takeover_that_needs_more_castles_than_are_left_happens_and_wins():
    state = turn(position("BCD:black:rrrr FGHIJKLM:white:", courts=("r", "")), "r r r", 1)
    assert (state.result, state.castles(WHITE), state.castles_left(WHITE)) == (Result(Ending.CASTLES, (WHITE,)), 11, 0)


@pytest.mark.parametrize(("four_territories", "over"), [(False, False), (True, True)])
def test_four_territories_end_the_game_only_by_the_house_rule(four_territories, over):
    ring = "ABC:white: D::r EFGH:black: IJK:white: LMNO:black:"
    state = turn(position(ring, courts=("r", ""), four_territories=four_territories), "r r r", 1)
    assert state.result == (Result(Ending.TERRITORIES, (BLACK,)) if over else None)


@pytest.mark.parametrize(("paladins", "winners"), [("r r r", (WHITE,)), ("r>O r>O r>O", (WHITE, BLACK))])
def test_level_castles_go_to_the_side_with_more_clans_or_else_are_shared(paladins, winners):
    state = turn(replace(position(), round=100, order=(2, 1), done=1), paladins, 1)
    assert (state.result, state.round) == (Result(Ending.ROUNDS, winners), 100)


def test_when_a_clan_runs_out_every_court_returns_one_and_control_stays():
    state = replace(position(courts=("b", "b"), control=(None, None, None, 2, None)), supply=heap("rr"))
    after = turn(state, "r r r", 1, roll="brr")
    assert [p.court[Clan.BLUE] for p in after.players] == [0, 0]
    assert (after.control[Clan.BLUE], after.supply[Clan.BLUE], after.player(1).reserve[Clan.BLUE]) == (2, 1, 1)


def test_if_some_court_has_none_to_return_the_paladin_is_a_spare():
    after = turn(replace(position(courts=("bb", "")), supply=Paladins()), "r r r", 1)
    assert (after.player(1).court[Clan.BLUE], after.player(1).reserve[Clan.BLUE], after.supply) == (2, 3, Paladins())


def test_starting_crowns_are_named_just_before_the_first_disc():
    state = opening(deal="rrryy**")
    state = apply(state, NameCrowns(1, (Clan.PINK, Clan.PINK))).state
    assert (state.to_act, state.phase, state.actor.reserve[Clan.PINK]) == (1, Phase.DISC, 2)
    assert (lay(state, 1).to_act, lay(state, 1).phase) == (2, Phase.CROWNS)


def test_play_goes_on_only_after_the_crowns_are_named():
    state = apply(position(), Turn(1, read_placements("r r r"), 1), (CROWN, Clan.RED, Clan.RED)).state
    assert (state.to_act, state.phase) == (1, Phase.CROWNS)
    assert apply(state, NameCrowns(1, (Clan.BLUE,))).state.to_act == 2


def test_a_laid_number_is_allowed_only_to_someone_who_holds_no_other_and_is_then_the_higher():
    state = lay(opening(), 4)
    assert legal_discs(state) == (1, 2, 3, 5)
    assert lay(state.with_player(replace(state.actor, discs=(4,))), 4).order == (1, 2)


def test_a_disc_forecast_gives_the_places_that_it_can_bring():
    assert [(c.number, c.earliest, c.latest) for c in disc_choices(lay(opening(4), 2))] == [
        (1, 1, 1), (3, 2, 3), (4, 3, 4), (5, 4, 4),
    ]  # fmt: skip


def test_when_one_of_three_drops_out_the_game_is_scored_between_the_others():
    state = position("BCD:white: F:black: HI:grey:", courts=("", "", ""))
    assert forfeit(state, [1], Ending.RESIGNED).winners == (GREY,)
