"""Feeds pyglet's keyboard and pad events to the hands."""

from contextlib import suppress
from typing import Any

import pyglet
from pyglet.math import Vec2

from game.app.hands import Hands

TRIGGER_PULL = 0.5


def key_name(symbol: int) -> str:
    name: str = pyglet.window.key.symbol_string(symbol).lower().lstrip("_")
    return "enter" if name == "return" else name


class Pads:
    """All pads act as one, and may come and go."""

    def __init__(self, hands: Hands) -> None:
        self.hands = hands
        with suppress(OSError, AttributeError):  # No /dev/input, or no pad support off-screen.
            self._manager = pyglet.input.ControllerManager()
            self._manager.push_handlers(on_connect=self.on_connect, on_disconnect=self.on_disconnect)
            for pad in self._manager.get_controllers():
                self.on_connect(pad)

    def on_connect(self, pad: Any) -> None:
        with suppress(OSError, pyglet.input.DeviceException):  # Pulled out again, or not ours to read.
            pad.open()
            pad.push_handlers(self)

    def on_disconnect(self, pad: Any) -> None:
        self.hands.let_go("pad")

    def on_button_press(self, pad: Any, button: str) -> None:
        self.hands.press("pad", button)

    def on_button_release(self, pad: Any, button: str) -> None:
        self.hands.release("pad", button)

    def on_stick_motion(self, pad: Any, stick: str, tilt: Vec2) -> None:
        if stick == "leftstick":
            self.hands.stick = tilt.x, tilt.y

    def on_dpad_motion(self, pad: Any, tilt: Vec2) -> None:
        for name, down in {
            "dpleft": tilt.x < 0,
            "dpright": tilt.x > 0,
            "dpdown": tilt.y < 0,
            "dpup": tilt.y > 0,
        }.items():
            self._set(name, down)

    def on_trigger_motion(self, pad: Any, trigger: str, pull: float) -> None:
        self._set(trigger, pull > TRIGGER_PULL)

    def _set(self, name: str, down: bool) -> None:
        (self.hands.press if down else self.hands.release)("pad", name)
