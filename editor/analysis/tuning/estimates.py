"""Estimates from all the fights so far what any tuning would give, and finds the least change that meets the goals.

A candidate's few fights say little alone. Taken together, those of all candidates say much more.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from editor.analysis.tuning.candidates import Candidate
from editor.analysis.tuning.goals import Goal
from editor.analysis.tuning.ranges import Axis, Values
from editor.analysis.tuning.regression import Array, Regression

CLOSE_ENOUGH = 0.15  # A miss this small is not worth any more change.
CHANGE_COST = 0.5  # Of moving one setting across its whole range, against 1 for a miss by about one tolerance.
MIN_EVIDENCE = 0.1  # The share of fights that must say something of a goal, as only wins do of their length.
SAMPLES = 1500
STEPS = (0.1, 0.03, 0.01)  # The shares of a range over which the best point is refined.

Filter = Callable[[Array], NDArray[np.bool_]]  # Which of some points may be chosen.


class Effect(NamedTuple):
    """A goal's estimated value at the two ends of a setting's range, and how many tolerances the setting moves it.

    The size is 0 if luck alone could explain the effect.
    """

    key: str
    goal: Goal
    at_low: float
    at_high: float
    size: float


def point_of(axes: list[Axis], values: Values) -> Array:
    return np.array([axis.share_of(values[axis.key]) for axis in axes])


def values_at(axes: list[Axis], point: Array) -> Values:
    return {axis.key: axis.value_at(float(share)) for axis, share in zip(axes, point, strict=True)}


def loss_of(axes: list[Axis], points: Array, misses: Array) -> Array:
    """What the search makes small. `points` and `misses` have a row for each tuning."""
    change = np.abs(points - [axis.share_of(axis.today) for axis in axes]).sum(axis=1)
    loss: Array = (np.maximum(0, np.abs(misses) - CLOSE_ENOUGH) ** 2).sum(axis=1) + CHANGE_COST * change
    return loss


class Estimates:
    def __init__(self, axes: list[Axis], goals: list[Goal], candidates: list[Candidate]) -> None:
        self.axes = axes
        self.goals = goals
        points = np.array([point_of(axes, each.values) for each in candidates])
        is_near = (np.abs(points - 0.5) <= 1).all(axis=1)  # Today's values may lie far outside the ranges.
        self._misses: dict[Goal, Regression] = {}
        self._evidence: list[Regression] = []
        for goal in goals if is_near.any() else ():
            stats = [each.stats_of(goal.bot) for each in candidates]
            runs = np.array([each.runs for each in stats], float)
            counts = np.array([goal.evidence_in(each) for each in stats], float)
            misses = np.array([each.misses([goal])[0] for each in candidates])
            if (known := is_near & (counts > 0)).any():
                self._misses[goal] = Regression(points[known], misses[known], counts[known])
            if not counts[is_near].all():
                self._evidence.append(Regression(points[is_near], (counts / runs)[is_near], runs[is_near]))

    def loss(self, values: Values) -> float:
        return float(self._losses(point_of(self.axes, values)[None], 0)[0])

    def worst_miss(self, values: Values, errors: float = 0) -> float:
        """The greatest miss of any goal, with that many standard errors added."""
        misses, error = self._predict(point_of(self.axes, values)[None])
        return float((np.abs(misses) + errors * error).max()) if len(self._misses) == len(self.goals) else np.inf

    def best(self, allowed: Filter, fixed: Values | None = None, hope: float = 0) -> Values:
        """The tuning with the least loss. With `hope`, each miss is taken to be that many standard errors smaller."""
        random = np.random.default_rng(0)
        shape = SAMPLES, len(self.axes)
        today = np.clip([axis.share_of(axis.today) for axis in self.axes], 0, 1)
        best = today
        for step in (None, *STEPS):
            points = best + random.normal(0, step, shape) if step else random.uniform(-0.1, 1.1, shape)
            points = np.vstack([best, np.where(random.random(shape) < 0.3, today, points.clip(0, 1))])
            for index, axis in enumerate(self.axes):
                if fixed and axis.key in fixed:
                    points[:, index] = axis.share_of(fixed[axis.key])
                elif axis.whole:
                    points[:, index] = [axis.share_of(axis.value_at(share)) for share in points[:, index]]
            best = points[np.where(allowed(points), self._losses(points, hope), np.inf).argmin()]
        return values_at(self.axes, best)

    def effects(self, values: Values) -> list[Effect]:
        """What each setting does to each goal while the others keep these values, the greatest effect first."""
        found = []
        for index, axis in enumerate(self.axes):
            points = np.tile(point_of(self.axes, values).clip(0, 1), (11, 1))
            points[:, index] = np.linspace(0, 1, len(points))
            for goal, regression in self._misses.items():
                misses, errors = regression.predict(points)
                line = [goal.value_at(float(miss)) for miss in misses]
                size = goal.miss_of(max(line)) - goal.miss_of(min(line))
                is_clear = (misses - errors).max() > (misses + errors).min()
                found.append(Effect(axis.key, goal, line[0], line[-1], round(size, 2) if is_clear else 0.0))
        return sorted(found, key=lambda effect: -effect.size)

    def _predict(self, points: Array) -> tuple[Array, Array]:
        """The misses and their standard errors, with a row for each point and a column for each goal."""
        both = np.array([each.predict(points) for each in self._misses.values()]).reshape(-1, 2, len(points))
        return both[:, 0].T, both[:, 1].T

    def _losses(self, points: Array, hope: float) -> Array:
        misses, errors = self._predict(points)
        losses = loss_of(self.axes, points, np.maximum(0, np.abs(misses) - hope * errors))
        for evidence in self._evidence:
            losses += 10 * np.maximum(0, 1 - evidence.predict(points)[0] / MIN_EVIDENCE)
        return losses
