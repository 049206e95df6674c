"""How long a turn post is: ``python -m tests.bench.post_words``. ``--show`` prints one game's posts instead.

Easy computers choose the moves of seeded games between people with one-word names, with no pace and no disc plans.
Every post with a board counts from round 3 on, the closing one included. A word is whatever stands between spaces, so a
mention, a number, a territory and a row of emoji are one each. The mark of small print is none.
"""

import argparse
import asyncio
import tempfile
from pathlib import Path
from statistics import mean

from bot.app import FEATURES
from bot.game import lobby, play
from bot.game.telling import GamePost
from bot.limits import Limits
from bot.services.opening.new_game import Proposal, open_lobby
from bot.services.repository import Repository
from bot.store.database import Database
from bot.ui.board.additions import Additions, joined
from bot.ui.board.view import game_language
from bot.ui.posts import compose
from bot.values.callers import Caller
from bot.values.rows import User
from render.words.language import languages
from rules.strategy import Budget, Level, choose

GAMES, FIRST_ROUND = 20, 3
NAMES = ("Ada", "Bob", "Cy", "Di")


def words(text):
    return sum(word != "-#" for word in text.split())


async def posts(repository, seed, players, code):
    """Each post of one game, with the round that it shows."""
    callers = {n: Caller(User(n, name, name), 1, 1, language=code) for n, name in enumerate(NAMES[:players], 1)}
    additions = joined(Additions, [feature.additions for feature in FEATURES])
    await open_lobby(repository, callers[1], Proposal(players))
    for n in range(2, players + 1):
        async with repository.change(callers[n]) as table:
            table.game.secret = str(seed).encode()
            lobby.join(table)
    while not table.state.result:
        async with repository.change(callers[table.acting.user.discord_id]) as table:
            play.make(table, choose(table.state, Level.EASY, Budget(nodes=100), seed))
        for happening in table.happenings:
            screen = await compose.board(repository, additions, GamePost(table, happening, ()), game_language(table))
            yield table.state.round, screen.text


async def measure(path, players, code, games=GAMES):
    """The posts that count."""
    database = Database(path)
    await database.open()
    try:
        repository = Repository(database, lambda: 1.0, Limits(openings_per_user=games))
        return [
            text
            for seed in range(games)
            async for round_, text in posts(repository, seed, players, code)
            if round_ >= FIRST_ROUND
        ]
    finally:
        await database.close()


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--show", nargs=2, metavar=("PLAYERS", "LANGUAGE"))
    show = parser.parse_args().show
    with tempfile.TemporaryDirectory() as folder:
        if show:
            print(*await measure(Path(folder) / "shown.db", int(show[0]), show[1], 1), sep="\n\n")
            return
        print("| Language | Players | Posts | Mean words | Most |\n| --- | --- | --- | --- | --- |")
        for lang in languages():
            for players in (2, 3, 4):
                counts = list(map(words, await measure(Path(folder) / f"{lang.code}{players}.db", players, lang.code)))
                print(f"| {lang.name} | {players} | {len(counts)} | {mean(counts):.1f} | {max(counts)} |")


if __name__ == "__main__":
    asyncio.run(main())
