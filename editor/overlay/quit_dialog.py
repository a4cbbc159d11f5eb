"""The dialog that asks whether to save or discard the unsaved edits before quitting."""

from dataclasses import dataclass

from imgui_bundle import imgui

from editor.documents.workspace import Workspace
from editor.overlay import theme
from editor.overlay.widgets import Widgets, em, pluralise, wrapped_text
from game.app.window import GameWindow
from game.loading.problems import errors_in

TITLE = "Quit?"


@dataclass
class QuitDialog:
    window: GameWindow
    workspace: Workspace
    ui: Widgets

    def __post_init__(self) -> None:
        self._should_open = False

    def open(self) -> None:
        self._should_open = True

    def draw(self) -> None:
        if self._should_open:
            self._should_open = False
            imgui.open_popup(TITLE)
        imgui.set_next_window_pos(imgui.get_main_viewport().get_center(), pivot=(0.5, 0.5))
        imgui.set_next_window_size((em(22), 0))
        flags = imgui.WindowFlags_.no_resize | imgui.WindowFlags_.no_saved_settings
        if not imgui.begin_popup_modal(TITLE, flags=flags)[0]:
            return
        workspace = self.workspace
        imgui.text(f"You have {pluralise(len(workspace.changes), 'unsaved change')}.")
        for problem in errors_in(workspace.problems)[:3]:
            wrapped_text(str(problem), theme.RED)
        imgui.spacing()
        if self.ui.button("Save and quit") and workspace.save():
            self.window.finished = True
        imgui.same_line()
        if self.ui.button("Discard and quit"):
            workspace.commit(workspace.saved_files, {})
            self.window.finished = True
        imgui.same_line()
        if self.ui.button("Go back") or imgui.is_key_pressed(imgui.Key.escape):
            imgui.close_current_popup()
        imgui.end_popup()
