"""The Problems panel: errors and warnings in the files. While there are errors, the last good content plays."""

from dataclasses import dataclass

from imgui_bundle import imgui

from editor.documents.workspace import Workspace
from editor.overlay import theme
from editor.overlay.external_editor import open_in_text_editor
from editor.overlay.navigation import Navigator
from editor.overlay.panel import Panel
from editor.overlay.problem_list import ProblemList
from editor.overlay.widgets import Widgets, wrapped_text
from game.language import N_, _
from game.loading.problems import errors_in

MAX_LISTED = 100


@dataclass
class ProblemsPanel(Panel):
    title = N_("Problems")
    side = "bottom"

    workspace: Workspace
    problems: ProblemList
    navigator: Navigator
    ui: Widgets

    def draw(self) -> None:
        problems = self.problems.all()
        if not problems:
            wrapped_text(_("No problems."))
        elif errors_in(self.workspace.problems):
            wrapped_text(_("The game goes on with the last good content."))
        for index, problem in enumerate(problems[:MAX_LISTED]):
            if problem.file:
                location = f"{problem.file}:{problem.line}" if problem.line else problem.file
                if self.ui.link(f"problem {index} file", location, theme.ACCENT):
                    open_in_text_editor(self.workspace, problem.file, problem.line or 1)
                imgui.set_item_tooltip(_("Open it in your text editor."))
            colour = theme.RED if problem.severity == "error" else theme.AMBER
            if self.ui.link(f"problem {index}", problem.message, colour) and problem.key:
                self.navigator.show_setting(problem.key)
            imgui.separator()


PANEL = ProblemsPanel
