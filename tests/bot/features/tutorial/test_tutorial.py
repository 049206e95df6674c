import json
from functools import partial

import pytest

from bot.features.tutorial.model import LESSONS
from bot.values.rows import NO_CHANNEL, Status
from rules.pieces import TILES
from rules.setups import SEATINGS
from tests.bot.club import controls, labels, shown


async def last_page(club, user, open_tutorial):
    await club.tap(user, await open_tutorial(), "Start")
    screen = await club.pick(user, await open_tutorial(), LESSONS[-1].id)
    return await club.tap(user, await club.tap(user, screen, "Show me"), "Next")


async def games(club):
    async with club.database.read() as tx:
        return [tuple(row) for row in await tx.run("SELECT channel_id, status FROM games ORDER BY rowid")]


async def test_show_me_leads_through_every_lesson_in_private_and_on_to_a_game(club):
    screen = await club.tap(club.ada, await club.say(club.ada, "learn tutorial"), "Start")
    for lesson in LESSONS:
        assert lesson.task in screen.content
        screen = await club.tap(club.ada, await club.tap(club.ada, screen, "Show me"), "Next")
    assert club.sent() == []
    await club.tap(club.ada, screen, "Play the easy computer")
    assert {chair.computer for chair in (await club.table()).chairs} == {None, "easy"}

    again = await club.tap(club.ada, await club.say(club.ada, "learn tutorial"), "Play the easy computer")
    assert "already playing here" in again.content
    assert await games(club) == [(club.channel.id, Status.PLAYING)]


async def test_the_place_outlasts_a_restart_and_a_mistake_is_in_the_download_and_goes_with_erase(club):
    screen = await club.tap(club.ada, await club.say(club.ada, "learn tutorial"), "Start")
    for label in ("Red", "Red", "Red", "Confirm", "Next", "1 → B"):
        screen = await club.tap(club.ada, screen, label)
    await club.restart()
    assert "Try again" in labels(await club.tap(club.ada, screen, "Confirm"))
    assert LESSONS[1].task in (await club.ada.user.slash("carolus learn tutorial")).response.content
    assert labels(await club.say(club.bob, "learn tutorial")) == ["Start"]

    stored = json.loads(await (await club.say(club.ada, "me download")).attachments[0].read())
    assert stored["tutorial"] == [{"place": LESSONS[1].id}]
    await club.confirm(club.ada, "me erase")
    assert (await club.dump())["tutorial_progress"] == []
    assert labels(await club.say(club.ada, "learn tutorial")) == ["Start"]


@pytest.mark.parametrize(("past", "offered"), [("none", True), ("begun", True), ("finished", False)])
async def test_the_tutorial_is_offered_until_it_is_finished(club, past, offered):
    for member in (club.ada, club.bob):
        if past == "begun":
            await club.tap(member, await club.say(member, "learn tutorial"), "Start")
        elif past == "finished":
            await last_page(club, member, partial(club.say, member, "learn tutorial"))
    await club.begin()
    assert ("Tutorial" in club.post().content, "Tutorial" in labels(club.post())) == (offered, offered)


async def test_looking_at_a_lesson_again_does_not_bring_the_offer_back(club):
    for member in (club.ada, club.bob):
        end = await last_page(club, member, partial(club.say, member, "learn tutorial"))
        lesson = await club.pick(member, end, LESSONS[0].id)
        assert LESSONS[1].task in (await club.tap(member, await club.tap(member, lesson, "Show me"), "Next")).content
    await club.begin()
    assert "Tutorial" not in labels(club.post())


async def test_the_tutorial_is_offered_until_a_game_with_a_turn_of_ones_own_is_over(club):
    await club.begin()
    await club.confirm(club.ada, "resign")
    await club.begin()
    assert "Tutorial" in labels(club.post())
    await club.play_until(lambda state: state.round == 2)
    await club.confirm(club.ada, "resign")
    await club.begin()
    assert "Tutorial" not in [*labels(club.post()), *club.post().content.split("**")]


async def test_in_a_channel_with_a_game_the_first_game_gets_a_thread(club):
    await club.begin(members=[club.bob, club.cy])
    end = await last_page(club, club.ada, lambda: club.tap(club.ada, club.post(), "Tutorial"))
    reply = await club.tap(club.ada, end, "Play the easy computer")
    (thread,) = club.channel.threads
    assert f"<#{thread.id}>" in reply.content
    assert controls(club.post(thread))
    again = await club.tap(club.ada, await club.say(club.ada, "learn tutorial"), "Play the easy computer")
    assert f"<#{thread.id}>" in again.content
    assert len(await games(club)) == 2


async def test_it_all_works_in_a_direct_message(club):
    ada = club.ada.user

    async def open_tutorial():
        return shown(await ada.slash("carolus learn tutorial"))

    await club.tap(ada, await last_page(club, ada, open_tutorial), "Play the easy computer")
    assert "already playing" in (await club.tap(ada, await open_tutorial(), "Play the easy computer")).content
    assert await games(club) == [(NO_CHANNEL, Status.PLAYING)]


async def test_where_the_bot_cannot_post_the_first_game_goes_to_the_direct_messages(club):
    await club.deny(club.bot.user.id, attach_files=False)
    end = await last_page(club, club.ada, lambda: club.say(club.ada, "learn tutorial"))
    direct = club.ada.user.dm_channel
    club.env.inject_error("POST", f"/channels/{direct.id}/messages", status=403, code=50007, times=1)
    assert "Allow direct messages" in (await club.tap(club.ada, end, "Play the easy computer")).content
    assert await games(club) == []

    assert str(direct.id) in (await club.tap(club.ada, end, "Play the easy computer")).content
    assert controls(club.post(direct))
    again = await club.tap(club.ada, await club.say(club.ada, "learn tutorial"), "Play the easy computer")
    assert "You have a game already" in again.content
    assert await games(club) == [(NO_CHANNEL, Status.PLAYING)]


async def test_the_first_game_keeps_to_the_servers_settings(club):
    moderator, elsewhere = await club.moderator(), await club.new_channel()
    await club.say(moderator, "carolus-admin settings", allow=club.channel, threads=True)
    for member, channel in ((club.ada, club.channel), (club.bob, elsewhere)):
        end = await last_page(club, member, partial(club.say, member, "learn tutorial", channel))
        await club.tap(member, end, "Play the easy computer")
    assert [channel for channel, _ in await games(club)] == [club.channel.threads[0].id, NO_CHANNEL]


async def test_the_helps_buttons_are_real_and_pass_over_no_lesson(club):
    page = await club.say(club.ada, "help", topic="playing")
    assert "✅" in (await club.tap(club.ada, page, "Disc 3")).content
    assert labels(await club.tap(club.ada, await club.say(club.ada, "help"), "Tutorial")) == ["Start"]


@pytest.mark.parametrize("detour", [[], ["Once more", "Disc 3"]])
async def test_next_on_the_practice_board_leads_to_the_first_lesson_or_to_where_one_was(club, detour):
    async def practise():
        screen = await club.say(club.ada, "help", topic="playing")
        for label in ("Disc 3", *detour, "Next"):
            screen = await club.tap(club.ada, screen, label)
        return screen

    first = await practise()
    assert first.content.startswith("**1/10")
    await club.tap(club.ada, first, "Show me")
    assert (await practise()).content.startswith("**2/10")
    await club.tap(club.ada, await club.pick(club.ada, await practise(), LESSONS[-1].id), "Show me")
    assert (await practise()).content.startswith("**1/10")


async def test_the_help_has_a_page_for_those_who_know_eriantys(club):
    page = await club.say(club.ada, "help", topic="eriantys")
    assert page.content.startswith("**Coming from Eriantys**")
    assert f"**{len(TILES)} territories**, not 12" in page.content
    assert f"**{SEATINGS[2].castles} castles**, not 8" in page.content


async def test_the_first_post_tells_the_aim_and_ends_on_the_hash(club):
    await club.begin()
    lines = club.post().content.split("\n")
    assert "The first side with 10 castles wins." in lines
    assert lines[-1].startswith("-# ")
    assert (await club.table()).dice.hash in lines[-1]
