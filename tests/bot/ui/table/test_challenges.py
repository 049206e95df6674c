"""Opening a private game: in a conversation, by a code, by an invitation, and taking an open seat in one."""

import re
from dataclasses import replace

import discord
import pytest
from discord import app_commands

from bot.services import allowance
from bot.values.rows import Status
from rules import write_record
from tests.bot.club import DAY, controls, labels
from tests.bot.features.tutorial.test_tutorial import last_page
from tests.playing import load

RECORD = "game.txt", write_record(load("midgame-2-players")).encode()


@pytest.fixture
def people(club):
    return [club.beyond.stranger(name, installed=True) for name in ("Fay", "Gus", "Hal", "Ivy")]


def code_in(message):
    return re.search(r"\w{4}-\w{4}-\w{4}", message.content)[0]


def received(person):
    return [message.content for message in person.dm_channel.history() if not message.flags.ephemeral]


async def newest(club):
    async with club.database.read() as tx:
        row = await tx.first("SELECT id FROM games ORDER BY rowid DESC")
    return row and await club.bot.repository.look(None, row["id"])


async def names(club):
    return sorted(chair.user.name for chair in (await newest(club)).chairs if chair.user and not chair.kept)


async def block(club, blocker, other):
    await club.say(blocker, "me block", player=other)


async def three_with_an_open_seat(club, people):
    fay, gus, hal, _ = people
    code = code_in(await club.say(fay, "new", players=3))
    for person in (gus, hal):
        await club.say(person, "join", code=code)
    return await club.tap(hal, await club.say(hal, "substitute"), "Open my seat")


@pytest.mark.parametrize("kind", ["conversation", "foreign_server"])
async def test_anyone_who_sees_the_lobby_joins_and_each_tap_renews_it_long_after_the_command(club, people, kind):
    fay, gus, hal, ivy = people
    there = getattr(club.beyond, kind)(*people)
    await there.say(fay, "new", players=4)
    (lobby,) = there.history()
    await club.restart()
    await club.wait(DAY)
    reply = await there.tap(gus, lobby, "Join")
    assert (reply.ephemeral, labels(reply), "• Gus" in there.history()[0].content) == (True, [], True)
    await there.tap(hal, lobby, "Join")
    await there.tap(hal, lobby, "Leave")
    assert "Hal" not in there.history()[0].content
    await there.actor(fay).select(lobby, ["easy"], custom_id=controls(lobby)[-1]["custom_id"])
    reply = await there.tap(ivy, lobby, "Join")
    assert controls(reply)[0]["url"].endswith(f"/@me/{ivy.dm_channel.id}")
    (lobby,) = there.history()
    assert ("has started" in lobby.content, labels(lobby), await names(club)) == (True, [], ["Fay", "Gus", "Ivy"])
    assert all(club.post(person.dm_channel).attachments for person in (fay, gus, ivy))
    assert not [r for r in club.env.http_requests if r.path.startswith(f"/channels/{there.channel.id}")]


async def test_a_friend_whom_the_bot_cannot_write_to_gets_the_link_and_the_lobby_waits(club):
    fay, gus = club.beyond.stranger("Fay", installed=True), club.beyond.stranger("Gus", locale="de")
    chat = club.beyond.conversation(fay, gus)
    await chat.say(fay, "new")
    refusal = await chat.tap(gus, chat.history()[0], "Join")
    assert ("noch keinen Platz" in refusal.content, "integration_type=1" in refusal.content) == (True, True)
    assert (refusal.ephemeral, "Join" in labels(chat.history()[0])) == (True, True)
    assert str(gus.id) not in str(await club.dump())
    club.beyond.install(gus)
    assert "du spielst" in (await chat.tap(gus, chat.history()[0], "Join")).content
    assert "Deine private Partie" in received(gus)[0]


async def test_no_lobby_is_opened_for_someone_whose_direct_messages_are_closed_or_failing(club, people):
    fay, gus, *_ = people
    chat = club.beyond.conversation(fay, gus)
    club.beyond.close_dms(fay)
    assert "use the command again" in (await chat.say(fay, "new")).content
    club.beyond.dm_openings = 0
    assert "Try again soon" in (await chat.say(gus, "new")).content
    assert (chat.history(), await newest(club)) == ([], None)


async def test_where_replies_are_private_the_code_lets_the_friend_in_once(club, people):
    fay, gus, hal, _ = people
    there = club.beyond.foreign_server(fay, gus, external_apps=False)
    lobby = await there.say(fay, "new")
    assert (lobby.ephemeral, there.history()) == (True, [])
    assert "The game begins" in (await there.say(gus, "join", code=lobby.content)).content
    assert "leads to no seat" in (await club.say(hal, "join", code=code_in(lobby))).content
    assert (received(hal), (await newest(club)).game.code) == ([], None)


async def test_a_lobby_that_filled_by_its_code_says_so_at_the_next_tap(club, people):
    fay, gus, hal, _ = people
    chat = club.beyond.conversation(fay, gus)
    lobby = await chat.say(fay, "new")
    await club.say(hal, "join", code=code_in(lobby))
    refusal = await chat.tap(gus, lobby, "Join")
    assert ("started without you" in refusal.content, labels(chat.history()[0]), received(gus)) == (True, [], [])
    assert "Hal" not in refusal.content + chat.history()[0].content


@pytest.mark.parametrize("ending", ["cancelled", "lapsed"])
async def test_a_code_dies_with_its_lobby(club, people, ending):
    fay, gus, *_ = people
    lobby = await club.say(fay, "new")
    code = code_in(lobby)
    await (club.tap(fay, lobby, "Cancel") if ending == "cancelled" else club.wait(7 * DAY + 1))
    assert "leads to no seat" in (await club.say(gus, "join", code=code)).content


async def test_what_is_no_code_or_several_is_refused_by_name(club, people):
    fay, gus, *_ = people
    both = " ".join([code_in(await club.say(fay, "new")) for _ in range(2)])
    assert "several codes" in (await club.say(gus, "join", code=both)).content
    assert "not a code" in (await club.say(gus, "join", code="abc")).content
    assert "give its `code`" in (await club.say(gus, "join")).content


async def test_a_code_works_in_a_server_and_no_nickname_reaches_a_stranger(club, people):
    fay = people[0]
    there = club.beyond.foreign_server(fay, club.bob)
    club.env.backend.edit_member(club.guild.id, club.ada.id, {"nick": "Secret"})
    for person in (fay, club.bob):
        club.env.backend.edit_member(there.channel.guild.id, person.id, {"nick": "Secret"})
    lobby = await there.say(fay, "new", players=3, invite=club.bob)
    await club.say(club.ada, "join", code=code_in(lobby))
    await there.tap(club.bob, lobby, "Join")
    assert (await names(club), club.channel.history()) == (["Ada", "Bob", "Fay"], [])
    assert "Secret" not in str(await club.dump())


async def test_a_game_against_computers_is_one_command_and_shows_the_friend_nothing(club, people):
    fay, gus, *_ = people
    chat = club.beyond.conversation(fay, gus)
    reply = await chat.say(fay, "new", computer="easy", players=3)
    assert (labels(reply), chat.history(), (await newest(club)).game.status) == (["Go to the game"], [], Status.PLAYING)
    assert "Leave `thread` out" in (await chat.say(fay, "new", thread=True)).content


async def test_a_lobby_that_discord_will_not_show_stays_with_its_opener(club, people):
    fay, gus, *_ = people
    chat = club.beyond.conversation(fay, gus)
    club.env.inject_error("POST", "/webhooks/*", status=400, code=200000)
    reply = await chat.say(fay, "new")
    assert "The game begins" in (await club.say(gus, "join", code=code_in(reply))).content


async def test_an_invitation_comes_as_a_direct_message_and_a_rematch_does_too(club, people):
    fay, gus, hal, _ = people
    lobby = await club.say(fay, "new", invite=gus)
    assert "kept for invited" in (await club.say(hal, "join", code=code_in(lobby))).content
    invitation = club.post(gus.dm_channel)
    assert ("Fay invites you" in invitation.content, labels(invitation)) == (True, ["Join", "Decline"])
    await club.tap(gus, invitation, "Join")
    assert ["has started" in text for text in received(gus)] == [True, False]
    await club.confirm(fay, "resign")
    chat = club.beyond.conversation(gus, hal)
    await chat.say(gus, "rematch")
    assert (chat.history(), "Gus invites you" in received(fay)[-1]) == ([], True)
    assert "The game begins" in (await club.say(fay, "join")).content


async def test_the_tutorials_first_game_begins_from_a_friends_direct_messages(club, people):
    fay, gus, *_ = people
    chat = club.beyond.conversation(fay, gus)
    end = await last_page(club, chat.actor(fay), lambda: chat.say(fay, "learn tutorial"))
    assert labels(await chat.tap(fay, end, "Play the easy computer")) == ["Go to the game"]
    assert (chat.history(), bool(club.post(fay.dm_channel).attachments)) == ([], True)


async def test_an_import_is_a_challenge_too(club, people):
    fay, gus, *_ = people
    chat = club.beyond.conversation(fay, gus)
    await chat.tap(gus, await chat.say(fay, "import", record=RECORD, seat=2), "Join")
    table = await newest(club)
    assert ([chair.user.name for chair in table.chairs], table.game.version > 5) == (["Gus", "Fay"], True)


async def test_an_open_seat_is_taken_by_its_code_which_dies_with_it(club, people):
    fay, _, hal, ivy = people
    opened = await three_with_an_open_seat(club, people)
    first, post = code_in(opened), club.post(fay.dm_channel)
    assert (code_in(post), [label for label in labels(post) if "Take" in label]) == (first, [])
    assert "back in your seat" in (await club.tap(hal, opened, "Take seat")).content
    second = code_in(await club.tap(hal, await club.say(hal, "substitute"), "Open my seat"))
    assert "leads to no seat" in (await club.say(ivy, "join", code=first)).content
    club.beyond.close_dms(ivy)
    assert "no seat yet" in (await club.say(ivy, "join", code=second)).content
    club.beyond.open_dms(ivy)
    assert "You now play" in (await club.say(ivy, "join", code=second)).content
    assert await names(club) == ["Fay", "Gus", "Ivy"]
    assert "leads to no seat" in (await club.say(hal, "join", code=second)).content


async def test_an_open_seat_takes_the_computer(club, people):
    fay, gus, _, ivy = people
    code = code_in(await three_with_an_open_seat(club, people))
    await club.tap(fay, club.post(fay.dm_channel), "Seat a computer")
    await club.tap(gus, club.post(gus.dm_channel), "Agree")
    assert sum(bool(chair.computer) for chair in (await newest(club)).chairs) == 1
    assert "leads to no seat" in (await club.say(ivy, "join", code=code)).content


async def test_the_host_can_turn_games_between_people_off_but_not_those_that_run(club, people):
    fay, gus, hal, ivy = people
    seat = code_in(await three_with_an_open_seat(club, people))
    waiting = code_in(await club.say(hal, "new"))
    club.bot.repository.limits = replace(club.limits, private_games=False)
    assert "turned off" in (await club.say(gus, "join", code=waiting)).content
    assert "turned off" in (await club.say(fay, "new", invite=gus)).content
    assert "You now play" in (await club.say(ivy, "join", code=seat)).content
    lobby = await club.say(fay, "import", record=RECORD)
    assert ("Only computers" in lobby.content, "code" in lobby.content, "Join" in labels(lobby)) == (True, False, False)
    assert "The game begins" in (await club.pick(fay, lobby, "easy")).content
    assert "The game begins" in (await club.say(fay, "new", computer="easy")).content


async def test_the_allowance_covers_first_messages_that_fail_and_invitations(club, people, monkeypatch):
    fay, gus, hal, _ = people
    for _ in range(3):
        await club.say(fay, "new", invite=hal)
    assert "has not accepted" in (await club.say(fay, "new", invite=hal)).content
    assert (len(received(hal)), len(received(fay))) == (3, 3)
    code = code_in(await club.say(fay, "new"))
    monkeypatch.setattr(allowance, "FIRST_MESSAGES", 1)
    club.bot.repository.limits = replace(club.limits, openings_per_user=1)
    club.beyond.close_dms(gus)
    replies = [(await club.say(gus, "join", code=code)).content for _ in range(3)]
    assert (["is the limit" in reply for reply in replies], len(club.sent(gus.dm_channel))) == ([False, False, True], 2)
    await club.wait(DAY + 1)
    club.beyond.open_dms(gus)
    assert "The game begins" in (await club.say(gus, "join", code=code)).content


async def test_a_blocked_person_gets_no_seat_and_is_not_told_why(club, people):
    fay, gus, hal, ivy = people
    seat = code_in(await three_with_an_open_seat(club, people))
    await block(club, fay, ivy)
    chat, before = club.beyond.conversation(fay, ivy), received(fay)
    lobby = await chat.say(fay, "new")
    unknown = (await club.say(ivy, "join", code="AAAA-AAAA-AAAA")).content
    assert {(await club.say(ivy, "join", code=code)).content for code in (seat, code_in(lobby))} == {unknown}
    refusals = [await chat.tap(ivy, lobby, "Join"), await club.say(ivy, "new", invite=fay)]
    assert not any("block" in refusal.content for refusal in refusals)
    assert (await names(club), received(ivy), len(received(fay))) == (["Fay"], [], len(before) + 1)
    assert "back in your seat" in (await club.say(hal, "join", code=seat)).content
    assert "The game begins" in (await club.say(gus, "join", code=code_in(lobby))).content


async def test_a_blocked_person_gets_no_rematch(club, people):
    fay, gus, *_ = people
    await club.say(gus, "join", code=code_in(await club.say(fay, "new")))
    await club.confirm(fay, "resign")
    await block(club, fay, gus)
    before = received(fay)
    assert "block" not in (await club.tap(gus, club.post(gus.dm_channel), "Rematch")).content
    assert (received(fay), (await newest(club)).game.status) == (before, Status.OVER)


@pytest.mark.parametrize("kind", ["conversation", "foreign_server"])
async def test_every_command_answers_privately_and_without_talk_of_a_server_or_a_channel(club, people, kind):
    fay, gus, *_ = people
    there = getattr(club.beyond, kind)(fay, gus)
    values = {"record": RECORD, "number": 1, "clans": "red", "player": gus}
    group = discord.utils.get(club.bot.tree.get_commands(), name="carolus")
    commands = [c for c in group.walk_commands() if isinstance(c, app_commands.Command)]
    commands = [c for c in commands if c.name not in ("new", "import", "block")]
    wrong = {}
    for playing in (False, True):
        if playing:
            await club.say(gus, "join", code=code_in(await club.say(fay, "new")))
        for command in commands:
            options = {p.name: values[p.name] for p in command.parameters if p.required}
            reply = await there.say(fay, command.qualified_name, **options)
            if not reply.ephemeral or re.search(r"this (server|channel)|moderator|went wrong", reply.content):
                wrong[command.qualified_name] = reply.content
    assert wrong == {}


async def test_an_invitation_that_was_refused_does_not_hold_up_the_game_once_its_player_has_installed(club):
    fay, gus = club.beyond.stranger("Fay", installed=True), club.beyond.stranger("Gus")
    chat = club.beyond.conversation(fay, gus)
    lobby = await chat.say(fay, "new", invite=gus)
    assert ("kept for Gus" in lobby.content, len(club.sent(gus.dm_channel)), received(gus)) == (True, 1, [])
    club.beyond.install(gus)
    await chat.tap(gus, lobby, "Join")
    assert club.post(gus.dm_channel).attachments
    assert not any(chair.shut_out for chair in (await newest(club)).chairs)
