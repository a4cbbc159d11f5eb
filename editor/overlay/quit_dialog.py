"""The dialog that asks whether to save or discard the unsaved edits before quitting."""

from dataclasses import dataclass, replace

from imgui_bundle import imgui

from editor.documents.messages import translated
from editor.documents.workspace import Workspace
from editor.overlay import theme
from editor.overlay.widgets import Widgets, em, imgui_label, wrapped_text
from game.app.window import GameWindow
from game.language import N_, ngettext
from game.loading.problems import errors_in

TITLE = N_("Quit?")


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
        if not imgui.begin_popup_modal(imgui_label(TITLE), flags=flags)[0]:
            return
        workspace = self.workspace
        imgui.text(
            ngettext(
                "You have {count} unsaved change.", "You have {count} unsaved changes.", len(workspace.changes)
            ).format(count=len(workspace.changes))
        )
        for problem in errors_in(workspace.problems)[:3]:
            wrapped_text(str(replace(problem, message=translated(problem.message))), theme.RED)
        imgui.spacing()
        if self.ui.button(N_("Save and quit")) and workspace.save():
            self.window.finished = True
        imgui.same_line()
        if self.ui.button(N_("Discard and quit")):
            workspace.commit(workspace.saved_files, {})
            self.window.finished = True
        imgui.same_line()
        if self.ui.button(N_("Go back")) or imgui.is_key_pressed(imgui.Key.escape):
            imgui.close_current_popup()
        imgui.end_popup()
