"""Keeps a fault in one part of the overlay from stopping the game or the rest."""

import traceback
from collections.abc import Callable
from typing import Any

from imgui_bundle import imgui
from imgui_bundle.imgui import internal

from editor.overlay import theme
from editor.overlay.bench import Bench


class Faults:
    """A part that has failed is left alone until the designer tries it again."""

    def __init__(self) -> None:
        self.found: dict[str, Exception] = {}
        self._stacks = internal.ErrorRecoveryState()

    def call(self, part: str, work: Callable[..., object], *args: Any) -> None:
        if part not in self.found:
            try:
                work(*args)
            except Exception as fault:
                self.found[part] = fault
                traceback.print_exception(fault)

    def draw(self, part: str, work: Callable[..., object], *args: Any) -> None:
        """Also closes whatever the part left open in ImGui."""
        if part not in self.found:
            internal.error_recovery_store_state(self._stacks)
            self.call(part, work, *args)
            if part in self.found:
                io = imgui.get_io()
                io.config_error_recovery_enable_assert = io.config_error_recovery_enable_tooltip = False
                internal.error_recovery_try_to_recover_state(self._stacks)
                io.config_error_recovery_enable_assert = True

    def explain(self, bench: Bench, part: str) -> None:
        imgui.text_colored(theme.RED, f"{part} has failed. The game and your edits are safe.")
        if bench.button(f"Try again##{part}"):
            del self.found[part]
        else:
            imgui.text_wrapped("".join(traceback.format_exception(self.found[part], limit=-3)))
