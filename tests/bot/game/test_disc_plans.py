import pytest

from bot.game import disc_plans, seats
from bot.game.disc_plans import Plan
from bot.values.rows import Motion, Origin
from rules import LayDisc, Phase
from tests.bot.game.tables import ADA, BOB, EVE, all_agree, do, make, play_until, started


def discs_laid(rules="standard"):
    """Ada has laid 1 and Bob 5, so Ada lays first in round 2."""
    table = started(rules=rules)
    for disc in (1, 5):
        make(table, LayDisc(play_until(table, lambda state: state.phase is Phase.DISC).to_act, disc))
    return table


@pytest.mark.parametrize(("plan", "laid"), [("3 2", 2), ("3", None), ("3>4 2>1", 4), ("4 2>1", 4), ("2 3>1", 1)])
def test_the_first_legal_wish_is_laid_and_the_plan_is_spent(plan, laid):
    table = discs_laid()
    do(table, BOB, disc_plans.save, Plan.read(plan), 2)
    assert str(do(table, BOB, disc_plans.stored)) == plan
    play_until(table, lambda state: state.round == 2)
    make(table, LayDisc(1, 3))
    assert (table.state.player(2).laid, table.chair(2).plan) == (laid, "")


def test_a_plan_is_for_the_next_round_and_for_discs_that_will_be_in_hand():
    table = discs_laid()
    with pytest.raises(disc_plans.StalePlanError):
        do(table, BOB, disc_plans.save, Plan((1,)), 1)
    with pytest.raises(disc_plans.DiscNotHeldError) as refusal:
        do(table, BOB, disc_plans.save, Plan(answers=((2, 5),)), 2)
    assert refusal.value == disc_plans.DiscNotHeldError(disc=5, round=2, hand=(1, 2, 3, 4))
    assert disc_plans.answerable(table.state, 2) == (2, 3, 4, 5)


def test_there_is_nothing_to_plan_when_the_disc_is_due_or_in_the_last_round():
    table = discs_laid()
    play_until(table, lambda state: state.round == 2)
    with pytest.raises(disc_plans.DiscDueError):
        do(table, ADA, disc_plans.stored)
    with pytest.raises(disc_plans.LastRoundError):
        do(discs_laid("rounds=1"), BOB, disc_plans.stored)


@pytest.mark.parametrize("upset", ["takeback", "substitution"])
@pytest.mark.parametrize("kept", [False, True])
def test_a_takeback_or_a_substitution_drops_plans_and_tells_their_owners(upset, kept):
    table = discs_laid()
    do(table, ADA, disc_plans.save, Plan((4,), kept=kept), 2)
    if upset == "takeback":
        all_agree(table, [BOB, ADA], Motion.TAKEBACK, 2)
    else:
        do(table, BOB, seats.give_up_seat)
        do(table, EVE, seats.take, 2)
    assert (table.chair(1).plan, table.happenings[-1].whom) == ("", (ADA.id,))


def test_a_kept_plan_may_name_any_disc_and_serves_in_every_round():
    table = discs_laid()
    kept = Plan((5, 4, 3, 2, 1), kept=True)
    do(table, BOB, disc_plans.save, kept, 2)
    play_until(table, lambda state: state.round == 5)
    own = [step.entry for step in table.history.steps if step.entry.seat == 2 and " disc " in step.entry.body]
    assert len(own) >= 4
    assert Origin.HUMAN not in [entry.origin for entry in own[1:]]
    assert do(table, BOB, disc_plans.stored) == kept
    do(table, BOB, disc_plans.save, Plan(), 2)  # By the button of its first round.
    assert table.chair(2).plan == ""
