"""Who gets the code of an open seat."""

import pytest

from bot.values import codes
from tests.bot.club import DAY, HOUR, labels


async def code_of(circle, game):
    return codes.shown(next(chair.code for chair in (await circle.table(game)).chairs if chair.code))


async def open_own_seat(club, person):
    await club.tap(person, await club.say(person, "substitute"), "Open my seat")


async def test_whoever_opened_their_seat_finds_its_code_among_their_games_until_it_is_filled(club, circle):
    fay, ida = circle.fay, circle.ida
    game = await circle.open(fay, circle.hal)
    await open_own_seat(club, fay)
    listed = await club.say(fay, "games")
    assert await code_of(circle, game) in listed.content
    assert "back in your seat" in (await club.tap(fay, listed, "Take seat")).content
    await open_own_seat(club, fay)
    await club.say(ida, "join", code=await code_of(circle, game))
    await open_own_seat(club, ida)
    assert await code_of(circle, game) in (await club.say(ida, "games")).content
    assert "You are in no game" in (await club.say(fay, "games")).content


@pytest.mark.parametrize("how", ["removed", "resigned"])
async def test_whoever_cannot_come_back_never_sees_the_code(club, circle, how):
    players = [circle.fay, circle.hal, circle.ida]
    game = await circle.open(*players, pace=DAY)
    leaver = await circle.actor(game)
    first, second = (person for person in players if person is not leaver)
    if how == "resigned":
        await club.confirm(leaver, "resign")
    else:
        await club.wait(DAY + HOUR)
        await club.tap(first, circle.last(first), "Open seat")
        await club.tap(second, circle.last(second), "Agree")
        assert "opened seat" in circle.last(leaver).content
        assert "Seat a computer" not in labels(circle.last(leaver))
    await club.wait(3 * DAY)
    code = await code_of(circle, game)
    assert code in circle.last(first).content
    seen = [*circle.posts(leaver), await club.say(leaver, "games"), await club.say(leaver, "board", game=game)]
    assert not any(code in message.content for message in seen)
