"""The Animation panel, and art that is dropped on the editor, in a real window."""

import pytest
from arcade import key

from game.loading.project import Project
from tests.sheets import write_export


@pytest.fixture
def driver(open_window):
    driver = open_window()
    driver.wait(20)
    driver.show_panel("Animation")
    driver.click("Close up")
    driver.select_option("clip", "land")
    return driver


def rig_of(driver, name="player"):
    return driver.workspace.content.tables[f"rigs.{name}"]


def middle_of(driver, name):
    left, top, right, bottom = driver.editor.ui.rects[name]
    return (left + right) / 2, driver.window.height - (top + bottom) / 2


def test_a_bone_follows_the_mouse_into_the_keys_pose_as_one_undo_step(driver):
    driver.click("key 0")
    before, (x, y) = rig_of(driver), middle_of(driver, "joint head")
    driver.drag(middle_of(driver, "tip head"), (x + 60, y), frames=3)
    tip = middle_of(driver, "tip head")
    assert tip[0] > x + 5 and tip[1] == pytest.approx(y, abs=2)
    driver.drag((x, y), (x + 20, y + 30), frames=3)
    assert middle_of(driver, "joint head") == pytest.approx((x + 20, y + 30), abs=1.5)
    assert [name for name, pose in rig_of(driver).poses.items() if pose != before.poses[name]] == ["crouch"]
    for _ in range(2):
        driver.press(key.Z, key.MOD_CTRL)
    assert rig_of(driver) == before


def test_keys_are_added_moved_copied_stepped_and_saved(driver, project):
    driver.click("ruler", 0.6)
    assert len(driver.window.renderer.preview.onion_skins) == 2
    driver.set_text("bone scale", "1.5")
    driver.select_option("easing", "step")
    driver.click("Copy key")
    driver.click("ruler", 0.01)
    driver.click("Paste key")
    driver.drag_widget("key 2", middle_of(driver, "key 3")[0] - middle_of(driver, "key 2")[0] - 70)
    driver.click("key 1")
    driver.click("Delete key")
    driver.press(key.S, key.MOD_CTRL)
    rig = Project(project).load().tables["rigs.player"]
    land = rig.clips["land"]
    assert (land.poses, land.at) == (("land_2", "land_1", "stand"), (0, 0.8, 1))
    assert land.easing == ("step", "step", "smooth") and rig.poses["land_2"].scale == {"hips": 1.5}


def test_a_dropped_export_is_spawned_and_its_stages_are_set_on_the_film_strip(open_window, tmp_path):
    driver, export = open_window(), write_export(tmp_path / "desk", "Mud Imp")
    driver.send("on_file_drop", 0, 0, [str(export.with_suffix(".png")), str(export)])
    driver.wait_until(lambda: driver.editor.clip_preview.followed[1] == "mud_imp")
    driver.show_panel("Animation")
    driver.select_option("clip", "big_swing")
    driver.click("frame 0")
    driver.click("Active from here")
    stages = rig_of(driver, "mud_imp").clips["big_swing"].stages
    assert (stages.windup, stages.active, stages.recovery) == (0, 0, 3)
    assert driver.window.pacer.paused and driver.editor.clip_preview.frame == 6


def test_a_dropped_file_that_is_no_sheet_is_refused_in_words(open_window, tmp_path):
    (tmp_path / "notes.json").write_text("[]")
    driver = open_window()
    driver.send("on_file_drop", 0, 0, [str(tmp_path / "notes.json")])
    assert [problem.file for problem in driver.workspace.problems] == ["notes.json"]
