"""Opens another project, or makes a new one, in place of the one that is open."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from imgui_bundle import imgui

from editor.documents.messages import message
from editor.documents.new_project import make_project
from editor.documents.preferences import Preferences
from editor.documents.workspace import Workspace
from editor.overlay.actions import EditorAction
from editor.overlay.dialog import Dialog, PathPicker
from editor.overlay.widgets import Widgets, wrapped_text
from game.app.window import GameWindow
from game.language import N_, _
from game.loading.problems import BadInput
from game.loading.project import Project

MAX_RECENT = 6
MAX_PATH_SHOWN = 40  # Letters.


@dataclass
class ProjectDialog:
    window: GameWindow
    workspace: Workspace
    preferences: Preferences
    dialog: Dialog
    picker: PathPicker
    ui: Widgets

    def __post_init__(self) -> None:
        self._is_new = False
        self._name = ""
        self._from_starter = True
        self._runs_plugins = self.workspace.project.loads_plugins
        root = str(self.workspace.project.root)
        self._recent = [folder for folder in self.preferences.recent_projects if folder != root][:MAX_RECENT]
        if self._runs_plugins:  # A click on a recent project runs its plug-ins.
            self.preferences.recent_projects = [root, *self._recent]

    def actions(self) -> Iterator[EditorAction]:
        yield EditorAction(N_("New project…"), partial(self._show, is_new=True))
        yield EditorAction(N_("Open a project…"), partial(self._show, is_new=False), "Ctrl+O")
        for folder in self._recent:
            shown = folder if len(folder) <= MAX_PATH_SHOWN else f"…{folder[-MAX_PATH_SHOWN:]}"
            yield EditorAction(message(N_("Open {folder}"), folder=shown), partial(self._open_recent, Path(folder)))

    def _show(self, is_new: bool) -> None:
        self._is_new = is_new
        project = self.workspace.project
        self.picker.start(Path.home() if project.is_installed_copy else project.root.parent)
        self.dialog.open(N_("New project") if is_new else N_("Open a project"))

    def _open_recent(self, folder: Path) -> None:
        if not self.dialog.attempt(partial(self._open, folder, self.workspace.project.loads_plugins)):
            problems = self.dialog.problems
            self._show(is_new=False)
            self.picker.text, self.dialog.problems = str(folder), problems

    def _open(self, folder: Path, runs_plugins: bool) -> None:
        """It is loaded once here, so that a project with errors leaves this one open."""
        (project := Project(folder, plugins=runs_plugins)).load()
        self.window.close_for(project)

    def _make(self) -> None:
        if not (name := self._name.strip()) or Path(name).name != name or name == "..":
            raise BadInput(message(N_("Give the project's folder a name, with no slashes.")))
        make_project(self.picker.path / name, self._from_starter)
        self._open(self.picker.path / name, runs_plugins=True)

    def draw(self) -> None:
        if not self.dialog.begin():
            return
        if self._is_new:
            if imgui.is_window_appearing():
                imgui.set_keyboard_focus_here()
            self._name = self.ui.text_box(N_("The name of its folder"), self._name)
            self._from_starter ^= self.ui.checkbox(N_("Begin from the small starter game"), self._from_starter)
            wrapped_text(_("Otherwise it is a copy of the whole bundled game. It goes inside this folder:"))
        self.picker.draw()
        if not self._is_new:
            self._runs_plugins ^= self.ui.checkbox(N_("Run its plug-ins"), self._runs_plugins)
            wrapped_text(_("A plug-in is Python, and has all the rights of your account. Read a stranger's first."))
        work = self._make if self._is_new else partial(self._open, self.picker.path, self._runs_plugins)
        if self.dialog.confirm(N_("Make it") if self._is_new else N_("Open it")) and self.dialog.attempt(work):
            self.dialog.close()
        self.dialog.end()
