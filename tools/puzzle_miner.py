"""Mine data/puzzles/puzzles.jsonl from seeded self-play: ``python -m tools.puzzle_miner``.

The games are played by a small greedy player of its own, so the same puzzles come out whatever becomes of the
computer opponents. docs/developers/content.md says how they are proved and graded.
"""

import hashlib
import json
import random
import time
from collections import Counter
from itertools import count
from math import log2
from pathlib import Path
from typing import TypedDict

from rules import (
    HouseRules,
    LayDisc,
    Move,
    NameCrowns,
    Phase,
    Placement,
    Play,
    Record,
    State,
    Turn,
    apply,
    start,
    write_record,
)
from rules.dice import Dice
from rules.engine import legal_discs
from rules.events import ClanWon, Resolved
from rules.notation import write_move
from rules.pieces import CLANS, DISCS, Clan, Tile
from rules.tactics.puzzles import Goal, as_played, best_gain, is_evident, most_castles, solves
from rules.tactics.search import Way, ways, winning_way
from rules.tactics.threats import threats
from rules.turns import reach, until_roll

FILE = Path(__file__).parent.parent / "data" / "puzzles" / "puzzles.jsonl"
WANTED = {2: 60, 3: 30, 4: 30}
"""Puzzles of each goal, by the number of players."""
TRIES = 200
"""The plausible turns that are tried on a position, to see how rare a right one is."""
COMMONEST = 0.3
LEVELS_FROM = (4.5, 6, 7.5, 9)
"""The difficulty at which each level after the first begins."""


class MinedPuzzle(TypedDict):
    id: str
    after: int
    goal: Goal
    level: int
    share: float
    hidden: int
    solution: str


class MinedGame(TypedDict):
    seed: str
    players: int
    puzzles: list[MinedPuzzle]
    record: str


def greedy_move(state: State, rng: random.Random) -> Move:
    """Win if it can be done; otherwise grab castles and clans, with some whim."""
    player = state.actor
    if state.phase is Phase.CROWNS:
        liking = [1 / (1 + abs(state.court_lead(player.seat, clan))) ** 2 for clan in CLANS]
        return NameCrowns(player.seat, tuple(sorted(rng.choices(CLANS, liking, k=player.crowns))))
    if state.phase is Phase.DISC:
        return LayDisc(player.seat, rng.choice(legal_discs(state)))

    def appeal(way: Way) -> float:
        stop = state.ahead(way.steps)
        swing = len(stop.tiles) * (2 if stop.owner else 1) * (1 if way.gainer is player.side else -bool(way.gainer))
        return swing + 0.5 * len(set(way.court)) - 0.1 * len(way.sent) + rng.gauss(0, 0.4)

    way = winning_way(state) or max(ways(state, reach(state)), key=appeal)
    spare = rng.sample(_left(state, way.court + way.sent), state.seating.per_turn - way.paladins)
    own_land = [Tile(t.tiles[0]) for t in state.territories if t.owner is player.side]
    places = [
        rng.choice(own_land) if own_land and clan in state.clans(player.side) and rng.random() < 0.3 else None
        for clan in spare
    ]
    return Turn(player.seat, (*way.placements(state), *map(Placement, spare, places)), way.steps)


def _left(state: State, taken: tuple[Clan, ...] = ()) -> list[Clan]:
    return [clan for clan, number in state.actor.reserve.items() for _ in range(number - taken.count(clan))]


def plausible_turn(state: State, goal: Goal, rng: random.Random) -> Turn:
    """Each paladin goes to court or to the stop; in defence, also to land that the Emperor could reach next."""
    steps = rng.choice(reach(state))

    def place() -> Tile | None:
        further = rng.choice((0, *DISCS)) if goal is Goal.DEFEND else 0
        return rng.choice([None, Tile(state.ahead(steps + further).tiles[0])])

    clans = sorted(rng.sample(_left(state), state.seating.per_turn))
    placements = sorted((Placement(clan, place()) for clan in clans), key=lambda placement: placement.tile or "")
    return Turn(state.actor.seat, tuple(placements), steps)


def hiddenness(state: State, turn: Turn) -> int:
    """A point for each thing about a solution that a glance at the board does not show."""
    events, stop = until_roll(state, turn).events, state.ahead(turn.steps)
    gainer = next(event.gainer for event in events if isinstance(event, Resolved))
    places = {placement.tile and state.index_of(placement.tile) for placement in turn.placements}
    return (
        sum(isinstance(event, ClanWon) for event in events)
        + (len(places) > 1)
        + any(placement.tile and placement.tile not in stop.tiles for placement in turn.placements)
        + (gainer is not None and state.lead(stop)[0] is not gainer)
        + 2 * (gainer not in (None, state.actor.side))
    )


def examine(state: State, goal: Goal, rng: random.Random) -> tuple[Turn, float, int] | None:
    """A solution, the share of plausible turns that are right, and how hidden it is; None if this is no puzzle."""
    win, known = winning_way(state), []
    if bool(win) != (goal is Goal.WIN) or len(reach(state)) < 2:
        return None
    if goal is Goal.DEFEND:
        glances = (until_roll(state, plausible_turn(state, goal, rng)).state for _ in range(6))
        if sum(bool(threats(after, only_wins=True)) for after in glances) < 5:
            return None
    elif goal is Goal.CASTLES and most_castles(state) < 2:
        return None
    else:
        way = win or best_gain(state)
        if not way or not way.paladins:
            return None
        known = [as_played(state, goal, way)]
    tried = Counter(plausible_turn(state, goal, rng) for _ in range(TRIES))
    right = [turn for turn in tried if solves(state, goal, turn)]
    share = sum(tried[turn] for turn in right) / TRIES
    if share > COMMONEST or not known + right or is_evident(state, goal):
        return None
    if goal is Goal.CASTLES and any(until_roll(state, turn).state.result for turn in known + right):
        return None  # It cannot be won, so the most castles would lose it.
    solution = min(known + right, key=lambda turn: hiddenness(state, turn))
    return solution, share, hiddenness(state, solution)


def level_of(share: float, hidden: int) -> int:
    difficulty = -log2(max(share, 0.5 / TRIES)) + hidden
    return 1 + sum(difficulty >= least for least in LEVELS_FROM)


def mine_game(seed: str, players: int, goals: list[Goal]) -> MinedGame:
    """A game as a line of the file, with at most one puzzle of each goal, from turns that are well apart."""
    rng, dice = random.Random(seed), Dice(seed.encode())
    setup = dice.setup(players, HouseRules())
    states, plays = [start(setup)], []
    while not (state := states[-1]).result:
        move = greedy_move(state, rng)
        plays.append(Play(move, dice.roll(state, move)))
        states.append(apply(state, move, plays[-1].roll).state)
    turns = [index for index, play in enumerate(plays) if isinstance(play.move, Turn)]
    puzzles: list[MinedPuzzle] = []
    for goal in goals:
        rng = random.Random(f"{seed}/{goal}")
        late = turns[len(turns) // 2 :]
        for index in rng.sample(late, len(late)):
            apart = all(abs(index - puzzle["after"]) > 2 for puzzle in puzzles)
            if apart and (found := examine(states[index], goal, rng)):
                solution, share, hidden = found
                position = write_record(Record(setup, tuple(plays[:index])))
                puzzles.append(
                    {
                        "id": hashlib.sha256(f"{goal}\n{position}".encode()).hexdigest()[:8],
                        "after": index,
                        "goal": goal,
                        "level": level_of(share, hidden),
                        "share": share,
                        "hidden": hidden,
                        "solution": write_move(solution),
                    }
                )
                break
    played = plays[: max((puzzle["after"] for puzzle in puzzles), default=0)]
    return {"seed": seed, "players": players, "puzzles": puzzles, "record": write_record(Record(setup, tuple(played)))}


def main() -> None:
    lines, levels = [], Counter[tuple[Goal, int]]()
    for players, wanted in WANTED.items():
        found = Counter[Goal]()
        for number in count():
            if not (goals := [goal for goal in Goal if found[goal] < wanted]):
                break
            game = mine_game(f"puzzles/{players}/{number}", players, goals)
            found.update(puzzle["goal"] for puzzle in game["puzzles"])
            levels.update((puzzle["goal"], puzzle["level"]) for puzzle in game["puzzles"])
            if game["puzzles"]:
                lines.append(json.dumps(game) + "\n")
        print(f"{players} players: {number} games, {time.process_time():.0f} CPU seconds so far", flush=True)
    FILE.write_text("".join(lines), encoding="utf-8")
    for goal in Goal:
        print(goal, "by level:", [levels[goal, level] for level in range(1, len(LEVELS_FROM) + 2)])


if __name__ == "__main__":
    main()
