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

from benchmarks import Measurement, percentile, scratch_project, seconds
from game.app.launch import Launch
from game.loading.project import Project
from game.schema.declare import DT
from game.session.game import Game
from game.sim.commands import LoadLevel, SetCheat

if TYPE_CHECKING:
    from editor.overlay.editor import Editor

WARM_UP = 120
FRAMES = 900
GL_FRAMES = 30
GL_CALLS = ("glDrawArraysInstanced", "glDrawElementsInstanced", "glDrawElements", "glClear")
KEYS = {"d": (0, 50), "a": (70, 85), "space": (20, 35), "j": (55, 58), "k": (100, 104), "l": (110, 112)}
KEY_CYCLE = 120  # Frames after which the keys come round again.


class HookTimer:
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


def measure() -> Iterator[Measurement]:
    from editor.overlay.docking import LAYOUTS
    from editor.overlay.editor import Editor
    from game.app.window import GameWindow

    with scratch_project() as root:
        project = Project(root)
        window = GameWindow(Launch(project, Game.new(project.load(), "spider_guard")))
        window.attach(editor := Editor(window))
        timer = HookTimer(editor)
        editor.toggle()
        yield from _fight(editor, timer, "overlay closed", 2, None)
        editor.toggle()
        for layout in LAYOUTS:
            editor.docking.switch(layout)
            yield from _fight(editor, timer, f"{layout} layout", 6, 4)
        editor.close()
        window.close()
        gc.unfreeze()


def _fight(
    editor: "Editor", timer: HookTimer, name: str, frame_limit: float, editor_limit: float | None
) -> Iterator[Measurement]:
    window = editor.window
    frame_times = []
    editor_times = []
    window.launch.game.send(LoadLevel())
    window.launch.game.send(SetCheat("god", True))
    with ExitStack() as stubs:
        for call in GL_CALLS:
            stubs.enter_context(patch(f"pyglet.gl.{call}", lambda *_: None))
        for frame in range(-WARM_UP, FRAMES):
            if frame == 0:
                gc.collect()
                gc.freeze()  # As the window does.
            for key, (down, up) in KEYS.items():
                (window.input_state.press if down <= frame % KEY_CYCLE < up else window.input_state.release)(
                    "keyboard", key
                )
            timer.total = 0.0
            start = time.thread_time()
            window.frame(DT)
            frame_times.append((time.thread_time() - start) * 1000)
            editor_times.append(timer.total * 1000)
    if editor.errors.failures:
        raise next(iter(editor.errors.failures.values()))
    frame_times = frame_times[WARM_UP:]
    editor_times = editor_times[WARM_UP:]
    yield Measurement(f"{name}: Python a frame, median", statistics.median(frame_times), "ms")
    yield Measurement(
        f"{name}: Python a frame, 99th percentile", percentile(frame_times, 0.99), "ms", at_most=frame_limit
    )
    yield Measurement(
        f"{name}: the editor's part, 99th percentile", percentile(editor_times, 0.99), "ms", at_most=editor_limit
    )

    def finished() -> None:
        window.frame(DT)
        window.ctx.finish()

    drawn = statistics.median(seconds(finished) for _ in range(GL_FRAMES)) * 1000
    yield Measurement(f"{name}: GL a frame, median", drawn - statistics.median(frame_times), "ms")
