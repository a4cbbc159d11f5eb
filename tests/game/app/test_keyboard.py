"""Keys by position, their labels, and the input method."""

import ctypes
import json
import sys

import pytest
from arcade import key

from game.app.front_end import FrontEnd
from game.app.keyboard import SCANCODE_OF, US_LAYOUT, key_labels
from game.app.systems.base import System
from game.app.user_settings import load_settings, settings_path
from game.view.screen import label_of
from tests import native_input
from tests.support import shipped

on_x11 = pytest.mark.skipif(sys.platform != "linux", reason="it is about X11")
on_windows = pytest.mark.skipif(sys.platform != "win32", reason="it is about Windows")
AZERTY = US_LAYOUT | {"q": "a", "w": "z", "a": "q", "z": "w", "semicolon": "m", "m": ",", "1": "&", "2": "é"}
AZERTY |= {"comma": ";", "apostrophe": "ù"}
VK_PROCESSKEY = 0xE5


def names_held_by(driver, position, **options):
    """Presses and releases the key at a position, and returns the key names that were down in between."""
    input_state = driver.window.input_state
    native_input.key(driver.window, SCANCODE_OF[position], True, **options)
    driver.wait()
    held = [name for _, name in input_state.down]
    native_input.key(driver.window, SCANCODE_OF[position], False)
    driver.wait()
    assert not input_state.down
    return held


def store_version_1(keyboard):
    settings_path().parent.mkdir(parents=True)
    settings_path().write_text(json.dumps({"version": 1, "keyboard": keyboard}))


@native_input.not_on_macos
def test_each_key_is_named_by_its_position(open_window):
    driver = open_window(editor=False)
    assert [names_held_by(driver, position) for position in US_LAYOUT] == [[position] for position in US_LAYOUT]


@on_x11
@pytest.mark.parametrize(("layout", "labels"), [("fr", "Z Q S D 2"), ("ru", "W A S D 2"), ("dvorak", ", A O E 2")])
def test_wasd_sits_together_on_any_layout_and_prompts_show_its_letters(open_window, layout, labels):
    driver = open_window(editor=False)
    with native_input.x11_layout(layout):
        driver.wait(2)
        assert [names_held_by(driver, position) for position in "wasd2"] == [[position] for position in "wasd2"]
    buttons = "up", "left", "down", "right", "form2"
    shown = driver.window.renderer.screen.key_labels
    assert " ".join(label_of(button, driver.window.controls, "keyboard", shown) for button in buttons) == labels


@on_x11
def test_a_key_works_with_shift_held_and_again_after_its_release_was_missed(open_window):
    driver = open_window(editor=False)
    assert names_held_by(driver, "1", shift=True) == names_held_by(driver, "1", shift=True) == ["1"]
    native_input.key(driver.window, SCANCODE_OF["d"], True)
    driver.wait()
    driver.send("on_deactivate")
    assert names_held_by(driver, "d") == ["d"]


@on_x11
def test_keys_that_version_1_saved_by_letter_or_by_code_are_found_on_a_french_keyboard(open_window):
    store_version_1({"jump": ["z", "ampersand", "user_key(b)", "space"]})
    driver = open_window(editor=False)
    with native_input.x11_layout("fr"):
        driver.wait(2)
        assert FrontEnd(driver.window).settings.current.keyboard["jump"] == ("w", "1", "2", "space")


def test_a_player_who_rebound_keys_in_version_1_keeps_every_key_where_it_was(open_window, monkeypatch):
    store_version_1({"attack": ["z"], "jump": ["space"]})
    monkeypatch.setattr(System, "layout", lambda _: AZERTY)
    driver = open_window(editor=False)
    front_end = FrontEnd(driver.window)
    front_end.flow.pause()
    next(row for row in front_end.menus.top.rows() if row.label == "Controls").on_confirm()
    rows = {row.label: row.value for row in front_end.menus.top.rows()}
    assert (rows["Attack"], rows["Up"], rows["Left"], rows["Drink"]) == ("Z", "W,  ↑", "A,  ←", "Q")
    assert driver.window.controls.keyboard["attack"] == ("w",)
    front_end.settings.change(music=0.0)
    assert load_settings()[0].version == 2 and FrontEnd(driver.window).settings.current == front_end.settings.current


@pytest.mark.parametrize(("layout", "custom"), [(AZERTY, {}), (US_LAYOUT, {"jump": ("z", "space")})])
def test_version_1_settings_gain_no_binding_that_they_do_not_need(open_window, monkeypatch, layout, custom):
    store_version_1(custom)
    monkeypatch.setattr(System, "layout", lambda _: layout)
    assert FrontEnd(open_window(editor=False).window).settings.current.keyboard == custom


def test_every_default_key_has_a_label_on_a_french_keyboard():
    controls = shipped().tables["controls"]
    labels = {button: label_of(button, controls, "keyboard", key_labels(AZERTY)) for button in controls.keyboard}
    assert (labels["up"], labels["spring"], labels["form1"], labels["dash"]) == ("Z", "A", "1", "Shift")


@on_windows
def test_a_letter_that_an_input_method_has_taken_still_plays(open_window):
    assert names_held_by(open_window(editor=False), "d", virtual_key=VK_PROCESSKEY) == ["d"]


@on_windows
def test_the_input_method_is_on_only_in_a_text_box_or_a_note(open_window):
    driver = open_window()

    def is_on():
        return bool(ctypes.windll.imm32.ImmGetContext(ctypes.c_void_p(driver.window._hwnd)))

    assert not is_on()
    driver.click("Search every setting (Ctrl+F)")
    assert is_on()
    driver.press(key.ESCAPE, frames=2)
    assert not is_on()
    driver.press(key.F12)
    assert is_on()
    driver.press(key.ESCAPE)
    assert not is_on()
