"""How long a dragged platform takes to reach the game, and to have a 3 s trail run under it."""

import statistics
from collections.abc import Iterator
from pathlib import Path

from benchmarks import Measurement, percentile, scratch_project, seconds
from benchmarks.levels import caves, save_large_map
from editor.analysis.trails import IMMEDIATE_TICKS, Trail
from editor.documents.maps import edits
from editor.documents.workspace import Workspace
from game.loading.project import Project
from game.schema import content_keys
from game.session.game import Game
from game.session.playback import ScriptPlayback
from game.session.script import parse_script

STEPS = 60
SCRIPT = "30 right\n20 right jump\n40 right\n20 left jump\n80 left"


def measure() -> Iterator[Measurement]:
    with scratch_project() as root:
        levels = Project(root).load().levels
        largest = max(levels, key=lambda name: levels[name].width * levels[name].height)
        yield from _drag(root, largest, f"{largest}, the largest shipped room")
        save_large_map(root, caves, 0)
        yield from _drag(root, "large", "a 500 × 200 map")


def _drag(root: Path, level: str, name: str) -> Iterator[Measurement]:
    project = Project(root)
    workspace = Workspace(project, project.load())
    game = Game.new(workspace.content, level)
    for intent in ScriptPlayback(parse_script(SCRIPT, "script", game.content), game):
        game.step(intent)
    key, (x, y) = content_keys.level(level), game.content.levels[level].spawn
    editable = workspace.maps[key]
    document, platform = edits.added(editable, workspace.files[key], "platform", (x + 3, y + 2), (3, 0.5))
    edit_times, total_times = [], []
    for step in range(STEPS):
        files = {**workspace.files, key: edits.moved(editable, document, [platform], step / 10, 0)}
        edit_times.append(seconds(lambda: workspace.commit(files)))  # noqa: B023
        trail = seconds(lambda: Trail(game.log, 0, IMMEDIATE_TICKS, workspace.content).extend(IMMEDIATE_TICKS))
        total_times.append(edit_times[-1] + trail)
    assert workspace.content.levels[level].by_id[int(platform)]
    workspace.close()
    yield Measurement(f"{name}: a step of a drag, median", statistics.median(edit_times) * 1000, "ms", at_most=16)
    yield Measurement(f"{name}: with its 3 s trail, median", statistics.median(total_times) * 1000, "ms", at_most=33)
    yield Measurement(f"{name}: likewise, 95th percentile", percentile(total_times, 0.95) * 1000, "ms", at_most=33)
