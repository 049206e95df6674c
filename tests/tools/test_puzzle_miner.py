import json

from rules.tactics.puzzles import Goal
from tools import puzzle_miner


def test_the_miner_still_makes_the_book():
    first = json.loads(puzzle_miner.FILE.read_text(encoding="utf-8").splitlines()[0])
    assert puzzle_miner.mine_game(first["seed"], first["players"], list(Goal)) == first
