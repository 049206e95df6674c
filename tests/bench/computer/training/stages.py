"""A run of training: first a narrow network, which learns quickly, then the same network widened."""

import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from rules.setups import SEATINGS
from rules.strategy.learned.features import features_of
from rules.strategy.learned.positions import Positions
from tests.bench.computer.training.learning import Units, first_weights, gradient, step, widened
from tests.bench.computer.training.scouting import fit_scout
from tests.bench.computer.training.selfplay import self_play

WINDOW = 5
"""About how many generations' positions are learnt from."""
LAST_RATE = 5e-5


@dataclass(frozen=True)
class Stage:
    units: Units
    generations: int
    games: int
    """In each generation."""
    rate: float
    """The learning rate at the start. It falls evenly to next to nothing."""
    batch: int
    passes: int
    """How often each position is learnt from, on average."""


def train(players, stages, seed, folder: Path, out: Path):
    """Yields a line of progress once each generation is saved in the folder. The finished weights go to ``out``."""
    weights, before = None, 0
    for number, stage in enumerate(stages, 1):
        fresh = first_weights(players, stage.units, np.random.default_rng([seed, players, before]))
        saved = folder / f"{players}-players-seed-{seed}-stage-{number}.npz"
        progress = Progress(saved, widened(weights, fresh) if weights else fresh)
        while progress.done < stage.generations:
            rng = np.random.default_rng([seed, players, before + progress.done + 1])
            error = _generation(players, stage, progress, rng)
            progress.save()
            where = f"stage {number} of {len(stages)}, generation {progress.done} of {stage.generations}"
            work = f"{progress.done * stage.games} games in {progress.seconds:.0f} s of CPU time"
            yield f"{players} players, {where}: {work}, squared error {error:.4f}"
        weights, before = progress.weights, before + stage.generations
    _save(out / f"{players}-players.npz", **weights)


def train_scout(players, games, steps, seed, out: Path):
    """Fit a scout to the network in ``out``, and put it beside it. Gives a line of progress."""
    began = time.process_time()
    with np.load(out / f"{players}-players.npz") as weights:
        scout = fit_scout(dict(weights), players, games, steps, np.random.default_rng([seed, players]))
    _save(out / f"{players}-players-scout.npz", **scout)
    return f"{players} players, scout: {games} games in {time.process_time() - began:.0f} s of CPU time"


class Progress:
    """All that a stage needs to go on: read from its file if there is one, and otherwise new with these weights."""

    def __init__(self, path: Path, weights):
        self.path, self.weights, self.memory = path, weights, {}
        self.cells = self.targets = None
        self.done, self.seconds = 0, 0.0
        if path.exists():
            with np.load(path) as arrays:
                self.weights, self.memory = _group(arrays, "weights/"), _group(arrays, "memory/")
                self.cells, self.targets = arrays["cells"], arrays["targets"]
                self.done, self.seconds = int(arrays["done"]), float(arrays["seconds"])

    def remember(self, cells, targets):
        """Add a generation's positions, a row each, and forget the oldest."""
        if self.done:
            kept = WINDOW * len(cells)
            cells, targets = np.vstack([self.cells, cells])[-kept:], np.vstack([self.targets, targets])[-kept:]
        self.cells, self.targets = cells, targets

    def save(self):
        arrays = {f"weights/{name}": array for name, array in self.weights.items()}
        arrays |= {f"memory/{name}": array for name, array in self.memory.items()}
        _save(self.path, done=self.done, seconds=self.seconds, cells=self.cells, targets=self.targets, **arrays)


def _generation(players, stage, progress, rng):
    """Play a generation's games and learn from them. Gives the mean squared error."""
    began = time.process_time()
    fresh, targets = self_play(progress.weights, players, stage.games, rng)
    progress.remember(fresh.cells.T, targets.T)
    progress.done += 1
    errors, rate = [], max(LAST_RATE, stage.rate * (1 - progress.done / stage.generations))
    for batch in rng.integers(len(progress.cells), size=(1 + stage.passes * len(fresh) // stage.batch, stage.batch)):
        positions = Positions(SEATINGS[players], progress.cells[batch].T.copy())
        found, error = gradient(progress.weights, features_of(positions), progress.targets[batch].T)
        step(progress.weights, progress.memory, found, rate)
        errors.append(error)
    progress.seconds += time.process_time() - began
    return np.mean(errors)


def _group(arrays, prefix):
    return {name.removeprefix(prefix): arrays[name] for name in arrays if name.startswith(prefix)}


def _save(path, **arrays):
    path.parent.mkdir(parents=True, exist_ok=True)
    np.savez(unfinished := path.with_suffix(".new.npz"), **arrays)
    unfinished.replace(path)
