"""The process of a pool, on its own."""

import pickle
import subprocess
import sys

import pytest


@pytest.mark.parametrize("sent", [0, 20])
def test_it_ends_quietly_if_the_bot_dies_while_starting_it(sent):
    orders = pickle.dumps((object, [3], 0, []))[:sent]
    command = [sys.executable, "-m", "bot.background.pool_process", "drawing"]
    ended = subprocess.run(command, input=orders, capture_output=True, check=False)
    assert (ended.returncode, ended.stderr) == (0, b"")
