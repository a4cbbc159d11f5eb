"""The interface to an operating system."""

import os
from typing import Any

from game.app.keyboard import SCANCODES, US_LAYOUT


class System:
    """The base class itself serves an off-screen window, which has no keyboard."""

    def __init__(self, window: Any) -> None:
        self.window = window
        self._scancode = 0  # The scancode of the key event that is being handled.

    def language(self) -> str:
        """The user's language as the system names it, such as "zh_CN.UTF-8". Empty if it is not known."""
        return next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")

    def key_position(self) -> str | None:
        """During a key event: the position of the key, if it is one whose character depends on the layout."""
        return SCANCODES.get(self._scancode)

    def layout(self) -> dict[str, str]:
        """The character that each position types, without Shift, on the keyboard layout in use."""
        return {position: self._character_at(position).lower() for position in US_LAYOUT}

    def _character_at(self, position: str) -> str:
        """The character that a key position types. Empty if it is not known."""
        return US_LAYOUT[position]

    def position_of_user_key(self, code: int) -> str | None:
        """The position of the key that pyglet, having no symbol for it, calls `user_key(code)`."""
        return None

    def allow_input_method(self, allowed: bool) -> None:
        """An input method, such as for Chinese, should have the letter keys only while text is being typed."""
