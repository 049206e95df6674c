"""One list for all private games, and what it keeps from strangers."""

from tests.bot.club import labels
from tests.bot.features.club.doing import stranger, strangers_game


async def rated_game(club):
    """Fay beats Gus."""
    fay, gus = await strangers_game(club)
    await club.play_until(lambda state: state.round > 1, fay.dm_channel)
    await club.confirm(gus, "resign")
    return fay, gus


async def test_the_list_shows_only_those_who_ask_and_no_server_sees_it(club):
    fay, gus = await rated_game(club)
    empty = await club.say(gus, "leaderboard")
    assert "Nobody is on the list" in empty.content
    shown = await club.tap(gus, empty, "Show me")
    seen = await club.say(stranger(club, "Hal"), "leaderboard")
    for text in (seen.content, (await seen.attachments[0].read()).decode()):
        assert ("Gus" in text, "Fay" in text) == (True, False)
    assert "\n1\\. " in seen.content
    assert "Nobody here" in (await club.say(club.ada, "leaderboard")).content
    assert "no results" in (await club.say(club.ada, "stats", player=gus)).content
    await club.tap(gus, shown, "Take me off")
    assert "Nobody is on the list" in (await club.say(fay, "leaderboard")).content


async def test_stats_are_ones_own_and_say_nothing_of_a_strangers_other_games(club):
    fay, gus = await rated_game(club)
    own = await club.say(fay, "stats")
    assert ("after 1 rated game" in own.content, "against Gus: 1 won" in own.content, labels(own)) == (True, True, [])
    assert (await club.say(fay, "stats", player=gus)).content.startswith("You against Gus: 1 won, 0 lost.\n")
    hal = stranger(club, "Hal")
    of_a_player, of_nobody = [await club.say(hal, "stats", player=other) for other in (gus, stranger(club, "Ivy"))]
    assert (of_a_player.content, list(of_a_player.attachments)) == (of_nobody.content, [])


async def test_erasure_takes_back_the_wish_to_be_shown(club):
    fay = stranger(club, "Fay")
    await club.tap(fay, await club.say(fay, "leaderboard"), "Show me")
    assert len((await club.dump())["shown_players"]) == 1
    await club.confirm(fay, "me erase")
    assert (await club.dump())["shown_players"] == []
