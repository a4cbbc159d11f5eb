import tomllib

import pytest

from editor.documents.presets import PresetComparison, write_presets_to_base
from game.loading.project import Project

SPEED = "player.movement.jump.speed"
CUT = "player.movement.jump.cut"


@pytest.fixture
def presets(project):
    """Two presets that both set the jump's speed. Only `low` sets its cut."""
    folder = project / "content/presets"
    (folder / "low.toml").write_text(f'"{SPEED}" = 9.0\n"{CUT}" = 0.25\n')
    (folder / "high.toml").write_text(f'"{SPEED}" = 20.0\n')
    return folder


@pytest.mark.parametrize("active", [("low", "high"), ("high", "low")])
def test_an_edit_goes_to_the_last_active_preset_that_sets_its_key(open_workspace, presets, active):
    expected = {name: tomllib.loads((presets / f"{name}.toml").read_text()) for name in active}
    expected[active[-1]][SPEED] = 12.0
    expected["low"][CUT] = 0.75
    workspace = open_workspace(*active)
    workspace.edit_all({SPEED: 12.0, CUT: 0.75})
    assert (workspace.content.movement.jump.speed, workspace.content.movement.jump.cut) == (12, 0.75)
    assert workspace.save()
    assert {name: tomllib.loads((presets / f"{name}.toml").read_text()) for name in active} == expected


def test_an_edit_never_goes_to_an_inactive_preset(open_workspace, presets):
    workspace = open_workspace("high")
    workspace.edit(CUT, 0.75)
    assert [change.file for change in workspace.changes] == ["player.movement"]


@pytest.mark.parametrize("active_side", [0, 1])
def test_a_comparison_gives_each_side_its_own_content_whichever_plays(open_workspace, presets, active_side):
    comparison = PresetComparison(open_workspace())
    comparison.sides = ["low", "high"]
    comparison.activate(active_side)
    speeds = {label: content.movement.jump.speed for label, content in comparison.contents().items()}
    assert speeds == {"A (low)": 9, "B (high)": 20}


def test_presets_are_written_into_the_base_files_as_one_undo_step(open_workspace, presets, project, movement):
    original = movement.read_bytes()
    workspace = open_workspace("low", "high")
    workspace.edit("camera.smoothing", 0.375)
    played = workspace.content.movement
    assert write_presets_to_base(workspace)
    assert Project(project).load().movement == workspace.content.movement == played
    assert workspace.active_presets == [] and (presets / "low.toml").exists()
    assert [change.key for change in workspace.changes] == ["camera.smoothing"], "other files are not saved"
    workspace.undo()
    assert workspace.save() and movement.read_bytes() == original


def test_a_preset_that_cannot_be_written_to_disk_stays_as_unsaved_edits(open_workspace, presets, movement):
    workspace = open_workspace("high")
    movement.chmod(0o444)
    assert not write_presets_to_base(workspace)
    assert "read-only" in workspace.problems[0].message
    assert (workspace.content.movement.jump.speed, workspace.source_of(SPEED)) == (20, "unsaved")
