"""Keys by position, their labels, and the input method."""

import ctypes
import json
import sys

import pytest
from arcade import key

from game.app.keyboard import SCANCODE_OF, US_LAYOUT, key_labels
from game.app.menus.options import Bindings
from game.app.settings import load_settings, settings_path
from game.app.shell import Shell
from game.app.systems.base import System
from game.view.screen import label_of
from tests import native_input
from tests.support import shipped

on_x11 = pytest.mark.skipif(sys.platform != "linux", reason="it is about X11")
on_windows = pytest.mark.skipif(sys.platform != "win32", reason="it is about Windows")
AZERTY = US_LAYOUT | {"q": "a", "w": "z", "a": "q", "z": "w", "semicolon": "m", "m": ",", "1": "&", "2": "é"}
AZERTY |= {"comma": ";", "apostrophe": "ù"}
VK_PROCESSKEY = 0xE5


def held_by(desk, position, **how):
    """Presses and releases a key, and gives the names that were down meanwhile."""
    hands = desk.window.hands
    native_input.key(desk.window, SCANCODE_OF[position], True, **how)
    desk.wait()
    held = [name for _, name in hands.down]
    native_input.key(desk.window, SCANCODE_OF[position], False)
    desk.wait()
    assert not hands.down
    return held


def store_version_1(keyboard):
    settings_path().parent.mkdir(parents=True)
    settings_path().write_text(json.dumps({"version": 1, "keyboard": keyboard}))


@native_input.not_on_macos
def test_each_key_is_named_by_its_position(open_window):
    desk = open_window(editor=False)
    assert [held_by(desk, position) for position in US_LAYOUT] == [[position] for position in US_LAYOUT]


@on_x11
@pytest.mark.parametrize(("layout", "labels"), [("fr", "Z Q S D 2"), ("ru", "W A S D 2"), ("dvorak", ", A O E 2")])
def test_wasd_sits_together_on_any_layout_and_prompts_show_its_letters(open_window, layout, labels):
    desk = open_window(editor=False)
    with native_input.x11_layout(layout):
        desk.wait(2)
        assert [held_by(desk, position) for position in "wasd2"] == [[position] for position in "wasd2"]
    buttons = "up", "left", "down", "right", "form2"
    shown = desk.window.picture.screen.key_labels
    assert " ".join(label_of(each, desk.window.controls, "keyboard", shown) for each in buttons) == labels


@on_x11
def test_a_key_works_with_shift_held_and_again_after_its_release_was_missed(open_window):
    desk = open_window(editor=False)
    assert held_by(desk, "1", shift=True) == held_by(desk, "1", shift=True) == ["1"]
    native_input.key(desk.window, SCANCODE_OF["d"], True)
    desk.wait()
    desk.send("on_deactivate")
    assert held_by(desk, "d") == ["d"]


@on_x11
def test_keys_that_version_1_saved_by_letter_or_by_code_are_found_on_a_french_keyboard(open_window):
    store_version_1({"jump": ["z", "ampersand", "user_key(b)", "space"]})
    desk = open_window(editor=False)
    with native_input.x11_layout("fr"):
        desk.wait(2)
        assert Shell(desk.window).settings.keyboard["jump"] == ("w", "1", "2", "space")


def test_a_player_who_rebound_keys_in_version_1_keeps_every_key_where_it_was(open_window, monkeypatch):
    store_version_1({"attack": ["z"], "jump": ["space"]})
    monkeypatch.setattr(System, "layout", lambda _: AZERTY)
    desk = open_window(editor=False)
    shell = Shell(desk.window)
    rows = {row.label: row.value for row in Bindings(shell, "keyboard").rows()}
    assert (rows["Attack"], rows["Up"], rows["Left"], rows["Drink"]) == ("Z", "W,  ↑", "A,  ←", "Q")
    assert desk.window.controls.keyboard["attack"] == ("w",)
    shell.adjust(music=0.0)
    assert load_settings()[0].version == 2 and Shell(desk.window).settings == shell.settings


@pytest.mark.parametrize(("layout", "own"), [(AZERTY, {}), (US_LAYOUT, {"jump": ("z", "space")})])
def test_version_1_settings_gain_no_binding_that_they_do_not_need(open_window, monkeypatch, layout, own):
    store_version_1(own)
    monkeypatch.setattr(System, "layout", lambda _: layout)
    assert Shell(open_window(editor=False).window).settings.keyboard == own


def test_every_default_key_has_a_label_on_a_french_keyboard():
    controls = shipped().tables["controls"]
    labels = {button: label_of(button, controls, "keyboard", key_labels(AZERTY)) for button in controls.keyboard}
    assert (labels["up"], labels["spring"], labels["form1"], labels["dash"]) == ("Z", "A", "1", "Shift")


@on_windows
def test_a_letter_that_an_input_method_has_taken_still_plays(open_window):
    assert held_by(open_window(editor=False), "d", virtual_key=VK_PROCESSKEY) == ["d"]


@on_windows
def test_the_input_method_is_on_only_in_a_text_box_or_a_note(open_window):
    desk = open_window()

    def is_on():
        return bool(ctypes.windll.imm32.ImmGetContext(ctypes.c_void_p(desk.window._hwnd)))

    assert not is_on()
    desk.click("Search every setting (Ctrl+F)")
    assert is_on()
    desk.press(key.ESCAPE, frames=2)
    assert not is_on()
    desk.press(key.F12)
    assert is_on()
    desk.press(key.ESCAPE)
    assert not is_on()
