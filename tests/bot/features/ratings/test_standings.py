"""What `stats` and `leaderboard` count, and whom they call what."""

import pytest

from tests.bot.fair_play.doing import all_take_a_turn


async def ada_wins(club, **options):
    await club.begin(**options)
    await all_take_a_turn(club)
    await club.confirm(club.bob, "resign")


async def call(club, member, nickname):
    club.env.backend.edit_member(club.guild.id, member.id, {"nick": nickname})
    await club.env.settle()


async def test_stats_say_why_their_record_is_not_the_leaderboards(club):
    await ada_wins(club, hints=True)
    assert "1 won, 0 lost.\nNone of those games was rated" in (await club.say(club.ada, "stats")).content
    await ada_wins(club)
    stats, board = [(await club.say(club.ada, command)).content for command in ("stats", "leaderboard")]
    assert "**Ada**: 2 won, 0 lost." in stats
    assert "The leaderboard counts only the rated ones: 1 won, 0 lost." in stats
    assert "Ada · 1 won, 0 lost" in board
    assert "Only rated games count here." in board


async def test_stats_that_agree_with_the_leaderboard_explain_nothing(club):
    await ada_wins(club)
    assert "leaderboard" not in (await club.say(club.ada, "stats")).content


@pytest.mark.parametrize("use", ["leaderboard", "help", "turn", "a tap"])
async def test_any_use_of_the_bot_corrects_a_nickname(club, use):
    await ada_wins(club)
    await call(club, club.ada, "Adelheid")
    await (club.tap(club.ada, club.post(), "Record") if use == "a tap" else club.say(club.ada, use))
    assert "Adelheid · 1 won" in (await club.say(club.bob, "leaderboard")).content


async def test_the_very_reply_has_the_new_nickname(club):
    await ada_wins(club)
    await call(club, club.ada, "Adelheid")
    assert "Adelheid · 1 won" in (await club.say(club.ada, "leaderboard")).content


async def test_nothing_is_written_for_an_unchanged_name_or_a_stranger(club, monkeypatch):
    await ada_wins(club)
    await call(club, club.eve, "Eva")
    before, writes, write = await club.dump(), [], club.database.write
    monkeypatch.setattr(club.database, "write", lambda: writes.append(1) or write())
    for member in (club.ada, club.eve):
        await club.say(member, "leaderboard")
    assert (writes, await club.dump()) == ([], before)
    await call(club, club.ada, "Adelheid")
    await club.say(club.ada, "leaderboard")
    assert writes
