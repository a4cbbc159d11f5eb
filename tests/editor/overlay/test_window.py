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
from tests.desk import unseen

SPEED = "player.movement.run.walk_speed"
SEARCH = "Search every setting (Ctrl+F)"


def test_jump_drag_a_slider_save_and_fire_a_skill(open_window, project):
    desk = open_window("spider_guard")
    floor = desk.player.y
    desk.press(key.SPACE, frames=6)
    assert desk.player.y > floor + 0.3
    desk.run(30)

    desk.drag(desk.place_of(SPEED, 0.05), desk.place_of(SPEED, 0.3))
    speed = desk.game.content.movement.run.walk_speed
    desk.send("on_key_press", key.D, 0, frames=2)
    assert desk.player.vx == speed != 6
    desk.press(key.Z, key.MOD_ACCEL)
    assert desk.player.vx == 6, "one drag is one step"
    desk.press(key.Y, key.MOD_ACCEL)
    desk.click("Save")
    assert f"walk_speed = {speed}\n" in (project / "content/player/movement.toml").read_text(encoding="utf-8")

    desk.show("Boss")
    desk.click("web_shot")
    assert desk.game.state.room.boss.skill.skill == "web_shot"


def test_typing_never_moves_the_player_and_a_held_key_does_not_stick(open_window):
    desk = open_window()
    desk.send("on_key_press", key.D, 0)
    desk.click(SEARCH)
    desk.send("on_key_release", key.D, 0)
    x = desk.player.x
    desk.press(key.A, frames=3)
    desk.press(key.MINUS)
    assert (desk.player.x, desk.window.pacer.speed) == (x, 1)
    desk.press(key.F1)
    desk.press(key.A, frames=3)
    assert desk.player.x < x
    assert desk.window.picture.lens.area == (0, 0, *desk.window.size)


@pytest.mark.parametrize("frame_rate", [30, 240])
def test_one_tap_of_backspace_deletes_one_letter_at_any_frame_rate(open_window, frame_rate):
    desk = open_window()
    desk.enter(SPEED, "7.125", enter=False)
    desk.window.dispatch_event("on_key_press", key.BACKSPACE, 0)
    with unseen():
        for _ in range(round(frame_rate * 0.12)):
            desk.window.frame(1 / frame_rate)
    desk.send("on_key_release", key.BACKSPACE, 0)
    desk.press(key.ENTER, frames=2)
    assert desk.game.content.movement.run.walk_speed == 7.12


def test_pause_step_speed_and_a_restart_that_keeps_the_tuning(open_window):
    desk = open_window()
    spawn = desk.player.x
    desk.enter(SPEED, "7.25")
    desk.press(key.D, frames=3)
    desk.press(key.F6)
    tick = desk.game.state.tick
    desk.wait(2)
    desk.press(key.F7)
    assert (desk.game.state.tick, desk.player.x > spawn) == (tick + 1, True)
    desk.press(key.F5)
    desk.press(key.F7)
    assert (desk.player.x, desk.game.content.movement.run.walk_speed) == (spawn, 7.25)
    desk.press(key.F6)
    for speed, ticks in (("4×", 40), ("0.1×", 1)):
        desk.pick("speed", speed)
        tick = desk.game.state.tick
        desk.run(9)
        assert desk.game.state.tick - tick == ticks


def test_the_pointer_selects_teleports_and_frees_the_camera_and_menus_go_to_levels(open_window):
    desk = open_window()
    editor = desk.editor
    lens = desk.window.picture.lens
    clicks = []
    editor.game_view.on_next_click = lambda x, y: clicks.append(round(x - desk.player.x))
    desk.click_level(desk.player.x + 2, desk.player.y + 0.5)
    desk.click_level(desk.player.x, desk.player.y + 0.5)
    assert (clicks, editor.selection.actor_id) == ([2], desk.player.id)
    x = desk.player.x
    height = lens.height
    desk.click_level(x + 3, desk.player.y + 2, arcade.MOUSE_BUTTON_RIGHT)
    assert desk.player.x == pytest.approx(x + 3, abs=0.1)
    desk.send("on_mouse_scroll", 600, 500, 0, 2, frames=2)
    assert lens.height < height
    desk.press(key.F4, frames=2)
    assert lens.height == height

    desk.pick("level", "m1")
    assert desk.game.state.room.world.level == "m1"
    desk.press(key.P, key.MOD_ACCEL, frames=3)
    desk.type("level spider_g")
    assert desk.game.state.room.world.level == "spider_guard"


def test_layouts_leave_the_game_uncovered_and_are_remembered(open_window):
    desk = open_window()
    for layout in LAYOUTS:
        desk.click(f"{layout}##layout")
        desk.wait(3)
        left, bottom, width, height = desk.window.picture.lens.area
        top = desk.window.height - bottom - height
        assert width > 600 and height > 400
        for panel in desk.editor.docking.open_panels(desk.editor.panels):
            box = imgui.internal.find_window_by_name(panel.title).dock_node.rect()
            assert box.max.x <= left or box.min.x >= left + width or box.min.y >= top + height, panel.title
    desk.drag((left - 1, 400), (left + 60, 400))
    desk.click("Panels menu")
    desk.click("menu Enemy")
    area = desk.window.picture.lens.area
    desk.close()
    again = open_window()
    assert again.window.picture.lens.area == area and area[0] > left + 50
    assert (again.editor.docking.layout, "Enemy" in again.editor.docking.closed) == ("Debug", True)


def test_tabs_keep_their_order_and_the_front_one_through_another_layout(open_window):
    desk = open_window()

    def tabs(layout):
        desk.click(f"{layout}##layout")
        desk.wait(4)
        docking = desk.editor.docking
        windows = [imgui.internal.find_window_by_name(panel.title) for panel in docking.open_panels(desk.editor.panels)]
        return {window.name: (window.dock_order, window.hidden) for window in windows}

    first = [tabs(layout) for layout in LAYOUTS]
    assert [tabs(layout) for layout in LAYOUTS] == first


@pytest.mark.parametrize("in_scroll_area", [False, True])
def test_controls_hold_still_when_a_scrollbar_appears(open_window, monkeypatch, in_scroll_area):
    desk = open_window()
    panel = desk.show("Arcs")

    def measure(content_height):
        has_scrollbar = []

        def draw():
            if in_scroll_area:
                begin_scroll_area("area")
            desk.editor.ui.text_box("full width", "")
            imgui.dummy((1, content_height))
            has_scrollbar.append(imgui.internal.get_current_window().scrollbar_y)
            if in_scroll_area:
                imgui.end_child()

        monkeypatch.setattr(panel, "draw", draw)
        desk.wait(3)
        return has_scrollbar[-1], desk.editor.ui.rects["full width"]

    has_scrollbar, rect = measure(1)
    assert not has_scrollbar and measure(5000) == (True, rect)


def test_an_exception_stays_in_its_panel(open_window, monkeypatch):
    def faulty():
        imgui.begin_child("left open")
        imgui.push_style_color(imgui.Col_.text, theme.RED)
        raise ZeroDivisionError

    desk = open_window()
    desk.expects_faults = True
    with monkeypatch.context() as patch:
        patch.setattr(desk.show("Arcs"), "draw", faulty)
        tick = desk.game.state.tick
        desk.enter(SPEED, "5")
    assert list(desk.editor.errors.failures) == ["Arcs"] and desk.game.state.tick > tick
    desk.click("Try again##Arcs")
    assert (desk.editor.errors.failures, desk.game.content.movement.run.walk_speed) == ({}, 5)


def test_quitting_asks_and_edits_that_outlive_a_crash_are_offered_back(open_window, project):
    desk = open_window()
    file = project / "content/player/movement.toml"
    desk.enter(SPEED, "5.5")
    desk.send("on_close", frames=3)
    desk.click("Go back")
    assert not desk.window.finished
    desk.close()
    desk = open_window()
    desk.click("Restore them")
    file.chmod(0o444)
    desk.press(key.Q, key.MOD_ACCEL, frames=3)
    desk.click("Save and quit")
    assert not desk.window.finished and "read-only" in desk.workspace.problems[0].message
    file.chmod(0o644)
    desk.click("Save and quit")
    assert desk.window.finished and "walk_speed = 5.5" in file.read_text(encoding="utf-8")


def test_saved_files_take_effect_with_the_player_where_they_stand(open_window, project):
    desk = open_window()
    file = project / "content/player/movement.toml"
    desk.press(key.D, frames=3)
    desk.press(key.F1)
    x = desk.player.x
    text = file.read_text(encoding="utf-8")
    file.write_text(text.replace("walk_speed = 6.0", "walk_speed = 2"), encoding="utf-8")
    desk.until(lambda: desk.game.content.movement.run.walk_speed == 2)
    assert desk.player.x == x
    sheet = project / "content/art/icons.png"
    good = sheet.read_bytes()
    sheet.write_bytes(good[:50])
    desk.until(lambda: any("icons" in problem.file for problem in desk.editor.problems.all()))
    sheet.write_bytes(good)
    desk.until(lambda: not any("icons" in problem.file for problem in desk.editor.problems.all()))


def click_pixel(desk, x, y):
    for down in (True, False):
        native_input.mouse_button(desk.window, x, y, down)
        desk.wait(3)


def middle_of(picture, colour):
    """The mean position of the pixels that have exactly this colour."""
    wanted = tuple(round(part * 255) for part in (colour.x, colour.y, colour.z))
    rows, columns = (np.array(picture.convert("RGB")) == wanted).all(axis=2).nonzero()
    return int(columns.mean()), int(rows.mean())


@native_input.not_on_macos
@pytest.mark.parametrize("scale", [1, 1.25, 2])
def test_clicks_land_on_what_is_drawn_at_any_scaling(open_window, monkeypatch, scale):
    native_input.set_screen_scale(monkeypatch, scale)
    desk = open_window()
    assert desk.window.get_framebuffer_size() == (1280 * scale, 720 * scale)
    editor = desk.editor
    highlight = theme.rgb("#ff00ff")
    monkeypatch.setattr(theme, "SELECTED", highlight)  # Used only by the layout button and by Save.
    monkeypatch.setattr(desk.window, "paint_game", lambda _: desk.window.clear())
    editor.workspace.edit(SPEED, 5.0)
    desk.frames()
    picture = arcade.get_image()
    x, y = middle_of(picture.crop((0, picture.height // 2, *picture.size)), highlight)
    click_pixel(desk, x, y + picture.height // 2)
    assert not editor.workspace.changes
    x, y = desk.window.picture.lens.to_window(desk.player.x, desk.player.middle)
    click_pixel(desk, round(x * scale), round((720 - y) * scale))
    assert editor.selection.actor_id == desk.player.id
