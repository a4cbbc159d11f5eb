"""Collects key and gamepad input between ticks, and turns it into the next tick's `Intent`."""

from collections.abc import Callable, Mapping
from typing import Literal

from game.schema.controls import Controls
from game.schema.names import DIRECTIONS
from game.sim.intent import BUTTON_BITS, Intent, stick_steps

Device = Literal["keyboard", "pad"]


class InputState:
    """Keys and pad buttons have the names that content/controls.toml uses."""

    def __init__(self) -> None:
        self.device: Device = "keyboard"  # The device that was used last.
        self.stick = 0.0, 0.0
        self.down: dict[tuple[Device, str], bool] = {}  # Each held input. Its value is False if a menu consumed it.
        # Gets each press before the game does, and returns True to keep it from the game.
        self.consume_press: Callable[[Device, str], bool] = lambda device, name: False
        self._tapped: set[tuple[Device, str]] = set()
        self._held = 0

    def press(self, device: Device, name: str) -> None:
        self.device = device
        if (device, name) not in self.down:
            self.down[device, name] = False
            if not self.consume_press(device, name):
                self.down[device, name] = True
                self._tapped.add((device, name))

    def release(self, device: Device, name: str) -> None:
        self.down.pop((device, name), None)

    def release_all(self, device: Device) -> None:
        """Called when a device is disconnected, or when its events are about to go elsewhere."""
        self.down = {source: for_game for source, for_game in self.down.items() if source[0] != device}
        if device == "pad":
            self.stick = 0.0, 0.0

    def take_intent(self, controls: Controls, bits: Mapping[str, int] = BUTTON_BITS) -> Intent:
        """The intent for one tick. A press since the last tick counts once, even if it has been released."""
        down = _bound_buttons({source for source, for_game in self.down.items() if for_game}, controls)
        tapped = _bound_buttons(self._tapped, controls)
        x, y = (tilt if abs(tilt) > controls.dead_zone else 0.0 for tilt in self.stick)
        for direction in (down | tapped) & DIRECTIONS.keys():
            x, y = x + DIRECTIONS[direction][0], y + DIRECTIONS[direction][1]
        held, pressed = (sum(bits.get(button, 0) for button in buttons) for buttons in (down, tapped))
        released = (self._held | pressed) & ~held
        self._held = held
        self._tapped = set()
        return Intent(stick_steps(x), stick_steps(y), held, pressed, released)


def bindings_of(controls: Controls, device: Device) -> dict[str, tuple[str, ...]]:
    return dict(controls.pad.items() if device == "pad" else controls.keyboard.items())


def _bound_buttons(inputs: set[tuple[Device, str]], controls: Controls) -> set[str]:
    """The game's buttons that these inputs are bound to."""
    return {
        button for device, name in inputs for button, names in bindings_of(controls, device).items() if name in names
    }
