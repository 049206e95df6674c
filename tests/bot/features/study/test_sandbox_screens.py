"""What a sandbox shows of a line, without a stored game."""

from dataclasses import replace
from types import SimpleNamespace

from bot.features.study.model import Line
from bot.features.study.services.sandboxes import Sandbox
from bot.features.study.ui import sandbox_screens
from bot.ui.board import free_play
from bot.ui.messages.button_ids import Press
from render.words.language import ENGLISH
from rules import read_move
from tests.playing import position


def sandbox(start, *moves):
    line = Line(start)
    for move in moves:
        line = line.then(read_move(move))
    return Sandbox(SimpleNamespace(id=1, version=1), line, None, advised=True)


def test_a_disc_that_leads_straight_to_its_turn_is_told_with_it():
    state = position(reserve="rrryyyg")
    state = replace(state, players=tuple(replace(p, laid=None, discs=(1, 2, 3, 4, 5)) for p in state.players))
    moves = ["1 disc 4", "2 disc 2", "2 turn r r r move 1 roll bbb", "1 turn y y y move 1 roll bbb"]
    assert "Seat 2 laid disc 2.\nSeat 2 sent" in sandbox_screens.position(sandbox(state, *moves[:3]), ENGLISH).text
    assert " laid " not in sandbox_screens.position(sandbox(state, *moves), ENGLISH).text


def test_step_back_takes_back_one_crown_at_a_time():
    box = sandbox(position(reserve="rrryyyg"), "1 turn r r r move 1 roll ***")
    view, screen = sandbox_screens.view(box, ENGLISH), sandbox_screens.position(box, ENGLISH)

    def press(label):
        (button,) = (button for row in screen.rows for button in row if button.label.startswith(label))
        return Press.read(button.target.custom_id).unwrapped()[1]

    for label in ("Red", "Blue", "Step back"):
        screen = free_play.tapped(view, press(label), ENGLISH)
    assert "So far: red." in screen.text
    assert sandbox_screens.begins_the_move(press("Step back"))
