import random

import pytest

from bot.features.tutorial.ui.actions import TutorialAction
from bot.ui.board import free_play
from bot.ui.board.view import View
from bot.ui.messages.button_ids import MAX_KEY, Action, Address, Press
from bot.ui.messages.screens import Menu, Screen
from render import Name
from render.words.language import ENGLISH
from rules import Clan, HouseRules, Placement, RefusalError, Tile, Turn, apply, start, write_move
from rules.dice import Dice

DICE = Dice(b"free play")
KEY = "k" * MAX_KEY
ADDRESS = Address.within(Action.MODERATOR_MOVE, KEY, 999)


def view_of(state):
    return View(state, tuple(Name(f"P{seat}", "") for seat in state.seating.seats), ADDRESS)


def ids(screen):
    for row in screen.rows:
        if isinstance(row, Menu):
            yield from ((row.press.custom_id, option.value) for option in row.options[:2])
        else:
            yield from ((button.target.custom_id, "") for button in row)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_random_taps_play_legal_moves_of_every_kind(players):
    chance, state = random.Random(players), start(DICE.setup(players, HouseRules()))
    shown, kinds = free_play.screen(view_of(state), ENGLISH), set()
    while state.round < 3:
        assert len(shown.rows) <= 4
        press = Press.read(*chance.choice(list(ids(shown))))
        key, inner = press.unwrapped()
        assert (press.action, press.game, press.version, key) == (Action.MODERATOR_MOVE, "", 999, KEY)
        shown = free_play.tapped(view_of(state), inner, ENGLISH)
        if not isinstance(shown, Screen):
            kinds.add(type(shown))
            state = apply(state, shown, DICE.roll(state, shown)).state
            shown = free_play.screen(view_of(state), ENGLISH)
    assert len(kinds) == 3


def test_the_longest_turn_fits_an_id():
    turn = Turn(3, (Placement(Clan.RED, Tile("A")),) * 4, 5)
    assert len(ADDRESS.press(Action.CONFIRM, write_move(turn)).custom_id) <= 100


def test_an_owners_own_button_wraps_nothing():
    assert Press(TutorialAction.HELP, argument="next").unwrapped() == ("next", None)


@pytest.mark.parametrize(
    "press", [Press(Action.PANEL), Press(Action.DISC, argument="9"), Press(Action.CONFIRM, argument="2 turn r move 1")]
)
def test_a_press_for_another_position_is_refused(press):
    with pytest.raises(RefusalError):
        free_play.tapped(view_of(start(DICE.setup(2, HouseRules()))), press, ENGLISH)
