"""Players for the load benchmark. Their moves arrive at random at a set rate, however the bot is coping."""

import asyncio
import contextlib
import random
import sqlite3
import time
from dataclasses import dataclass, field

from rules import Turn, replay
from tests.bench.replies import confirms
from tests.bench.taps import Finger, TurnedAwayError
from tests.loopback_discord.server import ACK_DEADLINE
from tests.playing import random_move
from tests.process import answer, button, command_for, export, say, type_move

_PATIENCE = 60


@dataclass
class Traffic:
    """Seconds from each interaction until its acknowledgement, its confirmation and its public post."""

    acknowledged: list[float] = field(default_factory=list)
    confirmed: list[float] = field(default_factory=list)
    posted: list[float] = field(default_factory=list)
    pictures: int = 0
    taps: int = 0
    completed: int = 0
    """Moves that were confirmed, and had their picture and their post."""
    failed: int = 0
    """Moves that were not acknowledged, turned away, not confirmed, or had no picture."""
    outbox: list[int] = field(default_factory=list)
    """Its rows, once a second."""
    seconds: float = 0
    """Until the last move's post had arrived."""


async def drive(bot, games, rate, seconds, tapped=0):
    """No game gets two moves, so none finds its game in the bot's cache. That is how play by post goes.

    ``tapped`` is the share of turns that are tapped out, and not typed.
    """
    rng, traffic, idle = random.Random(1), Traffic(), [game for game in games if not game.touched]
    watcher, began = asyncio.create_task(_watch_outbox(bot.database, traffic)), time.perf_counter()
    async with asyncio.TaskGroup() as moves:
        for at in sorted(rng.uniform(0, seconds) for _ in range(round(rate * seconds))):
            await asyncio.sleep(began + at - time.perf_counter())
            game = idle.pop(rng.randrange(len(idle)))
            by_taps = tapped and isinstance(game.next.move, Turn) and rng.random() < tapped
            moves.create_task(_move(bot.server, game, traffic, by_taps))
    traffic.seconds = max(seconds, time.perf_counter() - began)
    watcher.cancel()
    return traffic


async def _move(server, game, traffic, by_taps):
    decision, posts, game.touched = game.next, server.posts[game.told_in], True
    (command, options), user = command_for(decision.move), game.mover
    try:
        confirm = await _draft(server, game, traffic) if by_taps else None
        began, before = time.perf_counter(), len(posts)
        if confirm:
            reply = await server.click(*confirm, as_user=user)
        else:
            reply = await server.slash(game.channel, f"carolus {command}", as_user=user, **options)
    except TimeoutError:
        traffic.acknowledged.append(ACK_DEADLINE)
        traffic.failed += 1
        return
    except TurnedAwayError:
        traffic.failed += 1
        return
    traffic.acknowledged.append(reply.seconds)
    shown = [await answer(server, game.channel, reply, _PATIENCE)]
    if not confirms(shown[0]):
        traffic.failed += 1
        return
    traffic.confirmed.append(time.perf_counter() - began)
    if decision.posted and await server.until(game.told_in, lambda: posts[before:], _PATIENCE):
        traffic.posted.append(time.perf_counter() - began)
        shown.append(posts[before].message)
    pictures = sum(file["size"] > 0 for message in shown for file in message["attachments"])
    traffic.pictures += pictures
    if pictures and len(shown) == 1 + decision.posted:
        traffic.completed += 1
    else:
        traffic.failed += 1


async def _draft(server, game, traffic):
    """Returns the panel and its Confirm button."""
    finger = Finger(server, game)
    await finger.draft(game.next.move)
    traffic.acknowledged += [reply.seconds for reply in finger.replies]
    traffic.pictures += len(finger.uploads)
    traffic.taps += len(finger.replies) + 1
    return finger.message, button(finger.message, "Confirm")


async def _watch_outbox(path, traffic):
    with contextlib.closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as connection:
        while True:
            await asyncio.sleep(1)
            traffic.outbox.append(connection.execute("SELECT count(*) FROM outbox").fetchall()[0][0])


async def play_computer(server, channel, answered):
    """Keep a master thinking: answer each of its pings at once, and note it in ``answered``."""
    rng, user, posts = random.Random(2), f"rival{channel}", server.posts[channel]
    while True:
        await say(server, channel, user, "new", computer="master")
        while True:
            seen = len(posts)
            state = replay(record := await export(server, channel))
            if state.result:
                break
            if record.names[state.to_act - 1] == user:
                await type_move(server, channel, user, random_move(state, rng))
            elif await server.until(channel, lambda n=seen: any(post.pings for post in posts[n:]), _PATIENCE):
                answered.append(channel)
