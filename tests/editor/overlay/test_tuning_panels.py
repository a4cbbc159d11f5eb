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
    desk = open_window()
    desk.press(key.F, key.MOD_ACCEL, frames=5)
    desk.type("coyote")
    desk.enter(f"{JUMP}.coyote", "0.2")
    assert (desk.game.content.movement.jump.coyote, desk.workspace.source_of(f"{JUMP}.coyote")) == (0.2, "unsaved")
    desk.click(f"{JUMP}.coyote name", button=arcade.MOUSE_BUTTON_RIGHT)
    desk.click("menu Pin")
    desk.enter("Search every setting (Ctrl+F)", " ")
    desk.enter(f"pinned {JUMP}.coyote", "99")
    assert "coyote is 99" in desk.workspace.problems[0].message and desk.game.content.movement.jump.coyote == 0.2
    desk.click(f"pinned {JUMP}.coyote name", across=0.03)
    assert not desk.workspace.changes


def test_choices_lists_colours_and_chinese_text_reach_the_files(open_window, project):
    desk = open_window()
    desk.click("file")
    desk.type("spider skills swipe")
    desk.pick(f"{SKILL}.category", "ranged")
    desk.place_of(f"{SKILL}.windows")  # Unfolds it.
    for _ in range(2):
        desk.click(f"Add##{SKILL}.windows add")
    desk.click(f"{SKILL}.windows.window2 up")
    desk.click(f"{SKILL}.windows.after remove")
    desk.click(f"{SKILL}.name", across=0.95)
    desk.type("·横扫", enter=False)
    desk.press(key.S, key.MOD_ACCEL, frames=4)
    saved = read(project, SKILL)
    assert (saved["name"], saved["category"]) == ("Foreleg Swipe·横扫", "ranged")
    assert [window["id"] for window in saved["windows"]] == ["window2", "window1"]
    assert all(imgui.get_io().fonts.fonts[0].is_glyph_in_font(ord(letter)) for letter in "横扫蜘蛛守卫飘，。é→")

    desk.show("Feedback")
    desk.click("preview air_dash")
    assert desk.window.picture.echoes.reactions[desk.player.id].trail.left
    desk.click("Tune air_dash")
    desk.enter("feedback.air_dash.trail.colour", "#102030")
    desk.click("Save")
    assert read(project, "feedback.air_dash")["trail"]["colour"] == "#102030"


def test_make_the_jump_floatier_save_it_as_a_preset_and_flip(open_window, project):
    desk = open_window()
    before = read(project, "player.movement")
    floor = desk.player.y

    def held_jump():
        desk.send("on_key_press", key.SPACE, 0)
        heights = [desk.player.y - floor]
        while not desk.player.grounded:
            desk.window.run_ticks(1 / 60)
            heights.append(desk.player.y - floor)
        desk.send("on_key_release", key.SPACE, 0)
        return max(heights), (heights.index(max(heights)) + 1) / 60

    usual = held_jump()
    desk.enter("Jump height", "3")
    desk.enter("Time to apex", "0.8")
    desk.pull("Dash distance", 40)
    assert held_jump() == pytest.approx((3, 0.8), abs=0.03)
    desk.show("Changes")
    desk.click("revert player.movement.dash.speed")
    desk.click("Save as a preset…")
    desk.type("轻飘 jump")
    assert list(read(project, "presets.轻飘_jump")["player"]["movement"]) == ["jump", "wall"]
    jump = desk.workspace.content.movement.jump
    wall = desk.workspace.content.movement.wall
    assert (jump.double_speed / jump.speed, wall.up_speed / jump.speed) == pytest.approx((14 / 16, 15 / 16), abs=0.01)
    assert (read(project, "player.movement"), desk.workspace.source_of(f"{JUMP}.gravity")) == (before, "preset")
    desk.press(key.F2)
    assert held_jump() == usual
    desk.click("B")
    assert held_jump()[0] == pytest.approx(3, abs=0.03)
    desk.pick("preset A", "heavy")
    desk.click("Flip (F2)")
    desk.press(key.F2)
    assert desk.workspace.active_presets == ["heavy"]


def test_a_conflict_is_settled_and_a_problem_opens_its_file_at_its_line(open_window, project, monkeypatch, tmp_path):
    desk = open_window()
    file = project / "content/player/movement.toml"
    arguments_file = tmp_path / "told.json"
    text = file.read_text(encoding="utf-8")
    desk.enter(f"{JUMP}.gravity", "20")
    file.write_text(text := text.replace("gravity = 32.0", "gravity = 40"), encoding="utf-8")
    desk.press(key.S, key.MOD_ACCEL, frames=4)
    desk.click(f"disk {JUMP}.gravity")
    assert desk.game.content.movement.jump.gravity == 40
    desk.click("Undo")
    assert desk.game.content.movement.jump.gravity == 20

    (tmp_path / "editor.py").write_text(
        f"import json, sys; json.dump(sys.argv[1:], open({str(arguments_file)!r}, 'w'))"
    )
    monkeypatch.setenv("TRISOUL_EDITOR", f'"{sys.executable}" "{tmp_path / "editor.py"}" {{file}} {{line}}')
    file.write_text(text.replace("gravity = 40", "gravity = nan"), encoding="utf-8")
    desk.until(lambda: desk.workspace.conflicts)
    desk.click(f"mine {JUMP}.gravity")
    file.write_text(text.replace("gravity = 40", "gravty = 40"), encoding="utf-8")
    desk.until(lambda: any(problem.severity == "error" for problem in desk.workspace.problems))
    desk.click("status Problems", across=0.05)
    desk.click("problem 0 file")
    desk.until(lambda: arguments_file.exists() and arguments_file.read_text())
    assert json.loads(arguments_file.read_text()) == [
        str(file),
        str(text[: text.index("gravity = 40")].count("\n") + 1),
    ]


def test_one_button_writes_the_playing_preset_into_the_base_files(open_window, project):
    desk = open_window()
    desk.show("Presets")
    desk.pick("preset B", "floaty")
    desk.click("Write the preset into the base files")
    assert read(project, "player.movement")["jump"]["gravity"] == desk.game.content.movement.jump.gravity == 14
    desk.press(key.Z, key.MOD_ACCEL)
    assert desk.game.content.movement.jump.gravity == 32


def test_bones_and_sprites_are_picked_from_lists(open_window):
    desk = open_window()
    desk.show("Tuning").file = "rigs.player"
    desk.pick("rigs.player.sash", "head")
    desk.pick("rigs.player.bones.thigh.parent", "far_shin")
    desk.pick("rigs.player.bones.thigh.sprite", "skirt")
    rig = desk.game.content.tables["rigs.player"]
    assert (rig.sash, rig.bones["thigh"].parent, rig.bones["thigh"].sprite) == ("head", "far_shin", "skirt")


def test_a_sliders_handle_stays_clear_of_its_digits(open_window):
    desk = open_window()
    desk.workspace.edit(f"{JUMP}.cut", 0.45)  # This puts the handle in the middle, with the digits.
    desk.frames(2)
    left, top, right, bottom = map(int, desk.editor.ui.rects[f"{JUMP}.cut"])
    pixels = np.array(arcade.get_image().convert("RGB"))[top:bottom, left:right].astype(int)
    is_blue = pixels[..., 2] - pixels[..., 0] > 30
    is_text = pixels[..., 0] > 150
    assert is_blue.any() and is_text.any()
    assert is_text.nonzero()[0].max() < is_blue.nonzero()[0].min()
