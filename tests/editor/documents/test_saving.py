import pytest

from editor.documents.saving import save_values
from game.loading.problems import BadInput
from game.loading.project import Project


def test_when_one_file_cannot_be_saved_the_others_are_put_back(project, movement):
    before = movement.read_bytes()
    (project / "content/camera.toml").chmod(0o444)
    source = Project(project)
    source.load()
    with pytest.raises(BadInput, match="read-only"):
        save_values(source, {"player.movement.jump.cut": 0.125, "camera.smoothing": 0.375})
    assert movement.read_bytes() == before
