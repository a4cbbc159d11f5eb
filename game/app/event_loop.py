"""Runs frames inside pyglet's event loop."""

import sys
from collections.abc import Callable

import pyglet


def run_event_loop(frame: Callable[[], None], is_done: Callable[[], bool]) -> None:
    """Handles events and calls `frame` in turn, until `is_done`. `frame` must do its own waiting."""
    errors: list[BaseException] = []

    def step(seconds: float) -> None:
        try:
            if sys.platform == "linux":
                pyglet.app.platform_event_loop.step(0)  # pyglet reads pads only in a step that finds no window event.
            if not (errors or is_done()):
                frame()
        except BaseException as error:  # macOS calls this from C, as Windows does during a drag. Both would drop it.
            errors.append(error)
        if errors or is_done():
            pyglet.app.exit()

    pyglet.clock.schedule(step)
    try:
        pyglet.app.run(None)
    finally:
        pyglet.clock.unschedule(step)
    if errors:
        raise errors[0]
