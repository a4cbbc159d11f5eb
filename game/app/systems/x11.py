"""Key positions on X11."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pyglet.libs.x11 import xlib

from game.app.keyboard import SCANCODE_OF, SCANCODES
from game.app.systems.base import System

KEYCODE_OFFSET = 8  # An X11 keycode is the scancode plus this.
LAST_LATIN_1 = 0xFF  # Up to here a keysym is its character's code point.


class X11(System):
    def __init__(self, window: Any) -> None:
        super().__init__(window)
        self._scancodes_down: set[int] = set()
        window.push_handlers(on_deactivate=self._scancodes_down.clear)
        for handlers in (window._event_handlers, window._view_event_handlers):
            for kind in (xlib.KeyPress, xlib.KeyRelease):
                handlers[kind] = partial(self._on_key, handlers[kind])

    def _on_key(self, handle: Callable[[Any], None], event: Any) -> None:
        self._scancode = event.xkey.keycode - KEYCODE_OFFSET
        if event.type == xlib.KeyRelease:
            self._scancodes_down.discard(self._scancode)
        elif self._scancode not in self._scancodes_down:
            self._scancodes_down.add(self._scancode)
            # pyglet drops a press as a repeat if it missed that symbol's release: because the window had lost the
            # focus, or because Shift changed the symbol while the key was down.
            self.window.pressed_keys = set()
        handle(event)
        self._scancode = 0

    def _character_at(self, position: str) -> str:
        keysym = xlib.XKeycodeToKeysym(self.window._x_display, SCANCODE_OF[position] + KEYCODE_OFFSET, 0)
        return chr(keysym) if 0 < keysym <= LAST_LATIN_1 else ""

    def position_of_user_key(self, code: int) -> str | None:
        return SCANCODES.get(code - KEYCODE_OFFSET)
