"""A run of training: first a narrow network, which learns quickly, then the same network widened."""

import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from rules.setups import SEATINGS
from rules.strategy.learned.features import features_of
from rules.strategy.learned.network import Weights
from rules.strategy.learned.positions import Array, Positions
from tools.training.learning import Units, first_weights, gradient, step, widened
from tools.training.scouting import fit_scout
from tools.training.selfplay import self_play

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


def train(players: int, stages: Sequence[Stage], seed: int, folder: Path, out: Path) -> Iterator[str]:
    """Yields a line of progress once each generation is saved in the folder. The finished weights go to ``out``."""
    weights: Weights = {}
    before = 0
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
    _save(out / f"{players}-players.npz", weights)


def train_scout(players: int, games: int, steps: int, seed: int, out: Path) -> str:
    """Fit a scout to the network in ``out``, and put it beside it. Gives a line of progress."""
    began = time.process_time()
    with np.load(out / f"{players}-players.npz") as weights:
        scout = fit_scout(dict(weights), players, games, steps, np.random.default_rng([seed, players]))
    _save(out / f"{players}-players-scout.npz", scout)
    return f"{players} players, scout: {games} games in {time.process_time() - began:.0f} s of CPU time"


class Progress:
    """All that a stage needs to go on: read from its file if there is one, and otherwise new with these weights."""

    def __init__(self, path: Path, weights: Weights) -> None:
        self.path, self.weights = path, weights
        self.memory: Weights = {}
        self.cells: Array = np.empty(0)
        self.targets: Array = np.empty(0)
        self.done, self.seconds = 0, 0.0
        if path.exists():
            with np.load(path) as arrays:
                self.weights, self.memory = _group(arrays, "weights/"), _group(arrays, "memory/")
                self.cells, self.targets = arrays["cells"], arrays["targets"]
                self.done, self.seconds = int(arrays["done"]), float(arrays["seconds"])

    def remember(self, cells: Array, targets: Array) -> None:
        """Add a generation's positions, a row each, and forget the oldest."""
        if self.done:
            kept = WINDOW * len(cells)
            cells, targets = np.vstack([self.cells, cells])[-kept:], np.vstack([self.targets, targets])[-kept:]
        self.cells, self.targets = cells, targets

    def save(self) -> None:
        arrays = {f"weights/{name}": array for name, array in self.weights.items()}
        arrays |= {f"memory/{name}": array for name, array in self.memory.items()}
        arrays |= {"done": np.array(self.done), "seconds": np.array(self.seconds)}
        _save(self.path, arrays | {"cells": self.cells, "targets": self.targets})


def _generation(players: int, stage: Stage, progress: Progress, rng: np.random.Generator) -> float:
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
    return float(np.mean(errors))


def _group(arrays: Mapping[str, Array], prefix: str) -> Weights:
    return {name.removeprefix(prefix): arrays[name] for name in arrays if name.startswith(prefix)}


def _save(path: Path, arrays: dict[str, Any]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    np.savez(unfinished := path.with_suffix(".new.npz"), **arrays)
    unfinished.replace(path)
