"""Where private games and servers meet."""

import pytest

from bot.values.rows import Status
from tests.bot.club import DAY, HOUR, controls


@pytest.fixture
def commands_only(club, monkeypatch):
    """The server has the bot's commands, but not the bot."""
    monkeypatch.setattr(club.bot, "get_guild", lambda _: None)
    club.beyond.install(club.ada)


async def test_an_own_install_opens_a_private_lobby_in_a_server_that_has_only_the_commands(club, commands_only):
    assert "I am not a member" in (await club.say(club.bob, "new")).content
    await club.ada.slash(club.channel, "carolus new")
    lobby = club.channel.history()[-1]
    join = next(c for c in controls(lobby) if c.get("label") == "Join")
    await club.bob.click(lobby, custom_id=join["custom_id"])
    await club.wait(1)
    game = (await club.table(club.bob.user.dm_channel)).game
    assert (game.private, game.status, club.sent()) == (True, Status.PLAYING, [])


async def test_a_moderator_is_still_asked_to_add_the_bot(club, mod, commands_only, monkeypatch):
    monkeypatch.setattr("discord.Interaction.is_user_integration", lambda _: True)
    assert "I am not a member" in (await club.say(mod, "carolus-admin settings")).content


@pytest.mark.parametrize("named", [False, True])
async def test_a_servers_dormant_game_is_not_denied_in_direct_messages(club, named):
    await club.begin()
    await club.wait(31 * DAY)
    ada, _ = await club.in_dm(club.ada)
    reply = await club.say(ada, "resume", **({"game": (await club.table()).game.id} if named else {}))
    assert "in its own server" in reply.content
    assert str(club.channel.id) in reply.content


async def test_leaving_a_private_game_is_not_taken_for_leaving_a_tournament(club, circle):
    game = await circle.open(circle.fay, circle.hal)
    assert "ournament" not in (await club.say(circle.fay, "leave")).content
    assert "resign" in (await club.say(circle.fay, "leave", game=game)).content


async def test_no_clock_is_said_to_wait_when_it_has_run_out(club, circle):
    game = await circle.open(circle.fay, circle.hal, pace=DAY)
    late = await circle.actor(game)
    await club.wait(DAY - 60)
    club.beyond.close_dms(late)
    await club.wait(HOUR)
    other = circle.hal if late is circle.fay else circle.fay
    (news,) = (post.content for post in circle.posts(other) if "does not let me write" in post.content)
    assert "clock" not in news
