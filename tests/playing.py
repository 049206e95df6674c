"""Records to load, positions to build and seeded games to play, for any test."""

import random
from dataclasses import replace
from pathlib import Path

from rules import HouseRules, LayDisc, NameCrowns, Phase, Placement, Play, Record, Side, Turn, apply, read_record, start
from rules.dice import Dice
from rules.engine import legal_discs
from rules.notation import read_clans
from rules.pieces import CLANS, TILES, Paladins
from rules.state import Territory
from rules.turns import reach

GAMES = Path(__file__).parent / "games"


def load(name):
    return read_record((GAMES / f"{name}.txt").read_bytes())


def heap(letters):
    return Paladins.of(read_clans(letters))


def position(ring="", *, courts=("", ""), reserve="rrryyyg", disc=3, emperor="A", control=None, **house):
    """Seat 1 to take the round's first turn. ``ring`` lists territories as ``tiles:owner:paladins``, such as
    ``BC:black:ggr``; other tiles are empty. Whoever has most at court controls a clan, unless ``control`` is given."""
    state = start(Dice(b"position").setup(len(courts), HouseRules(**house)))
    named = [Territory(t, heap(p), Side(o) if o else None) for t, o, p in (word.split(":") for word in ring.split())]
    empty = [Territory(tile, Paladins()) for tile in TILES if not any(tile in t.tiles for t in named)]
    players = tuple(
        replace(p, court=heap(court), reserve=heap(reserve), crowns=0, laid=disc if p.seat == 1 else 5)
        for p, court in zip(state.players, courts, strict=True)
    )
    territories = tuple(sorted(named + empty, key=lambda t: ("A" not in t.tiles, t.tiles)))
    state = replace(state, territories=territories, players=players, emperor=emperor)
    leaders = (next((p.seat for p in players if state.court_lead(p.seat, clan) > 0), None) for clan in CLANS)
    return replace(state, control=control or tuple(leaders))


def random_move(state, rng):
    """A legal move that favours the court, as players do, so that castles get built."""
    player = state.actor
    if state.phase is Phase.CROWNS:
        return NameCrowns(player.seat, tuple(rng.choices(CLANS, k=player.crowns)))
    if state.phase is Phase.DISC:
        return LayDisc(player.seat, rng.choice(legal_discs(state)))
    clans = rng.sample([clan for clan, n in player.reserve.items() for _ in range(n)], state.seating.per_turn)
    tiles = [rng.choice(TILES) if rng.random() < 0.4 else None for _ in clans]
    if state.rules.no_split:
        tiles = tiles[:1] * len(clans)
    return Turn(player.seat, tuple(map(Placement, clans, tiles)), rng.choice(reach(state)))


def random_game(seed, players=2, **house):
    """A whole game of random moves, with dice derived from the seed."""
    rng, dice = random.Random(seed), Dice(str(seed).encode())
    setup = dice.setup(players, HouseRules(**house))
    state, plays = start(setup), []
    while not state.result:
        move = random_move(state, rng)
        plays.append(Play(move, dice.roll(state, move)))
        state = apply(state, move, plays[-1].roll).state
    return Record(setup, tuple(plays))
