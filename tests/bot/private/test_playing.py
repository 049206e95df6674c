"""Private games from their first post to their last, as each person sees them."""

import json
import re

import pytest

from bot.values.rows import NO_SERVER, Status
from rules import Phase, read_record
from rules.strategy import Level
from tests.bot.club import DAY, HOUR, labels
from tests.bot.features.study.test_notes_and_partners import write_note

_OF_SERVERS = re.compile("server|channel|moderat|kanal", re.IGNORECASE)


def said(club):
    """Every text that the bot has sent, without its links."""
    texts = [r.json.get("content") or "" for r in club.env.http_requests if isinstance(r.json, dict)]
    return re.sub(r"https://\S+", "", "\n".join(texts))


@pytest.mark.parametrize("players", [2, 3, 4])
async def test_each_person_gets_their_calls_in_their_language_and_hears_of_every_turn_once(club, circle, players):
    seated = circle.all[:players]
    game = await circle.open(*seated)
    while not (await circle.table(game)).state.result:
        before, mover = {person.id: len(circle.posts(person)) for person in seated}, await circle.actor(game)
        await circle.move(game)
        if not (await circle.table(game)).state.result:
            called = [person for person in seated if len(circle.posts(person)) > before[person.id]]
            assert called == [person for person in [await circle.actor(game)] if person is not mover]
    for person in seated:
        posts = [post.content for post in circle.posts(person)]
        assert all(f"#{game[:4]}" in post for post in posts)
        assert set(re.findall(r"<@(\d+)>", "".join(posts))) == {str(person.id)}
        assert ("Game over" in posts[-1]) == (person is not circle.gus)
    assert "Partie" in circle.last(circle.gus).content
    turns = re.findall(r"^(\w+) sent ", "\n".join(post.content for post in circle.posts(circle.fay)), re.MULTILINE)
    assert sorted(turns) == sorted(2 * [circle.user(person).name for person in seated[1:]])
    assert not _OF_SERVERS.search(said(club))


async def test_people_and_computers_mix_and_look_back_and_play_again(club, circle):
    fay, hal = circle.fay, circle.hal
    game = await circle.invite(fay, hal, computers=(Level.EASY,))
    await club.tap(hal, circle.last(hal), "Join")
    while not (table := await circle.table(game)).state.result:
        await (club.wait(1) if table.acting.computer else circle.move(game))
    record = read_record(await (await club.say(hal, "export")).attachments[0].read())
    assert sorted(record.names) == ["Easy computer", "Fay", "Hal"]
    assert (await club.say(fay, "history", turn=1)).attachments
    await club.tap(fay, circle.last(fay), "Rematch")
    await club.tap(hal, circle.last(hal), "Join")
    assert (await club.table(fay.dm_channel)).game.status is Status.PLAYING
    assert (await club.say(fay, "analysis")).attachments  # Of the finished game, though another is running.
    assert (await club.say(fay, "learn sandbox")).attachments


async def test_a_takeback_is_asked_of_all_and_told_to_all(club, circle):
    fay, hal, ida = seated = circle.fay, circle.hal, circle.ida
    game = await circle.open(*seated)
    await circle.bring_play_to(fay, game)
    await circle.move(game)
    await club.say(fay, "takeback")
    for person in (hal, ida):
        assert "would like to take back" in circle.last(person).content
        await club.tap(person, circle.last(person), "Agree")
    assert await circle.actor(game) is fay
    assert all(circle.last(person).attachments and "back" in circle.last(person).content for person in seated)


async def test_a_planned_disc_is_laid_and_only_the_late_player_is_reminded(club, circle):
    game = await circle.open(circle.fay, circle.hal, pace=2 * DAY)
    while (await circle.table(game)).state.phase is not Phase.DISC:
        await circle.move(game)
    first = await circle.actor(game)
    second = circle.hal if first is circle.fay else circle.fay
    await club.say(second, "plan", discs="2")
    await club.say(first, "disc", number=4)
    assert await circle.actor(game) is second
    heard = len(circle.posts(first))
    await club.wait(DAY + HOUR)
    assert ("Reminder" in circle.last(second).content, len(circle.posts(first))) == (True, heard)
    await club.wait(DAY)
    await circle.confirm(first, circle.last(first), "Claim the game")
    assert "Game over" in circle.last(second).content
    assert not _OF_SERVERS.search(said(club))


async def test_a_call_in_quiet_hours_is_silent_and_one_ping_follows(club, circle):
    game = await circle.open(circle.fay, circle.hal)
    await circle.bring_play_to(circle.fay, game)
    hour = club.env.now().hour
    await club.say(circle.hal, "me quiet", start=f"{hour}:00", end=f"{(hour + 5) % 24}:00", zone="UTC")
    pings = club.pings(circle.hal, circle.hal.dm_channel)
    await circle.bring_play_to(circle.hal, game)
    assert club.sent(circle.hal.dm_channel)[-1].silent
    await club.wait(6 * HOUR)
    assert club.pings(circle.hal, circle.hal.dm_channel) == pings + 1


async def test_a_dormant_game_is_resumed_by_either_player(club, circle):
    game = await circle.open(circle.fay, circle.hal)
    await club.wait(31 * DAY)
    assert "Resume" in labels(circle.last(circle.hal))
    await club.say(circle.fay, "resume")
    assert (await circle.table(game)).game.status is Status.PLAYING
    assert "Fay has resumed" in circle.posts(circle.hal)[-2].content
    assert not _OF_SERVERS.search(said(club))


async def test_time_away_is_told_to_the_other_player_and_the_call_goes_to_whoever_is_back(club, circle):
    fay, hal = circle.fay, circle.hal
    await circle.bring_play_to(fay, await circle.open(fay, hal, pace=DAY))
    await club.say(fay, "me away", until="2 days")
    assert "Fay is away until" in circle.last(hal).content
    await club.wait(2 * DAY + HOUR)
    assert circle.last(fay).content.startswith(f"Welcome back, <@{fay.id}>")
    assert circle.last(hal).content.startswith("Fay is back.")
    assert (club.sent(hal.dm_channel)[-1].silent, labels(circle.last(hal))) == (True, [])


async def test_a_partner_can_suggest_a_turn_and_a_note_reaches_nobody(club, circle):
    club.beyond.locales[circle.gus.id] = "en-US"
    game = await circle.open(*circle.all)
    while (table := await circle.table(game)).state.phase is not Phase.TURN:
        await circle.move(game)
    partner_seat = next(s for s in table.seating.seats_of(table.state.actor.side) if s != table.state.to_act)
    partner = next(person for person in circle.all if person.id == table.chair(partner_seat).user.discord_id)
    screen = await club.tap(partner, await club.say(partner, "games"), "1 ·")
    assert "A suggestion for" in (await club.tap(partner, screen, "Suggest")).content
    actor = await circle.actor(game)
    await write_note(actor, await club.say(actor, "turn"), "my secret")
    for person in circle.all:
        seen = (await club.say(person, "board")).content + "".join(post.content for post in circle.posts(person))
        assert ("my secret" in seen) == (person is actor)


async def test_nobody_else_sees_it_not_even_a_moderator(club, circle):
    game = await circle.open(circle.fay, circle.hal)
    moderator = await club.moderator()
    for reply in (
        await club.say(circle.ida, "board", game=game),
        await club.say(club.ada, "history", game=game),
        await club.say(moderator, "carolus-admin end", game=game),
    ):
        assert "no such game" in reply.content


async def test_no_nickname_reaches_a_stranger(club, circle):
    club.env.backend.edit_member(club.guild.id, club.ada.id, {"nick": "Countess"})
    await club.begin()
    ada, _ = await club.in_dm(club.ada)
    circle.all.append(ada)
    stored = next(chair.user for chair in (await club.table()).chairs if chair.user.discord_id == ada.id)
    assert stored.name == "Countess"
    circle.user = lambda person, user=circle.user: stored if person is ada else user(person)
    game = await circle.open(ada, circle.fay)
    await club.say(club.ada, "plan", discs="off", game=game)  # From her server, under her nickname.
    await circle.bring_play_to(ada, game)
    await circle.bring_play_to(circle.fay, game)
    heard = " ".join(post.content for post in circle.posts(circle.fay))
    assert ("Ada" in heard, "Countess" in heard) == (True, False)


async def test_download_and_erasure_cover_it_and_the_other_player_can_finish(club, circle):
    fay, hal = circle.fay, circle.hal
    game = await circle.open(fay, hal)
    own = json.loads(await (await club.say(fay, "me download")).attachments[0].read())
    assert [row["id"] for row in own["games"]] == [row["game_id"] for row in own["private_games_told"]] == [game]
    assert [(row["guild_id"], row["direct_channel"]) for row in own["identities"]] == [(NO_SERVER, fay.dm_channel.id)]
    assert "Hal" not in str(own)
    club.beyond.close_dms(fay)
    await club.confirm(hal, "end")
    await club.confirm(fay, "me erase")
    stored = str(await club.dump())
    assert [trace for trace in (str(fay.id), str(fay.dm_channel.id), "Fay") if trace in stored] == []
    assert await club.waiting() == []
    await circle.confirm(hal, circle.last(hal), "Claim the game")
    assert (await circle.table(game)).game.status is Status.OVER
