"""The puzzles in data/puzzles/. Each is a point in a game's record, so that the engine alone rebuilds it."""

import json
import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from itertools import islice

from bot.features.puzzles.model.levels import Try, level_after
from rules import Turn, read_move, read_record
from rules.records import outcomes
from rules.tactics.puzzles import Goal, Puzzle

_DAILY_LEVELS = (2, 3, 4)


@dataclass(frozen=True, slots=True)
class Entry:
    id: str
    goal: Goal
    level: int
    players: int
    record: str
    after: int
    """How many of the record's moves lead to the position."""
    solution: str


@cache
def entries() -> dict[str, Entry]:
    games = map(json.loads, (files("data") / "puzzles" / "puzzles.jsonl").read_text(encoding="utf-8").splitlines())
    return {
        p["id"]: Entry(p["id"], Goal(p["goal"]), p["level"], game["players"], game["record"], p["after"], p["solution"])
        for game in games
        for p in game["puzzles"]
    }


@lru_cache(maxsize=128)
def puzzle(entry: Entry) -> Puzzle:
    state = next(islice(outcomes(read_record(entry.record)), entry.after, None)).state
    solution = read_move(entry.solution).move
    assert isinstance(solution, Turn)
    return Puzzle(state, entry.goal, solution)


def left_open(tries: Sequence[Try]) -> Entry | None:
    """The puzzle that a player began last, unless they have finished with it."""
    return entries().get(tries[-1].puzzle) if tries and tries[-1].standing.is_open else None


def next_for(tries: Sequence[Try], rng: random.Random) -> Entry:
    """An unseen one, as near the player's level as can be; once all are seen, an unsolved one; then any."""
    level, standings = level_after(tries), {tried.puzzle: tried.standing for tried in tries}

    def distance(entry: Entry) -> tuple[bool, bool, int, bool]:
        seen = standings.get(entry.id)
        crowded_start = entry.players > 2 and len(tries) < 3
        return bool(seen), bool(seen and seen.is_solved), 0 if seen else abs(entry.level - level), crowded_start

    nearest = min(map(distance, entries().values()))
    return rng.choice([entry for entry in entries().values() if distance(entry) == nearest])


def of_day(day: int) -> Entry:
    """The same for every server. Ids are hashes, so their order mixes goals and numbers of players."""
    middling = sorted(key for key, entry in entries().items() if entry.level in _DAILY_LEVELS)
    return entries()[middling[day % len(middling)]]
