"""The balance lab as the editor uses it: a background job for each kind of analysis, and their results."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from editor.analysis.executor import Executor
from editor.analysis.exploits.search import ExploitSearch
from editor.analysis.fairness.check import FairnessCheck
from editor.analysis.fairness.verdicts import Verdict
from editor.analysis.fights.comparison import Comparison, Subject
from editor.analysis.fights.fight import FightSetup
from editor.analysis.fights.fight_batch import FightBatch, Sweep
from editor.analysis.job import BackgroundJob, JobProgress
from editor.analysis.playtests.difficulties import Difficulties
from editor.analysis.playtests.study import PlaytestStudy
from editor.analysis.reach.reachability import ReachReport, check_levels
from editor.analysis.runs import BotRun
from editor.analysis.summaries import of_exploits, of_fairness, of_fights, of_playtests
from editor.analysis.summaries.of_comparison import with_comparison
from editor.analysis.summaries.parts import Summary
from editor.analysis.tuning.goals import parse_goal
from editor.analysis.tuning.ranges import Values, parse_vary
from game.schema.content import Content
from game.session.log import GameLog


class Lab:
    def __init__(self) -> None:
        self.fights = BackgroundJob[Summary]()
        self.fairness = BackgroundJob[Summary]()
        self.exploits = BackgroundJob[Summary]()
        self.tuning = BackgroundJob[Summary]()
        self.tuned_values: Values = {}  # The best that the search for a tuning has found.
        self.playtests = BackgroundJob[Summary]()
        self.reach = BackgroundJob[ReachReport]()
        self.replayed_fight = BackgroundJob[GameLog]()
        self.latest = self.fights  # The job whose deaths are drawn.
        self.content_used: dict[object, Content] = {}  # By job: the content that its result was made under.
        self.verdicts: dict[str, tuple[Verdict, Content]] = {}  # The latest verdict on each skill.

    def simulate(
        self, content: Content, setup: FightSetup, runs: int, sweep: Sweep | None, subjects: list[Subject]
    ) -> None:
        def work(executor: Executor) -> Iterator[JobProgress[Summary]]:
            batch = FightBatch(content, setup, runs, sweep)
            comparison = Comparison(content, setup, runs, subjects, batch.total)
            for done, _ in enumerate(chain(batch.run(executor), comparison.run(executor)), 1):
                self.content_used[self.fights] = content
                yield with_comparison(of_fights.summary_of(batch), comparison), done, batch.size + comparison.size

        self.latest = self.fights
        self.fights.start(work)

    def judge(self, content: Content, boss: str, *names: str) -> None:
        """Starts judging the fairness of the named skills of a boss, or of all that it does."""

        def work(executor: Executor) -> Iterator[JobProgress[Summary]]:
            check = FairnessCheck(content, boss, [*names])
            for done, verdict in enumerate(check.run(executor), 1):
                self.verdicts[verdict.skill] = (verdict, content)
                self.content_used[self.fairness] = content
                yield of_fairness.summary_of_check(check), done, check.size

        self.fairness.start(work)

    def find_exploits(self, content: Content, boss: str) -> None:
        def work(executor: Executor) -> Iterator[JobProgress[Summary]]:
            search = ExploitSearch(content, boss)
            for stage in search.run(executor):
                self.content_used[self.exploits] = content
                yield of_exploits.summary_of(search), stage, search.size

        self.latest = self.exploits
        self.exploits.start(work)

    def tune(self, content: Content, setup: FightSetup, ranges: str, goals: str) -> None:
        """Takes the ranges and the goals as the command does, with spaces between them."""

        def work(executor: Executor) -> Iterator[JobProgress[Summary]]:
            from editor.analysis.summaries import of_tuning  # Optuna is slow to import.
            from editor.analysis.tuning.search import TuningSearch

            search = TuningSearch(
                content, setup, [*map(parse_vary, ranges.split() or [""])], [*map(parse_goal, goals.split() or [""])]
            )
            for done, _ in enumerate(search.run(executor), 1):
                self.content_used[self.tuning], self.tuned_values = content, search.best_values
                yield of_tuning.summary_of(search), done, search.size

        self.tuning.start(work)

    def study(self, content: Content, folder: Path, difficulties: Difficulties) -> None:
        def work(executor: Executor) -> Iterator[JobProgress[Summary]]:
            study = PlaytestStudy(content, folder, difficulties)
            for _ in study.run(executor):
                yield of_playtests.summary_of(study), study.done, len(study.sessions)

        self.latest = self.playtests
        self.playtests.start(work)

    def survey(self, content: Content, level: str) -> None:
        def work(executor: Executor) -> Iterator[JobProgress[ReachReport]]:
            for report in check_levels(content, [level], executor):
                self.content_used[self.reach] = content
                yield report, 1, 1

        self.reach.start(work)

    def fight_again(self, run: BotRun) -> None:
        self.replayed_fight.start(lambda executor: [(log, 1, 1)] if (log := run.log(executor)) else [])

    def close(self) -> None:
        for job in (
            self.fights,
            self.fairness,
            self.exploits,
            self.tuning,
            self.playtests,
            self.reach,
            self.replayed_fight,
        ):
            job.close()
