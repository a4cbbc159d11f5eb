"""The window, the devices and the commands that a player's build has."""

import os

os.environ.setdefault("PYGLET_DEBUG_GL", "0")  # Else pyglet asks for errors after each GL call, which doubles its cost.
