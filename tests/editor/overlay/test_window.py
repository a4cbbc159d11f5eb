"""The editor as a whole, in a real window: keys, the pointer, layouts, exceptions, quitting and scaling."""

import arcade
import numpy as np
import pytest
from arcade import key
from imgui_bundle import imgui

from editor.overlay import theme
from editor.overlay.docking import LAYOUTS
from editor.overlay.widgets import begin_scroll_area
from tests import native_input
from tests.window_driver import without_rasterizing

SPEED = "player.movement.run.walk_speed"
SEARCH = "Search every setting (Ctrl+F)"


def test_jump_drag_a_slider_save_and_fire_a_skill(open_window, project):
    driver = open_window("spider_guard")
    floor = driver.player.y
    driver.press(key.SPACE, frames=6)
    assert driver.player.y > floor + 0.3
    driver.run_ticks(30)

    driver.drag(driver.position_of(SPEED, 0.05), driver.position_of(SPEED, 0.3))
    speed = driver.game.content.movement.run.walk_speed
    driver.send("on_key_press", key.D, 0, frames=2)
    assert driver.player.vx == speed != 6
    driver.press(key.Z, key.MOD_ACCEL)
    assert driver.player.vx == 6, "one drag is one step"
    driver.press(key.Y, key.MOD_ACCEL)
    driver.click("Save")
    assert f"walk_speed = {speed}\n" in (project / "content/player/movement.toml").read_text(encoding="utf-8")

    driver.show_panel("Boss")
    driver.click("web_shot")
    assert driver.game.state.room.nearest_boss().skill.skill == "web_shot"


def test_typing_never_moves_the_player_and_a_held_key_does_not_stick(open_window):
    driver = open_window()
    driver.send("on_key_press", key.D, 0)
    driver.click(SEARCH)
    driver.send("on_key_release", key.D, 0)
    x = driver.player.x
    driver.press(key.A, frames=3)
    driver.press(key.MINUS)
    assert (driver.player.x, driver.window.pacer.speed) == (x, 1)
    driver.press(key.F1)
    driver.press(key.A, frames=3)
    assert driver.player.x < x
    assert driver.window.renderer.camera.area == (0, 0, *driver.window.size)


@pytest.mark.parametrize("frame_rate", [30, 240])
def test_one_tap_of_backspace_deletes_one_letter_at_any_frame_rate(open_window, frame_rate):
    driver = open_window()
    driver.set_text(SPEED, "7.125", enter=False)
    driver.window.dispatch_event("on_key_press", key.BACKSPACE, 0)
    with without_rasterizing():
        for _ in range(round(frame_rate * 0.12)):
            driver.window.frame(1 / frame_rate)
    driver.send("on_key_release", key.BACKSPACE, 0)
    driver.press(key.ENTER, frames=2)
    assert driver.game.content.movement.run.walk_speed == 7.12


def test_pause_step_speed_and_a_restart_that_keeps_the_tuning(open_window):
    driver = open_window()
    spawn = driver.player.x
    driver.set_text(SPEED, "7.25")
    driver.press(key.D, frames=3)
    driver.press(key.F6)
    tick = driver.game.state.tick
    driver.wait(2)
    driver.press(key.F7)
    assert (driver.game.state.tick, driver.player.x > spawn) == (tick + 1, True)
    driver.press(key.F5)
    driver.press(key.F7)
    assert (driver.player.x, driver.game.content.movement.run.walk_speed) == (spawn, 7.25)
    driver.press(key.F6)
    for speed, ticks in (("4×", 40), ("0.1×", 1)):
        driver.select_option("speed", speed)
        tick = driver.game.state.tick
        driver.run_ticks(9)
        assert driver.game.state.tick - tick == ticks


def test_the_pointer_selects_teleports_and_frees_the_camera_and_menus_go_to_levels(open_window):
    driver = open_window()
    editor = driver.editor
    lens = driver.window.renderer.camera
    clicks = []
    editor.game_view.on_next_click = lambda x, y: clicks.append(round(x - driver.player.x))
    driver.click_level(driver.player.x + 2, driver.player.y + 0.5)
    driver.click_level(driver.player.x, driver.player.y + 0.5)
    assert (clicks, editor.selection.actor_id) == ([2], driver.player.id)
    x = driver.player.x
    height = lens.height
    driver.click_level(x + 3, driver.player.y + 2, arcade.MOUSE_BUTTON_RIGHT)
    assert driver.player.x == pytest.approx(x + 3, abs=0.1)
    driver.send("on_mouse_scroll", 600, 500, 0, 2, frames=2)
    assert lens.height < height
    driver.press(key.F4, frames=2)
    assert lens.height == height

    driver.select_option("level", "m1")
    assert driver.game.state.room.world.level == "m1"
    driver.press(key.P, key.MOD_ACCEL, frames=3)
    driver.type("level spider_g")
    assert driver.game.state.room.world.level == "spider_guard"


def test_layouts_leave_the_game_uncovered_and_are_remembered(open_window):
    driver = open_window()
    for layout in LAYOUTS:
        driver.click(f"{layout}##layout")
        driver.wait(3)
        left, bottom, width, height = driver.window.renderer.camera.area
        top = driver.window.height - bottom - height
        assert width > 600 and height > 400
        for panel in driver.editor.docking.open_panels(driver.editor.panels):
            box = imgui.internal.find_window_by_name(panel.title).dock_node.rect()
            assert box.max.x <= left or box.min.x >= left + width or box.min.y >= top + height, panel.title
    driver.drag((left - 1, 400), (left + 60, 400))
    driver.click("Panels menu")
    driver.click("menu Enemy")
    driver.wait(3)
    area = driver.window.renderer.camera.area
    driver.close()
    again = open_window()
    assert again.window.renderer.camera.area == area and area[0] > left + 50
    assert (again.editor.docking.layout, "Enemy" in again.editor.docking.closed) == (layout, False)


def test_tabs_keep_their_order_and_the_front_one_through_another_layout(open_window):
    driver = open_window()

    def tabs(layout):
        driver.click(f"{layout}##layout")
        driver.wait(4)
        docking = driver.editor.docking
        windows = [
            imgui.internal.find_window_by_name(panel.title) for panel in docking.open_panels(driver.editor.panels)
        ]
        return {window.name: (window.dock_order, window.hidden) for window in windows}

    first = [tabs(layout) for layout in LAYOUTS]
    assert [tabs(layout) for layout in LAYOUTS] == first


@pytest.mark.parametrize("in_scroll_area", [False, True])
def test_controls_hold_still_when_a_scrollbar_appears(open_window, monkeypatch, in_scroll_area):
    driver = open_window()
    panel = driver.show_panel("Arcs")

    def measure(content_height):
        has_scrollbar = []

        def draw():
            if in_scroll_area:
                begin_scroll_area("area")
            driver.editor.ui.text_box("full width", "")
            imgui.dummy((1, content_height))
            has_scrollbar.append(imgui.internal.get_current_window().scrollbar_y)
            if in_scroll_area:
                imgui.end_child()

        monkeypatch.setattr(panel, "draw", draw)
        driver.wait(3)
        return has_scrollbar[-1], driver.editor.ui.rects["full width"]

    has_scrollbar, rect = measure(1)
    assert not has_scrollbar and measure(5000) == (True, rect)


def test_an_exception_stays_in_its_panel(open_window, monkeypatch):
    def faulty():
        imgui.begin_child("left open")
        imgui.push_style_color(imgui.Col_.text, theme.RED)
        raise ZeroDivisionError

    driver = open_window()
    driver.expects_errors = True
    with monkeypatch.context() as patch:
        patch.setattr(driver.show_panel("Arcs"), "draw", faulty)
        tick = driver.game.state.tick
        driver.set_text(SPEED, "5")
    assert list(driver.editor.errors.failures) == ["Arcs"] and driver.game.state.tick > tick
    driver.click("Try again##Arcs")
    assert (driver.editor.errors.failures, driver.game.content.movement.run.walk_speed) == ({}, 5)


def test_quitting_asks_and_edits_that_outlive_a_crash_are_offered_back(open_window, project):
    driver = open_window()
    file = project / "content/player/movement.toml"
    driver.set_text(SPEED, "5.5")
    driver.send("on_close", frames=3)
    driver.click("Go back")
    assert not driver.window.finished
    driver.close()
    driver = open_window()
    driver.click("Restore them")
    file.chmod(0o444)
    driver.press(key.Q, key.MOD_ACCEL, frames=3)
    driver.click("Save and quit")
    assert not driver.window.finished and "read-only" in driver.workspace.problems[0].message
    file.chmod(0o644)
    driver.click("Save and quit")
    assert driver.window.finished and "walk_speed = 5.5" in file.read_text(encoding="utf-8")


def test_saved_files_take_effect_with_the_player_where_they_stand(open_window, project):
    driver = open_window()
    file = project / "content/player/movement.toml"
    driver.press(key.D, frames=3)
    driver.press(key.F1)
    x = driver.player.x
    text = file.read_text(encoding="utf-8")
    file.write_text(text.replace("walk_speed = 6.0", "walk_speed = 2"), encoding="utf-8")
    driver.wait_until(lambda: driver.game.content.movement.run.walk_speed == 2)
    assert driver.player.x == x
    sheet = project / "content/art/icons.png"
    good = sheet.read_bytes()
    sheet.write_bytes(good[:50])
    driver.wait_until(lambda: any("icons" in problem.file for problem in driver.editor.problems.all()))
    sheet.write_bytes(good)
    driver.wait_until(lambda: not any("icons" in problem.file for problem in driver.editor.problems.all()))


def click_pixel(driver, x, y):
    for down in (True, False):
        native_input.mouse_button(driver.window, x, y, down)
        driver.wait(3)


def middle_of(picture, colour):
    """The mean position of the pixels that have exactly this colour."""
    wanted = tuple(round(part * 255) for part in (colour.x, colour.y, colour.z))
    rows, columns = (np.array(picture.convert("RGB")) == wanted).all(axis=2).nonzero()
    return int(columns.mean()), int(rows.mean())


@native_input.not_on_macos
@pytest.mark.parametrize("scale", [1, 1.25, 2])
def test_clicks_land_on_what_is_drawn_at_any_scaling(open_window, monkeypatch, scale):
    native_input.set_screen_scale(monkeypatch, scale)
    driver = open_window()
    assert driver.window.get_framebuffer_size() == (1280 * scale, 720 * scale)
    editor = driver.editor
    highlight = theme.rgb("#ff00ff")
    monkeypatch.setattr(theme, "SELECTED", highlight)  # Used only by the layout button and by Save.
    monkeypatch.setattr(driver.window, "paint_game", lambda _: driver.window.clear())
    editor.workspace.edit(SPEED, 5.0)
    driver.draw_frames()
    picture = arcade.get_image()
    x, y = middle_of(picture.crop((0, picture.height // 2, *picture.size)), highlight)
    click_pixel(driver, x, y + picture.height // 2)
    assert not editor.workspace.changes
    x, y = driver.window.renderer.camera.to_window(driver.player.x, driver.player.middle)
    click_pixel(driver, round(x * scale), round((720 - y) * scale))
    assert editor.selection.actor_id == driver.player.id
