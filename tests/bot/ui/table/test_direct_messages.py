"""The bot's direct message as a place to play."""

from dataclasses import replace

from bot.values.rows import Status
from rules import LayDisc, NameCrowns, read_record, write_record
from rules.notation import write_placements
from tests.bot.club import DAY, HOUR, labels
from tests.playing import load, random_move


async def move(club, user, dm):
    move = random_move(await club.state(dm), club.rng)
    if isinstance(move, LayDisc):
        return await club.tap(user, await club.say(user, "board"), f"Disc {move.number}")
    if isinstance(move, NameCrowns):
        return await club.say(user, "crowns", clans=" ".join(map(str, move.clans)))
    return await club.say(user, "turn", paladins=write_placements(move.placements), steps=move.steps)


async def test_a_whole_game_with_posts_a_reminder_history_export_and_a_rematch(club):
    ada, dm = await club.in_dm(club.ada)
    await club.say(ada, "me reminders", where="dm")
    await club.say(ada, "new", computer="easy", rounds=2)
    assert (club.pings(ada, dm), club.sent(dm)[-1].pictures) == (1, 1)
    await club.restart()
    await club.wait(DAY + HOUR)
    assert (club.pings(ada, dm), "Show the board" in labels(club.post(dm))) == (2, True)
    assert f"/channels/@me/{dm.id}" in (await club.say(club.ada, "games")).content
    while not (await club.state(dm)).result:
        await club.wait(60)
        await move(club, ada, dm)
    closing = club.post(dm)
    assert read_record(await (await club.tap(ada, closing, "Record")).attachments[0].read()).plays
    assert (await club.say(ada, "history", turn=1)).attachments
    assert (await club.tap(ada, closing, "Replay")).attachments[0].filename.endswith(".gif")
    await club.tap(ada, closing, "Rematch")
    assert (await club.table(dm)).game.status is Status.PLAYING


async def test_an_import_takes_a_computer_and_several_games_run_at_a_time(club):
    ada, dm = await club.in_dm(club.ada)
    lobby = await club.say(ada, "import", record=("game.txt", write_record(load("midgame-2-players")).encode()))
    await club.pick(ada, lobby, "easy")
    assert (await club.table(dm)).game.status is Status.PLAYING
    assert "The game begins" in (await club.say(ada, "new", computer="easy")).content


async def test_a_private_game_counts_for_no_server_and_sees_no_other(club):
    club.bot.repository.limits = replace(club.limits, games_per_server=1)
    (ada, hers), (bob, his) = await club.in_dm(club.ada), await club.in_dm(club.bob)
    for user in (ada, bob):
        await club.say(user, "new", computer="easy")
    first, second = (await club.table(hers)).game, (await club.table(his)).game
    assert first.id != second.id
    assert "no such game" in (await club.say(bob, "history", game=first.id)).content


async def test_erasing_leaves_nothing_that_leads_to_the_direct_message(club):
    ada, dm = await club.in_dm(club.ada)
    await club.say(ada, "new", computer="easy")
    await club.confirm(ada, "me erase")
    assert str(dm.id) not in str(await club.dump())


async def test_a_closed_direct_message_is_tried_until_it_is_open_again(club):
    ada, dm = await club.in_dm(club.ada)
    club.env.inject_error("POST", f"/channels/{dm.id}/messages", status=403, code=50007, times=None)
    await club.say(ada, "new", computer="easy")
    await club.wait(HOUR)
    assert any(chair.shut_out for chair in (await club.table(dm)).chairs)
    club.allow_posts()
    await club.wait(2 * HOUR)
    assert club.post(dm).attachments
    assert not any(chair.shut_out for chair in (await club.table(dm)).chairs)


async def test_the_only_person_at_a_table_is_not_offered_to_open_their_seat(club):
    ada, _ = await club.in_dm(club.ada)
    await club.say(ada, "new", computer="easy")
    reply = await club.say(ada, "substitute")
    assert ("needs at least one person" in reply.content, labels(reply)) == (True, [])
