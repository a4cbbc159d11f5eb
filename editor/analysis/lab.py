"""The lab as the editor uses it: a background job for each kind of work, and what they have found."""

from collections.abc import Iterator
from pathlib import Path

from editor.analysis.executor import Executor
from editor.analysis.fairness.verdicts import REACTION, Verdict, judge_all, skills_of
from editor.analysis.fights.fight import Match
from editor.analysis.fights.simulation import Simulation, Sweep
from editor.analysis.job import Job, Progress
from editor.analysis.playtests.study import Study
from editor.analysis.reach.survey import Survey, surveys
from editor.analysis.runs import Fought
from editor.analysis.summaries import of_fairness, of_fights, of_playtests
from editor.analysis.summaries.parts import Summary
from game.schema.content import Content
from game.session.log import Log


class Lab:
    def __init__(self) -> None:
        self.fights, self.fairness, self.playtests = Job[Summary](), Job[Summary](), Job[Summary]()
        self.reach, self.refight = Job[Survey](), Job[Log]()
        self.latest = self.fights  # The one whose deaths are drawn.
        self.used: dict[object, Content] = {}  # By job: the content that its result was made under.
        self.verdicts: dict[str, tuple[Verdict, Content]] = {}  # The last for each skill.

    def simulate(self, content: Content, match: Match, runs: int, sweep: Sweep | None) -> None:
        def work(executor: Executor) -> Iterator[Progress[Summary]]:
            simulation = Simulation(content, match, runs, sweep)
            for done, _ in enumerate(simulation.run(executor), 1):
                self.used[self.fights] = content
                yield of_fights.summary_of(simulation), done, simulation.size

        self.latest = self.fights
        self.fights.start(work)

    def judge(self, content: Content, boss: str, *names: str) -> None:
        """Those of the boss's skills that are named, or all."""

        def work(executor: Executor) -> Iterator[Progress[Summary]]:
            skills, found = skills_of(content, boss, [*names]), []
            for verdict in judge_all(content, skills, REACTION, executor):
                found.append(verdict)
                self.verdicts[verdict.skill], self.used[self.fairness] = (verdict, content), content
                yield of_fairness.summary_of(content, boss, found, len(skills), REACTION), len(found), len(skills)

        self.fairness.start(work)

    def study(self, content: Content, folder: Path) -> None:
        def work(executor: Executor) -> Iterator[Progress[Summary]]:
            study = Study(content, folder)
            for _ in study.run(executor):
                yield of_playtests.summary_of(study), study.done, len(study.sittings)

        self.latest = self.playtests
        self.playtests.start(work)

    def survey(self, content: Content, level: str) -> None:
        def work(executor: Executor) -> Iterator[Progress[Survey]]:
            for found in surveys(content, [level], executor):
                self.used[self.reach] = content
                yield found, 1, 1

        self.reach.start(work)

    def fight_again(self, run: Fought) -> None:
        self.refight.start(lambda executor: [(log, 1, 1)] if (log := run.log(executor)) else [])

    def close(self) -> None:
        for job in (self.fights, self.fairness, self.playtests, self.reach, self.refight):
            job.close()
