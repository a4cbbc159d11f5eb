"""The panels that edit values, driven by the mouse and keys: Tuning, Arcs, Changes, Presets and Problems."""

import json
import sys
import tomllib

import arcade
import numpy as np
import pytest
from arcade import key
from imgui_bundle import imgui

JUMP = "player.movement.jump"
SKILL = "bosses.spider_guard.skills.swipe"


def read(project, name):
    return tomllib.loads((project / f"content/{name.replace('.', '/')}.toml").read_text(encoding="utf-8-sig"))


def test_search_type_pin_and_revert(open_window):
    driver = open_window()
    driver.press(key.F, key.MOD_ACCEL, frames=5)
    driver.type("coyote")
    driver.set_text(f"{JUMP}.coyote", "0.2")
    assert (driver.game.content.movement.jump.coyote, driver.workspace.source_of(f"{JUMP}.coyote")) == (0.2, "unsaved")
    driver.click(f"{JUMP}.coyote name", button=arcade.MOUSE_BUTTON_RIGHT)
    driver.click("menu Pin")
    driver.set_text("Search every setting (Ctrl+F)", " ")
    driver.set_text(f"pinned {JUMP}.coyote", "99")
    assert "coyote is 99" in driver.workspace.problems[0].message and driver.game.content.movement.jump.coyote == 0.2
    driver.click(f"pinned {JUMP}.coyote name", x_fraction=0.03)
    assert not driver.workspace.changes


def test_choices_lists_colours_and_chinese_text_reach_the_files(open_window, project):
    driver = open_window()
    driver.click("file")
    driver.type("spider skills swipe")
    driver.select_option(f"{SKILL}.category", "ranged")
    driver.position_of(f"{SKILL}.windows")  # Unfolds it.
    for _ in range(2):
        driver.click(f"Add##{SKILL}.windows add")
    driver.click(f"{SKILL}.windows.window2 up")
    driver.click(f"{SKILL}.windows.after remove")
    driver.click(f"{SKILL}.name", x_fraction=0.95)
    driver.type("·横扫", enter=False)
    driver.press(key.S, key.MOD_ACCEL, frames=4)
    saved = read(project, SKILL)
    assert (saved["name"], saved["category"]) == ("Foreleg Swipe·横扫", "ranged")
    assert [window["id"] for window in saved["windows"]] == ["window2", "window1"]
    assert all(imgui.get_io().fonts.fonts[0].is_glyph_in_font(ord(letter)) for letter in "横扫蜘蛛守卫飘，。é→")

    driver.show_panel("Feedback")
    driver.click("preview air_dash")
    assert driver.window.renderer.feedback.body_effects[driver.player.id].trail.remaining
    driver.click("Tune air_dash")
    driver.set_text("feedback.air_dash.trail.colour", "#102030")
    driver.click("Save")
    assert read(project, "feedback.air_dash")["trail"]["colour"] == "#102030"


def test_make_the_jump_floatier_save_it_as_a_preset_and_flip(open_window, project):
    driver = open_window()
    before = read(project, "player.movement")
    floor = driver.player.y

    def held_jump():
        driver.send("on_key_press", key.SPACE, 0)
        heights = [driver.player.y - floor]
        while not driver.player.grounded:
            driver.window.run_ticks(1 / 60)
            heights.append(driver.player.y - floor)
        driver.send("on_key_release", key.SPACE, 0)
        return max(heights), (heights.index(max(heights)) + 1) / 60

    usual = held_jump()
    driver.set_text("Jump height", "3")
    driver.set_text("Time to apex", "0.8")
    driver.drag_widget("Dash distance", 40)
    assert held_jump() == pytest.approx((3, 0.8), abs=0.03)
    driver.show_panel("Changes")
    driver.click("revert player.movement.dash.speed")
    driver.click("Save as a preset…")
    driver.type("轻飘 jump")
    assert list(read(project, "presets.轻飘_jump")["player"]["movement"]) == ["jump", "wall"]
    jump = driver.workspace.content.movement.jump
    wall = driver.workspace.content.movement.wall
    assert (jump.double_speed / jump.speed, wall.up_speed / jump.speed) == pytest.approx((14 / 16, 15 / 16), abs=0.01)
    assert (read(project, "player.movement"), driver.workspace.source_of(f"{JUMP}.gravity")) == (before, "preset")
    driver.press(key.F2)
    assert held_jump() == usual
    driver.click("B")
    assert held_jump()[0] == pytest.approx(3, abs=0.03)
    driver.select_option("preset A", "heavy")
    driver.click("Flip (F2)")
    driver.press(key.F2)
    assert driver.workspace.active_presets == ["heavy"]


def test_a_conflict_is_settled_and_a_problem_opens_its_file_at_its_line(open_window, project, monkeypatch, tmp_path):
    driver = open_window()
    file = project / "content/player/movement.toml"
    arguments_file = tmp_path / "told.json"
    text = file.read_text(encoding="utf-8")
    driver.set_text(f"{JUMP}.gravity", "20")
    file.write_text(text := text.replace("gravity = 32.0", "gravity = 40"), encoding="utf-8")
    driver.press(key.S, key.MOD_ACCEL, frames=4)
    driver.click(f"disk {JUMP}.gravity")
    assert driver.game.content.movement.jump.gravity == 40
    driver.click("Undo")
    assert driver.game.content.movement.jump.gravity == 20

    (tmp_path / "editor.py").write_text(
        f"import json, sys; json.dump(sys.argv[1:], open({str(arguments_file)!r}, 'w'))"
    )
    monkeypatch.setenv("TRISOUL_EDITOR", f'"{sys.executable}" "{tmp_path / "editor.py"}" {{file}} {{line}}')
    file.write_text(text.replace("gravity = 40", "gravity = nan"), encoding="utf-8")
    driver.wait_until(lambda: driver.workspace.conflicts)
    driver.click(f"mine {JUMP}.gravity")
    file.write_text(text.replace("gravity = 40", "gravty = 40"), encoding="utf-8")
    driver.wait_until(lambda: any(problem.severity == "error" for problem in driver.workspace.problems))
    driver.click("status Problems", x_fraction=0.05)
    driver.click("problem 0 file")
    driver.wait_until(lambda: arguments_file.exists() and arguments_file.read_text())
    assert json.loads(arguments_file.read_text()) == [
        str(file),
        str(text[: text.index("gravity = 40")].count("\n") + 1),
    ]


def test_one_button_writes_the_playing_preset_into_the_base_files(open_window, project):
    driver = open_window()
    driver.show_panel("Presets")
    driver.select_option("preset B", "floaty")
    driver.click("Write the preset into the base files")
    assert read(project, "player.movement")["jump"]["gravity"] == driver.game.content.movement.jump.gravity == 14
    driver.press(key.Z, key.MOD_ACCEL)
    assert driver.game.content.movement.jump.gravity == 32


def test_bones_and_sprites_are_picked_from_lists(open_window):
    driver = open_window()
    driver.show_panel("Tuning").file = "rigs.player"
    driver.select_option("rigs.player.sash", "head")
    driver.select_option("rigs.player.bones.thigh.parent", "far_shin")
    driver.select_option("rigs.player.bones.thigh.sprite", "skirt")
    rig = driver.game.content.tables["rigs.player"]
    assert (rig.sash, rig.bones["thigh"].parent, rig.bones["thigh"].sprite) == ("head", "far_shin", "skirt")


def test_a_sliders_handle_stays_clear_of_its_digits(open_window):
    driver = open_window()
    driver.workspace.edit(f"{JUMP}.cut", 0.45)  # This puts the handle in the middle, with the digits.
    driver.draw_frames(2)
    left, top, right, bottom = map(int, driver.editor.ui.rects[f"{JUMP}.cut"])
    pixels = np.array(arcade.get_image().convert("RGB"))[top:bottom, left:right].astype(int)
    is_blue = pixels[..., 2] - pixels[..., 0] > 30
    is_text = pixels[..., 0] > 150
    assert is_blue.any() and is_text.any()
    assert is_text.nonzero()[0].max() < is_blue.nonzero()[0].min()
