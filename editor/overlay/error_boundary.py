"""Keeps an exception in one part of the editor from stopping the game or the other parts."""

import traceback
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from imgui_bundle import imgui
from imgui_bundle.imgui import internal

from editor.overlay import theme
from editor.overlay.widgets import Widgets, shown
from game.language import N_, _


@dataclass
class ErrorBoundary:
    """Runs the editor's parts by name. A part that has raised an exception is skipped until the designer retries it."""

    ui: Widgets

    def __post_init__(self) -> None:
        self.failures: dict[str, Exception] = {}
        self._imgui_stacks = internal.ErrorRecoveryState()

    def call(self, part: str, function: Callable[..., object], *args: Any) -> None:
        if part not in self.failures:
            try:
                function(*args)
            except Exception as error:
                self.failures[part] = error
                traceback.print_exception(error)

    def draw(self, part: str, function: Callable[[], object]) -> None:
        """Like `call`, but after an exception it also closes the ImGui windows and styles that were left open."""
        if part not in self.failures:
            internal.error_recovery_store_state(self._imgui_stacks)
            self.call(part, function)
            if part in self.failures:
                io = imgui.get_io()
                io.config_error_recovery_enable_assert = io.config_error_recovery_enable_tooltip = False
                internal.error_recovery_try_to_recover_state(self._imgui_stacks)
                io.config_error_recovery_enable_assert = True

    def retry(self, part: str) -> None:
        del self.failures[part]

    def draw_failure(self, part: str) -> None:
        """If the part has failed, shows its traceback and a button that retries it."""
        if error := self.failures.get(part):
            imgui.text_colored(
                theme.RED, _("{part} has failed. The game and your edits are safe.").format(part=shown(part))
            )
            if self.ui.button(N_("Try again"), part):
                self.retry(part)
            else:
                imgui.text_wrapped("".join(traceback.format_exception(error, limit=-3)))
