"""The language, key positions and the Quit menu item on macOS."""

import ctypes
import sys
from typing import Any

from pyglet.app import cocoa
from pyglet.libs.darwin import cocoapy
from pyglet.libs.darwin.cocoapy.runtime import get_selector

from game.app.systems.base import System

assert sys.platform == "darwin"

# The positions in the order of macOS's key codes, which start at 0. A dash stands for Return, Tab or Space.
KEY_CODE_ORDER = """
    a s d f h g z x c v iso b q w e r y t 1 2 3 4 6 5 equal 9 7 minus 8 0 bracketright o u bracketleft i p - l j
    apostrophe k semicolon backslash comma slash n m period - - grave
"""
KEY_CODES = {code: position for code, position in enumerate(KEY_CODE_ORDER.split()) if position != "-"}
KEY_CODE_OF = {position: code for code, position in KEY_CODES.items()}

graphics = ctypes.CDLL("/System/Library/Frameworks/ApplicationServices.framework/ApplicationServices")
graphics.CGEventCreateKeyboardEvent.restype = ctypes.c_void_p


class MacOS(System):
    def __init__(self, window: Any) -> None:
        super().__init__(window)
        self._application = cocoa.NSApplication.sharedApplication()
        # pyglet's Quit item, the last in its menu, ends the process at once. With this action it reaches the window's
        # delegate instead, which sends `on_close`.
        menu = self._application.mainMenu().itemAtIndex_(0).submenu()
        menu.itemAtIndex_(menu.numberOfItems() - 1).setAction_(get_selector("windowShouldClose:"))

    def language(self) -> str:
        first = cocoapy.ObjCClass("NSLocale").preferredLanguages().firstObject()
        return str(cocoapy.cfstring_to_string(first)) if first else ""

    def key_position(self) -> str | None:
        event = self._application.currentEvent()
        is_key = event is not None and event.type() in (cocoapy.NSKeyDown, cocoapy.NSKeyUp)
        return KEY_CODES.get(event.keyCode()) if is_key else None

    def _character_at(self, position: str) -> str:
        event = ctypes.c_void_p(graphics.CGEventCreateKeyboardEvent(None, KEY_CODE_OF[position], True))
        graphics.CGEventSetFlags(event, ctypes.c_uint64(0))  # As if no modifier were held.
        length = ctypes.c_ulong()
        character = ctypes.c_uint16()
        graphics.CGEventKeyboardGetUnicodeString(
            event, ctypes.c_ulong(1), ctypes.byref(length), ctypes.byref(character)
        )
        cocoapy.cf.CFRelease(event)
        return chr(character.value) if length.value else ""
