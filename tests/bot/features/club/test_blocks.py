"""Blocks: what they keep apart, what they give away, and whose data they are."""

import json

from bot.features.club.services import blocking
from bot.values.rows import Status
from tests.bot.club import controls, labels
from tests.bot.features.club.doing import seek, stranger, strangers_game, texts


def options(message, placeholder):
    menus = [control for control in controls(message) if control.get("placeholder", "").startswith(placeholder)]
    return {option["label"]: option["value"] for menu in menus for option in menu["options"]}


async def downloaded(club, member):
    return json.loads(await (await club.say(member, "me download")).attachments[0].read())


async def test_whoever_is_blocked_hears_what_anyone_hears_of_a_lobby_with_no_seat(club):
    elsewhere = await club.new_channel()
    await club.say(club.cy, "new", elsewhere, invite=club.di)
    usual = (await club.say(club.bob, "join", elsewhere)).content
    assert "You have blocked Bob" in (await club.say(club.ada, "me block", player=club.bob)).content
    await club.say(club.eve, "new", players=3)
    await club.say(club.ada, "join")
    before = await club.dump()
    assert (await club.say(club.bob, "join")).content == usual
    assert (await club.tap(club.bob, club.post(), "Join")).content == usual
    assert await club.dump() == before
    await club.say(club.cy, "join")
    assert (await club.table()).game.status is Status.PLAYING


async def test_no_invitation_crosses_a_block_and_only_its_maker_is_told_why(club):
    await club.say(club.ada, "me block", player=club.bob)
    before = await club.dump()
    for how in ({}, {"thread": True}):
        refusal = (await club.say(club.bob, "new", invite=club.ada, **how)).content
        assert "cannot keep a seat for Ada" in refusal
        assert "block" not in refusal
    assert "cannot keep" in (await club.say(club.cy, "new", players=3, invite=club.ada, invite2=club.bob)).content
    assert "You have blocked" in (await club.say(club.ada, "new", invite=club.bob)).content
    assert (await club.dump(), texts(club.channel), club.channel.threads) == (before, [], [])
    await club.say(club.bob, "new")
    assert "You have blocked" in (await club.say(club.ada, "join")).content


async def test_a_servers_seeks_neither_pair_them_nor_share_a_post(club):
    await club.say(club.ada, "me block", player=club.bob)
    await seek(club, club.ada)
    assert "no longer open" in (await club.tap(club.bob, club.post(), "Accept")).content
    assert "It needs 1 more player" in (await seek(club, club.bob)).content
    first, second = club.channel.history()
    assert ("Bob" in first.content, "Ada" in second.content) == (False, False)
    assert "You have a game with Bob" in (await club.tap(club.cy, second, "Accept")).content


async def test_a_stranger_is_blocked_from_the_closing_post_and_lifted_from_the_list(club):
    fay, gus = await strangers_game(club)
    await club.confirm(gus, "resign")
    closing, heard = club.post(fay.dm_channel), len(texts(gus.dm_channel))
    question = await club.tap(fay, closing, "Block a player")
    assert labels(question) == ["Block Gus"]
    assert "You have blocked Gus" in (await club.tap(fay, question, "Block Gus")).content
    assert len(texts(gus.dm_channel)) == heard
    assert "cannot keep a seat" in (await club.tap(gus, club.post(gus.dm_channel), "Rematch")).content
    assert "Nobody else is waiting" in (await seek(club, gus)).content
    assert "1 other player is waiting" in (await seek(club, fay)).content

    listed = await club.say(fay, "me block")
    lifted = await club.pick(fay, listed, options(listed, "Lift")["Gus"])
    assert "You have blocked nobody" in lifted.content
    assert list(options(lifted, "Block someone")) == ["Gus"]
    assert (await club.table(fay.dm_channel)).game.status is Status.PLAYING


async def test_an_opponent_can_be_blocked_during_the_game_which_goes_on(club):
    fay, _ = await strangers_game(club)
    listed = await club.say(fay, "me block")
    await club.pick(fay, listed, options(listed, "Block someone")["Gus"])
    assert "Gus" in (await club.say(fay, "me block")).content
    assert (await club.table(fay.dm_channel)).game.status is Status.PLAYING


async def test_a_game_in_a_channel_ends_without_the_button(club):
    await club.begin()
    await club.confirm(club.ada, "resign")
    assert "Game over" in club.post().content
    assert "Block a player" not in labels(club.post())


async def test_a_block_outlives_the_others_erasure_without_their_name_and_goes_with_its_makers(club):
    await club.say(club.bob, "me away", until="2 days")
    await club.say(club.ada, "me block", player=club.bob)
    assert [row["name"] for row in (await downloaded(club, club.ada))["blocks"]] == ["Bob"]
    assert (await downloaded(club, club.bob))["blocks"] == []
    await club.confirm(club.bob, "me erase")
    stored = str((await club.dump())["blocks"])
    assert ("Bob" in stored, str(club.bob.id) in stored) == (False, False)
    assert "A former player" in (await club.say(club.ada, "me block")).content
    assert "cannot keep a seat" in (await club.say(club.bob, "new", invite=club.ada)).content
    await club.confirm(club.ada, "me erase")
    assert (await club.dump())["blocks"] == []


async def test_blocks_have_a_limit_and_every_one_can_be_lifted(club):
    assert "cannot block yourself" in (await club.say(club.ada, "me block", player=club.ada)).content
    for number in range(blocking.MOST_BLOCKS):
        await club.say(club.ada, "me block", player=stranger(club, f"{number:x>32}"))
    assert "which is the limit" in (await club.say(club.ada, "me block", player=club.bob)).content
    listed = await club.say(club.ada, "me block")
    assert len(options(listed, "Lift")) == blocking.MOST_BLOCKS
    assert listed.content.endswith("`player`.")
