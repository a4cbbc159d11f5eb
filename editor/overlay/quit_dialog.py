"""The dialog that asks whether to save or discard the unsaved edits before quitting, or opening another project."""

from dataclasses import dataclass

from imgui_bundle import imgui

from editor.documents.workspace import Workspace
from editor.overlay.dialog import Dialog
from editor.overlay.widgets import Widgets
from game.app.window import GameWindow
from game.language import N_, ngettext
from game.loading.problems import errors_in


@dataclass
class QuitDialog:
    window: GameWindow
    workspace: Workspace
    dialog: Dialog
    ui: Widgets

    def open(self) -> None:
        self.dialog.open(N_("Leave this project?") if self.window.next_project else N_("Quit?"))

    def draw(self) -> None:
        if not self.dialog.begin():
            return
        workspace, window = self.workspace, self.window
        count = len(workspace.changes)
        text = ngettext("You have {count} unsaved change.", "You have {count} unsaved changes.", count)
        imgui.text(text.format(count=count))
        self.dialog.problems = errors_in(workspace.problems)
        if self.dialog.confirm(N_("Save and leave") if window.next_project else N_("Save and quit")):
            window.finished = workspace.save()
        imgui.same_line()
        if self.ui.button(N_("Discard and leave") if window.next_project else N_("Discard and quit")):
            workspace.commit(workspace.saved_files, {})
            window.finished = True
        if self.dialog.end():
            window.next_project = None
