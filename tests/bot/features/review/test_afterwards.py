"""History, replays, analysis, imports, ratings and one's own data."""

import csv
import io
import json
import re

import pytest
from PIL import Image

from bot.background.process_pool import ProcessPool
from bot.features.ratings.services import standings
from bot.features.ratings.services.standings import Standing
from bot.features.ratings.ui.statistics import as_csv
from bot.values.rows import Status, User
from rules import Phase, write_record
from rules.fairness import verify
from tests.bot.club import DAY, labels
from tests.playing import GAMES, load


async def beat(club, loser, members, **options):
    await club.begin(len(members), members=members, **options)
    await club.play_until(lambda state: state.round == 2)
    await club.tap(loser, await club.say(loser, "resign"), "Resign")


async def ratings(club):
    return {
        standing.user.name: standing.rating
        for standing in await standings.leaderboard(club.bot.repository, club.guild.id)
    }


async def test_history_steps_through_every_turn_of_an_earlier_game(club):
    await club.begin(rounds=2)
    await club.play_until(Phase.OVER)
    await club.begin()
    _, earlier = await club.suggest(club.eve, "history", "game")
    page, lines = await club.say(club.eve, "history", game=earlier["value"]), []
    while "Next" in labels(page):
        page = await club.tap(club.eve, page, "Next")
        lines.append((page.content.count(" sent "), page.content.count(" laid "), len(page.attachments)))
    assert lines == [(1, 2, 1), (1, 0, 1)] * 2
    assert "turn 3 of 4" in (await club.tap(club.eve, page, "Back")).content


async def test_the_closing_post_offers_a_replay_which_is_drawn_once_and_can_be_shared(club, monkeypatch):
    await club.begin(rounds=2)
    await club.play_until(Phase.OVER)
    reply = await club.tap(club.eve, club.post(), "Replay")
    assert Image.open(io.BytesIO(await reply.attachments[0].read())).n_frames == 5
    assert any("Drawing the replay" in str(request.json) for request in club.env.http_requests)
    monkeypatch.delattr(ProcessPool, "run")
    await club.ada.click(await club.say(club.ada, "replay"), label="Post it in the channel")
    assert club.post().attachments[0].filename.endswith(".gif")


@pytest.mark.draws
async def test_analysis_is_for_finished_games_and_shows_the_better_move_as_an_estimate(club):
    await club.begin(rounds=3)
    await club.play_until(lambda state: state.round == 3)
    assert "finished games only" in (await club.say(club.ada, "analysis")).content
    await club.play_until(Phase.OVER)
    chart = await club.tap(club.ada, club.post(), "Analysis")
    assert ("computer's estimate" in chart.content, chart.attachments[0].filename) == (True, "chances.png")
    assert chart.content.count("costly choice") == 2
    page = await club.tap(club.ada, chart, "Costliest")
    page = await club.tap(club.ada, page, next(label for label in labels(page) if label.endswith("turn")))
    assert ("The computer would have" in page.content, page.attachments[0].filename) == (True, "board.png")
    page = await club.tap(club.ada, page, "Show the computer's")
    assert "Show what was played" in labels(page)
    [stop] = re.findall(r"; Emperor (\d) → ([A-O–]+)", page.content)
    sandbox = await club.tap(club.ada, page, "Try it in the sandbox")
    assert re.search(rf", then .* {stop[1]}\b.*\({stop[0]} step", sandbox.content)


@pytest.mark.parametrize("players", [2, 3, 4])
async def test_export_import_and_export_again_give_the_same_moves_and_play_goes_on(club, players):
    await club.begin(players, rounds=3)
    await club.play_until(lambda state: state.round == 2 and state.phase is Phase.TURN)
    record, seated, room = await club.exported(), await club.seated(), await club.new_channel()
    saved = write_record(record).replace("\n", "\r\n").encode("utf-16")
    await club.say(seated[-1], "import", room, record=("game.txt", saved))
    for seat, member in enumerate(seated[:-1], 1):
        await club.tap(member, room.history()[0], f"Join seat {seat}")
    again = await club.exported(room)
    assert (again.setup, again.plays, again.names) == (record.setup, record.plays, record.names)
    await club.play_until(Phase.OVER, room)
    assert f"from move {len(record.plays) + 1} on" in verify(write_record(await club.exported(room)))
    assert await ratings(club) == {}


async def test_a_bad_attachment_gets_the_line_and_the_reason_and_creates_nothing(club):
    illegal = (GAMES / "refused" / "too-far.txt").read_bytes()
    for data, cause in [
        (illegal, f"line {len(illegal.splitlines())}: With disc 2"),
        (b" " * 300_000, "at most 262,144 bytes"),
        (b"\x89PNG\0\0\0", "not a text file"),
        (b"@everyone **hi**", "@\u200beveryone \\*\\*hi"),
        (write_record(load("whole-2-players")).encode(), "finished"),
    ]:
        assert cause in (await club.say(club.ada, "import", record=("game.txt", data))).content
    assert not any((await club.dump()).values())


async def test_ratings_cover_two_three_and_four_players_and_can_be_rebuilt_from_the_log(club):
    await beat(club, club.bob, [club.ada, club.bob])
    assert (await ratings(club))["Ada"] > 1000 > (await ratings(club))["Bob"]
    for players in (3, 4):
        before = await ratings(club)
        await club.begin(players, rounds=5)
        state = await club.play_until(Phase.OVER)
        winners = [m for m, p in zip(await club.seated(), state.players, strict=True) if p.side in state.result.winners]
        for member in winners:
            assert (await ratings(club))[member.user.global_name] > before.get(member.user.global_name, 1000)
        await club.wait(1)
    rated = await ratings(club)
    await standings.rebuild_ratings(club.bot.repository)
    assert (await ratings(club), len(rated)) == (rated, 4)


async def test_games_with_computers_hints_or_no_result_are_unrated(club):
    await beat(club, club.bob, [club.ada, club.bob], hints=True)
    await club.say(club.ada, "new", computer="easy")
    await club.tap(club.ada, await club.say(club.ada, "resign"), "Resign")
    await club.begin()
    for member in (club.ada, club.bob):
        await club.confirm(member, "end")
    assert "Nobody here" in (await club.say(club.ada, "leaderboard")).content


async def test_a_substitutes_result_goes_to_whoever_began_in_the_seat(club):
    await club.begin()
    await club.play_until(lambda state: state.round == 2)
    await club.tap(club.bob, await club.say(club.bob, "substitute"), "Open my seat")
    await club.say(club.eve, "substitute")
    await club.tap(club.eve, await club.say(club.eve, "resign"), "Resign")
    assert list(await ratings(club)) == ["Ada", "Bob"]
    story = (await club.say(club.ada, "history", turn=1)).content
    assert ("Bob laid" in story, "Eve laid" in story) == (True, False)


async def test_stats_give_results_head_to_head_the_usual_wait_and_a_plot(club):
    for loser, members in [
        (club.bob, [club.ada, club.bob]),
        (club.bob, [club.ada, club.bob]),
        (club.ada, [club.ada, club.cy]),
    ]:
        await beat(club, loser, members)
    await club.begin()
    for _ in range(24):
        await club.wait(2 * DAY if await club.actor() is club.ada else 60)
        await club.pass_play()
    reply = await club.say(club.eve, "stats", player=club.ada)
    for fact in (
        "**Ada**: 2 won, 1 lost",
        "against Bob: 2 won, 0 lost",
        "against Cy: 0 won, 1 lost",
        "within 2 days",
        "3 rated games",
    ):
        assert fact in reply.content
    assert reply.attachments[0].filename == "rating.png"
    sheet = await (await club.say(club.eve, "leaderboard")).attachments[0].read()
    assert {row["name"]: row["games"] for row in csv.DictReader(io.StringIO(sheet.decode("utf-8-sig")))} == {
        "Ada": "3",
        "Bob": "2",
        "Cy": "1",
    }
    assert "has no results" in (await club.say(club.eve, "stats")).content


def test_names_stay_text_in_a_spreadsheet():
    risky, safe = ["=1+1", "+49", "-x", "@SUM(A1)", "007", "TRUE", "March 3"], ['Zoë, "the Bold"', "bob42", "张三"]
    rows = list(
        csv.reader(
            io.StringIO(as_csv([Standing(User(1, name, "u"), 1, 1, 1) for name in risky + safe]).decode("utf-8-sig"))
        )
    )
    assert [row[0] for row in rows[1:]] == [f"'{name}" for name in risky] + safe


async def test_a_download_holds_ones_own_data_and_nobody_elses(club):
    await club.begin()
    await club.play_until(Phase.TURN)
    await club.say(club.ada, "me quiet", start="22", end="7", zone="tokyo")
    await club.say(
        club.bob,
        "plan",
        discs=str((await club.table()).state.player((await club.seated()).index(club.bob) + 1).discs[0]),
    )
    text = (await (await club.say(club.ada, "me download")).attachments[0].read()).decode()
    data = json.loads(text)
    assert (data["identities"][0]["discord_id"], data["settings"][0]["zone"]) == (club.ada.id, "Asia/Tokyo")
    assert any(" disc " in entry["body"] for entry in data["log"])
    assert [seat["plan"] for seat in data["seats"]] == [""]
    assert not any(private in text for private in ("Bob", str(club.bob.id), "secret"))
    assert "Nothing is stored" in (await club.say(club.eve, "me download")).content


async def test_an_erased_player_is_absent_from_the_files_bytes_and_the_games_still_replay(club):
    crowd = [club.member(f"Player number {n}" + "x" * 15, f"player{n}") for n in range(120)]
    gisela = club.member("Gisela of Chelles", "gisela757")
    club.members.append(gisela)
    running, lobby, alone = [await club.new_channel() for _ in range(3)]
    await club.begin(members=[club.ada, gisela], rounds=5)
    await club.play_until(Phase.OVER)
    await club.begin(channel=running, members=[gisela, club.bob])
    await club.play_until(Phase.TURN, running)
    await club.say(club.cy, "new", lobby, invite=gisela)
    await club.say(gisela, "new", alone, computer="easy")
    for member in crowd:  # Enough rows for the table's pages to split.
        await club.say(member, "me reminders", after="2d")
    before = [await club.exported(), await club.exported(running)]
    traces = [b"Gisela", b"gisela757", str(gisela.id).encode(), gisela.id.to_bytes(8, "big")]

    def found():
        stored = b"".join(path.read_bytes() for path in club.database.path.parent.iterdir())
        return [trace for trace in traces if trace in stored]

    await club.tap(gisela, await club.say(gisela, "me erase"), "Keep it")
    assert len(found()) == 3
    await club.tap(gisela, await club.say(gisela, "me erase"), "Erase my data")
    assert found() == []
    await club.restart()
    assert [(await club.exported(c)).plays for c in (club.channel, running)] == [record.plays for record in before]
    assert any(label.startswith("Take seat") for label in labels(club.post(running)))
    assert (len((await club.table(lobby)).chairs), (await club.table(alone)).game.status) == (1, Status.OVER)
    assert list(await ratings(club)) == ["Ada"]
