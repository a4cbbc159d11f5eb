"""The Save action, which includes text that is still being typed."""

from dataclasses import dataclass

from imgui_bundle import imgui

from editor.documents.workspace import Workspace
from editor.overlay.navigation import Navigator, Visibility


@dataclass
class SaveController:
    workspace: Workspace
    visibility: Visibility
    navigator: Navigator

    def __post_init__(self) -> None:
        self._is_pending = False

    def save(self) -> None:
        """Saves the edits, or shows the panel that says why they cannot be saved."""
        if self.visibility.is_open and imgui.get_io().want_text_input:
            imgui.internal.clear_active_id()  # A text box commits its text in the frame after it loses the focus.
            self._is_pending = True
        elif not self.workspace.save():
            self.navigator.show_panel("Changes" if self.workspace.conflicts else "Problems")

    def update(self) -> None:
        """Called each frame, to finish a save that was waiting for a text box."""
        if self._is_pending and not imgui.get_io().want_text_input:
            self._is_pending = False
            self.save()
