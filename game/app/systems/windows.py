"""The language, key positions, the input method and vsync on Windows."""

import ctypes
import locale
import sys
from collections.abc import Callable
from ctypes import wintypes
from functools import partial
from typing import Any

from pyglet.libs.win32 import constants

from game.app.keyboard import SCANCODE_OF, SCANCODES
from game.app.systems.base import System

assert sys.platform == "win32"

KEY_MESSAGES = constants.WM_KEYDOWN, constants.WM_KEYUP, constants.WM_SYSKEYDOWN, constants.WM_SYSKEYUP
MAPVK_VK_TO_VSC, MAPVK_VSC_TO_VK, MAPVK_VK_TO_CHAR = 0, 1, 2
IACE_DEFAULT = 0x10
map_key = ctypes.windll.user32.MapVirtualKeyW


class Windows(System):
    def __init__(self, window: Any) -> None:
        super().__init__(window)
        self._input_method_allowed = True
        for message in KEY_MESSAGES:
            window._event_handlers[message] = partial(self._on_key, window._event_handlers[message])
        # In a window pyglet turns vsync off, whatever it is asked for. Setting it on the GL context works.
        window.set_vsync = partial(self._set_vsync, window.set_vsync)
        window.set_vsync(window.vsync)

    def language(self) -> str:
        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")

    def _set_vsync(self, pyglet_set_vsync: Callable[[bool], None], vsync: bool) -> None:
        pyglet_set_vsync(vsync)
        self.window.context.set_vsync(vsync)

    def _on_key(self, handle: Callable[[int, int, int], int | None], message: int, key: int, flags: int) -> int | None:
        self._scancode = flags >> 16 & 0x1FF  # The ninth bit tells the keypad's slash from the main one.
        result = handle(message, key, flags)
        self._scancode = 0
        return result

    def _character_at(self, position: str) -> str:
        virtual_key = map_key(SCANCODE_OF[position], MAPVK_VSC_TO_VK)
        code = map_key(virtual_key, MAPVK_VK_TO_CHAR) & 0xFFFF  # The top bit marks a dead key.
        return chr(code) if code else ""

    def position_of_user_key(self, code: int) -> str | None:
        return SCANCODES.get(map_key(code, MAPVK_VK_TO_VSC))

    def allow_input_method(self, allowed: bool) -> None:
        if allowed != self._input_method_allowed:
            self._input_method_allowed = allowed
            handle = wintypes.HWND(self.window._hwnd)
            ctypes.windll.imm32.ImmAssociateContextEx(handle, None, IACE_DEFAULT if allowed else 0)
