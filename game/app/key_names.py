"""Converts pyglet's key symbols to the key names that bindings use."""

import re

import pyglet

from game.app.systems.base import System


def key_name(symbol: int) -> str:
    name: str = pyglet.window.key.symbol_string(symbol).lower().lstrip("_")
    return "enter" if name == "return" else name


def position_of_symbol(system: System, name: str) -> str:
    """The position of the key that pyglet gives this name on the keyboard layout in use."""
    if unnamed := re.fullmatch(r"user_key\(([0-9a-f]{1,4})\)", name):
        return system.position_of_user_key(int(unnamed[1], 16)) or name
    typed = system.layout().items()
    return next((position for position, letter in typed if " " < letter <= "~" and key_name(ord(letter)) == name), name)
