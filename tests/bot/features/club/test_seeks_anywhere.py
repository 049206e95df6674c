"""Seeks across the bot, and the offers of a seek that waits or lapses."""

from dataclasses import replace

import pytest

from bot.values.rows import Status
from tests.bot.club import DAY, HOUR, labels
from tests.bot.features.club.doing import seek, stranger, strangers_game, texts


async def stored(club, table):
    return (await club.dump())[table]


def limit(club, **limits):
    club.limits = club.bot.repository.limits = replace(club.bot.repository.limits, **limits)


@pytest.mark.parametrize("players", [2, 3, 4])
async def test_strangers_get_a_private_game_of_two_days_a_move(club, players):
    people = await strangers_game(club, ["Fay", "Gus", "Hal", "Ivy"][:players])
    table = await club.table(people[0].dm_channel)
    assert (table.game.private, table.game.status, table.game.pace) == (True, Status.PLAYING, 2 * DAY)
    assert {chair.user.discord_id for chair in table.chairs} == {person.id for person in people}
    for person in people:
        assert sum("Your seek has found a game" in text for text in texts(person.dm_channel)) == 1
    assert await stored(club, "seeks") == []


async def test_it_is_shown_to_nobody_meets_no_servers_seek_and_gives_away_no_nickname(club):
    club.env.backend.edit_member(club.guild.id, club.ada.id, {"nick": "Secret"})
    assert "Nobody else is waiting" in (await seek(club, club.ada, anywhere=True)).content
    assert texts(club.channel) == []
    assert "It needs 1 more" in (await seek(club, club.bob)).content
    fay = stranger(club, "Fay")
    assert "You have a game with Ada." in (await seek(club, fay)).content
    assert "Secret" not in str(texts(fay.dm_channel))


async def test_the_reply_counts_those_who_wait_and_a_seek_can_be_withdrawn_later(club):
    fay, gus = stranger(club, "Fay"), stranger(club, "Gus")
    await seek(club, fay, players=3)
    await seek(club, fay, players=4)
    assert "already seeking" in (await seek(club, fay, players=4)).content
    assert len(texts(fay.dm_channel)) == 2
    reply = await seek(club, gus)
    assert "1 other player is waiting" in reply.content
    await club.tap(gus, reply, "Withdraw")
    await club.tap(fay, await club.tap(fay, club.post(fay.dm_channel), "My seeks"), "Withdraw seek 1")
    assert [row[3] for row in await stored(club, "seeks")] == [4]


async def test_every_game_has_a_pace_and_nobody_gets_a_short_one_unasked(club):
    fay, gus, hal = (stranger(club, name) for name in ("Fay", "Gus", "Hal"))
    assert "needs a pace" in (await seek(club, fay, pace="off")).content
    await seek(club, fay, pace="2h")
    assert "1 other player is waiting" in (await seek(club, gus)).content
    assert "a game with Gus" in (await seek(club, hal, pace="3d")).content
    assert (await club.table(gus.dm_channel)).game.pace == 3 * DAY


async def test_a_new_opponent_comes_before_one_who_has_waited_longer(club):
    fay, gus = await strangers_game(club)
    await seek(club, gus, pace="3d")
    await seek(club, stranger(club, "Hal"), pace="4d")
    assert "a game with Hal" in (await seek(club, fay)).content


async def test_nobody_seeks_whom_the_bot_cannot_write_to(club):
    club.beyond.close_dms(club.ada)
    assert "cannot write to you" in (await seek(club, club.ada, anywhere=True)).content
    assert await stored(club, "seeks") == []
    club.beyond.open_dms(club.ada)
    assert "shown to nobody" in (await seek(club, club.ada, anywhere=True)).content


async def test_it_rests_while_its_player_is_away_and_is_matched_on_their_return(club):
    fay, gus = stranger(club, "Fay"), stranger(club, "Gus")
    await seek(club, fay)
    await club.say(fay, "me away", until="10 days")
    assert "You are away" in (await seek(club, fay, players=3)).content
    await club.wait(8 * DAY)
    assert "Nobody else is waiting" in (await seek(club, gus)).content
    await club.restart()
    await club.wait(4 * DAY)
    assert any("found a game" in text for text in texts(gus.dm_channel))


async def test_it_lapses_in_its_players_language_and_only_offers_the_computer(club):
    fay = stranger(club, "Fay", locale="de")
    await seek(club, fay, players=3)
    await club.wait(7 * DAY + HOUR)
    _, lapsed = fay.dm_channel.history()
    assert (await stored(club, "seeks"), await stored(club, "games")) == ([], [])
    await club.tap(fay, lapsed, "Gegen den Computer")
    assert sum(bool(chair.computer) for chair in (await club.table(fay.dm_channel)).chairs) == 2


async def test_it_draws_on_the_allowance_and_a_player_has_three_at_most(club):
    limit(club, openings_per_user=4)
    fay = stranger(club, "Fay")
    replies = [await seek(club, fay, pace=f"{days}d") for days in (1, 2, 3, 4)]
    assert "3 seeks across this bot" in replies[-1].content
    await club.tap(fay, replies[0], "Withdraw")
    await club.tap(fay, await seek(club, fay), "Withdraw")
    assert "4 games and seeks in a day" in (await seek(club, fay)).content
    assert len(texts(fay.dm_channel)) == 4


async def test_someone_who_has_filled_up_since_holds_up_nobody(club):
    limit(club, games_per_user=1)
    fay, gus, hal = (stranger(club, name) for name in ("Fay", "Gus", "Hal"))
    await seek(club, fay, pace="3d")
    await seek(club, gus, pace="4d")
    await club.say(fay, "new", computer="easy")
    assert "a game with Gus" in (await seek(club, hal)).content
    assert any("limit of open games" in text for text in texts(fay.dm_channel))


async def test_the_hosts_setting_ends_them_refuses_them_and_offers_none(club):
    await seek(club, club.ada, anywhere=True)
    await seek(club, club.bob)
    limit(club, private_games=False)
    await club.restart()
    await club.wait(2 * DAY)
    assert "turned such games off" in club.post(club.ada.user.dm_channel).content
    assert "turned off private games" in (await seek(club, club.cy, anywhere=True)).content
    assert (len(texts(club.channel)), len(await stored(club, "seeks"))) == (1, 1)


async def test_erasure_withdraws_it(club):
    fay = stranger(club, "Fay")
    await seek(club, fay)
    await club.confirm(fay, "me erase")
    assert "Nobody else is waiting" in (await seek(club, stranger(club, "Gus"))).content


async def test_a_servers_seek_offers_once_to_look_everywhere_and_does_so_only_when_asked(club):
    await seek(club, club.ada, pace="off")
    await club.wait(DAY - HOUR)
    assert len(texts(club.channel)) == 1
    await seek(club, stranger(club, "Fay"))
    await club.wait(3 * DAY)
    _, offer = club.channel.history()
    assert (labels(offer), club.pings(club.ada), await stored(club, "games")) == (["Look everywhere"], 1, [])
    assert "not your seek" in (await club.tap(club.bob, offer, "Look")).content
    assert "a game with Fay" in (await club.tap(club.ada, offer, "Look")).content
    await club.wait(2)
    assert (await stored(club, "seeks"), texts(club.channel)) == ([], [offer.content])
    assert (await club.table(club.ada.user.dm_channel)).game.pace == 2 * DAY


@pytest.mark.parametrize("end", ["Accept", "Withdraw", "lapse"])
async def test_a_seek_that_looks_in_both_places_ends_in_both(club, end):
    await seek(club, club.ada)
    advert = club.post()
    await club.wait(DAY + HOUR)
    await club.tap(club.ada, club.post(), "Look")
    assert len(await stored(club, "seeks")) == 2
    if end == "lapse":
        await club.wait(6 * DAY)
        assert len(texts(club.ada.user.dm_channel)) == 1
        assert "direct messages" in (await club.tap(club.ada, club.post(), "Play the computer")).content
    else:
        await club.tap(club.bob if end == "Accept" else club.ada, advert, end)
    assert await stored(club, "seeks") == []
