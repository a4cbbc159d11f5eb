"""From a saved sheet to the frame that shows it, and the draw calls that actors with frames add."""

import statistics
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING
from unittest.mock import patch

from PIL import Image

from benchmarks import Measurement, scratch_project
from editor.documents.rig_import import import_rig
from editor.documents.scaffolding import add_files
from game.app.launch import Launch
from game.loading.project import Project
from game.schema.declare import DT
from game.schema.sheets import Grid
from game.session.game import Game
from game.sim.commands import Spawn

if TYPE_CHECKING:
    from game.app.window import GameWindow

SAVES = 15
ACTORS = 20
FRAME = 64  # Pixels a side, in a sheet of 8 × 8 frames.


def measure() -> Iterator[Measurement]:
    from game.app.window import GameWindow

    with scratch_project() as root:
        project = Project(root)
        _save(root / "imp.png", rows=8)
        files = import_rig(project, project.load(), "imp", root / "imp.png", Grid(width=FRAME, height=FRAME)).files
        add_files(project, files, {})
        window = GameWindow(Launch(project, game := Game.new(project.load(), "gym")), (320, 180))
        alone = _draw_calls(window)
        for count in range(ACTORS):
            game.send(Spawn("imp", game.state.room.player.x + count / 4, game.state.room.player.y))
        yield Measurement(f"draw calls added by {ACTORS} actors", _draw_calls(window) - alone, "calls", at_most=0)
        for name, growth in (("of the same size", 0), ("that has grown", 1)):
            waits = [_wait_for_sheet(window, rows=9 + growth * count) for count in range(SAVES)]
            yield Measurement(f"a saved sheet {name} shows, median", statistics.median(waits), "ms", at_most=300)
            yield Measurement(f"a saved sheet {name} shows, slowest", max(waits), "ms", at_most=300)
        window.close()


def _save(path: Path, rows: int) -> None:
    Image.effect_noise((8 * FRAME, rows * FRAME), 60).save(path)


def _draw_calls(window: "GameWindow") -> int:
    from arcade.gl import Geometry

    window.frame(DT)
    with patch.object(Geometry, "render", autospec=True, side_effect=Geometry.render) as render:
        window.frame(DT)
    return render.call_count


def _wait_for_sheet(window: "GameWindow", rows: int) -> float:
    """The milliseconds of real time, at 60 frames a second, with no editor to hear of the save."""
    textures = window.renderer.screen.textures
    before = textures.sheets["imp"]
    _save(textures.root / "content/art/imp.png", rows)
    start = last = time.perf_counter()
    while textures.sheets["imp"] is before:
        time.sleep(max(0.0, last + DT - time.perf_counter()))
        seconds, last = time.perf_counter() - last, time.perf_counter()
        window.frame(seconds)
    return (time.perf_counter() - start) * 1000
