"""Passes pyglet's gamepad events to the `InputState`, and plays rumble."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import pyglet
from pyglet.math import Vec2

from game.app.input_state import InputState

THRESHOLD = 0.5  # A trigger or a stick that is moved this far counts as deliberate input.


class Gamepads:
    """All connected pads act as one. They may be plugged in and out at any time."""

    def __init__(self, input_state: InputState) -> None:
        self.input_state = input_state
        self.on_active_pad_lost: Callable[[], object] = lambda: None
        self._active_pad: Any = None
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
        if pad is self._active_pad:
            self._active_pad = None
            self.input_state.release_all("pad")
            self.on_active_pad_lost()

    def rumble(self, strength: float, seconds: float) -> None:
        if self._active_pad and self.input_state.device == "pad" and self._active_pad not in self._without_rumble:
            with suppress(OSError):  # The pad has no motor, or has just been unplugged.
                self._active_pad.rumble_play_strong(strength, seconds)

    def on_button_press(self, pad: Any, button: str) -> None:
        self._set_button(pad, button, True)

    def on_button_release(self, pad: Any, button: str) -> None:
        self._set_button(pad, button, False)

    def on_stick_motion(self, pad: Any, stick: str, tilt: Vec2) -> None:
        """An idle pad with a drifting stick neither moves the player nor changes the button prompts."""
        if stick == "leftstick" and tilt.length() > THRESHOLD:
            self._active_pad = pad
            self.input_state.device = "pad"
        if stick == "leftstick" and pad is self._active_pad:
            self.input_state.stick = tilt.x, tilt.y

    def on_dpad_motion(self, pad: Any, tilt: Vec2) -> None:
        for name, down in {
            "dpleft": tilt.x < 0,
            "dpright": tilt.x > 0,
            "dpdown": tilt.y < 0,
            "dpup": tilt.y > 0,
        }.items():
            self._set_button(pad, name, down)

    def on_trigger_motion(self, pad: Any, trigger: str, pull: float) -> None:
        self._set_button(pad, trigger, pull > THRESHOLD)

    def _set_button(self, pad: Any, name: str, down: bool) -> None:
        if down:
            self._active_pad = pad
            self.input_state.press("pad", name)
        else:
            self.input_state.release("pad", name)
