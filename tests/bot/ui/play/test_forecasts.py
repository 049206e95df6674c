"""Whatever the panel says is what the engine then does, and it fits in a message, over seeded games."""

import random
import re

import pytest

from bot.game.drafts import Draft
from bot.ui.board import panel
from bot.ui.board.view import View
from bot.ui.messages import screens
from bot.ui.messages.button_ids import Address
from bot.ui.wording import forecasts
from render import Name
from render.words.language import ENGLISH, languages
from rules import LayDisc, Phase, Placement, Side, Turn, apply, dice_needed, read_move, start
from rules.forecast import disc_choices, stops
from rules.pieces import CLANS
from rules.turns import place
from tests.playing import position, random_game

PHONE_LINE = 46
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
            assert ("castles: " + ", ".join(f"{s} {after.castles(s)}" for s in state.seating.sides) in said) is gained
            assert ("game over" in said) is bool(after.result)
            placed = place(state, placements).state
            assert all(f"{s} {n}" in said for s, n in placed.strengths(placed.ahead(steps)).items())
            rival_wins = bool(after.result and set(after.result.winners) - {side})
            assert ("⚠️" in said) is (rival_wins or (gained and now.owner is not side))


@pytest.mark.parametrize(("seed", "players", "house"), GAMES[:6])
def test_the_panel_lists_clans_and_stops_truly_in_lines_that_fit_a_phone(seed, players, house):
    for state, play in positions(seed, players, house):
        if not isinstance(play.move, Turn):
            continue
        reachable = stops(state)
        head, *lines = forecasts.stop_list(state, reachable, ENGLISH)
        sides = [state.actor.side, *map(Side, re.findall(r" : (\w+)", head))]
        for stop, line in zip(reachable, lines, strict=True):
            shown = map(int, re.search(r"\(([\d:]+)\)", line)[1].split(":"))
            assert dict(zip(sides, shown, strict=True)) == state.strengths(state.ahead(stop.steps))
            assert ("game over" in line) is bool(stop.state.result)
            assert (f"forms {stop.state.ahead(0).label}" in line) is bool(stop.merged and not stop.state.result)
        for lang in languages():
            endings = [ending for stop in reachable if (ending := forecasts.stop_ending(stop, state.actor.side, lang))]
            for line in panel.screen(view_of(state), Draft(), lang).text.splitlines():
                if not line.startswith("🔓") and not any(ending in line for ending in endings):
                    assert len(line.replace("**", "")) <= PHONE_LINE, line


def test_with_no_split_the_panel_never_offers_a_second_place():
    state = next(state for state, play in positions(0, 2, {"no_split": True}) if isinstance(play.move, Turn))
    first = Placement(state.actor.reserve.items()[0][0])
    heads = [panel.screen(view_of(state), draft, ENGLISH).text.split("\n")[0] for draft in (Draft(), Draft((first,)))]
    assert heads == ["**Place 3 paladins**, all in one place.", "**Place 2 more paladins.**"]


@pytest.mark.parametrize(("seed", "players", "house"), GAMES)
def test_a_clan_is_gained_by_exactly_as_many_as_predicted_and_a_disc_gives_a_predicted_place(seed, players, house):
    promised = {}
    for state, play in positions(seed, players, house):
        if isinstance(play.move, LayDisc):
            promised[state.to_act] = next(c for c in disc_choices(state) if c.number == play.move.number)
        elif state.phase is Phase.TURN:
            assert promised[state.to_act].earliest <= state.done + 1 <= promised[state.to_act].latest
            clan, held = random.Random(seed).choice(state.actor.reserve.items())
            said = forecasts.court_prospect(state, clan, ENGLISH)
            needed = 0 if said.startswith("yours") else int(said.split()[0])
            for count in range(min(held, state.seating.per_turn) + 1):
                assert (place(state, [Placement(clan)] * count).state.control[clan] == state.to_act) is (
                    count >= needed
                )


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
