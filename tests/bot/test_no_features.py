"""The core stands by itself."""

import json

import pytest
from discord import app_commands

from bot.simulation import Simulation
from bot.ui.messages.button_ids import Action, Press
from rules import Phase
from tests.bot.club import controls, labels


@pytest.fixture(autouse=True)
def _no_features(monkeypatch):
    monkeypatch.setattr(Simulation, "features", ())


async def test_a_whole_game_is_played_with_the_cores_buttons_alone(club):
    await club.begin(rounds=4)
    await club.play_until(Phase.TURN)
    member = await club.actor()
    assert "Note" not in labels(await club.say(member, "turn"))
    await club.restart()
    state = await club.play_until(Phase.OVER)

    assert (state.result is not None, labels(club.post())) == (True, ["Rematch", "Record"])
    assert len((await club.exported()).plays) > 10
    pressed = {Press.read(c["custom_id"]).action for post in club.channel.history() for c in controls(post)}
    assert Action.DISC in pressed
    assert pressed <= set(Action)


async def test_the_features_commands_settings_and_buttons_are_absent(club, mod):
    commands = {found.qualified_name: found for found in club.bot.tree.walk_commands()}
    groups = [name for name, found in commands.items() if isinstance(found, app_commands.Group)]
    assert sorted(groups) == ["carolus", "carolus me", "carolus-admin"]
    options = [option.name for option in commands["carolus-admin settings"].parameters]
    assert options == ["allow", "pace", "threads", "language"]
    assert "2 days for each move" in (await club.say(mod, "carolus-admin settings", pace="2 days")).content

    await club.begin()
    club.bot.router.buttons.pop(Action.BRIEFING)  # As if it had been a feature's.
    assert "I do not know that button" in (await club.tap(club.ada, club.post(), "What changed?")).content


async def test_a_player_can_list_download_and_erase(club):
    await club.begin()
    assert "Your games" in (await club.say(club.ada, "games")).content
    data = json.loads(await (await club.say(club.ada, "me download")).attachments[0].read())
    assert (len(data["games"]), "notes" in data) == (1, False)
    assert "Your data is erased" in (await club.confirm(club.ada, "me erase")).content
    assert club.ada not in await club.seated()
