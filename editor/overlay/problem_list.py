"""The problems that the Problems panel and the status bar show."""

from dataclasses import dataclass

from editor.documents.workspace import Workspace
from game.loading.problems import Problem
from game.view.picture import Picture


@dataclass
class ProblemList:
    workspace: Workspace
    picture: Picture

    def all(self) -> list[Problem]:
        """The problems of the content and of the art, errors first."""
        return sorted([*self.workspace.problems, *self.picture.notices], key=lambda problem: problem.severity)
