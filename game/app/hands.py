"""Gathers what keys and pads do between ticks into the intent of the next one."""

from collections.abc import Callable
from typing import Literal

from game.schema.controls import DIRECTIONS, Controls
from game.sim.intent import BUTTON_BITS, Intent, stick_steps

Device = Literal["keyboard", "pad"]


class Hands:
    """Keys and pad buttons go by their names in content/controls.toml."""

    def __init__(self) -> None:
        self.device: Device = "keyboard"  # The one last used.
        self.stick = 0.0, 0.0
        self.down: dict[tuple[Device, str], bool] = {}  # Whether each is the game's, and was not taken by a menu.
        self.listener: Callable[[Device, str], bool] = lambda device, name: False  # Says if it takes a press.
        self._tapped: set[tuple[Device, str]] = set()
        self._held = 0

    def press(self, device: Device, name: str) -> None:
        self.device = device
        if (device, name) not in self.down:
            self.down[device, name] = False
            if not self.listener(device, name):
                self.down[device, name] = True
                self._tapped.add((device, name))

    def release(self, device: Device, name: str) -> None:
        self.down.pop((device, name), None)

    def let_go(self, device: Device) -> None:
        """When a device goes away or its events are about to go elsewhere."""
        self.down = {each: ours for each, ours in self.down.items() if each[0] != device}
        if device == "pad":
            self.stick = 0.0, 0.0

    def take(self, controls: Controls) -> Intent:
        """The intent of one tick. A tap since the last one counts once, even if it is already over."""
        down = _bound({each for each, ours in self.down.items() if ours}, controls)
        tapped = _bound(self._tapped, controls)
        x, y = (tilt if abs(tilt) > controls.dead_zone else 0.0 for tilt in self.stick)
        for direction in (down | tapped) & DIRECTIONS.keys():
            x, y = x + DIRECTIONS[direction][0], y + DIRECTIONS[direction][1]
        held, pressed = (sum(BUTTON_BITS.get(button, 0) for button in buttons) for buttons in (down, tapped))
        released, self._held, self._tapped = (self._held | pressed) & ~held, held, set()
        return Intent(stick_steps(x), stick_steps(y), held, pressed, released)


def bindings_of(controls: Controls, device: Device) -> dict[str, tuple[str, ...]]:
    return dict(controls.pad.items() if device == "pad" else controls.keyboard.items())


def _bound(inputs: set[tuple[Device, str]], controls: Controls) -> set[str]:
    """The game's buttons that these inputs are bound to."""
    return {
        button for device, name in inputs for button, names in bindings_of(controls, device).items() if name in names
    }
