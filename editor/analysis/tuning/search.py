"""The search for a tuning: measure today's, try others in rounds, and confirm the answer on new seeds."""

from collections.abc import Generator, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from editor.analysis.executor import Executor, PackedContent
from editor.analysis.fights.fight import FightResult, FightSetup, require_boss, run_fight
from editor.analysis.fights.fight_stats import FightStats
from editor.analysis.tuning.candidates import Candidate
from editor.analysis.tuning.estimates import Effect, Estimates, point_of
from editor.analysis.tuning.fairness_guard import MAX_JUDGED, FairnessGuard
from editor.analysis.tuning.goals import Goal, checked_goals
from editor.analysis.tuning.ranges import SettingRange, Values, axes_of
from editor.analysis.tuning.regression import Array
from editor.analysis.tuning.sampler import Sampler
from game.loading.assembly import with_settings
from game.loading.problems import BadInput
from game.schema.content import Content

RUNS = 40  # Fights for each bot that measure today's tuning, or confirm an answer.
TRIALS = 30  # The most tunings that are tried.
ROUND = 5  # Tunings that are asked for at once. It is fixed, so that the number of workers changes nothing.
TRIAL_RUNS = 5  # Fights for each bot under a tuning that is tried.
MAX_CONFIRMATIONS = 3
HOPE = 1.5  # Standard errors by which a tuning may be better than it seems, when choosing where to look next.
MAX_INVALID = 8  # Answers in a row that may turn out to be invalid content.

Outcome = Literal["met_already", "met", "not_met", "unfinished"]


class _Stopped(Exception):
    """The executor was stopped part of the way through a step."""


class TuningSearch:
    """Looks for the least change of some settings that meets some goals.

    The tunings of a round share their seeds. Each round, and each confirmation, takes the next seeds up from that of
    `setup`, whose bot is the one of any goal that names none.
    """

    def __init__(
        self,
        content: Content,
        setup: FightSetup,
        ranges: list[SettingRange],
        goals: list[Goal],
        runs: int = RUNS,
        trials: int = TRIALS,
    ) -> None:
        self.name = require_boss(content, setup.boss).name
        bosses = list(dict.fromkeys(start.kind for start in content.boss_starts(content.arenas[setup.boss][0])))
        self.setup = setup
        self.runs = runs
        self.trials = trials
        self.axes = axes_of(content, ranges)
        self.goals = checked_goals(content, setup, bosses, goals)
        self.bots = list(dict.fromkeys(goal.bot for goal in self.goals))
        self.guard = FairnessGuard(content, bosses, self.axes)
        self.today = Candidate({axis.key: axis.today for axis in self.axes}, content)
        self.tried: list[Candidate] = []
        self.invalid: list[Values] = []  # Tunings that the content's checks refuse.
        self.invalid_reason = ""  # Why they refused the first.
        self.confirmations: list[Candidate] = []
        self.best = self.today
        self.effects: list[Effect] = []
        self.outcome: Outcome = "unfinished"
        self.fights = 0
        self._asked = 0
        self._next_seed = setup.seed

    @property
    def size(self) -> int:
        """The most steps that `run` takes. It ends sooner when it has its answer."""
        fights = self.runs * (1 + MAX_CONFIRMATIONS) + self.trials * TRIAL_RUNS
        return fights * len(self.bots) + MAX_JUDGED * len(self.guard.skills) + 1

    @property
    def best_values(self) -> Values:
        """The values of the best tuning so far that differ from today's, by key."""
        return {key: value for key, value in self.best.values.items() if value != self.today.values[key]}

    @property
    def is_met(self) -> bool:
        return self.outcome in ("met", "met_already")

    def run(self, executor: Executor) -> Iterator[None]:
        """Yields after each fight and each skill that is judged, and once more at the end."""
        with executor, suppress(_Stopped):
            yield from self._fight([self.today], self.runs, executor)
            if self.today.meets(self.goals):
                self.outcome = "met_already"
            else:
                yield from self._search(executor)
                self.outcome = "met" if self.best.meets(self.goals) else "not_met"
        yield

    def _search(self, executor: Executor) -> Iterator[None]:
        sampler = Sampler(self.axes, self.goals, self.setup.seed)
        while len(self.confirmations) < MAX_CONFIRMATIONS and not (self.confirmations and self.best.meets(self.goals)):
            while self._asked < self.trials:
                yield from self._try_a_round(sampler, executor)
                if self._is_sure():
                    break
            answer = yield from self._fair_answer(executor)
            if self.confirmations and self._asked == self.trials and self._estimates.worst_miss(answer.values) > 1:
                return
            yield from self._fight([answer], self.runs, executor)
            self.confirmations.append(answer)
            self._take_stock()

    def _try_a_round(self, sampler: Sampler, executor: Executor) -> Iterator[None]:
        count = min(ROUND, self.trials - self._asked)
        suggested = [self._estimates.best(self._allows, hope=hope) for hope in (0, HOPE)] if self._asked else []
        candidates = [self._candidate(values) for values in sampler.ask(count, suggested or sampler.spread(count))]
        valid = [candidate for candidate in candidates if candidate]
        yield from self._fight(valid, TRIAL_RUNS, executor)
        sampler.tell([it if it and self._seems_fair(it) else None for it in candidates])
        self._asked += count
        self.tried += valid
        self._take_stock()

    def _is_sure(self) -> bool:
        """Whether enough has been tried, and the best estimate is well within every goal."""
        enough = len(self.tried) >= ROUND * (len(self.axes) + 1)
        return enough and self._estimates.worst_miss(self._estimates.best(self._allows), errors=2) <= 1

    def _fair_answer(self, executor: Executor) -> Generator[None, None, Candidate]:
        """The best estimate that has passed the fairness check. After a rejection, it closes in on the boundary."""
        guard = self.guard
        while guard.can_judge and (answer := self._valid_estimate()) and not guard.has_passed(answer.values):
            yield from guard.judge(answer, executor)
            if executor.is_stopped:
                raise _Stopped
            self._take_stock()
            if guard.has_passed(answer.values) and self._estimates.worst_miss(answer.values) <= 1 / 2:
                return answer
        answers = [answer for part in guard.fair_parts if (answer := self._valid_estimate(part))]
        unchanged = Candidate(self.today.values, self.today.content)
        return min(answers, key=lambda answer: self._estimates.loss(answer.values), default=unchanged)

    def _valid_estimate(self, fixed: Values | None = None) -> Candidate | None:
        candidates = (self._candidate(self._estimates.best(self._allows, fixed)) for _ in range(MAX_INVALID))
        return next(filter(None, candidates), None)

    def _candidate(self, values: Values) -> Candidate | None:
        """None if the values make the content invalid, as a least range that is over the greatest would."""
        try:
            return Candidate(values, with_settings(self.today.content, values))
        except BadInput as error:
            self.invalid.append(values)
            self.invalid_reason = self.invalid_reason or error.problems[0].message
            return None

    def _allows(self, points: Array) -> NDArray[np.bool_]:
        """Which points seem to be both valid and fair, going by the nearest tunings that are known."""
        valid = [each.values for each in (self.today, *self.tried)]
        known = np.array([point_of(self.axes, values) for values in (*valid, *self.invalid)])
        nearest = np.linalg.norm(points[:, None] - known[None], axis=2).argmin(axis=1)
        allowed: NDArray[np.bool_] = (nearest < len(valid)) & self.guard.allows(points)
        return allowed

    def _seems_fair(self, candidate: Candidate) -> bool:
        return bool(self.guard.allows(point_of(self.axes, candidate.values)[None])[0])

    def _take_stock(self) -> None:
        """Brings the estimates, the best tuning and the effects up to date. A confirmed tuning beats any other."""
        self._estimates = Estimates(self.axes, self.goals, [self.today, *self.tried, *self.confirmations])
        if self.confirmations:
            self.best = min([self.today, *self.confirmations], key=self._distance_from_goals)
        else:
            candidates = [self.today, *filter(self._seems_fair, self.tried)]
            self.best = min(candidates, key=lambda candidate: self._estimates.loss(candidate.values))
        self.effects = self._estimates.effects(self.best.values)

    def _distance_from_goals(self, candidate: Candidate) -> tuple[bool, float]:
        return not candidate.meets(self.goals), sum(miss**2 for miss in candidate.misses(self.goals))

    def _fight(self, candidates: list[Candidate], runs: int, executor: Executor) -> Iterator[None]:
        """Has each bot fight under each of the tunings, all on the same new seeds."""
        seeds = range(self._next_seed, self._next_seed + runs)
        self._next_seed = seeds.stop
        packed = (PackedContent.for_boss(candidate.content, self.setup.boss) for candidate in candidates)
        setups = [replace(self.setup, bot=bot, seed=seed) for seed in seeds for bot in self.bots]
        # One tuning after another, since a worker keeps only a few contents unpacked.
        jobs = ((index, content, setup) for index, content in enumerate(packed) for setup in setups)
        for index, bot, result in executor.map(_fight_job, jobs):
            candidates[index].seeds = seeds
            candidates[index].stats.setdefault(bot, FightStats({})).add(result)
            self.fights += 1
            yield
        if executor.is_stopped:
            raise _Stopped


def _fight_job(job: tuple[int, PackedContent, FightSetup]) -> tuple[int, str, FightResult]:
    index, packed, setup = job
    return index, setup.bot, run_fight(packed.open(), setup)[0]
