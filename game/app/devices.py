"""Feeds pyglet's keyboard and pad events to the hands."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import pyglet
from pyglet.math import Vec2

from game.app.hands import Hands
from game.app.systems.base import System

FIRM = 0.5  # A trigger or a stick moved this far is meant.


def key_name(symbol: int) -> str:
    name: str = pyglet.window.key.symbol_string(symbol).lower().lstrip("_")
    return "enter" if name == "return" else name


def position_of_symbol(system: System, name: str) -> str:
    """The position of the key that pyglet gives this name on the keyboard layout in use."""
    if unnamed := re.fullmatch(r"user_key\(([0-9a-f]{1,4})\)", name):
        return system.position_of_user_key(int(unnamed[1], 16)) or name
    typed = system.layout().items()
    return next((position for position, letter in typed if " " < letter <= "~" and key_name(ord(letter)) == name), name)


class Pads:
    """All pads act as one, and may come and go."""

    def __init__(self, hands: Hands) -> None:
        self.hands = hands
        self.on_loss: Callable[[], object] = lambda: None  # Called when the pad in use goes away.
        self._in_use: Any = None
        self._without_rumble: set[Any] = set()
        with suppress(OSError, AttributeError):  # No /dev/input, or no pad support off-screen.
            self._manager = pyglet.input.ControllerManager()
            self._manager.push_handlers(on_connect=self.on_connect, on_disconnect=self.on_disconnect)
            for pad in self._manager.get_controllers():
                self.on_connect(pad)

    def on_connect(self, pad: Any) -> None:
        pad.push_handlers(self)
        try:
            pad.open()
        except (OSError, pyglet.input.DeviceException):  # Rumble is set up last, so its buttons may still work.
            self._without_rumble.add(pad)

    def on_disconnect(self, pad: Any) -> None:
        self._without_rumble.discard(pad)
        if pad is self._in_use:
            self._in_use = None
            self.hands.let_go("pad")
            self.on_loss()

    def rumble(self, strength: float, seconds: float) -> None:
        if self._in_use and self.hands.device == "pad" and self._in_use not in self._without_rumble:
            with suppress(OSError):  # It has no motor, or has just been pulled out.
                self._in_use.rumble_play_strong(strength, seconds)

    def on_button_press(self, pad: Any, button: str) -> None:
        self._set(pad, button, True)

    def on_button_release(self, pad: Any, button: str) -> None:
        self._set(pad, button, False)

    def on_stick_motion(self, pad: Any, stick: str, tilt: Vec2) -> None:
        """A pad that lies idle with a drifting stick does not steer, nor change the prompts."""
        if stick == "leftstick" and tilt.length() > FIRM:
            self._in_use, self.hands.device = pad, "pad"
        if stick == "leftstick" and pad is self._in_use:
            self.hands.stick = tilt.x, tilt.y

    def on_dpad_motion(self, pad: Any, tilt: Vec2) -> None:
        for name, down in {
            "dpleft": tilt.x < 0,
            "dpright": tilt.x > 0,
            "dpdown": tilt.y < 0,
            "dpup": tilt.y > 0,
        }.items():
            self._set(pad, name, down)

    def on_trigger_motion(self, pad: Any, trigger: str, pull: float) -> None:
        self._set(pad, trigger, pull > FIRM)

    def _set(self, pad: Any, name: str, down: bool) -> None:
        if down:
            self._in_use = pad
            self.hands.press("pad", name)
        else:
            self.hands.release("pad", name)
