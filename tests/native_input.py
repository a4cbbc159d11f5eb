"""Sends a window the operating system's own input events, to test the code that translates them."""

import ctypes
import os
import subprocess
import sys
from contextlib import contextmanager

import pyglet
import pytest

not_on_macos = pytest.mark.skipif(sys.platform == "darwin", reason="it sends X11's or Windows's own events")

if sys.platform == "win32":
    from ctypes import wintypes

    user32 = ctypes.WinDLL("user32")
    user32.PostMessageW.argtypes = wintypes.HWND, wintypes.UINT, wintypes.WPARAM, wintypes.LPARAM
    WM_KEYDOWN, WM_KEYUP, WM_LBUTTONDOWN, WM_LBUTTONUP = 0x100, 0x101, 0x201, 0x202

    def key(window, scancode, down, virtual_key=None):
        virtual_key = virtual_key or user32.MapVirtualKeyW(scancode, 1)
        flags = 1 | scancode << 16 | (0 if down else 3 << 30)
        user32.PostMessageW(window._hwnd, WM_KEYDOWN if down else WM_KEYUP, virtual_key, flags)

    def mouse_button(window, x, y, down):
        """In the screen's own pixels, from the window's top left."""
        user32.PostMessageW(window._view_hwnd, WM_LBUTTONDOWN if down else WM_LBUTTONUP, int(down), x | y << 16)

elif sys.platform == "linux":
    from pyglet.libs.x11 import xlib

    def _send(window, target, event):
        xlib.XSendEvent(window._x_display, target, False, 0, event)
        xlib.XSync(window._x_display, False)

    def key(window, scancode, down, shift=False):
        event = xlib.XEvent()
        event.xkey.type = xlib.KeyPress if down else xlib.KeyRelease
        event.xkey.window = window._window
        event.xkey.keycode = scancode + 8
        event.xkey.state = xlib.ShiftMask if shift else 0
        _send(window, window._window, event)

    def mouse_button(window, x, y, down):
        """In the screen's own pixels, from the window's top left."""
        event = xlib.XEvent()
        event.xbutton.type = xlib.ButtonPress if down else xlib.ButtonRelease
        event.xbutton.window = window._view
        event.xbutton.button = 1
        event.xbutton.x, event.xbutton.y = x, y
        _send(window, window._view, event)


def set_screen_scale(monkeypatch, scale):
    screen = type(pyglet.display.get_display().get_default_screen())
    monkeypatch.setattr(screen, "get_dpi", lambda _: round(96 * scale))
    monkeypatch.setattr(screen, "get_scale", lambda _: scale)


@contextmanager
def x11_layout(name):
    """Changes the keyboard layout of the tests' own virtual screen."""
    command = ["setxkbmap", "-display", os.environ["DISPLAY"]]
    subprocess.run([*command, name], check=True)
    try:
        yield
    finally:
        subprocess.run([*command, "us"], check=True)
