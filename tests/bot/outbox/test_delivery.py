import io

import pytest
from PIL import Image

from bot.background.fair_queue import FairQueue
from bot.game.telling import BACKLOG
from bot.outbox.refusals import PROBE_SECONDS
from bot.services.shut_channels import Obstacle
from bot.ui.board import position
from bot.ui.messages import screens
from bot.ui.wording.markup import plain
from rules import Phase
from tests.bot.club import HOUR


async def test_a_move_saved_but_not_posted_is_posted_with_its_ping_after_a_restart(club):
    await club.begin()
    club.refuse_posts(503)
    await club.pass_play()
    posts = len(club.channel.history())
    club.allow_posts()
    await club.restart()
    assert len(club.channel.history()) == posts + 1
    assert club.post().content.startswith((await club.actor()).mention)


async def test_a_picture_is_freed_as_soon_as_it_has_been_sent(club, monkeypatch):
    uploads, files = [], screens.files

    async def noting(screen, draw):
        uploads.extend(made := await files(screen, draw))
        return made

    monkeypatch.setattr(screens, "files", noting)
    await club.begin()
    await club.say(club.ada, "board")
    assert len(uploads) >= 2
    assert all(upload.fp.closed for upload in uploads)


async def test_a_passing_fault_backs_off_with_the_same_nonce_while_other_games_go_on(club):
    other = await club.new_channel()
    await club.begin()
    await club.begin(channel=other)
    posts = len(club.channel.history())
    club.refuse_posts(503, times=4)
    await club.pass_play()
    await club.pass_play(other)
    assert club.post(other).content.startswith((await club.actor(other)).mention)
    await club.wait(10)
    assert len(club.channel.history()) == posts
    await club.wait(10)
    assert len(club.channel.history()) == posts + 1
    tries = [r.json["nonce"] for r in club.env.http_requests if r.path == f"/channels/{club.channel.id}/messages"]
    assert (len(set(tries[-5:])), len(set(tries))) == (1, len(tries) - 4)


@pytest.mark.parametrize("revived_by", ["interaction", "probe"])
async def test_a_refusal_parks_the_posts_until_the_next_interaction_or_a_slow_probe(club, revived_by):
    await club.begin()
    club.refuse_posts(403, 50013)
    await club.pass_play()
    tries = len(club.sent())
    club.allow_posts()
    await club.wait(PROBE_SECONDS / 2)
    assert (len(club.sent()), (await club.table()).game.parked) == (tries, Obstacle.FORBIDDEN)
    await (club.say(club.ada, "board") if revived_by == "interaction" else club.wait(PROBE_SECONDS))
    assert club.post().content.startswith((await club.actor()).mention)
    assert (await club.table()).game.parked is None


async def test_a_backlog_shares_one_post_with_one_ping(club):
    await club.begin()
    club.refuse_posts(403, 50013)
    for _ in range(BACKLOG + 1):
        await club.pass_play()
    tries = len(club.sent())
    club.allow_posts()
    await club.wait(2 * HOUR)
    assert [sent.pings for sent in club.sent()[tries:]] == [[(await club.actor()).id]]


async def test_a_post_that_discord_will_not_take_is_replaced_by_a_bare_ping(club):
    await club.begin()
    club.refuse_posts(400, 200000, times=1)
    await club.pass_play()
    assert club.post().content.startswith(f"{(await club.actor()).mention} The game has moved on")


async def test_a_picture_that_fails_does_not_cost_the_ping(club, errors, monkeypatch):
    await club.begin()
    monkeypatch.setattr(position, "draw_board", lambda *_, **__: 1 / 0)
    await club.pass_play()
    assert (club.sent()[-1].pings, club.sent()[-1].pictures) == ([(await club.actor()).id], 0)
    assert "ZeroDivisionError" in errors[0]
    errors.clear()


@pytest.mark.draws
async def test_a_deleted_board_is_drawn_again_from_the_log(club):
    await club.begin()
    await club.play_until(lambda state: state.round == 2 and state.phase is Phase.DISC and state.done == 1)
    original = await club.post().attachments[0].read()
    await club.post().delete()
    await club.restart()
    again = await (await club.say(club.eve, "board")).attachments[0].read()
    assert Image.open(io.BytesIO(again)).tobytes() == Image.open(io.BytesIO(original)).tobytes()


async def test_a_deleted_lobby_post_is_replaced(club):
    await club.say(club.ada, "new", players=3)
    await club.post().delete()
    await club.say(club.bob, "join")
    assert "Bob" in club.post().content


async def test_names_show_as_plain_text_and_notify_nobody(club):
    names = [f"<@{club.eve.id}> @everyone", "**x** [a](https://e.io) `y`", "'); DROP TABLE games;--", "#" + "_" * 31]
    club.members = [club.member(name, f"user{n}") for n, name in enumerate(names)]
    await club.begin(4, rounds=1)
    await club.play_until(Phase.OVER)
    words = "\n".join([*(sent.content for sent in club.sent()), (await club.say(club.eve, "board", text=True)).content])
    assert not any(live in words for live in (club.eve.mention, "@everyone", "**x**", "https://", "[a]", "`y`", "__"))
    assert club.pings(club.eve) == 0
    assert sorted((await club.exported()).names) == sorted(names)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Jean-Luc O'Hara", "Jean-Luc O'Hara"),
        ("1. a\n> b", "1\\. a \\> b"),
        ("12. a", "12\\. a"),
        ("<t:1> :joy:", "\\<t\\:1\\> \\:joy:"),
        ("discord.gg/x", "discord.\u200bgg/x"),
        ("\u202eabc", "abc"),
    ],
)
def test_markup_is_disarmed_and_ordinary_names_are_left_alone(name, shown):
    assert plain(name) == shown


def test_a_busy_server_takes_turns_with_the_others_and_urgent_posts_go_first():
    queue = FairQueue()
    for game, server, urgent in [
        ("reminder", 3, False),
        ("a1", 1, True),
        ("a2", 1, True),
        ("a3", 1, True),
        ("b", 2, True),
    ]:
        queue.put(game, server, urgent=urgent)
    assert [queue.take()[0] for _ in range(5)] == ["a1", "b", "a2", "a3", "reminder"]


async def test_typing_in_a_parked_game_does_not_draw_a_refusal_for_every_keystroke(club):
    await club.begin()
    club.refuse_posts(403, 50013)
    await club.pass_play()
    await club.wait(60)
    tries = len(club.sent())
    for _ in range(10):
        await club.suggest(club.ada, "turn", "paladins", "r")
    assert len(club.sent()) == tries + 1
