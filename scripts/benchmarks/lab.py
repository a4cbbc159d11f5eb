"""The balance lab: bots' fights, on one worker and on two, and the fairness check."""

import gc
import tracemalloc
from collections.abc import Iterator
from functools import partial

from benchmarks import Figure, seconds
from editor.analysis.executor import Executor
from editor.analysis.fairness.verdicts import judge, skills_of
from editor.analysis.fights.fight import LIMIT, Match
from editor.analysis.fights.simulation import Simulation
from game.loading.project import Project, bundled
from game.schema.content import Content
from game.schema.declare import TICK_RATE

FEW, MANY = 3, 24


def _pace(content: Content, boss: str, runs: int, workers: int = 0, limit: int = LIMIT) -> float:
    """In times real time, with the start of any workers counted."""
    simulation = Simulation(content, Match(boss, "average", 0, limit), runs)
    took = seconds(lambda: sum(1 for _ in simulation.run(Executor(workers))))
    return simulation.total.ticks / TICK_RATE / took


def _peak(content: Content, boss: str, runs: int) -> float:
    """The most that Python holds in the process that hands out these short fights and adds them up, in kB."""
    gc.collect()
    tracemalloc.start()
    _pace(content, boss, runs, workers=2, limit=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e3


def measure() -> Iterator[Figure]:
    content = Project(bundled()).load()
    for boss in content.bosses:
        yield Figure(f"the average bot against {boss}", _pace(content, boss, FEW), "times real time", at_least=100)
    one, two = (_pace(content, boss, MANY, workers) for workers in (1, 2))
    yield Figure(f"two workers against one, over {MANY} fights", two / one, "times", at_least=1.7)
    for runs in (100, 2000):
        yield Figure(f"peak memory over {runs} fights", _peak(content, boss, runs), "kB")
    for boss in content.bosses:
        took = {skill: seconds(partial(judge, content, skill)) for skill in skills_of(content, boss, [])}
        slowest = max(took, key=took.__getitem__)
        yield Figure(f"the fairness of {slowest}, its boss's slowest", took[slowest], "s", at_most=5)
        yield Figure(f"the fairness of all of {boss}, on one core", sum(took.values()), "s", at_most=40)
