"""An action of the editor, as the menus, the command palette and the keyboard shortcuts offer it."""

from collections.abc import Callable
from dataclasses import dataclass

KEY_CAPS = {"Minus": "-", "Equal": "=", "Comma": ",", "Period": ".", "Bracketleft": "[", "Bracketright": "]"}


@dataclass(frozen=True)
class EditorAction:
    """`name` is an English message, marked with `N_`, or a `Message`. `shortcut` is like "F8" or "Ctrl+Shift+Z"."""

    name: str
    run: Callable[[], object]
    shortcut: str = ""

    @property
    def shortcut_label(self) -> str:
        """The shortcut with its key written as on the keyboard: "Ctrl+-" for "Ctrl+Minus"."""
        modifiers, _, key = self.shortcut.rpartition("+")
        return "+".join(filter(None, (modifiers, KEY_CAPS.get(key, key))))
