"""CPU time of the board against python-chess's through CairoSVG: ``python -m tests.bench.picture``.

Every position and every name is new to the renderer, and the two take turns so that they meet the same machine.
"""

import random
import statistics
import string
import time
from typing import NamedTuple

import cairosvg
import chess
import chess.svg

from render import draw_board
from render.board.geography import WIDTH
from tests.playing import random_game
from tests.render.positions import turns

WARM_UP, MEASURED, EVERY = 100, 300, 10


def timed(draw, *args):
    began = time.process_time()
    size = len(draw(*args))
    return 1000 * (time.process_time() - began), size / 1000


def middle_game(seed):
    rng, players = random.Random(seed), 2 + seed % 3
    played = turns(random_game(seed, players))
    state, events = played[rng.randrange(len(played) // 3, 2 * len(played) // 3 + 1)]
    names = ["".join(rng.choices(string.ascii_lowercase, k=rng.randint(4, 16))).title() for _ in range(players)]
    return state, names, events


def chess_game(seed):
    rng, board = random.Random(seed), chess.Board()
    while board.ply() < 30 and not board.is_game_over():
        board.push(rng.choice(list(board.legal_moves)))
    return board


def draw_chess(board):
    """A square as wide as our board, so with a fifth fewer pixels."""
    return cairosvg.svg2png(bytestring=chess.svg.board(board, size=WIDTH, lastmove=board.peek()).encode())


class Comparison(NamedTuple):
    our_ms: float
    their_ms: float
    most_kb: float

    @property
    def times_as_fast(self):
        return self.their_ms / self.our_ms


def measure():
    """Mean CPU times once the sprite caches are warm, and the largest of our files."""
    for seed in range(WARM_UP + 1):
        draw_board(*middle_game(seed))
    draw_chess(chess_game(0))
    ours, theirs = [], []
    for seed in range(WARM_UP + 1, WARM_UP + MEASURED + 1):
        ours.append(timed(draw_board, *middle_game(seed)))
        if seed % EVERY == 0:
            theirs.append(timed(draw_chess, chess_game(seed)))
    our_ms, their_ms = (statistics.mean(ms for ms, _ in runs) for runs in (ours, theirs))
    return Comparison(our_ms, their_ms, max(kb for _, kb in ours))


if __name__ == "__main__":
    found = measure()
    print(f"A board takes {found.our_ms:.1f} ms and at most {found.most_kb:.0f} kB.")
    print(f"python-chess takes {found.their_ms:.1f} ms, {found.times_as_fast:.1f} times as long.")
