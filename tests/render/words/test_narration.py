from dataclasses import replace

import pytest

from render import alt_text, text_board
from render.board.layout import lay_out
from render.words.narration import narrate
from render.words.status import verdict, why_over
from rules import Clan, LayDisc, Side, Turn, apply, legal_moves, replay, start
from rules.events import CrownsNamed
from rules.notation import read_faces, read_placements
from rules.state import Ending, Result
from rules.turns import place, travel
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
                (line,) = narrate(events, NAMES)
                reason = line.partition(", ")[2]
                assert bool(reason) is (len(list(legal_moves(state))) == 1)
                assert (reason == "the last disc in hand.") is (len(state.actor.discs) == 1)
                if "down" in reason:
                    assert {int(c) for c in reason if c.isdigit()} <= {player.laid for player in state.players}
                reasons.add(reason[-5:])
            state = after
    assert reasons == {"", "hand.", "down."}


def test_crowns_of_one_clan_are_counted():
    named = [CrownsNamed(1, (Clan.PINK, Clan.PINK)), CrownsNamed(2, (Clan.RED, Clan.BLUE))]
    assert narrate(named, NAMES) == ["Ada named 2 pink.", "Bob named red and blue."]


def test_a_turn_is_told_in_three_lines():
    state = position("B:white: C:black:rr", courts=("", "r"))
    _, events = apply(state, Turn(1, read_placements("r r y"), 2), read_faces("rb*"))
    assert narrate(events, NAMES) == [
        "Ada sent 2 red, 1 yellow to court, which took red from Bob and yellow (unclaimed).",
        "The Emperor moved 2 to C: white took it from black (white 2, black 1). It merged into B–C, with 2 castles.",
        "Ada rolled red, blue, crown.",
    ]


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
        (("g", "g", ""), "green from Bob, red (unclaimed) and yellow (unclaimed)"),
        (("rg", "g", "r"), "green from Bob, red from Cy and yellow (unclaimed)"),
    ],
)
def test_each_clan_is_taken_from_its_own_holder_in_a_proper_list(courts, clans):
    holders = tuple(next((seat for seat in (2, 3) if letter in courts[seat - 1]), None) for letter in "rygbp")
    _, events = place(position(courts=courts, control=holders), read_placements("r y g"))
    assert narrate(events, NAMES) == [f"Ada sent 1 red, 1 yellow, 1 green to court, which took {clans}."]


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
