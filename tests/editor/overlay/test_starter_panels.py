"""The panels that the tutorial uses, in the starter, which lacks much that the bundled game has."""

from pathlib import Path

import pytest
from arcade import key

from editor.analysis.arcs import jump_arc
from game.sim.commands import Spawn


@pytest.fixture
def project(starter: Path) -> Path:
    return starter


def test_the_jump_sliders_work_in_a_game_with_no_wall_jump(open_window):
    driver = open_window("dry_pond")
    driver.set_text("Jump height", "4")
    assert not driver.editor.problems.all()
    assert jump_arc(driver.workspace.content, held=True).height == pytest.approx(4, abs=0.03)


def test_a_new_boss_is_in_view_in_the_boss_layout_and_the_lab_follows_it_to_another_room(trisoul, open_window):
    assert trisoul("new", "boss", "ogre").status == 0
    driver = open_window("ogre")
    driver.press(key.KEY_2, key.MOD_ACCEL, frames=40)
    left, _, right, _ = driver.window.renderer.camera.view
    assert left < driver.player.x < driver.game.state.room.nearest_boss().x < right
    driver.select_option("level", "dry_pond")
    driver.game.send(Spawn("ogre", 10.0, 3.0))
    assert driver.show_panel("Lab").boss == "ogre"
