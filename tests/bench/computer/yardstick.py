"""The computer as it was released before it had a network, run from git in a process of its own."""

import io
import json
import subprocess
import sys
import tarfile
import tempfile
from functools import cache
from pathlib import Path

from rules import Record, read_move, write_record

COMMIT = "af4632e"
ROOT = Path(__file__).parents[3]
SERVER = """
import json, sys, time
sys.path.insert(0, sys.argv[1])
from rules import read_record, replay, write_move
from rules.records import outcomes
from rules.strategy import Budget, Level, choose
from rules.strategy.analysis import chances

for line in sys.stdin:
    asked = json.loads(line)
    record = read_record(asked["record"].encode())
    if "level" in asked:
        budget = Budget(asked["seconds"], time.process_time)
        answer = write_move(choose(replay(record), Level(asked["level"]), budget, asked["seed"]))
    else:
        answer = [list(chances(outcome.state).values()) for outcome in outcomes(record)]
    print(json.dumps(answer), flush=True)
"""


@cache
def _process():
    """It ends when its input does. Isolated mode keeps today's ``rules`` off its path."""
    archive = subprocess.run(["git", "archive", COMMIT, "rules"], cwd=ROOT, stdout=subprocess.PIPE, check=False)
    if archive.returncode:
        raise SystemExit(f"The yardstick is commit {COMMIT}, so this needs a clone with the whole history.")
    folder = tempfile.TemporaryDirectory()
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder.name, filter="data")
    command = [sys.executable, "-I", "-S", "-c", SERVER, folder.name]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True), folder


def _ask(record: Record, **question):
    process, _ = _process()
    print(json.dumps({"record": write_record(record), **question}), file=process.stdin, flush=True)
    return json.loads(process.stdout.readline())


def old_move(record: Record, level: str, seconds: float, seed: int):
    """Its move at the end of a record. Only its thinking is on its clock."""
    return read_move(_ask(record, level=level, seconds=seconds, seed=seed)).move


def old_chances(record: Record) -> list[list[float]]:
    """Its forecasts by side, at the start and after each play."""
    return _ask(record)
