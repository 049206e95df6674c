"""Buttons and menus as they are sent."""

import pytest
from discord import ButtonStyle

from bot.ui.messages import screens
from bot.ui.messages.button_ids import Action, Press
from bot.ui.messages.screens import Button, Menu, Option, Screen
from rules import Phase
from tests.bot.club import labels

PRESS = Press(Action.AIM, "abc", 3, "r/")


async def test_each_row_keeps_its_place_and_empty_ones_are_left_out():
    buttons = [Button("Red", PRESS, ButtonStyle.primary, "🟥"), Button("Go", "https://x.test")]
    menu = Menu("Place…", PRESS, [Option("A", "a", "no castle", chosen=True), Option("B", "b")])
    view = screens.view(Screen("", [buttons, [], Menu("", PRESS, []), menu, [Button("Undo", PRESS)]]))
    (red, link), (select,), (undo,) = (row["components"] for row in view.to_components())
    assert (red["custom_id"], red["style"], red["emoji"]["name"]) == (PRESS.custom_id, 1, "🟥")
    assert (link["url"], link["style"], "custom_id" in link, undo["label"]) == ("https://x.test", 5, False, "Undo")
    assert select["options"] == [
        {"label": "A", "value": "a", "description": "no castle", "default": True},
        {"label": "B", "value": "b", "default": False},
    ]


async def test_discord_py_keeps_no_view_of_a_post_a_reply_or_an_edit(club):
    await club.begin()
    await club.play_until(Phase.TURN)
    mover = await club.actor()
    panel = await club.tap(mover, await club.say(mover, "board"), "Play turn")
    await club.tap(mover, panel, labels(panel)[0])
    assert club.bot.persistent_views == []


@pytest.mark.parametrize("rows", [[[Button("a", PRESS)] * 6], [[Button("a", PRESS)]] * 6])
async def test_too_many_are_refused(rows):
    with pytest.raises(ValueError, match="do not fit"):
        screens.view(Screen("", rows))
