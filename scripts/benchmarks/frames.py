"""Our Python's time in a frame of a boss fight, with the overlay closed and in each layout, and GL's time apart.

Python's time is the main thread's CPU time while GL's drawing calls are stubbed out, since software GL does part of its
work inside them. GL's time is the rest of a finished frame's wall time with those calls in place.
"""

import gc
import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any
from unittest.mock import patch

from benchmarks import Figure, percentile, scratch_project, seconds
from game.app.launch import Launch
from game.loading.project import Project
from game.schema.declare import DT
from game.session.game import Game
from game.sim.commands import GoTo, SetCheat

if TYPE_CHECKING:
    from editor.overlay.editor import Editor

WARM_UP, FRAMES, DRAWN = 120, 900, 30
GL_CALLS = ("glDrawArraysInstanced", "glDrawElementsInstanced", "glDrawElements", "glClear")
KEYS = {"d": (0, 50), "a": (70, 85), "space": (20, 35), "j": (55, 58), "k": (100, 104), "l": (110, 112)}
ROUND = 120  # Frames after which the keys come round again.


class Stopwatch:
    """Adds up the CPU time that is spent in an editor's hooks."""

    def __init__(self, editor: "Editor") -> None:
        self.total = 0.0
        for hook in ("before_ticks", "after_tick", "draw"):
            setattr(editor, hook, self._timed(getattr(editor, hook)))

    def _timed(self, work: Callable[..., None]) -> Callable[..., None]:
        def timed(*args: Any) -> None:
            start = time.thread_time()
            work(*args)
            self.total += time.thread_time() - start

        return timed


def measure() -> Iterator[Figure]:
    from editor.overlay.docking import LAYOUTS
    from editor.overlay.editor import Editor
    from game.app.window import GameWindow

    with scratch_project() as root:
        project = Project(root)
        window = GameWindow(Launch(project, Game.new(project.load(), "spider_guard")))
        window.attach(editor := Editor(window))
        watch = Stopwatch(editor)
        editor.toggle()
        yield from _fight(editor, watch, "overlay closed", 2, None)
        editor.toggle()
        for layout in LAYOUTS:
            editor.docking.switch(layout)
            yield from _fight(editor, watch, f"{layout} layout", 6, 4)
        editor.close()
        window.close()
        gc.unfreeze()


def _fight(editor: "Editor", watch: Stopwatch, name: str, most: float, share: float | None) -> Iterator[Figure]:
    window, wholes, parts = editor.window, [], []
    window.launch.game.send(GoTo())
    window.launch.game.send(SetCheat("god", True))
    with ExitStack() as stubs:
        for call in GL_CALLS:
            stubs.enter_context(patch(f"pyglet.gl.{call}", lambda *_: None))
        for frame in range(-WARM_UP, FRAMES):
            if frame == 0:
                gc.collect()
                gc.freeze()  # As the window does.
            for key, (down, up) in KEYS.items():
                (window.hands.press if down <= frame % ROUND < up else window.hands.release)("keyboard", key)
            watch.total, start = 0.0, time.thread_time()
            window.frame(DT)
            wholes.append((time.thread_time() - start) * 1000)
            parts.append(watch.total * 1000)
    if editor.errors.failures:
        raise next(iter(editor.errors.failures.values()))
    wholes, parts = wholes[WARM_UP:], parts[WARM_UP:]
    yield Figure(f"{name}: Python a frame, median", statistics.median(wholes), "ms")
    yield Figure(f"{name}: Python a frame, 99th percentile", percentile(wholes, 0.99), "ms", at_most=most)
    yield Figure(f"{name}: the editor's part, 99th percentile", percentile(parts, 0.99), "ms", at_most=share)

    def finished() -> None:
        window.frame(DT)
        window.ctx.finish()

    drawn = statistics.median(seconds(finished) for _ in range(DRAWN)) * 1000
    yield Figure(f"{name}: GL a frame, median", drawn - statistics.median(wholes), "ms")
