"""A tournament from the entrant's side: where they stand, what comes next, and getting out."""

from importlib.resources import files

import pytest

from bot.features.tournaments.model import stages
from bot.features.tournaments.model.rows import Phase
from render.words.language import ENGLISH
from render.words.status import why_over
from tests.bot.club import DAY, labels

STANDINGS = "carolus-club standings"


async def one_game(club, cup, **options):
    """Three players with one game at a time: its thread, its two players, and the one who waits."""
    await cup.begin(games_at_once=1, **options)
    (thread,) = await cup.threads()
    first, second = await club.seated(thread)
    return thread, first, second, next(member for member in club.members if member not in (first, second))


def name(member):
    return member.user.global_name


async def ratings(club):
    return len((await club.dump())["ratings"])


async def test_an_entrant_withdraws_under_the_standings_once_they_have_confirmed(club, cup):
    thread, leaver, other, third = await one_game(club, cup)
    await club.play_until(lambda state: state.round > 1, thread)
    assert "Withdraw" not in labels(await club.say(club.eve, STANDINGS))
    before = await club.dump()
    question = await club.tap(leaver, await club.say(leaver, STANDINGS), "Withdraw")
    assert ("cannot be undone" in question.content, await club.dump()) == (True, before)
    await club.tap(leaver, question, "Withdraw")
    await club.wait(5)
    assert [sent.pings for sent in cup.said(f"{name(leaver)} has withdrawn from")] == [[]]
    assert other.id in cup.said("forfeits the game", thread)[0].pings
    assert (await cup.threads(leaver), len(await cup.threads(other, third)), await ratings(club)) == ([], 1, 2)
    standings = await club.say(leaver, STANDINGS)
    assert ("You are withdrawn" in standings.content, "Withdraw" in labels(standings)) == (True, False)
    assert "You are in no game" in (await club.say(leaver, "games")).content


async def test_every_way_of_leaving_leads_to_that_question(club, cup):
    await cup.open(club.members[:3], games_at_once=1)
    stale = await club.say(club.ada, STANDINGS)
    assert "off the list" in (await club.say(club.ada, "leave")).content
    await cup.confirm("start")
    await club.wait(5)
    (thread,) = await cup.threads()
    asked = [await club.say(await club.actor(thread), "leave", thread), await club.say(club.ada, "leave")]
    for question in [*asked, await club.tap(club.ada, stale, "Leave")]:
        assert labels(question) == ["Withdraw", "Stay in"]
    assert labels(await club.say(club.eve, "leave")) == []
    await club.begin()
    assert "</carolus resign:" in (await club.say(club.ada, "leave")).content


async def test_the_list_of_games_has_the_tournament_the_standing_and_whom_one_waits_for(club, cup):
    thread, first, second, third = await one_game(club, cup)
    waiting = await club.say(third, "games")
    assert "**Cup**: You share place 1 of 3, with 0 points. You wait for" in waiting.content
    assert (name(first) in waiting.content, name(second) in waiting.content) == (True, True)
    assert "Withdraw" in labels(await club.tap(third, waiting, "Cup"))
    _, _, game, prospects = (await club.say(first, "games")).content.splitlines()
    assert ("· 🏆 Cup ·" in game, str(thread.id) in game) == (True, True)
    assert prospects.endswith(f"You are playing {name(second)}. Still to come: {name(third)}.")
    await cup.beat(first, second)
    (thread,) = await cup.threads(third)
    done = next(member for member in await club.seated(thread) if member is not third)
    await cup.beat(third, done)
    assert "You have no game left in this pool, which waits for" in (await club.say(done, "games")).content


async def test_between_stages_an_entrant_sees_whether_they_advance(club, cup):
    await cup.begin(4, pool_size=3)
    await cup.beat(club.ada, club.di)
    winner, loser = [(await club.say(member, STANDINGS)).content for member in (club.ada, club.di)]
    assert "You are in place 1 of 2, with 2 points. You advance. The next stage waits for 1 game" in winner
    assert "You are in place 2 of 2, with 0 points. You did not advance." in loser


async def test_where_nobody_ever_moves_nobody_wins(club, cup):
    await cup.begin(pace="1 hour")
    await club.wait(DAY)
    stored = await cup.stored()
    assert (stored.phase, stages.winners(stored), cup.said(" won ")) == (Phase.OVER, [], [])
    assert len(cup.said("no winner, since whoever never took a turn")) == 1


async def test_a_forfeit_is_called_one_wherever_it_is_read(club, cup):
    await cup.begin(games_at_once=1)
    (late,) = await cup.threads()
    while (await club.table(late)).acting:
        await club.wait(DAY)
    (left,) = await cup.threads()
    await club.confirm(await club.actor(left), "leave", left)
    await club.restart()
    games = await club.tap(club.eve, await club.say(club.eve, STANDINGS), "Games in words")
    assert [line.endswith("by forfeit.") for line in games.content.splitlines() if " beat " in line] == [True] * 3
    for thread in (late, left):
        post, table = club.post(thread), await club.table(thread)
        assert "claim" not in post.content + post.attachments[0].description
        assert "ended by a forfeit" in post.attachments[0].description
        assert why_over(table.state, table.state.result.reason, ENGLISH).brief == "by forfeit"
        assert table.record().ended.by_forfeit
        await club.exported(thread)


@pytest.mark.parametrize(("whom", "rated"), [("opponent", False), ("themselves", True)])
async def test_a_moderator_who_plays_gains_no_rating_by_a_removal_and_saves_none(club, cup, whom, rated):
    club.members = [cup.moderator, club.ada, club.bob]
    await cup.begin()
    (own,), (others,) = await cup.threads(cup.moderator, club.ada), await cup.threads(club.ada, club.bob)
    await club.play_until(lambda state: state.round > 1, own)
    question = await cup.admin("remove", player=club.ada if whom == "opponent" else cup.moderator)
    assert ("unrated" in question.content) is not rated
    await club.tap(cup.moderator, question, "Remove them")
    assert ((await club.table(own)).acting, await ratings(club)) == (None, 2 * rated)
    if not rated:
        assert cup.said("mod (as a moderator) withdrew Ada from the tournament", own)
        assert cup.said("mod, a moderator who plays in **Cup**, has withdrawn Ada")[0].pings == [club.ada.id]
        assert cup.said("Ada is out of the tournament", others)


async def test_a_removal_by_a_moderator_who_is_not_the_opponent_is_rated(club, cup):
    thread, first, *_ = await one_game(club, cup)
    await club.play_until(lambda state: state.round > 1, thread)
    await cup.confirm("remove", player=first)
    assert (await ratings(club), len(cup.said("A moderator has withdrawn"))) == (2, 1)


async def test_tied_players_have_short_lines_and_the_spreadsheet_comes_on_request(club, cup):
    club.members = [club.member(letter * 32, letter) for letter in "abcd"]
    await cup.begin(4)
    standings = await club.say(club.eve, STANDINGS)
    lines = [line.replace("**", "") for line in standings.content.splitlines() if line.startswith("**1. ")]
    assert (len(lines), max(map(len, lines)) <= 36) == (4, True)
    assert [file.filename for file in standings.attachments] == ["standings.png"]
    assert len((await cup.sheet(club.eve)).splitlines()) == 5


@pytest.mark.parametrize("over", [False, True])
async def test_the_upgrade_finds_forfeits_and_turns_and_leaves_an_announced_winner(club, cup, over):
    await cup.begin()
    await cup.beat(club.ada, club.bob)
    (thread,) = await cup.threads(club.ada, club.cy)
    await club.confirm(club.cy, "resign", thread)
    if over:
        await cup.confirm("remove", player=club.bob)
    script = (files("data") / "migrations" / "0016_entrants.sql").read_text(encoding="utf-8")
    async with club.database.write() as tx:
        await tx.run("UPDATE entrants SET played = 0")
        await tx.run("UPDATE pairings SET forfeit = 0")
        for statement in script.split(";"):
            if "UPDATE" in statement:
                await tx.run(statement)
    stored = await cup.stored()
    assert [entrant.played for entrant in stored.entrants.values()] == [True, True, over]
    assert sum(game.forfeit for game in stored.pairings.values()) == over
