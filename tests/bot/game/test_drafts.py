import pytest

from bot.game import drafts, play
from bot.game.drafts import Draft
from bot.game.table import AlreadyDoneError, StaleButtonError, Table
from rules import Clan, IllegalMoveError, Phase, Placement
from tests.bot.game.tables import ADA, BOB, do, move, play_until, started


def at_a_turn():
    """The table, the player to act, and a paladin that they could place."""
    table = started()
    state = play_until(table, lambda state: state.phase is Phase.TURN)
    return table, table.acting.person, Placement(next(clan for clan, _ in state.actor.reserve.items()))


@pytest.mark.parametrize("text", ["/", "r/", "r g>C/2", "r//C", "r y>A p/5/O"])
def test_a_draft_reads_back_as_it_was_written(text):
    assert str(Draft.read(text)) == text


def test_a_draft_is_kept_without_a_trace_in_the_log_until_the_move_is_made():
    table, person, paladin = at_a_turn()
    version, draft = table.game.version, Draft((paladin,), aim="C")
    do(table, person, drafts.save, draft)
    assert (do(table, person, drafts.stored), table.game.version, table.happenings) == (draft, version, [])
    assert (draft.missing(table.state), draft.turn(table.state)) == (2, None)
    assert draft.undone(table.state) == Draft(aim="C")
    move(table)
    assert not any(chair.draft for chair in table.chairs)


def test_a_draft_that_could_not_become_a_legal_turn_is_refused():
    table, person, paladin = at_a_turn()
    for draft in (Draft((paladin,) * 4), Draft(steps=6), Draft(aim="Z")):
        with pytest.raises(IllegalMoveError):
            do(table, person, drafts.save, draft)


def test_only_the_player_to_act_has_a_draft_and_only_for_their_turn():
    for person, refusal in ((BOB, play.NotYourMoveError), (ADA, play.WrongPhaseError)):
        with pytest.raises(refusal):
            do(started(), person, drafts.stored)


def test_crowns_are_named_one_by_one_and_a_doubled_tap_names_nothing():
    table = started()
    person = table.chair(play_until(table, lambda state: state.actor.crowns == 2).to_act).person
    for _ in range(2):
        do(table, person, drafts.add_crown, Clan.RED)
    assert do(table, person, drafts.crowns_so_far) == (Clan.RED,)
    do(table, person, drafts.add_crown, Clan.BLUE)
    assert table.new_entries[0].body.endswith("crowns rb")


def test_tapping_an_earlier_crown_again_does_not_finish_the_move():
    table = started(4)
    person = table.chair(play_until(table, lambda state: state.actor.crowns == 3).to_act).person
    for clan in (Clan.RED, Clan.BLUE, Clan.RED):
        do(table, person, drafts.add_crown, clan)
    assert do(table, person, drafts.crowns_so_far) == (Clan.RED, Clan.BLUE)


def test_an_old_button_tells_its_presser_whether_they_made_the_move_themselves():
    table = started()
    move(table)
    for person, refusal in ((ADA, AlreadyDoneError), (BOB, StaleButtonError)):
        with pytest.raises(refusal):
            do(table, person, Table.check_version, 0)
