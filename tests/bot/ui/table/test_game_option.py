"""Whatever part of its label is typed into `game`, the game is found."""

import pytest

from tests.bot.club import DAY


async def suggested(club, member, command, typed):
    return [choice["value"] for choice in await club.suggest(member, command, "game", typed)]


@pytest.fixture
async def games(club):
    """Ada's against Bob, and her newer ones against Eve and the computer."""
    rooms = [await club.new_channel() for _ in range(3)]
    await club.begin(channel=rooms[0])
    await club.wait(1)
    await club.begin(channel=rooms[1], members=[club.ada, club.eve])
    await club.say(club.ada, "new", rooms[2], computer="easy")
    return rooms


@pytest.mark.parametrize("command", ["history", "learn sandbox", "carolus-admin end"])
async def test_every_beginning_of_a_label_suggests_its_game_and_the_whole_no_other(club, games, command):
    member = await club.moderator() if "admin" in command else club.ada
    choices = await club.suggest(member, command, "game")
    assert len(choices) == 3
    for choice in choices:
        label, game = choice["name"], choice["value"]
        for length in range(1, len(label)):
            assert game in await suggested(club, member, command, label[:length]), label[:length]
        for typed in (label, label.upper(), label.partition(" · ")[0]):
            assert await suggested(club, member, command, typed) == [game], typed
    assert await suggested(club, member, command, "Bob v Eve") == []


async def test_a_label_still_finds_its_game_once_that_has_ended(club, games):
    (choice,) = await club.suggest(club.ada, "history", "game", "bob v ada")
    await club.confirm(club.bob, "resign", games[0])
    assert await suggested(club, club.ada, "history", choice["name"]) == [choice["value"]]


async def test_an_old_game_is_found_behind_more_games_than_are_suggested(club, games, monkeypatch):
    monkeypatch.setattr("bot.ui.table.game_lists.SUGGESTED", 1)
    assert await suggested(club, club.ada, "history", "Ada v Bob") == [(await club.table(games[0])).game.id]


async def test_words_that_are_sent_unpicked_mean_the_one_game_that_fits_or_are_asked_about(club, games):
    record = await (await club.say(club.ada, "export", game="Ada v Bob")).attachments[0].read()
    assert b"Bob" in record
    moderator, before = await club.moderator(), await club.dump()
    question = await club.say(moderator, "carolus-admin extend", time="1 day", game="Ada")
    assert (question.content.count("•"), "Which do you mean?" in question.content) == (3, True)
    assert not (await club.say(club.cy, "export", game="Ada v Bob")).attachments
    assert await club.dump() == before
    allowed = (await club.table(games[1])).game.clock.allowed
    await club.say(moderator, "carolus-admin extend", time="1 day", game="eve")
    assert (await club.table(games[1])).game.clock.allowed >= allowed + DAY
