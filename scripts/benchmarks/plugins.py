"""From a saved plug-in to the tick that runs its new code, what plug-ins add to a tick, and what reloads keep.

The plug-ins are the guide's three, all in use in the gym.
"""

import gc
import re
import statistics
import time
from collections.abc import Iterator
from pathlib import Path

import psutil

from benchmarks import Measurement, scratch_project, seconds
from editor.documents.workspace import Workspace
from game.loading.project import Project, bundled
from game.schema.registry import Plugin
from game.session.game import Game
from game.sim.intent import NO_INPUT

NAMES = ("hook", "boomerang", "wind")
OBJECTS = """<objectgroup name="plug-ins"><object id="9001" type="anchor" x="200" y="200"/>
<object id="9002" type="wind" x="300" y="100" width="50" height="50"/></objectgroup></map>"""
VALUES = {"forms.sky.spirit1.pattern.effects": [{"id": "throw", "type": "boomerang"}]}
SAVES = 15
RELOADS = 1000
TICKS = 100
ROUNDS = 40
POLL = 0.001  # Seconds. A window looks once a frame, which adds half a frame on average.


def measure() -> Iterator[Measurement]:
    with scratch_project() as root:
        plain = Game.new(Project(root).load(), "gym")
        paths = _add_plugins(root)
        project = Project(root, values=VALUES)
        workspace = Workspace(project, project.load())
        game = Game.new(workspace.content, "gym")
        rounds = [(_tick_seconds(game), _tick_seconds(plain)) for _ in range(ROUNDS)]
        with_plugins, without = map(min, zip(*rounds, strict=True))
        yield Measurement("a tick in the gym with three plug-ins, against none", with_plugins / without, "times")
        for path in paths:
            saves = [_save(workspace, game, path) for _ in range(SAVES)]
            yield Measurement(
                f"save to effect, median, {path.name}", statistics.median(saves) * 1000, "ms", at_most=150
            )
        yield from _memory(workspace, game, paths[0])
        workspace.close()


def _add_plugins(root: Path) -> list[Path]:
    guide = (bundled() / "docs/plugins.md").read_text(encoding="utf-8")
    paths = [root / f"content/plugins/{name}.py" for name in NAMES]
    paths[0].parent.mkdir()
    for path, code in zip(paths, re.findall(r"```python\n(.*?)```", guide, re.DOTALL), strict=True):
        path.write_text(f"{code}# 0", encoding="utf-8")
    gym = root / "levels/gym.tmx"
    gym.write_text(gym.read_text(encoding="utf-8").replace("</map>", OBJECTS), encoding="utf-8")
    return paths


def _tick_seconds(game: Game) -> float:
    return seconds(lambda: [game.step(NO_INPUT) for _ in range(TICKS)])


def _save(workspace: Workspace, game: Game, path: Path) -> float:
    code, _, count = path.read_text(encoding="utf-8").rpartition("# ")
    registry = workspace.content.registry
    start = time.perf_counter()
    path.write_text(f"{code}# {int(count) + 1}", encoding="utf-8")
    while workspace.content.registry is registry:
        if time.perf_counter() - start > 10:
            raise TimeoutError(f"The save never took effect: {workspace.problems}")
        time.sleep(POLL)
        workspace.poll()
    game.queue_content(workspace.content)
    game.step(NO_INPUT)
    return time.perf_counter() - start


def _memory(workspace: Workspace, game: Game, path: Path) -> Iterator[Measurement]:
    process = psutil.Process()
    before = process.memory_info().rss
    for _ in range(RELOADS):
        _save(workspace, game, path)
    gc.collect()
    growth = (process.memory_info().rss - before) / 1e6
    yield Measurement(f"growth over {RELOADS:,} reloads, with every version on the timeline", growth, "MB")
    game.restore(game.snapshot())
    gc.collect()
    alive = sum(isinstance(each, Plugin) for each in gc.get_objects())
    yield Measurement("versions that bounded caches hold once the timeline is dropped", alive, "versions", at_most=200)
