"""Asks Optuna which tunings to try, and tells it how they did."""

import numpy as np

from editor.analysis.tuning.candidates import Candidate
from editor.analysis.tuning.estimates import loss_of, point_of, values_at
from editor.analysis.tuning.goals import Goal
from editor.analysis.tuning.ranges import Axis, Values

RANDOM_TRIALS = 8  # Optuna follows the results only once it has this many.


class Sampler:
    def __init__(self, axes: list[Axis], goals: list[Goal], seed: int) -> None:
        import optuna  # It is slow to import.

        optuna.logging.set_verbosity(optuna.logging.ERROR)
        self._axes = axes
        self._goals = goals
        sampler = optuna.samplers.TPESampler(seed=seed % 2**32, n_startup_trials=RANDOM_TRIALS)
        self._study = optuna.create_study(sampler=sampler)
        self._asked: list[optuna.Trial] = []
        self._random = np.random.default_rng(seed % 2**32)

    def spread(self, count: int) -> list[Values]:
        """Tunings that between them cover each range evenly, which a few random ones may not: a Latin hypercube."""
        shares = [(self._random.permutation(count) + 0.5) / count for _ in self._axes]
        return [values_at(self._axes, point) for point in np.array(shares).T]

    def ask(self, count: int, suggested: list[Values]) -> list[Values]:
        """A round of tunings: the suggested ones, and then Optuna's own."""
        for values in [each for index, each in enumerate(suggested) if each not in suggested[:index]][:count]:
            shares = point_of(self._axes, values).clip(0, 1)
            self._study.enqueue_trial({axis.key: float(it) for axis, it in zip(self._axes, shares, strict=True)})
        self._asked = [self._study.ask() for _ in range(count)]
        points = [[trial.suggest_float(axis.key, 0, 1) for axis in self._axes] for trial in self._asked]
        return [values_at(self._axes, np.array(point)) for point in points]

    def tell(self, candidates: list[Candidate | None]) -> None:
        """The results of the last round, in its order. None is a tuning that is not allowed."""
        for trial, candidate in zip(self._asked, candidates, strict=True):
            loss = np.inf
            if candidate:
                points = point_of(self._axes, candidate.values)[None]
                loss = float(loss_of(self._axes, points, np.array([candidate.misses(self._goals)]))[0])
            self._study.tell(trial, loss)
