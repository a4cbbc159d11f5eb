"""Menu actions, and the keys and pad buttons for them. They cannot be rebound, so no binding locks a player out."""

from typing import Literal

from game.app.input_state import Device

MenuAction = Literal["up", "down", "left", "right", "confirm", "back", "pause", "map"]

MENU_BINDINGS: dict[Device, dict[MenuAction, tuple[str, ...]]] = {
    "keyboard": {
        "up": ("up", "w"),
        "down": ("down", "s"),
        "left": ("left", "a"),
        "right": ("right", "d"),
        "confirm": ("enter", "space", "num_enter"),
        "back": ("escape", "backspace"),
        "pause": ("escape",),
        "map": ("tab", "m"),
    },
    "pad": {
        "up": ("dpup",),
        "down": ("dpdown",),
        "left": ("dpleft",),
        "right": ("dpright",),
        "confirm": ("a",),
        "back": ("b",),
        "pause": ("start",),
        "map": ("back",),
    },
}


def actions_of(device: Device, name: str) -> list[MenuAction]:
    return [action for action, names in MENU_BINDINGS[device].items() if name in names]
