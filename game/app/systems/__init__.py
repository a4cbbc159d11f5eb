"""What the window needs from each operating system that pyglet does not offer."""

import sys

import arcade

from game.app.systems.base import System


def system_for(window: arcade.Window) -> System:
    if window.headless:
        return System(window)
    if sys.platform == "win32":
        from game.app.systems.windows import Windows as Native
    elif sys.platform == "darwin":
        from game.app.systems.macos import MacOS as Native
    else:
        from game.app.systems.x11 import X11 as Native
    return Native(window)
