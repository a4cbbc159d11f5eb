"""The lab's searches on two workers: a tuning of three settings, and the whole fairness check of each boss."""

from collections.abc import Iterator
from dataclasses import replace

from benchmarks import Measurement, seconds
from editor.analysis.executor import Executor
from editor.analysis.fairness.check import FairnessCheck
from editor.analysis.fights.fight import FightSetup
from editor.analysis.tuning.goals import parse_goal
from editor.analysis.tuning.ranges import parse_vary
from editor.analysis.tuning.search import TuningSearch
from game.loading.assembly import ContentPatch
from game.loading.project import Project, bundled
from game.schema.content import Content
from game.schema.level import LevelObject

WORKERS = 2
RANGES = (
    "bosses.duellist.boss.hp=400:3000",
    "rules.difficulty.damage=0.5:2",
    "bosses.duellist.patterns.overhead.telegraph=0.2:1",
)
GOALS = ("win_rate=0.6", "win_seconds=90")
PAIR = ("duellist", "spider_guard")


def _seconds_to_run(search: FairnessCheck | TuningSearch) -> float:
    return seconds(lambda: list(search.run(Executor(WORKERS))))


def _with_pair(content: Content) -> Content:
    """The content with both bosses of the pair in the arena of the first."""
    (start,) = content.boss_starts(PAIR[0])
    level = content.levels[PAIR[0]]
    placed = content.registry.classes["level_object"]["boss"]
    bosses = [
        LevelObject(10_000 + index, "", placed(kind=kind), start.x + 4 * index, start.y, 0, 0, ())
        for index, kind in enumerate(PAIR)
    ]
    others = [obj for obj in level.objects if not isinstance(obj.props, placed)]
    return ContentPatch(levels={PAIR[0]: replace(level, objects=(*others, *bosses))}).applied_to(content)


def measure() -> Iterator[Measurement]:
    content = Project(bundled()).load()
    for boss in content.bosses:
        took = _seconds_to_run(FairnessCheck(content, boss, []))
        yield Measurement(f"the fairness of {boss}, with its sequences", took, "s", at_most=40)
    paired = FairnessCheck(_with_pair(content), PAIR[0], [])
    took = _seconds_to_run(paired)
    name = f"the fairness of {PAIR[0]} beside {PAIR[1]}, with {len(paired.overlaps)} overlaps"
    yield Measurement(name, took, "s", at_most=40)
    setup = FightSetup("duellist", "average", 0)
    search = TuningSearch(content, setup, [*map(parse_vary, RANGES)], [*map(parse_goal, GOALS)])
    took = _seconds_to_run(search)
    yield Measurement(f"a tuning of three settings, in {search.fights} fights", took, "s", at_most=300)
