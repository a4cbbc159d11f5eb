"""A batch of fights, under one tuning or under each value of a sweep."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from editor.analysis.bots.bot import profile_of
from editor.analysis.executor import Executor, PackedContent
from editor.analysis.fights.fight import FightResult, FightSetup, require_boss, run_fight
from editor.analysis.fights.fight_stats import WORST_KEPT, FightStats, run_row
from editor.analysis.fights.scores import AttackScore
from editor.analysis.runs import BotRun
from editor.documents.messages import message
from editor.documents.search import setting_at
from game.language import N_
from game.loading.assembly import with_settings
from game.loading.problems import BadInput
from game.schema.content import Content
from game.schema.content_keys import attack_id
from game.session.recordings.file import SUFFIX
from game.session.recordings.writing import write_recording

MAX_STEPS = 100


@dataclass(frozen=True)
class Sweep:
    key: str
    start: float
    end: float
    steps: int

    @staticmethod
    def parse(text: str) -> "Sweep":
        key, _, span = text.partition("=")
        try:
            start, end, steps = span.split(":")
            sweep = Sweep(key.strip(), float(start), float(end), int(steps))
        except ValueError:
            raise BadInput(
                message(N_("{text!r} is not a sweep. Write KEY=FROM:TO:STEPS, such as KEY=0.4:0.8:5."), text=text)
            ) from None
        if not (2 <= sweep.steps <= MAX_STEPS and math.isfinite(sweep.end - sweep.start)):
            raise BadInput(
                message(N_("{text!r} needs two finite numbers, and from 2 to {most} steps."), text=text, most=MAX_STEPS)
            )
        return sweep

    def values(self, content: Content) -> list[float]:
        """The sweep's evenly spaced values, with both ends. A whole-numbered setting gets whole numbers, each once."""
        setting = setting_at(content, self.key)
        if setting is None:
            with_settings(content, {self.key: self.start})  # Its error suggests the key that was meant.
        if setting is None or setting.type.kind != "number":
            raise BadInput(message(N_("{key} is not a number, so it cannot be swept."), key=self.key))
        even = [self.start + (self.end - self.start) * index / (self.steps - 1) for index in range(self.steps)]
        whole = setting.type.whole
        return list(dict.fromkeys(round(value) if whole else float(f"{value:.6g}") for value in even))


@dataclass
class SweepPoint:
    """One tuning, and the statistics of its fights so far. Outside a sweep its `value` is None."""

    value: float | None
    content: Content
    stats: FightStats

    def label(self, run: FightResult) -> str:
        template = N_("seed {seed}") if self.value is None else N_("seed {seed} at {value:g}")
        return message(template, seed=run.seed, value=self.value)


class FightBatch:
    """Fights `runs` times under each tuning.

    Run i of each point has the seed of `setup` plus i, so that points differ by their tuning and not by luck.
    """

    def __init__(self, content: Content, setup: FightSetup, runs: int, sweep: Sweep | None = None) -> None:
        skills = [attack_id(setup.boss, name) for name in require_boss(content, setup.boss).skills]
        profile_of(content, setup.bot)
        self.setup = setup
        self.runs = runs
        self.sweep = sweep
        self.name = content.bosses[setup.boss].name
        tunings: dict[float | None, Content] = {None: content}
        if sweep:
            tunings = {value: with_settings(content, {sweep.key: value}) for value in sweep.values(content)}
        self.total = FightStats({name: AttackScore() for name in skills})
        self.points = [
            SweepPoint(value, tuned, FightStats({name: AttackScore() for name in skills}))
            for value, tuned in tunings.items()
        ]

    @property
    def size(self) -> int:
        return self.runs * len(self.points)

    def run(self, executor: Executor) -> Iterator[tuple[SweepPoint, FightResult]]:
        """Yields and counts each fight. The points take turns, so a batch that is cut short still covers them all."""
        packed_contents = [PackedContent.for_boss(point.content, self.setup.boss) for point in self.points]
        setups = (replace(self.setup, seed=self.setup.seed + run) for run in range(self.runs))
        jobs = ((index, packed, setup) for setup in setups for index, packed in enumerate(packed_contents))
        for index, result in executor.map(fight_job, jobs):
            self.points[index].stats.add(result)
            self.total.add(result)
            yield self.points[index], result

    def worst(self) -> list[tuple[SweepPoint, FightResult]]:
        runs = [(point, run) for point in self.points for run in point.stats.worst]
        return sorted(runs, key=lambda pair: pair[1].badness, reverse=True)[:WORST_KEPT]

    def as_run(self, point: SweepPoint, run: FightResult) -> BotRun:
        """A run that repeats a fight from its seed, so that no fight's input has to be kept."""
        caption = message(
            N_("The {bot} bot against {boss}, {run}: a {ending}."),
            bot=self.setup.bot,
            boss=self.name,
            run=point.label(run),
            ending=message(run.ending),
        )
        return BotRun(point.content, replace(self.setup, seed=run.seed), caption)

    def save_worst(self, folder: Path) -> None:
        for point, run in self.worst():
            bot_run = self.as_run(point, run)
            name = f"{self.setup.boss} {self.setup.bot} {point.label(run)}"
            game = run_fight(bot_run.content, bot_run.setup)[1]
            write_recording(folder / f"{name.replace(' ', '-')}{SUFFIX}", game, note=str(bot_run.caption))

    def to_json(self) -> dict[str, Any]:
        setup = self.setup
        document = {"version": 1, "boss": setup.boss, "bot": setup.bot, "seed": setup.seed, "limit": setup.limit}
        document |= {"complete": self.total.runs == self.size, **self.total.to_json()}
        document["worst"] = [{"value": point.value, **run_row(run)} for point, run in self.worst()]
        if self.sweep:
            points = [{"value": point.value, **point.stats.to_json()} for point in self.points]
            document["sweep"] = {"key": self.sweep.key, "points": points}
        return document


def fight_job(job: tuple[int, PackedContent, FightSetup]) -> tuple[int, FightResult]:
    index, packed, setup = job
    return index, run_fight(packed.open(), setup)[0]
