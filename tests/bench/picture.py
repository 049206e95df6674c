"""CPU time of the board against python-chess's through CairoSVG: ``python -m tests.bench.picture``.

Every position and every name is new to the renderer, and the two take turns so that they meet the same machine.
"""

import random
import statistics
import string
import time

import cairosvg
import chess
import chess.svg

from render import draw_board
from render.art.sprites import art, pieces, words
from render.board.geography import HEIGHT, WIDTH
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


def row(name, runs):
    times, sizes = zip(*runs, strict=True)
    mean, median, worst = statistics.mean(times), statistics.median(times), max(times)
    print(f"{name:<34}{len(runs):>6}{mean:>9.1f}{median:>9.1f}{worst:>9.1f}{max(sizes):>9.0f}")
    return mean


def main():
    first = timed(draw_board, *middle_game(0))
    warming = [timed(draw_board, *middle_game(seed)) for seed in range(1, WARM_UP + 1)]
    draw_chess(chess_game(0))
    ours, theirs = [], []
    for seed in range(WARM_UP + 1, WARM_UP + MEASURED + 1):
        ours.append(timed(draw_board, *middle_game(seed)))
        if seed % EVERY == 0:
            theirs.append(timed(draw_chess, chess_game(seed)))
    print(f"{'CPU ms, to PNG bytes':<34}{'boards':>6}{'mean':>9}{'median':>9}{'worst':>9}{'max kB':>9}")
    row("first board", [first])
    row("while the caches fill", warming)
    ratio = row(f"draw_board, {WIDTH} x {HEIGHT}", ours) / row(f"python-chess, {WIDTH} x {WIDTH}", theirs)
    kept = sum(shelf.size for shelf in (art, pieces, words))
    print(f"ratio of means {ratio:.2f} (target 0.25); sprites kept {kept / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
