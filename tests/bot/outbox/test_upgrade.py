"""The old queues become one outbox. ``fair_play/test_upgrade_from_1_1.py`` sees their posts go out."""

import shutil
import sqlite3
from contextlib import closing

from bot.features.club.store import adverts
from bot.store import orders, outbox
from bot.store.database import Database
from bot.values.posts import nonce_for
from tests.stored_games import DATABASES

GUILD, CUP, HALL = 1456074443980800005, 1456074443980800008, 1456074443980800026
BOARDS_NONCE = "8d463950036f285b71337777f"
"""What release 1.1 gives for the board that waits in its fixture."""
MORE = f"""
UPDATE games SET parked = 'locked' WHERE id = (SELECT min(id) FROM games WHERE tournament_id);
INSERT INTO outbox (game_id, kind, first_seq, last_seq) SELECT id, 'paired', 0, 0 FROM games WHERE parked = 'locked';
INSERT INTO outbox (game_id, kind, first_seq, last_seq) SELECT id, 'retitle', 0, 0 FROM games WHERE parked = 'locked';
INSERT INTO finished_threads VALUES (77, 5000);
INSERT INTO tournament_news VALUES (9, 2, 'called-off-directly', 1, 3, 1000);
INSERT INTO club_notices (id, kind, guild_id, channel_id, whom, cause, closed, revision, due_at, tried_at)
VALUES (30, 'lapsed', {GUILD}, 88, '3', 'time', 0, 0, 0, 1000);
"""


async def test_each_waiting_post_keeps_its_place_its_nonce_and_the_number_in_its_button(tmp_path):
    database = Database(shutil.copyfile(DATABASES / "release-1.1" / "games.db", tmp_path / "games.db"))
    with closing(sqlite3.connect(database.path)) as old:
        old.executescript(MORE)
    await database.open()
    async with database.read() as tx:
        posts = {post.kind: post for post in await outbox.waiting(tx)}
        shown, order = await adverts.on_show(tx, HALL), await orders.waiting(tx, posts["thread"].values["order"])
    await database.close()

    assert posts["board"].nonce == BOARDS_NONCE
    stage, lapsed, direct = posts["tournament.stage"], posts["club.lapsed"], posts["tournament.called-off-directly"]
    assert (stage.id, stage.nonce) == (8, nonce_for(f"{CUP}/2/news 8"))
    assert (lapsed.id, lapsed.nonce, lapsed.values["whom"]) == (30, nonce_for("club/88/30"), [3])
    assert (direct.lane, direct.id > stage.id, direct.place.player) == (stage.lane, True, 3)
    assert [(advert.id, bool(advert.message_id)) for advert in shown] == [(1, True), (2, True), (4, False)]
    assert (posts["club.advert"].values, order.key, order.greeting) == ({"advert": 4}, "seek/4", "club.matched")
    assert (posts["club.archive"].due_at, posts["puzzles.daily"].due_at) == (5000, 1767326520)
    parked = [posts[kind] for kind in ("tournament.paired", "reopening", "retitle")]
    assert len({(post.game_id, post.place) for post in parked}) == 1
    assert [bool(post.refused_at) for post in parked] == [True, True, False]
