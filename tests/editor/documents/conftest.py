import pytest

from editor.documents.workspace import Workspace
from game.loading.project import Project


@pytest.fixture
def open_workspace(project):
    workspaces = []

    def opened(*presets, values=None):
        source = Project(project, presets, values)
        workspaces.append(Workspace(source, source.load()))
        return workspaces[-1]

    yield opened
    for workspace in workspaces:
        workspace.close()


@pytest.fixture
def movement(project):
    return project / "content/player/movement.toml"
