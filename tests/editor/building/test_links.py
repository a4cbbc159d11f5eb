"""A build takes no file from outside its project."""

import shutil

import pytest

from editor.building.project_copy import copy_project
from game.loading.problems import BadInput
from game.loading.project import Project
from tests.links import link


def copy_for_build(project, target):
    opened = Project(project)
    opened.load()
    copy_project(opened, target)


@pytest.mark.parametrize("name", ["content/icon.png", "content/bosses/duellist", "levels"])
def test_a_link_out_of_the_project_is_refused_by_name(project, tmp_path, name):
    link(project / name, (project / name).rename(tmp_path / "outside"))
    with pytest.raises(BadInput, match=f"^{name}: This is a link to .*outside the project"):
        copy_for_build(project, tmp_path / "build")


def test_a_link_inside_the_project_becomes_a_copy_and_a_loop_is_left_out(project, tmp_path):
    shutil.move(project / "content/bosses/duellist", project / "shared")
    link(project / "content/bosses/duellist", project / "shared")
    link(project / "levels/loop", project / "levels")
    copy_for_build(project, tmp_path / "build")
    assert "duellist" in Project(tmp_path / "build").load().bosses
    assert not any(path.is_symlink() or path.name == "loop" for path in (tmp_path / "build").rglob("*"))
