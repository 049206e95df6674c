import pytest

from bot.game.lobby import LOBBY_SECONDS
from bot.values.rows import Status
from rules import HouseRules, Phase, Side
from rules.state import Ending, Result
from tests.bot.club import controls, labels


async def test_the_buttons_seat_and_unseat_players_also_after_a_restart(club):
    await club.say(club.ada, "new", players=3, no_split=True, four_territories=True, rounds=5)
    lobby = club.post()
    await club.restart()
    await club.tap(club.bob, lobby, "Join")
    assert "Bob" in club.post().content
    await club.tap(club.bob, lobby, "Leave")
    assert "Bob" not in club.post().content
    await club.tap(club.cy, lobby, "Join")
    await club.tap(club.di, lobby, "Join")
    assert set(await club.seated()) == {club.ada, club.cy, club.di}
    assert (await club.state()).rules == HouseRules(no_split=True, four_territories=True, rounds=5)
    assert controls(club.channel.history()[0]) == []


async def test_an_invitee_is_pinged_and_keeps_a_seat_until_they_decline(club):
    await club.say(club.ada, "new", invite=club.bob)
    assert club.sent()[-1].pings == [club.bob.id]
    assert "kept for invited players" in (await club.say(club.cy, "join")).content
    await club.tap(club.bob, club.post(), "Decline")
    await club.say(club.cy, "join")
    assert set(await club.seated()) == {club.ada, club.cy}


async def test_two_invitees_make_it_a_game_for_three(club):
    await club.say(club.ada, "new", invite=club.bob, invite2=club.cy)
    await club.say(club.bob, "join")
    await club.say(club.cy, "join")
    assert len((await club.state()).players) == 3


async def test_a_proposal_that_cannot_work_is_refused(club):
    robot = club.guild.add_member(club.env.create_user("robot", bot=True))
    assert "bot cannot" in (await club.say(club.ada, "new", invite=robot)).content
    assert "no room" in (await club.say(club.ada, "new", invite=club.bob, invite2=club.cy, players=2)).content
    assert not any((await club.dump()).values())


async def test_only_the_opener_releases_a_kept_seat_or_cancels(club):
    await club.say(club.ada, "new", players=3, invite=club.bob)
    lobby = club.post()
    kept = controls(lobby)[-1]["options"][0]["value"]
    assert "Only the player who opened" in (await club.pick(club.cy, lobby, kept)).content
    assert "Only the player who opened" in (await club.tap(club.bob, lobby, "Cancel")).content
    await club.pick(club.ada, lobby, kept)
    assert ("kept" in club.channel.history()[0].content, club.sent()[-1].pings) == (False, [club.bob.id])
    await club.tap(club.ada, lobby, "Cancel")
    assert "closed" in club.channel.history()[0].content
    await club.begin()
    assert (await club.table()).game.status is Status.PLAYING


async def test_partners_who_choose_a_team_get_it(club):
    await club.say(club.ada, "new", players=4, team="black")
    await club.say(club.bob, "join")
    await club.tap(club.cy, club.post(), "Join black")
    assert "team is full" in (await club.say(club.di, "join", team="black")).content
    await club.say(club.di, "join", team="white")
    assert set((await club.seated())[1::2]) == {club.ada, club.cy}


async def test_an_unfilled_lobby_closes_after_seven_days(club):
    await club.say(club.ada, "new")
    await club.wait(LOBBY_SECONDS - 60)
    assert "Join" in labels(club.post())
    await club.wait(120)
    assert ("closed" in club.post().content, labels(club.post())) == (True, [])


@pytest.mark.parametrize(("denied", "named"), [("attach_files", "Attach Files"), ("send_messages", "Send Messages")])
async def test_a_missing_permission_is_named_before_a_game_starts(club, denied, named):
    channel = await club.new_channel(**{denied: False})
    assert f"**{named}**" in (await club.say(club.ada, "new", channel)).content
    assert not (await club.dump())["games"]


async def test_resigning_needs_a_confirmation_and_gives_the_other_side_the_game(club):
    await club.begin()
    white = (await club.seated())[0]
    question = await club.say(white, "resign")
    assert not (await club.state()).result
    await club.tap(white, question, "Resign")
    assert (await club.exported()).ended == Result(Ending.RESIGNED, (Side.BLACK,))
    assert "resigned." in club.post().content


async def test_a_game_ends_with_no_result_only_when_all_agree(club):
    await club.begin(3)
    await club.confirm(club.ada, "end")
    question = club.post()
    assert set(club.sent()[-1].pings) == {club.bob.id, club.cy.id}
    assert "already agreed" in (await club.say(club.ada, "end")).content
    assert "not playing" in (await club.tap(club.eve, question, "Agree")).content
    await club.restart()
    await club.tap(club.bob, question, "Agree")
    assert not (await club.state()).result
    await club.confirm(club.cy, "end")
    assert (await club.exported()).ended == Result(Ending.ABANDONED)


async def test_a_question_is_dropped_by_a_refusal(club):
    await club.begin()
    await club.confirm(club.ada, "end")
    question = club.post()
    await club.tap(club.bob, question, "Decline")
    assert "no longer open" in (await club.tap(club.bob, question, "Agree")).content


async def test_the_last_game_can_be_exported_while_the_next_lobby_is_open(club):
    assert "no game here" in (await club.say(club.ada, "export")).content
    await club.begin(rounds=1)
    await club.play_until(Phase.OVER)
    record = await club.exported()
    await club.say(club.ada, "new")
    assert record.names[0] in (await club.say(club.eve, "export")).content
