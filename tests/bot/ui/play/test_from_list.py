"""Playing from `/carolus games` in any channel, server or direct message, and who may not."""

import discord
import pytest

from bot.services.reach import TRUSTED_SECONDS
from bot.ui.messages.button_ids import Action, Press
from bot.values.rows import Status
from rules import LayDisc, NameCrowns, Phase
from tests.bot.club import DAY, HOUR, controls, labels, shown
from tests.bot.fair_play.doing import name
from tests.bot.fair_play.test_being_unable import private_thread
from tests.bot.features.study.test_notes_and_partners import open_form, write_note
from tests.bot.ui.tapping import tap_turn
from tests.playing import random_move

PLACES = ["channel", "server", "dm"]


async def go(club, member, place, **permissions):
    """The same user in another place, and its channel. In another server they have another name."""
    if place == "dm":
        return await club.in_dm(member)
    if place == "channel":
        return member, await club.new_channel(**permissions)
    guild = club.env.create_guild("Elsewhere")
    role = guild.create_role("Moderators", permissions=discord.Permissions(manage_channels=True))
    overwrites = {guild.default_role: discord.PermissionOverwrite(**permissions)}
    visitor = guild.add_member(member.user, roles=[role], nick="Alias")
    channel = guild.create_text_channel("chat", overwrites=overwrites)
    await club.env.settle()
    return visitor, channel


async def opened(club, who, where):
    return await club.tap(who, await club.say(who, "games", where), "1 ·")


async def press_altered(club, who, where, press):
    """A private message of theirs, whose first button is given another id."""
    message = await club.say(who, "help", where)
    stored = club.env.backend.get_message(where.id, message.id)
    stored.components = [{"type": 1, "components": [{"type": 2, "style": 2, "custom_id": press.custom_id}]}]
    return shown(await who.click(message, custom_id=press.custom_id))


async def make_move(club, who, screen, channel=None):
    state = await club.state(channel)
    move = random_move(state, club.rng)
    if isinstance(move, LayDisc):
        return await press(who, screen, Action.DISC, str(move.number))
    if isinstance(move, NameCrowns):
        for clan in move.clans:
            label = next(label for label in labels(screen) if label.startswith(str(clan).title()))
            screen = await club.tap(who, screen, label)
        return screen
    return await tap_turn(club, who, screen, state, move, "Confirm")


async def press(who, screen, action, argument=None):
    presses = [Press.read(control.get("custom_id", "")) for control in controls(screen)]
    found = next(p for p in presses if p and p.action == action and argument in (None, p.argument))
    return shown(await who.click(screen, custom_id=found.custom_id))


def asked(club, member):
    return sum(request.path.endswith(f"/members/{member.id}") for request in club.env.http_requests)


@pytest.mark.parametrize("place", PLACES)
async def test_two_rounds_are_played_from_elsewhere_and_posted_in_the_games_channel(club, place):
    await club.begin()
    places = {m.id: await go(club, m, place, attach_files=False) for m in (club.ada, club.bob)}
    while (await club.state()).round < 3:
        actor, version = await club.actor(), (await club.table()).game.version
        who, where = places[actor.id]
        reply = await make_move(club, who, await opened(club, who, where))
        assert ((await club.table()).game.version > version, "cannot be posted" in reply.content) == (True, False)
        if (other := await club.actor()) is not actor:
            assert club.sent()[-1].pings == [other.id]
    assert [club.sent(where) for _, where in places.values()] == [[], []]
    assert sorted(chair.user.name for chair in (await club.table()).chairs) == ["Ada", "Bob"]
    assert len((await club.dump())["identities"]) == 2


@pytest.mark.parametrize("place", PLACES)
async def test_plans_notes_the_sandbox_hints_and_history_work_from_elsewhere(club, place):
    await club.begin(hints=True)
    await club.play_until(lambda state: state.phase is Phase.TURN and state.done == 1)
    who, where = await go(club, await club.other(), place)
    plan = await club.tap(who, await opened(club, who, where), "Plan")
    assert "Your plan for round 2" in (await club.tap(who, plan, "Plan ")).content
    board = await opened(club, who, where)
    await club.wait(TRUSTED_SECONDS + 1)
    assert "📝 keep red" in (await write_note(who, board, "keep red")).content
    sandbox = await club.tap(who, await opened(club, who, where), "Try moves")
    await club.wait(TRUSTED_SECONDS + 1)
    assert "Sandbox" in (await club.tap(who, sandbox, labels(sandbox)[0])).content
    history = await club.say(who, "history", where, game="Ada Bob")
    assert "turn 1 of 1" in (await club.tap(who, history, "Next")).content
    who, where = await go(club, await club.actor(), place)
    version = (await club.table()).game.version
    await club.tap(who, await club.tap(who, await opened(club, who, where), "Hint"), "Confirm")
    assert (await club.table()).game.version > version


async def test_an_invitation_a_vote_and_a_seat_lead_from_one_to_the_next(club):
    asking, deserted = await club.new_channel(), await club.new_channel()
    await club.say(club.bob, "new", invite=club.ada)
    for room, command in ((asking, "end"), (deserted, "substitute")):
        await club.wait(HOUR)
        await club.begin(2, room)
        while await club.actor(room) is club.ada:
            await club.move(room)
        await club.confirm(club.bob, command, room)
    who, where = await go(club, club.ada, "server", send_messages=True, attach_files=False)
    invitation = await opened(club, who, where)
    assert labels(invitation) == ["Join", "Decline", "My games"]
    reply = await club.tap(who, invitation, "Join")
    assert (await club.table()).game.status is Status.PLAYING
    while "Next game" not in labels(reply):
        reply = await make_move(club, who, reply)
    reply = await club.tap(who, await club.tap(who, reply, "Next game"), "Agree")
    seat = await club.tap(who, reply, "Next game")
    assert not any(label.startswith("Take seat") for label in labels(seat))
    assert "Next game" not in labels(await club.decide(who, seat, "Claim"))
    assert [(await club.table(room)).game.status for room in (asking, deserted)] == [Status.OVER] * 2


async def test_a_question_is_shown_before_the_move_that_would_let_it_lapse(club):
    await club.begin()
    await club.play_until(Phase.DISC)
    await club.confirm(await club.other(), "end")
    who, where = await go(club, await club.actor(), "dm")
    assert "**Your vote** on ending the game · **Your move**" in (await club.say(who, "games")).content
    reply = await club.tap(who, await opened(club, who, where), "Decline")
    await make_move(club, who, reply)
    assert (await club.actor()).id != who.id


@pytest.mark.parametrize("phase", [Phase.DISC, Phase.TURN])
async def test_an_opened_game_says_whose_it_is_and_what_the_rival_did(club, phase):
    await club.begin()
    state = await club.play_until(lambda s: s.phase is phase and s.done == 1 and s.round == 2)
    rival = name(await club.other())
    who, where = await go(club, await club.actor(), "dm")
    head, *lines = (await opened(club, who, where)).content.splitlines()
    deed = "laid disc" if phase is Phase.DISC else "sent"
    assert (rival in head, any(line.startswith(f"{rival} {deed}") for line in lines), len(lines) < 8) == (True,) * 3
    if phase is Phase.TURN:
        own = state.castles(state.actor.side)
        assert head == f"**You v {rival}** · castles {own}–{sum(map(state.castles, state.seating.sides)) - own}"


async def test_a_second_game_against_the_same_rival_is_called_another_and_the_last_leads_to_the_list(club):
    rooms = [club.channel, await club.new_channel()]
    for room in rooms:
        await club.begin(2, room)
        while (
            (state := await club.state(room)).phase is not Phase.DISC
            or await club.actor(room) is not club.ada
            or state.done
        ):
            await club.move(room)
        await club.wait(HOUR)
    who, where = await go(club, club.ada, "dm")
    reply = await press(who, await opened(club, who, where), Action.DISC)
    assert reply.content.endswith("Next: **another** game against Bob.")
    reply = await press(who, await club.tap(who, reply, "Next game"), Action.DISC)
    assert "0 of 2" in (await club.tap(who, reply, "My games")).content


async def test_a_computers_answer_is_one_tap_away_when_its_post_goes_elsewhere(club):
    await club.say(club.ada, "new", computer="easy")
    who, where = await go(club, club.ada, "dm")
    reply = await opened(club, who, where)
    while "**Done.**" not in reply.content:
        reply = await make_move(club, who, reply)
    await club.wait(60)
    assert "\nEasy computer " in (await club.tap(who, reply, "See the answer")).content


async def test_a_takeback_in_a_direct_message_asks_which_game_if_a_servers_could_be_meant(club):
    ada, dm = await club.in_dm(club.ada)
    await club.say(ada, "new", computer="easy")
    await make_move(club, ada, await opened(club, ada, dm), dm)
    await club.wait(HOUR)
    await club.begin()
    await club.play_until(lambda state: state.round == 2)
    version = (await club.table(dm)).game.version
    question = await club.say(ada, "takeback")
    assert "Bob" in labels(question)[0]
    assert "You asked the others" in (await club.tap(ada, question, labels(question)[0])).content
    assert (await club.table(dm)).game.version == version


async def test_a_game_in_a_direct_message_is_played_from_a_server(club):
    ada, dm = await club.in_dm(club.ada)
    await club.say(ada, "new", computer="easy")
    version = (await club.table(dm)).game.version
    await make_move(club, club.ada, await opened(club, club.ada, club.channel), dm)
    assert ((await club.table(dm)).game.version > version, club.sent()) == (True, [])


async def test_a_game_is_played_from_a_server_that_has_only_the_commands(club, monkeypatch):
    await club.begin()
    who, where = await go(club, await club.actor(), "server")
    get_guild, version = club.bot.get_guild, (await club.table()).game.version
    monkeypatch.setattr(club.bot, "get_guild", lambda guild: get_guild(guild) if guild == club.guild.id else None)
    assert "I am not a member" in (await club.say(who, "new", where)).content
    reply = await make_move(club, who, await opened(club, who, where))
    assert ((await club.table()).game.version > version, "not a member" in reply.content) == (True, False)


async def test_a_typed_move_means_the_channels_game(club):
    await club.begin()
    await club.play_until(Phase.DISC)
    who, where = await go(club, await club.actor(), "channel")
    await opened(club, who, where)
    assert "no game here" in (await club.say(who, "disc", where, number=3)).content


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("stranger", ["spectator", "moderator", "former player"])
async def test_no_altered_button_opens_anothers_seat(club, place, stranger):
    await club.begin()
    await club.play_until(Phase.DISC)
    member = await club.moderator() if stranger == "moderator" else club.eve
    if stranger == "former player":
        member = await club.actor()
        await club.confirm(member, "substitute")
    who, where = await go(club, member, place)
    table, stored = await club.table(), await club.dump()
    presses = [(Action.OPEN, ""), (Action.TAKE, table.state.to_act)]
    if (stranger, place) != ("former player", "channel"):  # In its server, they may still look back at it.
        presses += [(Action.BOARD, ""), (Action.DISC, 3), (Action.EXPORT, ""), ("try", ""), ("history", "next")]
    presses += [(Action.MODERATOR_END, ""), (Action.MODERATOR_MOVE, "")] if place == "server" else []
    for action, argument in presses:
        reply = await press_altered(club, who, where, Press.at(table, action, argument))
        assert ("no such game" in reply.content, reply.attachments) == (True, []), action
    assert await club.dump() == stored


async def test_a_spectator_cannot_open_a_seat_in_the_games_own_channel(club):
    await club.begin()
    reply = await press_altered(club, club.eve, club.channel, Press.at(await club.table(), Action.OPEN))
    assert "no such game" in reply.content


async def test_old_buttons_open_what_waits_now_and_nothing_once_the_seat_is_anothers(club):
    await club.begin()
    await club.play_until(Phase.DISC)
    member = await club.actor()
    who, where = await go(club, member, "dm")
    first, second = [await club.say(who, "games") for _ in range(2)]
    discs, later = [await opened(club, who, where) for _ in range(2)]
    await club.move()
    assert "already done" in (await press(who, discs, Action.DISC)).content
    assert "What changed?" in labels(await club.tap(who, first, "1 ·"))
    await club.confirm(member, "substitute")
    await club.say(club.eve, "substitute")
    assert "no such game" in (await club.tap(who, second, "1 ·")).content
    assert "no such game" in (await press(who, later, Action.DISC)).content


@pytest.mark.parametrize(
    ("bar", "place", "told"),
    [
        ("time-out", "dm", "You are timed out"),
        ("time-out", "server", "You are timed out"),
        ("gone", "dm", "no longer in that game's server"),
        ("gone", "server", "no longer in that game's server"),
        *((bar, place, "You cannot see") for bar in ("hidden", "put out") for place in PLACES),
        ("locked", "dm", "the thread is locked"),
        ("locked", "channel", "the thread is locked"),
        ("bot shut out", "dm", "the bot cannot see"),
        ("no answer", "dm", "Discord did not tell me"),
    ],
)
async def test_whoever_could_not_move_in_the_channel_cannot_from_elsewhere(club, bar, place, told):
    thread = await private_thread(club, club.ada, club.bob)
    await club.begin(channel=thread)
    await club.play_until(Phase.DISC, thread)
    member, version = await club.actor(thread), (await club.table(thread)).game.version
    who, where = await go(club, member, place)
    listed, discs = await club.say(who, "games", where), await opened(club, who, where)
    match bar:
        case "time-out":
            await club.time_out(member, DAY)
        case "gone":
            club.guild.remove_member(member)
        case "hidden":
            await club.deny(member.id, view_channel=False)
        case "put out":
            club.env.backend.remove_thread_member(thread.id, member.id)
        case "locked":
            await club.edit_thread(thread, locked=True, archived=True)
        case "bot shut out":
            await club.deny(club.env.backend.bot_user.id, view_channel=False)
        case "no answer":
            club.env.inject_error("GET", "/guilds/*/members/*", status=503, times=None)
    await club.env.settle()
    assert told in (await press(who, discs, Action.DISC)).content
    if (bar, place) != ("locked", "channel"):  # In its server, a paused game can be looked at.
        assert told in (await club.tap(who, listed, "1 ·")).content
    table = await club.table(thread)
    assert table.game.version == version
    noted = table.acting.timed_out_until > club.now(), table.acting.person.gone, table.acting.shut_out
    assert noted == (bar == "time-out", bar == "gone", bar in ("hidden", "put out"))


async def test_a_time_out_ends_when_discord_says_so_and_not_by_acting_elsewhere(club):
    await club.begin()
    await club.play_until(Phase.TURN)
    member = await club.actor()
    who, where = await go(club, member, "server")
    panel = await opened(club, who, where)
    await club.time_out(member, 7 * DAY)
    await club.confirm(await club.other(), "end")  # Which asks Discord about the others.
    await press(who, panel, Action.DRAFT)
    assert (await club.table()).acting.timed_out_until > club.now()
    await club.time_out(member, 0)
    await club.wait(TRUSTED_SECONDS + 1)
    assert "Agree" in labels(await opened(club, who, where))
    assert (await club.table()).acting.timed_out_until == 0


async def test_discord_is_asked_to_open_and_to_play_but_not_for_each_tap(club):
    await club.begin()
    await club.play_until(Phase.TURN)
    member = await club.actor()
    who, where = await go(club, member, "dm")
    before = asked(club, member)
    panel = await opened(club, who, where)
    while "Confirm" not in labels(panel):
        panel = await press(who, panel, Action.DRAFT)
    assert asked(club, member) == before + 1
    await club.tap(who, panel, "Confirm")
    assert asked(club, member) >= before + 2


async def test_no_note_opens_once_the_confirmation_has_lapsed_and_the_player_is_gone(club):
    await club.begin()
    member = await club.other()
    who, where = await go(club, member, "dm")
    board = await opened(club, who, where)
    club.guild.remove_member(member)
    await club.wait(TRUSTED_SECONDS + 1)
    assert "no longer in that game's server" in shown(await open_form(who, board)).content


async def test_a_dormant_game_is_not_resumed_in_another_server(club):
    await club.begin()
    await club.wait(31 * DAY)
    who, where = await go(club, club.ada, "server")
    assert labels(await club.say(who, "games", where)) == []
    assert "its own server" in (await club.say(who, "resume", where, game=(await club.table()).game.id)).content


@pytest.mark.parametrize("players", [2, 3, 4])
async def test_names_and_castles_are_in_one_order_from_every_seat(club, players):
    await club.begin(players)
    state = await club.play_until(lambda s: len({*map(s.castles, s.seating.sides)}) == len(s.seating.sides))
    seated = await club.seated()
    for member in seated:
        castles = {
            "You" if other is member else name(other): state.castles(state.seating.side(seat))
            for seat, other in enumerate(seated, 1)
        }
        _, who, score = (await club.say(member, "games")).content.splitlines()[1].replace("*", "").split(" · ")
        sides = [side.split(" & ") for side in who.split(" v ")]
        counts = map(int, score.removeprefix("castles ").split("–"))
        assert {one: count for side, count in zip(sides, counts, strict=True) for one in side} == castles
        assert sides[0][0] == "You"


async def test_a_long_list_has_pages_that_fit_whatever_the_names(club):
    rivals = [club.member("*" * 32, f"rival{n}") for n in range(3)]
    club.members += rivals
    rooms = [await club.new_channel() for _ in range(6)]
    for room in rooms:
        await club.begin(4, room, [club.ada, *rivals], pace="1 day")
    first, old = [await club.say(club.ada, "games") for _ in range(2)]
    assert [label.split()[0] for label in labels(first)] == ["1", "2", "3", "4", "5", "More"]
    text = first.content
    second = await club.tap(club.ada, first, "More")
    assert [label.split()[0] for label in labels(second)] == ["6", "Back"]
    assert all(str(room.id) in text + second.content for room in rooms)
    await club.confirm(club.ada, "resign", rooms[0])
    assert "1 · You" in (await club.tap(club.ada, old, "More")).content
