from dataclasses import replace

import pytest

from render import alt_text, text_board
from render.board.layout import lay_out
from render.words.narration import narrate
from render.words.status import verdict, why_over
from rules import Clan, LayDisc, NameCrowns, Side, Turn, apply, legal_moves, replay, start
from rules.events import CrownsNamed, DiscLaid
from rules.notation import read_faces, read_placements
from rules.state import Ending, Result
from rules.turns import travel
from tests.playing import load, position, random_game
from tests.render.looking import seen, writing

NAMES = ["Ada", "Bob", "Cy", "Di"]


def test_a_disc_gets_a_reason_exactly_when_it_was_forced():
    reasons = set()
    for players in (2, 3, 4):
        record = random_game(1, players)
        state = start(record.setup)
        for play in record.plays:
            after, events = apply(state, play.move, play.roll)
            if isinstance(play.move, LayDisc):
                (line,) = narrate(events, NAMES[:players])
                reason = line.partition(", ")[2]
                assert bool(reason) is (len(list(legal_moves(state))) == 1)
                assert (reason == "the last in hand.") is (len(state.actor.discs) == 1)
                if "down" in reason:
                    assert {int(c) for c in reason if c.isdigit()} <= {player.laid for player in state.players}
                reasons.add(reason[-5:])
            state = after
    assert reasons == {"", "hand.", "down."}


def test_crowns_of_one_clan_are_counted():
    named = [CrownsNamed(1, (Clan.PINK, Clan.PINK)), CrownsNamed(2, (Clan.RED, Clan.BLUE))]
    assert narrate(named, NAMES) == ["Ada chose 2 pink for 2 crowns.", "Bob chose 1 red and 1 blue for 2 crowns."]


def test_the_last_discs_share_a_sentence():
    last = [DiscLaid(2, 1, forced=True), DiscLaid(1, 4, forced=True)]
    assert narrate(last, NAMES[:2]) == ["The last discs were laid: 1 for Bob, 4 for Ada."]


def test_a_turn_is_one_line_with_its_crowns():
    state = position("B:white: C:black:rr", courts=("", "r"))
    state, events = apply(state, Turn(1, read_placements("r r y"), 2), read_faces("rb*"))
    assert narrate([*events, *apply(state, NameCrowns(1, (Clan.PINK,))).events], NAMES[:2]) == [
        "Ada sent 2 red and 1 yellow to court (taking red from Bob and unclaimed yellow), then took C from Bob. "
        "(2 steps; strength: white 2, black 1.) It merged into B–C. Dice: red, blue, crown (crown: 1 pink)."
    ]


def test_a_clan_is_taken_beside_the_paladin_that_took_it_and_each_place_is_named_once():
    _, events = apply(position(reserve="rbp"), Turn(1, read_placements("r>M b p>M"), 1), read_faces("rrr"))
    assert narrate(events, NAMES[:2], brief=True) == [
        "Ada sent 1 blue to court (taking blue), 1 red and 1 pink to M, then stopped on B without building. "
        "Dice: red, red, red."
    ]


@pytest.mark.parametrize(
    ("ring", "courts", "deed"),
    [
        ("B::r", ("r", ""), "built a castle on B"),
        ("B::r", ("", "r"), "let Bob build a castle on B"),
        ("B:white:rr", ("", "r"), "let Bob take B from Ada"),
        ("B:black:", ("", ""), "stopped on B without building"),
        ("B:white:rr", ("", "", "r"), "let Cy take B from Ada"),
        ("B:black:rr", ("", "", "r", ""), "took B from Bob and Di"),
    ],
)
def test_a_stop_names_whoever_gained_and_whoever_lost(ring, courts, deed):
    state = position(ring, courts=courts, reserve="yyyy")
    each = state.seating.per_turn
    _, events = apply(state, Turn(1, read_placements("y>M " * each), 1), read_faces("y" * each))
    assert f"to M, then {deed}." in narrate(events, NAMES[: len(courts)])[0]


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ("spare-paladin", "Ada (white) wins. The goal of 8 castles was reached."),
        ("whole-2-players", "Bob (black) wins, level on castles but with more clans. Only 3 territories remain."),
        ("double-merge", "Bob and Di (black) win with most castles. Round 2 was the last."),
        ("shared-win", "Ada (white) and Bob (black) share the win, level on castles and clans. Round 1 was the last."),
    ],
)
def test_the_verdict_names_the_winner_and_why(game, words):
    assert verdict(replay(load(game)), NAMES) == words


@pytest.mark.parametrize(
    ("courts", "clans"),
    [
        (("", "", ""), "red, yellow and green"),
        (("ryg", "ryg", ""), "red, yellow and green from Bob"),
        (("g", "g", ""), "green from Bob, unclaimed red and unclaimed yellow"),
        (("rg", "g", "r"), "green from Bob, red from Cy and unclaimed yellow"),
    ],
)
def test_each_clan_is_taken_from_its_own_holder_in_a_proper_list(courts, clans):
    holders = tuple(next((seat for seat in (2, 3) if letter in courts[seat - 1]), None) for letter in "rygbp")
    state = position(courts=courts, control=holders)
    _, events = apply(state, Turn(1, read_placements("r y g r"), 1), read_faces("rrrr"))
    assert narrate(events, NAMES[:3])[0].startswith(f"Ada sent 2 red, 1 yellow and 1 green to court (taking {clans}),")


def test_a_takeover_past_the_goal_is_counted_alike_everywhere():
    state, _ = travel(position("BCDE:black:rrrrr FGHIJKLM:white:", courts=("r", "")), 1)
    assert verdict(state, NAMES) == "Ada (white) wins. The goal of 10 castles was reached."
    for text in (text_board(state), alt_text(state)):
        assert "Castles built (first to 10): white 12, black 0." in text
    scene = lay_out(state, NAMES)
    assert {"First to 10", "12 castles built"} <= set(writing(scene))
    assert {(Side.WHITE, "12"), (Side.BLACK, "0")} <= {badge[:2] for badge in seen(scene.facts, "badge")}


@pytest.mark.parametrize("ending", Ending)
def test_post_text_board_and_picture_give_one_reason_and_none_guesses_at_a_clock(ending):
    state = replace(position("B:white:"), result=Result(ending, (Side.WHITE,)))
    brief, sentence = why_over(state, ending)
    assert verdict(state, NAMES).endswith(sentence)
    assert verdict(state, NAMES) in text_board(state, NAMES)
    assert brief in writing(lay_out(state, NAMES))
    assert not {"time", "absent"} & set(f"{brief} {sentence[:-1]}".split())
