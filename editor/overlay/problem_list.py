"""The problems that the Problems panel and the status bar show."""

from dataclasses import dataclass

from editor.documents.workspace import Workspace
from editor.overlay.plugin_supervisor import PluginSupervisor
from game.loading.problems import Problem
from game.view.renderer import Renderer


@dataclass
class ProblemList:
    workspace: Workspace
    renderer: Renderer
    plugins: PluginSupervisor

    def all(self) -> list[Problem]:
        """The problems of the content, the running plug-ins and the art, errors first."""
        problems = [*self.workspace.problems, *self.plugins.problems, *self.renderer.notices]
        return sorted(problems, key=lambda problem: problem.severity)
