"""Whatever the panel says is what the engine then does, and it fits in a message, over seeded games."""

import random
import re
from itertools import chain

import pytest

from bot.game.drafts import Draft
from bot.ui.board import panel
from bot.ui.board.view import View
from bot.ui.messages import screens
from bot.ui.messages.button_ids import Address
from bot.ui.wording import forecasts
from render import Name
from render.words.language import ENGLISH
from rules import LayDisc, Phase, Placement, Side, Turn, apply, dice_needed, read_move, start
from rules.forecast import disc_choices, stops
from rules.pieces import CLANS
from rules.tactics.threats import open_clans
from rules.turns import place
from tests.playing import position, random_game

GAMES = [
    (seed, players, house)
    for seed in range(2)
    for players in (2, 3, 4)
    for house in ({}, {"no_split": True, "rounds": 9})
]


def view_of(state):
    return View(state, tuple(Name("*" * 32, "x") for _ in state.players), Address("0" * 12, 0))


def positions(seed, players, house):
    record = random_game(seed, players, **house)
    state = start(record.setup)
    for play in record.plays:
        yield state, play
        state = apply(state, play.move, play.roll).state


def check_limits(screen):
    assert screens.content(screen) == screen.text
    rows = screens.view(screen).to_components()
    ids = [control["custom_id"] for row in rows for control in row["components"]]
    assert len(rows) <= 5
    assert len(set(ids)) == len(ids)
    assert max(map(len, ids)) <= 100 - len("9999")  # With room for the version of a long game.
    assert all(len(control.get("options", [])) <= 25 for row in rows for control in row["components"])


@pytest.mark.parametrize(("seed", "players", "house"), GAMES)
async def test_what_the_panel_predicts_is_what_the_engine_does(seed, players, house):
    for state, play in positions(seed, players, house):
        if not isinstance(play.move, Turn):
            continue
        placements, side = play.move.placements, state.actor.side
        for chosen in range(len(placements) + 1):
            check_limits(panel.screen(view_of(state), Draft(placements[:chosen], aim="H"), ENGLISH))
        for steps in range(1, state.actor.laid + 1):
            screen = panel.screen(view_of(state), Draft(placements, steps), ENGLISH)
            check_limits(screen)
            move = read_move(screen.rows[0][0].target.argument).move
            assert move == Turn(state.to_act, placements, steps)
            after = apply(state, move, CLANS[: dice_needed(state, move)]).state
            was, now, said = state.ahead(steps), after.ahead(0), screen.text.replace("you ", f"{side} ")
            gained = now.owner is not was.owner
            assert f"{steps} → {was.label}:" in said
            assert bool(re.search(rf"{now.owner} {'takes? over' if was.owner else 'builds?'} \(", said)) is gained
            assert (f"merges into {now.label}" in said) is (now.tiles != was.tiles)
            order = [side, *(s for s in state.seating.sides if s is not side)]
            assert ("castles: " + ", ".join(f"{s} {after.castles(s)}" for s in order) in said) is bool(after.result)
            assert ("This move ends the game" in said) is bool(after.result)
            placed = place(state, placements).state
            strength = placed.strengths(placed.ahead(steps))
            assert "strength: " + ", ".join(f"{s} {strength[s]}" for s in order) in said
            assert said.startswith("🚨") is bool(after.result and set(after.result.winners) - {side})
            assert said.startswith("⚠️") is (gained and now.owner is not side and not after.result)


@pytest.mark.parametrize(("seed", "players", "house"), GAMES[:6])
def test_the_stops_are_told_truly_while_placing_and_on_their_buttons(seed, players, house):
    for state, play in positions(seed, players, house):
        if not isinstance(play.move, Turn):
            continue
        reachable, side = stops(state), state.actor.side
        order = [side, *(s for s in state.seating.sides if s is not side)]
        told = re.findall(
            r"Stop on (.*?): (.*?)(?: ·|$)", panel.screen(view_of(state), Draft(), ENGLISH).text, re.MULTILINE
        )
        listed = {where: outcome for places, outcome in told for where in re.split(", | or ", places)}
        can_win = any(stop.state.result and stop.state.result.winners == (side,) for stop in reachable)
        for stop in reachable:
            there, gainer, result = state.ahead(stop.steps), stop.resolved.gainer, stop.state.result
            assert (there.label in listed) is bool(result or (gainer and not (gainer is side and can_win)))
            assert ("game over" in listed.get(there.label, "")) is bool(result)
            label = forecasts.stop_label(stop, side, ENGLISH)
            assert ("game over" in label) is bool(result)
            if not result:
                assert f"({':'.join(str(state.strengths(there)[s]) for s in order)})" in label
                assert label.endswith((f"forms {stop.state.ahead(0).label}", "merge")) is bool(stop.merged)


def test_with_no_split_the_panel_never_offers_a_second_place():
    state = next(state for state, play in positions(0, 2, {"no_split": True}) if isinstance(play.move, Turn))
    first = Placement(state.actor.reserve.items()[0][0])
    heads = [panel.screen(view_of(state), draft, ENGLISH).text.split("**")[1] for draft in (Draft(), Draft((first,)))]
    assert heads == ["Place 3 in one place", "Place 2 more"]


@pytest.mark.parametrize(("seed", "players", "house"), GAMES)
def test_a_clan_is_gained_by_exactly_as_many_as_predicted_and_a_disc_gives_a_predicted_place(seed, players, house):
    promised = {}
    for state, play in positions(seed, players, house):
        if isinstance(play.move, LayDisc):
            promised[state.to_act] = next(c for c in disc_choices(state) if c.number == play.move.number)
        elif state.phase is Phase.TURN:
            assert promised[state.to_act].earliest <= state.done + 1 <= promised[state.to_act].latest
            clan, held = random.Random(seed).choice(state.actor.reserve.items())
            most = min(held, state.seating.per_turn)
            sent = [place(state, [Placement(clan)] * count).state for count in range(most + 1)]
            if state.control[clan] == state.to_act:
                aim, done = "hold", [clan not in chain(*open_clans(after).values()) for after in sent]
            else:
                aim, done = "take", [clan in after.clans(state.actor.side) for after in sent]
            expected = f"{done.index(True)} to {aim} it" if any(done) and not done[0] else ""
            assert forecasts.court_gain(state, clan, state.seating.per_turn, ENGLISH) == expected


@pytest.mark.parametrize(
    ("ring", "warning"),
    [
        ("B::b", "This move gives black a castle on B."),
        ("BC:white:bbb", "This move lets black take over B–C: 2 castles."),
        ("B::b DEFGHIJKL:black:", "This move ends the game and gives black the game."),
        ("B::r", None),
    ],
)
def test_a_gift_to_an_opponent_is_warned_of_in_plain_words(ring, warning):
    assert forecasts.warning(stops(position(ring, courts=("r", "b")))[0], Side.WHITE, ENGLISH) == warning
