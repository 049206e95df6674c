"""A command that fails before its handler is reached still gets an answer."""

import pytest
from discord.app_commands import AppCommandChannel

from bot.features.club.ui import commands


@pytest.fixture(autouse=True)
def _handled(club, monkeypatch):
    """simcord counts whatever reaches the tree's error handler as a crash."""
    monkeypatch.setattr(club.env, "raise_errors", lambda: club.env.errors)


async def test_a_channel_that_the_bot_does_not_know_is_named_as_the_cause(club, monkeypatch):
    moderator, hall = await club.moderator(), await club.new_channel()
    monkeypatch.setattr(AppCommandChannel, "resolve", lambda _: None)
    reply = await club.say(moderator, "carolus-admin settings", club_channel=hall)
    assert (reply.ephemeral, "I cannot find that channel" in reply.content) == (True, True)


async def test_a_command_that_the_bot_no_longer_has_is_answered(club):
    club.bot.tree.get_command("carolus").remove_command("history")
    assert "That command has changed" in (await club.say(club.ada, "history")).content
    assert await club.suggest(club.ada, "history", "game") == []


async def test_a_fault_before_the_handler_is_answered_and_logged(club, monkeypatch, errors):
    monkeypatch.setattr(commands, "HouseRules", lambda *_: 1 / 0)
    reply = await club.say(await club.moderator(), "carolus-admin pair", player=club.ada, player2=club.bob)
    assert "Something went wrong on my side" in reply.content
    assert "ZeroDivisionError" in errors.pop()
