"""From a saved file, or a moved slider, to the tick that plays it: in this game, and in one ten times as large."""

import gc
import shutil
import statistics
import sys
import time
from collections import deque
from collections.abc import Iterator
from pathlib import Path

from benchmarks import Measurement, scratch_project
from editor.documents.search import setting_at
from editor.documents.workspace import Workspace
from game.loading.project import Project
from game.session.game import Game
from game.sim.intent import NO_INPUT

SAVES = 30
JUMP_SPEED = "player.movement.jump.speed"
BOSS_TELEGRAPH = "bosses.duellist.patterns.overhead.telegraph"
POLL = 0.001  # Seconds. A window looks once a frame, which adds half a frame on average.
COPIED_FOLDERS = ("content/bosses", "content/enemies", "content/feedback", "content/clips", "content/rigs", "levels")


def measure() -> Iterator[Measurement]:
    opened: deque[object] = deque(maxlen=1000)
    sys.addaudithook(lambda event, details: opened.append(details) if event == "open" else None)
    for times in (1, 10):
        with scratch_project() as root:
            _multiply(root, times)
            project = Project(root)
            workspace = Workspace(project, project.load())
            game = Game.new(workspace.content, "gym")
            gc.collect()
            gc.freeze()  # As the window does.
            size = f"{len(workspace.files)} files"
            saves = [_save(workspace, game, 10.0 + count / 4) for count in range(SAVES)]
            mark = 17 if times == 1 else 50
            yield Measurement(f"save to effect, median, {size}", statistics.median(saves) * 1000, "ms", at_most=mark)
            opened.clear()
            drags = [_drag(workspace, game, JUMP_SPEED, 20.0 + count / 4) for count in range(SAVES)]
            yield Measurement(f"files opened by {SAVES} moves of a slider, {size}", len(opened), "files", at_most=0)
            yield Measurement(
                f"slider to the end of the next tick, median, {size}", statistics.median(drags) * 1000, "ms", at_most=5
            )
            drags = [_drag(workspace, game, BOSS_TELEGRAPH, 0.5 + count / 100) for count in range(SAVES)]
            yield Measurement(f"the same for a boss's attack, {size}", statistics.median(drags) * 1000, "ms", at_most=5)
            workspace.close()
            gc.unfreeze()


def _multiply(root: Path, times: int) -> None:
    """Copies every boss, enemy, rig, feedback preset and level under new names."""
    for path in [path for family in COPIED_FOLDERS for path in (root / family).iterdir()]:
        for count in range(1, times):
            copy = path.with_stem(f"{path.stem}_{count}")
            if (path / "boss.toml").exists():
                shutil.copytree(path, copy)
            elif path.suffix in (".toml", ".tmx"):
                shutil.copy(path, copy)


def _save(workspace: Workspace, game: Game, speed: float) -> float:
    path = workspace.project.path_of("player.movement")
    old = f"\nspeed = {game.content.movement.jump.speed}"
    text = path.read_text(encoding="utf-8").replace(old, f"\nspeed = {speed}", 1)
    start = time.perf_counter()
    path.write_text(text, encoding="utf-8")
    while workspace.content.movement.jump.speed != speed:
        if time.perf_counter() - start > 10:
            raise TimeoutError(f"The save never took effect: {workspace.problems}")
        time.sleep(POLL)
        workspace.poll()
    return _time_after_next_tick(workspace, game, JUMP_SPEED, speed) - start


def _drag(workspace: Workspace, game: Game, key: str, value: float) -> float:
    start = time.perf_counter()
    workspace.edit(key, value)
    return _time_after_next_tick(workspace, game, key, value) - start


def _time_after_next_tick(workspace: Workspace, game: Game, key: str, value: float) -> float:
    game.queue_content(workspace.content)
    game.step(NO_INPUT)
    end = time.perf_counter()
    setting = setting_at(game.content, key)
    assert setting and setting.value == value
    return end
