"""Text with two sensible readings is asked about, and nothing changes until a button is tapped."""

from datetime import UTC, datetime

import pytest

from bot.features.tournaments.services import organising
from bot.game.disc_plans import answerable
from rules import Phase
from tests.bot.club import DAY, labels


async def test_a_doubtful_zone_and_doubtful_hours_are_asked_about_in_turn(club):
    asked = await club.say(club.ada, "me quiet", start="11", end="7", zone="AST")
    asked = await club.tap(club.ada, asked, "America/Halifax · now")
    assert labels(asked) == ["11:00 to 19:00", "23:00 to 07:00", "11:00 to 07:00"]
    assert "Halifax" not in (await club.say(club.ada, "me quiet")).content
    await club.tap(club.ada, asked, "23:00")
    saved = (await club.say(club.ada, "me quiet")).content
    assert "23:00 to 07:00" in saved
    assert "America/Halifax" in saved
    assert "no quiet hours" in (await club.say(club.ada, "me quiet", start="aus")).content


async def test_a_bare_number_of_reminders_is_asked_about_and_keeps_the_other_option(club):
    asked = await club.say(club.ada, "me reminders", after="2", where="dm")
    assert labels(asked) == ["2 hours", "2 days"]
    assert "after 2 days, by direct message" in (await club.tap(club.ada, asked, "2 days")).content


async def test_a_doubtful_return_is_asked_about_and_its_button_expires(club):
    await club.say(club.ada, "me quiet", zone="München")
    asked = await club.say(club.ada, "me away", until="at 6")
    assert [label[-5:] for label in labels(asked)] == ["06:00", "18:00"]
    evening = labels(asked)[1]
    await club.wait(6 * 3600)
    assert "out of date" in (await club.tap(club.ada, asked, labels(asked)[0])).content
    assert f"<t:{int(club.bot.repository.clock()) + 11 * 3600}:" in (await club.tap(club.ada, asked, evening)).content


async def test_a_doubtful_plan_is_asked_about_and_answers_need_an_opponent_who_lays_first(club):
    await club.begin()
    state = await club.play_until(Phase.TURN)
    first, second = sorted(state.order, key=lambda seat: len(answerable(state, seat)))
    seated = await club.seated()
    refused = await club.say(seated[first - 1], "plan", discs="if 1 then 2")
    assert "You lay before every opponent" in refused.content
    own, (theirs, *_) = state.player(second).discs, answerable(state, second)
    both = next(disc for disc in own if disc in answerable(state, second) and disc != theirs)
    asked = await club.say(seated[second - 1], "plan", discs=f"{own[-1]} if {theirs}, {both}")
    assert len(labels(asked)) == 2
    assert not any(chair.plan for chair in (await club.table()).chairs)
    await club.tap(seated[second - 1], asked, labels(asked)[0])
    assert (await club.table()).chair(second).plan == f"{both} {theirs}>{own[-1]}"


@pytest.mark.parametrize("until", ["10. bis 20. Februar", "1 jan 2021", "18:00", "x" * 61])
async def test_a_refused_return_offers_the_usual_answers(club, until):
    refused, now = await club.say(club.ada, "me away", until=until), club.bot.repository.clock()
    assert labels(refused) == ["3 days", "monday", "1 week", "2 weeks"]
    assert "not away" in (await club.say(club.ada, "me away")).content
    assert f"away until <t:{int(now) + 7 * DAY}:" in (await club.tap(club.ada, refused, "1 week")).content


@pytest.mark.parametrize(
    ("zone", "place"),
    [
        ("Pert", "Perth, Australia"),
        ("München", "Munich, Germany"),
        ("Portland", "Portland, Oregon"),
        ("Schweiz", "Switzerland"),
        ("Valencia", "Valencia, Venezuela"),
    ],
)
async def test_a_reply_names_the_place_that_was_found(club, zone, place):
    assert place in (await club.say(club.ada, "me quiet", zone=zone)).content


async def test_a_doubtful_start_is_asked_about_and_keeps_every_other_option(club):
    moderator, name = await club.moderator(), "Cup: 1|2 " + "x" * 51
    await club.say(moderator, "me quiet", zone="UTC")
    options = {"pace": "14 days", "pool_size": 12, "games_at_once": 11, "no_split": True, "rounds": 99}
    asked = await club.say(moderator, "carolus-admin tournament new", name=name, starts="saturday 6", **options)
    assert [(label[:8], label[-5:]) for label in labels(asked)] == [("Saturday", "06:00"), ("Saturday", "18:00")]
    assert await organising.listed(club.bot.repository, club.guild.id) == []
    await club.tap(moderator, asked, labels(asked)[1])
    (cup,) = await organising.listed(club.bot.repository, club.guild.id)
    assert (cup.name, cup.pace, cup.pool_size, cup.at_once) == (name, 14 * DAY, 12, 11)
    assert (cup.rules, f"{datetime.fromtimestamp(cup.starts_at, UTC):%a %H}") == ("no-split rounds=99", "Sat 18")


async def test_a_refused_start_offers_the_usual_answers_which_expire(club):
    moderator = await club.moderator()
    refused = await club.say(moderator, "carolus-admin tournament new", name="Cup", starts="soon")
    await club.wait(4 * DAY)
    assert "not in the future" in (await club.tap(moderator, refused, "3 days")).content
    assert "is open" in (await club.tap(moderator, refused, "2 weeks")).content
    assert (
        "is open" in (await club.say(moderator, "carolus-admin tournament new", name="B", starts="ab Montag")).content
    )
