"""Keeps a search from choosing a tuning under which a skill that is fair today is unfair."""

from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from editor.analysis.executor import Executor
from editor.analysis.fairness.verdicts import REACTION, judge_all
from editor.analysis.tuning.candidates import Candidate
from editor.analysis.tuning.estimates import point_of
from editor.analysis.tuning.ranges import Axis, Values
from editor.analysis.tuning.regression import Array
from game.schema import content_keys
from game.schema.content import Content

MAX_JUDGED = 5  # Tunings.
# Keys that decide how often a skill comes or how much it costs, and never whether it can be answered.
NO_BEARING = (
    "bots.*", "bosses.*.boss.hp", "bosses.*.boss.geo", "bosses.*.boss.intro", "bosses.*.sequences.*",
    "bosses.*.phases.*.rest", "bosses.*.phases.*.speed", "bosses.*.phases.*.distance", "bosses.*.phases.*.threshold",
    "bosses.*.phases.*.weight", "bosses.*.phases.*.cooldown", "bosses.*.damage", "rules.difficulty.damage",
)  # fmt: skip


class Rejection(NamedTuple):
    values: Values
    skill: str
    fault: str


def skills_affected(content: Content, bosses: list[str], key: str) -> list[str]:
    """The attack ids of the bosses' skills whose verdict a setting may change."""
    if any(fnmatchcase(key, pattern) for pattern in NO_BEARING):
        return []
    found = []
    for boss in bosses:
        for name, skill in content.bosses[boss].skills.items():
            files = [("skills", name), *(("patterns", pattern) for pattern in skill.patterns)]
            is_own = any(key.startswith(f"{content_keys.boss_file(boss, *file)}.") for file in files)
            if is_own or not any(fnmatchcase(key, f"bosses.*.{folder}.*") for folder in ("skills", "patterns")):
                found.append(content_keys.attack_id(boss, name))
    return found


class FairnessGuard:
    """Judges a few tunings, and takes any other to be like the nearest of those."""

    def __init__(self, content: Content, bosses: list[str], axes: list[Axis]) -> None:
        self._content = content
        self._axes = axes
        affected = {axis.key: skills_affected(content, bosses, axis.key) for axis in axes}
        self._affected = {key: skills for key, skills in affected.items() if skills}
        self._today = {axis.key: axis.today for axis in axes}
        self._was_unfair: dict[str, bool] = {}
        self._passed = [self._today]
        self.rejections: list[Rejection] = []

    @property
    def skills(self) -> list[str]:
        """All that it may have to judge."""
        return list(dict.fromkeys(skill for skills in self._affected.values() for skill in skills))

    @property
    def can_judge(self) -> bool:
        return len(self._passed) - 1 + len(self.rejections) < MAX_JUDGED

    @property
    def fair_parts(self) -> list[Values]:
        """For each tuning that has passed, the values that bear on fairness."""
        return [{key: values[key] for key in self._affected} for values in self._passed]

    def has_passed(self, values: Values) -> bool:
        return any(part.items() <= values.items() for part in self.fair_parts)

    def allows(self, points: Array) -> NDArray[np.bool_]:
        """Which points are no nearer to a rejected tuning than to one that has passed."""
        bearing = [axis.key in self._affected for axis in self._axes]
        judged = np.array([point_of(self._axes, it) for it in (*self._passed, *(it.values for it in self.rejections))])
        nearest = np.linalg.norm((points[:, None] - judged[None]) * bearing, axis=2).argmin(axis=1)
        allowed: NDArray[np.bool_] = nearest < len(self._passed)
        return allowed

    def judge(self, candidate: Candidate, executor: Executor) -> Iterator[None]:
        """Passes or rejects a tuning, and yields after each skill. It does neither if the executor is stopped."""
        changed = [key for key in self._affected if candidate.values[key] != self._today[key]]
        skills = dict.fromkeys(skill for key in changed for skill in self._affected[key])
        suspects = [skill for skill in skills if any(it.skill == skill for it in self.rejections)]
        for group in (suspects, [skill for skill in skills if skill not in suspects]):
            unfair: dict[str, str] = {}
            group = [skill for skill in group if not self._was_unfair.get(skill)]
            for verdict in judge_all(candidate.content, group, REACTION, executor):
                unfair |= {verdict.skill: verdict.faults[0]} if verdict.faults else {}
                yield
            unknown = [skill for skill in unfair if skill not in self._was_unfair]
            for verdict in judge_all(self._content, unknown, REACTION, executor):
                self._was_unfair[verdict.skill] = bool(verdict.faults)
            if executor.is_stopped:
                return
            if broken := [skill for skill in unfair if not self._was_unfair[skill]]:
                self.rejections.append(Rejection(candidate.values, broken[0], unfair[broken[0]]))
                return
        self._passed.append(candidate.values)
