"""What is known about the display before arcade is imported."""

import os
import sys

DEFAULT_SIZE = 1280, 720
NO_OPENGL = "The game needs a window with OpenGL 3.3, and could not get one. Install or update the graphics driver."


def has_display() -> bool:
    return sys.platform != "linux" or bool(os.environ.get("DISPLAY") or os.environ.get("ARCADE_HEADLESS"))
