"""Carry what waits in the old queues into the one outbox.

A post may have arrived just before the upgrade with no answer. So it keeps its nonce and, where it can, the number in
its button, by which it is found again.
"""

import hashlib
import json
import secrets
import time
from collections.abc import Iterator
from typing import Any

import aiosqlite

_Post = dict[str, Any]
_FEATURES_KINDS = {
    "paired": "tournament.paired",
    "unpaired": "tournament.unpaired",
    "matched": "club.matched",
    "arranged": "club.arranged",
}
_QUEUES = ("game", "parked", "name", "archive", "order", "club", "tournament", "puzzle")


async def upgrade(connection: aiosqlite.Connection) -> None:
    connection.row_factory = aiosqlite.Row
    old = {
        name: list(map(dict, await connection.execute_fetchall(f"SELECT * FROM old_{name} ORDER BY rowid")))
        for name in _QUEUES
    }
    connection.row_factory = None
    posts = [*_of_games(old), *_of_features(old)]
    # Only a lane's first post can have been tried. Those go in first, so the others get higher ids.
    firsts = {post["lane"]: post for post in reversed(posts)}
    numbered = {post["id"]: post for post in firsts.values() if post["id"]}
    others = [post | {"id": None} for post in posts if numbered.get(post["id"]) is not post]
    await connection.executemany(
        "INSERT INTO outbox VALUES (:id, :kind, :lane, :guild_id, :channel_id, :player_id, :made_at, :json, :game_id,"
        " :due_at, :refused_at, :nonce)",
        [*numbered.values(), *others],
    )


def _post(row: _Post, kind: str, lane: str, values: _Post, key: str | None = None, **columns: Any) -> _Post:
    """``key`` is what its nonce was made from."""
    nonce = hashlib.sha256(key.encode()).hexdigest()[:25] if key else secrets.token_hex(12)
    return {
        **dict.fromkeys(("id", "player_id", "game_id", "refused_at")),
        "kind": kind,
        "lane": lane,
        "guild_id": row["guild_id"],
        "channel_id": row["channel_id"],
        "made_at": time.time(),
        "json": json.dumps(values),
        "due_at": 0,
        "nonce": nonce,
        **{name: value for name, value in columns.items() if value is not None},
    }


def _of_games(old: dict[str, list[_Post]]) -> Iterator[_Post]:
    for row in old["game"]:
        game, kind, whom = row["game_id"], row["kind"], tuple(map(int, row["whom"].split()))
        values = {name: row[name] for name in ("first_seq", "last_seq", "detail")}
        values |= {"id": row["id"], "by": row["by_id"], "by_moderator": bool(row["by_moderator"]), "whom": whom}
        shown = ", ".join(f"{name}={value!r}" for name, value in values.items())
        key = f"{game}/{row['channel_id']}/Post(kind=<PostKind.{kind.upper().replace('-', '_')}: {kind!r}>, {shown})"
        del values["id"]
        columns = {"game_id": game, "made_at": row["at"], "refused_at": time.time() if row["parked"] else None}
        yield _post(row, _FEATURES_KINDS.get(kind) or kind, f"game/{game}", values, key, **columns)
    for row in old["parked"]:
        yield _post(row, "reopening", f"reopening/{row['id']}", {}, game_id=row["id"], refused_at=time.time())
    for row in old["name"]:
        yield _post(row, "retitle", f"name/{row['game_id']}/{row['channel_id']}", {}, game_id=row["game_id"])
    for row in old["order"]:
        kind = "thread-in-bulk" if row["tournament_id"] else "thread"
        yield _post(row, kind, f"{kind}/{row['channel_id']}", {"order": row["id"]}, refused_at=row["stuck_since"])


def _of_features(old: dict[str, list[_Post]]) -> Iterator[_Post]:
    for row in old["archive"]:
        yield _post(row, "club.archive", f"archive/{row['channel_id']}", {}, due_at=row["due_at"])
    for row in old["club"]:
        lane, columns = f"club/{row['channel_id']}", {"made_at": row["tried_at"], "refused_at": row["refused_at"]}
        if row["kind"] in ("seek", "vacancy"):
            columns["due_at"] = 0 if row["refused_at"] else row["due_at"]
            for _ in range(2 if row["tried_at"] else 1):  # A message that is found may have to be edited.
                yield _post(row, "club.advert", lane, {"advert": row["id"]}, **columns)
        else:
            values = {"language": row["language"], "whom": list(map(int, row["whom"].split())), "cause": row["cause"]}
            columns |= {"id": row["id"], "game_id": row["game_id"]}
            yield _post(row, f"club.{row['kind']}", lane, values, f"{lane}/{row['id']}", **columns)
    for row in old["tournament"]:
        tournament = row["tournament_id"]
        values = {"tournament": tournament, "stage": row["stage"], "subject": row["subject"]}
        columns = {"id": row["id"], "made_at": row["at"]}
        if row["kind"] == "called-off-directly":
            columns |= {"channel_id": 0, "player_id": row["subject"]}
        key = f"{row['channel_id']}/{tournament}/news {row['id']}"
        yield _post(row, f"tournament.{row['kind']}", f"tournament/{tournament}", values, key, **columns)
    for row in old["puzzle"]:
        columns = {"made_at": row["sending_since"] or 0, "due_at": row["due_at"]}
        yield _post(row, "puzzles.daily", f"puzzle/{row['guild_id']}", {"language": row["language"]}, **columns)
