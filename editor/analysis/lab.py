"""The lab as the editor uses it: a background job for each kind of work, and what they have found."""

from collections.abc import Iterator
from pathlib import Path

from editor.analysis.executor import Executor
from editor.analysis.fairness.verdicts import REACTION, Verdict, judge_all, resolve_skills
from editor.analysis.fights.fight import FightSetup
from editor.analysis.fights.fight_batch import FightBatch, Sweep
from editor.analysis.job import BackgroundJob, JobProgress
from editor.analysis.playtests.study import PlaytestStudy
from editor.analysis.reach.reachability import ReachReport, check_levels
from editor.analysis.runs import BotRun
from editor.analysis.summaries import of_fairness, of_fights, of_playtests
from editor.analysis.summaries.parts import Summary
from game.schema.content import Content
from game.session.log import Log


class Lab:
    def __init__(self) -> None:
        self.fights, self.fairness, self.playtests = (
            BackgroundJob[Summary](),
            BackgroundJob[Summary](),
            BackgroundJob[Summary](),
        )
        self.reach, self.replayed_fight = BackgroundJob[ReachReport](), BackgroundJob[Log]()
        self.latest = self.fights  # The one whose deaths are drawn.
        self.content_used: dict[object, Content] = {}  # By job: the content that its result was made under.
        self.verdicts: dict[str, tuple[Verdict, Content]] = {}  # The last for each skill.

    def simulate(self, content: Content, match: FightSetup, runs: int, sweep: Sweep | None) -> None:
        def work(executor: Executor) -> Iterator[JobProgress[Summary]]:
            simulation = FightBatch(content, match, runs, sweep)
            for done, _ in enumerate(simulation.run(executor), 1):
                self.content_used[self.fights] = content
                yield of_fights.summary_of(simulation), done, simulation.size

        self.latest = self.fights
        self.fights.start(work)

    def judge(self, content: Content, boss: str, *names: str) -> None:
        """Those of the boss's skills that are named, or all."""

        def work(executor: Executor) -> Iterator[JobProgress[Summary]]:
            skills, found = resolve_skills(content, boss, [*names]), []
            for verdict in judge_all(content, skills, REACTION, executor):
                found.append(verdict)
                self.verdicts[verdict.skill], self.content_used[self.fairness] = (verdict, content), content
                yield of_fairness.summary_of(content, boss, found, len(skills), REACTION), len(found), len(skills)

        self.fairness.start(work)

    def study(self, content: Content, folder: Path) -> None:
        def work(executor: Executor) -> Iterator[JobProgress[Summary]]:
            study = PlaytestStudy(content, folder)
            for _ in study.run(executor):
                yield of_playtests.summary_of(study), study.done, len(study.sessions)

        self.latest = self.playtests
        self.playtests.start(work)

    def survey(self, content: Content, level: str) -> None:
        def work(executor: Executor) -> Iterator[JobProgress[ReachReport]]:
            for found in check_levels(content, [level], executor):
                self.content_used[self.reach] = content
                yield found, 1, 1

        self.reach.start(work)

    def fight_again(self, run: BotRun) -> None:
        self.replayed_fight.start(lambda executor: [(log, 1, 1)] if (log := run.log(executor)) else [])

    def close(self) -> None:
        for job in (self.fights, self.fairness, self.playtests, self.reach, self.replayed_fight):
            job.close()
