"""A secret that was revealed after a backup foretells nothing once that backup is restored."""

import pytest

from bot.services import audit
from bot.store.backups import back_up, restore
from bot.values.rows import Status
from rules import Phase, RecordError, read_record, write_record
from rules.fairness import verify
from tests.bot.club import DAY
from tests.bot.fair_play.doing import stop_bot


async def restore_after(club, meanwhile=None):
    backup = club.database.path.with_name("backup.db")
    await back_up(club.database.path, backup)
    if meanwhile:
        await meanwhile()
    await stop_bot(club)
    await restore(club.database.path, backup)
    await club.restart()


async def resign(club):
    await club.confirm(await club.actor(), "resign")


async def play_turns(club, turns):
    for _ in range(turns):
        await club.play_until(Phase.TURN)
        await club.move()


async def checked(club):
    """End the game. Returns its record and what the hash that it last posted proves of that."""
    await resign(club)
    table = await club.table()
    assert await audit.fault(club.bot.repository, table.game.id) is None
    record = write_record(await club.exported())
    posted = [sent.content.split("`")[-2] for sent in club.sent() if "ice check" in sent.content][-1]
    return record, verify(record, posted)


async def test_a_game_that_had_ended_goes_on_rated_with_new_dice(club):
    await club.begin()
    await play_turns(club, 2)
    opening, before = (await club.table()).dice, len((await club.exported()).plays)

    async def reveal():
        await resign(club)
        assert opening.secret.hex() in (await club.tap(club.eve, club.post(), "Record")).content

    await restore_after(club, reveal)
    table = await club.table()
    assert (table.game.status, table.dice != opening) == (Status.PLAYING, True)
    assert f"replaces the one in the opening post: `{table.dice.hash}`" in club.sent()[-2].content
    await play_turns(club, 3)
    record, verdict = await checked(club)
    assert f"the 3 rolls from move {before + 1} on (not the set-up)" in verdict
    with pytest.raises(RecordError, match="If the host restored a backup"):
        verify(record, opening.hash)
    assert len((await club.dump())["ratings"]) == 2


async def test_only_the_last_of_two_restores_counts(club):
    await club.begin()
    await restore_after(club)
    await play_turns(club, 2)
    await restore_after(club)
    before = len((await club.exported()).plays)
    await play_turns(club, 2)
    assert f"the 2 rolls from move {before + 1} on" in (await checked(club))[1]


async def test_a_turn_that_is_taken_back_across_a_restore_is_checked_when_it_is_made_again(club):
    await club.begin()
    await play_turns(club, 1)
    await club.play_until(Phase.TURN)
    mover, other, before = await club.actor(), await club.other(), len((await club.exported()).plays)
    await club.move()
    await restore_after(club)
    await club.say(mover, "takeback")
    await club.tap(other, club.post(), "Agree")
    assert len((await club.exported()).plays) == before
    await play_turns(club, 2)
    record, verdict = await checked(club)
    assert f"the 2 rolls from move {before + 1} on" in verdict
    assert dict(read_record(record).headers)["dice-from"] == str(before + 1)


async def test_a_lobby_starts_with_a_new_secret_that_covers_the_whole_game(club):
    await club.say(club.ada, "new")
    before = (await club.table()).dice
    await restore_after(club)
    await club.say(club.bob, "join")
    assert (await club.table()).dice != before
    await play_turns(club, 2)
    assert "the set-up and all 2 rolls" in (await checked(club))[1]


async def test_a_dormant_game_posts_its_new_hash_when_it_is_resumed(club):
    await club.begin()
    await club.wait(31 * DAY)
    before, posted = (await club.table()).dice, len(club.sent())
    await restore_after(club)
    table = await club.table()
    assert (table.game.status, table.dice != before, len(club.sent())) == (Status.DORMANT, True, posted)
    await club.tap(club.ada, club.post(), "Resume")
    await play_turns(club, 2)
    assert "the 2 rolls from move 1 on" in (await checked(club))[1]
