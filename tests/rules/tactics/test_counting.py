"""What is counted for discs, crowns and merges is what the engine then does."""

from dataclasses import replace

import pytest

from rules import Clan, LayDisc, NameCrowns, Phase, Placement, Side, apply, start
from rules.forecast import all_laid
from rules.pieces import CLANS, Paladins
from rules.tactics.crowns import Aim, crown_uses
from rules.tactics.discs import disc_outlooks
from rules.tactics.merges import last_merges
from rules.tactics.threats import bringable, moving_rivals, rivals_reach
from rules.turns import place, travel
from tests.playing import position, random_game

each_size = pytest.mark.parametrize("players", [2, 3, 4])


def positions(players, phase, seeds=3, **house):
    for seed in range(seeds):
        record = random_game(seed, players, **house)
        state = start(record.setup)
        for play in record.plays:
            if state.phase is phase:
                yield state
            state = apply(state, play.move, play.roll).state


def land(state):
    return state.territories, state.emperor, state.result


@each_size
def test_a_discs_outlook_covers_every_way_in_which_the_others_can_lay(players):
    kinds = set()
    for state in positions(players, Phase.DISC, seeds=4 - players // 2):
        own = state.actor
        for outlook in disc_outlooks(state):
            rounds = list(all_laid(state, outlook.choice.number))
            led = [laid for laid in rounds if laid.to_act == own.seat]
            kinds.add((bool(led), bool(outlook.starters)))
            assert {laid.to_act for laid in rounds} - {own.seat} == set(outlook.starters)
            for laid in rounds if led else ():
                undercut = any(player.laid in outlook.lower for player in laid.players if player.seat != own.seat)
                assert undercut is (laid.to_act != own.seat)
            assert len(outlook.openings) == max(laid.actor.laid for laid in led or rounds)
            seconds = [laid.player(laid.order[1]) for laid in led or rounds]
            if led:
                reach = max((second.laid for second in seconds if second.side is not own.side), default=0)
            else:
                reach = outlook.choice.number * all(second.seat == own.seat for second in seconds)
            anywhere = replace(state, players=tuple(replace(player, laid=5) for player in state.players), done=0)
            for steps, opening in enumerate(outlook.openings, 1):
                moved = travel(anywhere, steps).state
                answers = [] if moved.result else [travel(moved, n + 1).state for n in range(reach)]
                assert land(opening.stop.state) == land(moved)
                assert [land(answer.state) for answer in opening.answers] == list(map(land, answers))
    assert kinds == {(True, False), (True, True), (False, True)}


def test_every_legal_answer_to_a_disc_is_laid():
    state = position()
    state = replace(state, players=tuple(replace(p, laid=None, discs=(1, 3, 5)) for p in state.players))
    after = apply(state, LayDisc(1, 3)).state
    assert list(all_laid(state, 3)) == [apply(after, LayDisc(2, n)).state for n in (1, 5)]


def sent(state, seat, clan, count):
    """After this seat has brought so many to court, whoever is to act."""
    moving = replace(state, done=state.order.index(seat))
    return replace(place(moving, [Placement(clan)] * count).state, done=state.done)


def achieves(state, clan, aim, crowns):
    """Whether, with so many more in reserve, the player has the clan once they and any one rival have sent all."""
    own = replace(state.actor, reserve=state.actor.reserve.plus(clan, crowns))
    state = state.with_player(own)
    mine = (own.seat, bringable(state, own, clan))
    theirs = [(rival.seat, bringable(state, rival, clan)) for rival in moving_rivals(state)]
    courses = {Aim.TAKE: [[mine]], Aim.HOLD: [[mine, t] for t in theirs], Aim.WIN_BACK: [[t, mine] for t in theirs]}
    ends = []
    for course in courses[aim]:
        end = state
        for seat, count in course:
            end = sent(end, seat, clan, count)
        ends.append(end.control[clan])
    return set(ends) == {own.seat}


@each_size
def test_a_crown_is_short_by_exactly_what_the_engine_needs(players):
    aims = set()
    for state in positions(players, Phase.CROWNS, seeds=6):
        for clan, use in crown_uses(state).items():
            if use is None:
                assert clan in state.clans(state.actor.side)
                holder = state.control[clan]
                for rival in moving_rivals(state) if holder == state.to_act else ():
                    assert sent(state, rival.seat, clan, bringable(state, rival, clan)).control[clan] == holder
                continue
            aims.add(use.aim)
            assert use.short == next((n for n in range(6) if achieves(state, clan, use.aim, n)), None)
    assert aims == set(Aim)


def test_crowns_that_are_named_count_and_those_that_no_turn_follows_have_no_use():
    state = position(courts=("", "bb"), reserve="rrryy")
    state = state.with_player(replace(state.actor, crowns=2))
    assert [crown_uses(state, named)[Clan.BLUE].short for named in ((), (Clan.BLUE,), (Clan.RED,))] == [3, 2, 3]
    assert crown_uses(replace(state, round=state.rules.rounds)) == {}
    assert apply(state, NameCrowns(1, (Clan.BLUE,) * 2)).state.player(1).reserve[Clan.BLUE] == 2


def gained(state, steps, side):
    """The engine's position once this side has been made strongest at a stop."""
    stop = state.ahead(steps)
    flooded = replace(stop, paladins=Paladins((99,) * len(CLANS)))
    state = replace(
        state,
        territories=tuple(flooded if t is stop else t for t in state.territories),
        control=(state.seating.seats_of(side)[0],) * len(CLANS),
    )
    return travel(state.with_player(replace(state.actor, laid=steps)), steps).state


@each_size
@pytest.mark.parametrize("four", [False, True])
def test_the_last_merges_are_those_after_which_the_engine_ends_with_the_side_not_ahead(players, four):
    seen = 0
    for state in positions(players, Phase.TURN, seeds=25, four_territories=four):
        if len(state.territories) > 7:
            continue
        own, expected = state.actor.side, []
        for steps in range(1, len(state.territories) + 1):
            for side in state.seating.sides:
                after = gained(state, steps, side)
                lead = after.castles(own) - max(after.castles(s) for s in state.seating.sides if s is not own)
                if len(after.territories) <= state.rules.final_territories and lead <= 0:
                    assert after.result
                    assert lead == 0 or own not in after.result.winners
                    expected.append((state.ahead(steps), side, lead == 0))
        assert [(m.territory, m.gainer, m.level) for m in last_merges(state, own)] == expected
        seen += len(expected)
    assert seen


def test_a_last_merge_counts_only_within_the_rivals_reach():
    state = position("ABCDE:white: FG:black: HIJK:white: LMN:black:", emperor="A")
    assert [(m.territory.label, m.gainer) for m in last_merges(state, Side.WHITE)] == [("H–K", Side.BLACK)]
    for disc, found in ((1, 0), (2, 1)):
        state = state.with_player(replace(state.player(2), laid=disc))
        assert len(last_merges(state, Side.WHITE, rivals_reach(state))) == found
