"""Buttons and menus as they are sent, against discord.py's own way of writing them."""

import discord
import pytest
from discord import ButtonStyle, ui

from bot.ui.messages import screens
from bot.ui.messages.button_ids import Action, Press
from bot.ui.messages.screens import Button, Menu, Option, Screen

PRESS = Press(Action.AIM, "abc", 3, "r/")


async def test_they_are_what_discord_pys_items_give():
    buttons = [Button("Red", PRESS, ButtonStyle.primary, "🟥"), Button("Undo", PRESS), Button("Go", "https://x.test")]
    menu = Menu("Place…", PRESS, [Option("A", "a", "no castle", chosen=True), Option("B", "b")])
    usual = ui.View()
    usual.add_item(ui.Button(label="Red", custom_id=PRESS.custom_id, style=ButtonStyle.primary, emoji="🟥"))
    usual.add_item(ui.Button(label="Undo", custom_id=PRESS.custom_id))
    usual.add_item(ui.Button(label="Go", url="https://x.test"))
    options = [
        discord.SelectOption(label="A", value="a", description="no castle", default=True),
        discord.SelectOption(label="B", value="b"),
    ]
    usual.add_item(ui.Select(custom_id=PRESS.custom_id, placeholder="Place…", options=options))
    assert screens.view(Screen("", [buttons, [], Menu("", PRESS, []), menu])).to_components() == usual.to_components()


@pytest.mark.parametrize("rows", [[[Button("a", PRESS)] * 6], [[Button("a", PRESS)]] * 6])
async def test_too_many_are_refused(rows):
    with pytest.raises(ValueError, match="do not fit"):
        screens.view(Screen("", rows))
