"""What the game's area shows with the editor open: commands while paused, the title, and the camera."""

import arcade
import numpy as np
from arcade import key

from game.app.front_end import FrontEnd
from game.sim.commands import Teleport
from tests.support import Played


def game_pixels(driver):
    """The game's area, without the docks' borders."""
    driver.draw_frames(2)
    return np.array(arcade.get_image(*driver.window.renderer.camera.area).convert("RGB"))[2:-2, 2:-2]


def is_in_view(driver, x, y):
    left, bottom, right, top = driver.window.renderer.camera.view
    return left <= x <= right and bottom <= y <= top


def trails_are_in_view(driver):
    trails = driver.editor.timeline.trails
    driver.wait_until(lambda: trails.original and trails.are_complete)
    driver.wait(2)
    return all(is_in_view(driver, *spot.player) for trail in trails for spot in trail.points)


def test_changing_level_while_paused_shows_the_new_level_and_stays_paused(open_window):
    driver = open_window()
    driver.press(key.F6)
    driver.press(key.F4)
    tick = driver.game.state.tick
    driver.select_option("level", "spider_guard")
    assert (driver.game.state.room.world.level, driver.game.state.tick) == ("spider_guard", tick + 1)
    assert driver.window.pacer.paused and driver.window.renderer.camera.free is None
    assert is_in_view(driver, driver.player.x, driver.player.y)


def test_any_command_takes_effect_while_paused(open_window):
    driver = open_window()
    driver.press(key.F6)
    driver.click("God mode")
    x = driver.player.x + 3
    driver.click_level(x, driver.player.y + 2, arcade.MOUSE_BUTTON_RIGHT)
    assert driver.game.state.cheats.god and abs(driver.player.x - x) < 0.1
    driver.game.send(Teleport(x + 40, 12))
    driver.wait(2)
    assert is_in_view(driver, driver.player.x, driver.player.y)


def test_a_looping_skill_does_not_add_ticks_to_a_paused_game(open_window):
    driver = open_window("duellist")
    driver.editor.skill_preview.loop(driver.game, "duellist.slash")
    driver.wait()
    while not driver.game.commands:
        driver.window.run_ticks(1 / 60)
    driver.window.pacer.paused = True
    tick = driver.game.state.tick
    driver.wait(3)
    assert driver.game.state.tick == tick


def test_no_gizmo_draws_over_the_title_and_picking_a_level_leaves_it(open_window, monkeypatch):
    driver = open_window()
    shell = FrontEnd(driver.window)
    monkeypatch.setattr(driver.window, "paint_game", lambda _: driver.window.clear(color=(0, 0, 0, 255)))
    assert game_pixels(driver).any(), "the gizmos draw over a level"
    shell.show_title()
    assert not game_pixels(driver).any()
    driver.select_option("level", "m1")
    assert (shell.at_title, driver.game.state.room.world.level) == (False, "m1")


def test_after_a_rewind_the_camera_frames_the_trails_until_play_goes_on(open_window):
    driver = open_window()
    lens = driver.window.renderer.camera
    start = driver.game.state.tick
    Played(driver.game, []).then("60 right; 25 right jump; 95 right")
    driver.editor.timeline.go_to(start)
    assert trails_are_in_view(driver) and lens.free
    driver.workspace.edit("player.movement.run.walk_speed", 12.0)
    driver.wait(2)
    assert trails_are_in_view(driver) and lens.view[1] >= 0

    driver.press(key.F4, frames=3)
    assert not trails_are_in_view(driver), "the designer can take the camera back"
    driver.press(key.PERIOD)
    assert trails_are_in_view(driver)
    driver.editor.timeline.take_over()
    driver.wait(3)
    assert lens.free is None


def test_a_rewind_leaves_the_designers_own_free_camera_alone(open_window):
    driver = open_window()
    driver.run_ticks(30)
    driver.window.renderer.camera.free = 50.0, 9.0, 4.0
    driver.press(key.F3, frames=4)
    assert driver.editor.timeline.trails.original and driver.window.renderer.camera.free == (50, 9, 4)
