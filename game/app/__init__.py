"""The window, input devices, menus and commands of the player's build."""

import os

os.environ.setdefault("PYGLET_DEBUG_GL", "0")  # Else pyglet asks for errors after each GL call, which doubles its cost.
# On every Mac, let Cocoa run the event loop. pyglet's other loop there takes only one event in each frame.
os.environ.setdefault("PYGLET_OSX_ALT_LOOP", "1")
