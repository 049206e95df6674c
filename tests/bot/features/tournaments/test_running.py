"""Tournaments through the bot: signing up, results, withdrawals and standings."""

import csv
import io
import json

from bot.features.tournaments.model import stages
from bot.features.tournaments.model.rows import Phase
from tests.bench import tournament
from tests.bot.club import DAY, controls, labels


async def test_a_small_field_of_unreliable_players_gets_the_right_winner(club, cup):
    report = await tournament.run(club, 7, rounds=1, pool_size=4, pace="1 day")
    assert (report["stages"], set(report["withdrawn"])) == (2, {"forfeits", "gone", "erased"})


async def test_from_the_sign_up_to_the_next_season(club, cup):
    sly = club.member("=HYPERLINK(1)", "sly")
    club.members = [club.ada, club.bob, sly]
    await cup.open([*club.members, club.di], name="  **Cup** @everyone <#1>", starts="3 days")
    assert "already joined" in (await club.tap(club.ada, cup.sign_up, "Join")).content
    await club.tap(club.di, cup.sign_up, "Leave")
    assert "not joined" in (await club.tap(club.di, cup.sign_up, "Leave")).content
    (shown,) = club.channel.history()
    assert "**3 players:** Ada, Bob and =HYPERLINK(1)" in shown.content
    assert "at most 14 days a game" in shown.content
    assert "\\*\\*Cup\\*\\* @\u200beveryone \\<\\#1\\>" in shown.content

    await club.restart()
    await club.wait(3 * DAY + 10)
    assert labels(club.channel.history()[0]) == ["Standings"]
    assert len(await cup.threads()) == 3
    for thread in await cup.threads():
        assert [club.pings(member, thread) for member in await club.seated(thread)] == [1, 1]
    assert {(await club.seated(thread))[0] for thread in await cup.threads()} == set(club.members)
    for winner, loser in ((sly, club.ada), (sly, club.bob), (club.bob, club.ada)):
        await cup.beat(winner, loser)
    won = club.post()
    assert (club.sent()[-1].pings, club.sent()[-1].pictures) == ([sly.id], 1)

    standings = await club.say(club.eve, "carolus-club standings")
    assert "\n**2. Bob** · 2 pts · SB 0\n" in standings.content
    (picture,) = [await attachment.read() for attachment in standings.attachments]
    assert picture.startswith(b"\x89PNG")
    lines = list(csv.DictReader(io.StringIO(await cup.sheet(club.eve))))
    assert [(line["rank"], line["name"], line["points"], line["against_3"]) for line in lines] == [
        ("1", "'=HYPERLINK(1)", "4", "2"),
        ("2", "Bob", "2", "2"),
        ("3", "Ada", "0", ""),
    ]
    assert "Bob beat Ada." in (await club.tap(club.eve, standings, "Games in words")).content

    assert "Manage Channels" in (await club.tap(club.ada, won, "Next season")).content
    await club.tap(cup.moderator, won, "Next season")
    assert "season 2" in club.post().content
    assert "already been opened" in (await club.tap(cup.moderator, won, "Next season")).content
    listed = (await club.say(club.eve, "carolus-club tournaments")).content.splitlines()
    assert ("0 players have joined" in listed[0], "has won" in listed[1]) == (True, True)
    assert "2 pts" in (await club.say(club.eve, "carolus-club standings")).content


async def test_what_cannot_be_held_is_refused_with_its_cause(club, cup):
    assert "no tournament yet" in (await club.say(club.ada, "carolus-club standings")).content
    closed = await club.new_channel(create_public_threads=False)
    before = await club.dump()
    for options, cause in (
        ({"name": " "}, "1 to 60"),
        ({"name": "x" * 61}, "1 to 60"),
        ({"name": "Cup", "pace": "off"}, "needs deadlines"),
        ({"name": "Cup", "starts": "1 jan 2021"}, "That start is not in the future"),
        ({"name": "Cup", "starts": "200 days"}, "within 90 days"),
        ({"name": "Cup", "starts": "2/3"}, "could mean"),
        ({"name": "Cup", "channel": closed}, "Create Public Threads"),
    ):
        assert cause in (await cup.admin("new", **options)).content
    assert await club.dump() == before
    await cup.open([club.ada, club.bob])
    assert "still open" in (await cup.admin("new", name="cup")).content
    assert "at least 3 players, and this one has 2" in (await cup.admin("start")).content
    assert "cannot tell" in (await cup.admin("start", tournament="league")).content
    assert "not in this tournament" in (await cup.admin("remove", player=club.cy)).content
    await club.wait(7 * DAY + 1)
    assert cup.said("Fewer than three")[0].pings == [club.ada.id, club.bob.id]


async def test_pools_are_seeded_by_rating_and_their_firsts_meet(club, cup):
    await club.begin(members=[club.di, club.ada])
    await club.play_until(lambda state: state.round > 1)
    await club.confirm(club.ada, "resign")
    await cup.begin(4, pool_size=3)
    assert "**A:** Di and Ada\n**B:** Bob and Cy" in cup.said("has begun")[0].content
    await cup.beat(club.ada, club.di)
    assert cup.said("pool A is over")[0].pings == [club.ada.id]
    await cup.beat(club.cy, club.bob)
    await cup.beat(club.cy, club.ada)
    assert cup.said("has won")[0].pings == [club.cy.id]
    standings = await club.say(club.di, "carolus-club standings")
    sheet = await cup.sheet(club.di)
    assert [line[:2] for line in csv.reader(io.StringIO(sheet))][1:] == [
        ["1", "Cy"],
        ["2", "Ada"],
        ["3", "Di"],
        ["3", "Bob"],
    ]
    first_pool = controls(standings)[0]["options"][1]["value"]
    assert "pool A" in (await club.pick(club.di, standings, first_pool)).content


async def test_a_withdrawal_leaves_finished_results_and_two_withdrawn_players_both_score_nothing(club, cup):
    await cup.begin(5, games_at_once=1)
    winner, loser = await club.seated((await cup.threads())[0])
    await cup.beat(winner, loser)
    running = await cup.threads(winner)
    await cup.confirm("remove", player=winner)
    assert cup.said("A moderator has withdrawn")[0].pings == [winner.id]
    assert [len(cup.said("is out of the tournament", thread)) for thread in running] == [1]
    opponents = [loser, *await club.seated(running[0])]
    other = next(member for member in club.members if member not in opponents)
    own = json.loads(await (await club.say(other, "me download")).attachments[0].read())
    assert (len(own["tournaments"]), len(own["pairings"])) == (1, 4)
    assert "withdrawn from your tournaments" in (await club.say(other, "me erase")).content
    await club.confirm(other, "me erase")
    stored = await cup.stored()
    lines = {stored.entrants[line.player].person.user: line for line in stages.cross_table(stored, 1, 0)}
    removed, erased = next(line for user, line in lines.items() if user and user.discord_id == winner.id), lines[None]
    assert (removed.points, removed.against[erased.player], erased.against[removed.player]) == (2, 0, 0)
    assert [line.withdrawn for line in lines.values()] == [False, False, False, True, True]
    assert other.user.global_name not in (await club.say(loser, "carolus-club standings")).content


async def test_a_cancelled_tournaments_games_go_on_as_ordinary_ones(club, cup):
    await cup.begin(4, games_at_once=1)
    await cup.confirm("cancel")
    assert len(cup.said("is called off")[0].pings) == 4
    first, second = await cup.threads()
    await club.confirm(await club.actor(first), "resign", first)
    await club.wait(5 * DAY)
    assert ((await cup.stored()).phase, [thread.id for thread in await cup.threads()]) == (
        Phase.CALLED_OFF,
        [second.id],
    )
    assert "Claim the game" in labels(await club.say(await club.other(second), "substitute", second))
