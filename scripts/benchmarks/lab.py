"""The balance lab: bots' fights, on one worker and on two, the search for exploits, and fairness."""

import gc
import tracemalloc
from collections.abc import Iterator
from functools import partial

from benchmarks import Measurement, seconds
from editor.analysis.executor import Executor
from editor.analysis.exploits.search import ExploitSearch
from editor.analysis.fairness.verdicts import judge, resolve_skills
from editor.analysis.fights.fight import TIME_LIMIT, FightSetup
from editor.analysis.fights.fight_batch import FightBatch
from game.loading.project import Project, bundled
from game.schema.content import Content
from game.schema.declare import TICK_RATE

FEW = 3
MANY = 24


def _speed(content: Content, boss: str, runs: int, workers: int = 0, limit: int = TIME_LIMIT) -> float:
    """How many times faster than real time a batch of fights runs, counting the start of any workers."""
    batch = FightBatch(content, FightSetup(boss, "average", 0, limit), runs)
    took = seconds(lambda: sum(1 for _ in batch.run(Executor(workers))))
    return batch.total.ticks / TICK_RATE / took


def _peak_memory(content: Content, boss: str, runs: int) -> float:
    """The most kB that Python holds in the process that hands out short fights and adds them up."""
    gc.collect()
    tracemalloc.start()
    _speed(content, boss, runs, workers=2, limit=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e3


def measure() -> Iterator[Measurement]:
    content = Project(bundled()).load()
    for boss in content.bosses:
        yield Measurement(
            f"the average bot against {boss}", _speed(content, boss, FEW), "times real time", at_least=100
        )
    one, two = (_speed(content, boss, MANY, workers) for workers in (1, 2))
    yield Measurement(f"two workers against one, over {MANY} fights", two / one, "times", at_least=1.7)
    for boss in content.bosses:
        took = seconds(partial(list, ExploitSearch(content, boss).run(Executor(2))))
        yield Measurement(f"the exploits of {boss}, on two workers", took, "s", at_most=120)
    for runs in (100, 2000):
        yield Measurement(f"peak memory over {runs} fights", _peak_memory(content, boss, runs), "kB")
    for boss in content.bosses:
        times = {skill: seconds(partial(judge, content, skill)) for skill in resolve_skills(content, boss, [])}
        slowest = max(times, key=times.__getitem__)
        yield Measurement(f"the fairness of {slowest}, its boss's slowest", times[slowest], "s", at_most=5)
        yield Measurement(f"the fairness of all of {boss}, on one core", sum(times.values()), "s", at_most=40)
