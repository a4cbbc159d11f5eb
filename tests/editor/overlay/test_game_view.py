"""What the game's area shows with the editor open: commands while paused, the title, and the camera."""

import arcade
import numpy as np
from arcade import key

from game.app.shell import Shell
from game.sim.commands import Teleport
from tests.support import Played


def game_pixels(desk):
    """The game's area, without the docks' borders."""
    desk.frames(2)
    return np.array(arcade.get_image(*desk.window.picture.lens.area).convert("RGB"))[2:-2, 2:-2]


def is_in_view(desk, x, y):
    left, bottom, right, top = desk.window.picture.lens.view
    return left <= x <= right and bottom <= y <= top


def trails_are_in_view(desk):
    trails = desk.editor.timeline.trails
    desk.until(lambda: trails.original and trails.are_whole)
    desk.wait(2)
    return all(is_in_view(desk, *spot.player) for trail in trails for spot in trail.spots)


def test_changing_level_while_paused_shows_the_new_level_and_stays_paused(open_window):
    desk = open_window()
    desk.press(key.F6)
    desk.press(key.F4)
    tick = desk.game.state.tick
    desk.pick("level", "spider_guard")
    assert (desk.game.state.room.world.level, desk.game.state.tick) == ("spider_guard", tick + 1)
    assert desk.window.pacer.paused and desk.window.picture.lens.free is None
    assert is_in_view(desk, desk.player.x, desk.player.y)


def test_any_command_takes_effect_while_paused(open_window):
    desk = open_window()
    desk.press(key.F6)
    desk.click("God mode")
    x = desk.player.x + 3
    desk.click_level(x, desk.player.y + 2, arcade.MOUSE_BUTTON_RIGHT)
    assert desk.game.state.cheats.god and abs(desk.player.x - x) < 0.1
    desk.game.send(Teleport(x + 40, 12))
    desk.wait(2)
    assert is_in_view(desk, desk.player.x, desk.player.y)


def test_a_looping_skill_does_not_add_ticks_to_a_paused_game(open_window):
    desk = open_window("duellist")
    desk.editor.rehearsal.loop(desk.game, "duellist.slash")
    desk.wait()
    while not desk.game.commands:
        desk.window.run_ticks(1 / 60)
    desk.window.pacer.paused = True
    tick = desk.game.state.tick
    desk.wait(3)
    assert desk.game.state.tick == tick


def test_no_gizmo_draws_over_the_title_and_picking_a_level_leaves_it(open_window, monkeypatch):
    desk = open_window()
    shell = Shell(desk.window)
    monkeypatch.setattr(desk.window, "paint_game", lambda _: desk.window.clear(color=(0, 0, 0, 255)))
    assert game_pixels(desk).any(), "the gizmos draw over a level"
    shell.show_title()
    assert not game_pixels(desk).any()
    desk.pick("level", "m1")
    assert (shell.at_title, desk.game.state.room.world.level) == (False, "m1")


def test_after_a_rewind_the_camera_frames_the_trails_until_play_goes_on(open_window):
    desk = open_window()
    lens = desk.window.picture.lens
    start = desk.game.state.tick
    Played(desk.game, []).then("60 right; 25 right jump; 95 right")
    desk.editor.timeline.go_to(start)
    assert trails_are_in_view(desk) and lens.free
    desk.workspace.edit("player.movement.run.walk_speed", 12.0)
    desk.wait(2)
    assert trails_are_in_view(desk) and lens.view[1] >= 0

    desk.press(key.F4, frames=3)
    assert not trails_are_in_view(desk), "the designer can take the camera back"
    desk.press(key.PERIOD)
    assert trails_are_in_view(desk)
    desk.editor.timeline.take_over()
    desk.wait(3)
    assert lens.free is None


def test_a_rewind_leaves_the_designers_own_free_camera_alone(open_window):
    desk = open_window()
    desk.run(30)
    desk.window.picture.lens.free = 50.0, 9.0, 4.0
    desk.press(key.F3, frames=4)
    assert desk.editor.timeline.trails.original and desk.window.picture.lens.free == (50, 9, 4)
