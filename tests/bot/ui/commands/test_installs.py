"""Where the commands are offered."""

from dataclasses import replace

import pytest

from tests.loopback_discord import NotOfferedError

WITH_USER_INSTALLS = {"carolus": ([0, 1, 2], [0, 1]), "carolus-club": ([0, 1], [0, 1]), "carolus-admin": ([0], [0])}
WITHOUT = {"carolus": ([0, 1], [0]), "carolus-club": ([0, 1], [0]), "carolus-admin": ([0], [0])}


def syncs(club):
    return [
        {command["name"]: (command["contexts"], command["integration_types"]) for command in request.json}
        for request in club.env.http_requests
        if request.method == "PUT" and request.path.endswith("/commands")
    ]


async def test_the_commands_follow_the_applications_switch_and_are_synced_only_when_it_changes(club):
    for allowed in (True, False, False, True):
        club.beyond.allows_user_installs = allowed
        await club.restart()
    assert syncs(club) == [WITH_USER_INSTALLS, WITHOUT, WITH_USER_INSTALLS]


async def test_a_host_who_turns_private_games_off_offers_no_user_install(club):
    club.limits = replace(club.limits, private_games=False)
    await club.restart()
    assert syncs(club)[-1] == WITHOUT
    with pytest.raises(NotOfferedError):
        await club.say(club.beyond.stranger("Fay", installed=True), "games")


async def test_an_installer_is_answered_in_their_language_in_the_bots_dm_a_friends_and_a_group(club):
    fay = club.beyond.stranger("Fay", installed=True, locale="de")
    english, german = [(await club.say(user, "games")).content for user in (club.ada.user, fay)]
    assert english != german
    for chat in club.beyond.conversation(fay, club.ada), club.beyond.conversation(fay, club.ada, club.bob):
        assert (await chat.say(fay, "games")).content == german
        assert chat.history() == []


@pytest.mark.parametrize("command", ["tournaments", "standings"])
async def test_tournaments_are_not_looked_for_in_a_direct_message(club, command):
    assert "Tournaments belong to a server" in (await club.say(club.ada.user, f"carolus-club {command}")).content
    assert await club.ada.user.autocomplete(f"carolus-club {command}", "tournament", "") == []
