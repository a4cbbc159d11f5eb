"""Keyboard and gamepad input, and the number of ticks that a frame runs."""

import errno
import subprocess
import sys

import pytest
from pyglet.event import EventDispatcher
from pyglet.math import Vec2

from game.app.gamepads import Gamepads
from game.app.input_state import InputState
from game.app.pacing import Pacer
from game.sim.intent import BUTTON_BITS
from tests.support import new_game, shipped

CONTROLS = shipped().tables["controls"]


def test_a_tap_shorter_than_a_tick_is_seen_exactly_once():
    input_state = InputState()
    input_state.press("keyboard", "space")
    input_state.release("keyboard", "space")
    first, second = input_state.take_intent(CONTROLS), input_state.take_intent(CONTROLS)
    assert (first.pressed, first.released, first.held, second.pressed) == (
        BUTTON_BITS["jump"],
        BUTTON_BITS["jump"],
        0,
        0,
    )


def test_opposite_keys_cancel_and_two_keys_for_one_direction_do_not_add_up():
    input_state = InputState()
    input_state.press("keyboard", "d")
    input_state.press("keyboard", "right")
    assert input_state.take_intent(CONTROLS).x == 100
    input_state.press("keyboard", "a")
    assert input_state.take_intent(CONTROLS).x == 0


def test_a_pad_moves_jumps_picks_forms_and_is_released_when_unplugged():
    input_state = InputState()
    gamepads = Gamepads(input_state)
    gamepads.on_stick_motion(None, "leftstick", Vec2(0.638, 0.1))
    gamepads.on_button_press(None, "a")
    gamepads.on_dpad_motion(None, Vec2(0, -1))
    gamepads.on_trigger_motion(None, "righttrigger", 0.9)
    intent = input_state.take_intent(CONTROLS)
    assert (intent.x, intent.y, intent.held) == (
        64,
        0,
        BUTTON_BITS["jump"] | BUTTON_BITS["form2"] | BUTTON_BITS["dash"],
    )
    gamepads.on_disconnect(None)
    intent = input_state.take_intent(CONTROLS)
    assert (intent.x, intent.held) == (0, 0)


class PadWithBrokenRumble(EventDispatcher):
    """Acts like pyglet's pad on Linux when the kernel refuses its rumble effect after the device is opened."""

    event_types = ["on_button_press"]

    def open(self):
        raise OSError(errno.ENOSPC, "No space left on device")

    def rumble_play_strong(self, strength, seconds):
        raise AttributeError("Its effect was never made.")


def test_a_pad_whose_rumble_cannot_be_set_up_plays_without_rumble():
    input_state = InputState()
    gamepads = Gamepads(input_state)
    pad = PadWithBrokenRumble()
    gamepads.on_connect(pad)
    pad.dispatch_event("on_button_press", pad, "a")
    gamepads.rumble(1.0, 0.1)
    assert input_state.take_intent(CONTROLS).pressed == BUTTON_BITS["jump"]


@pytest.mark.parametrize("key", ["w", "up"])
def test_m1_also_jumps_with_up(key):
    input_state = InputState()
    input_state.press("keyboard", key)
    assert input_state.take_intent(new_game(preset="m1").content.tables["controls"]).pressed == BUTTON_BITS["jump"]


@pytest.mark.parametrize("rate", [24, 60, 144])
def test_any_frame_rate_runs_sixty_ticks_a_second(rate):
    pacer = Pacer()
    assert sum(pacer.ticks_due(1 / rate) for _ in range(rate * 5)) in (299, 300)


def test_a_long_stall_is_not_caught_up():
    assert Pacer().ticks_due(10) <= 15


def test_the_game_plays_with_the_editor_and_imgui_unimportable(tmp_path):
    (tmp_path / "script.txt").write_text("5 right\n!expect player.state == run")
    code = (
        "import sys; sys.modules.update(editor=None, imgui_bundle=None);"
        "from game.app.command import dispatch; from game.app.play import play_command;"
        "sys.exit(dispatch([play_command()], sys.argv[1:]))"
    )
    flags = ["--script", tmp_path / "script.txt", "--screenshot", tmp_path / "last.png"]
    subprocess.run([sys.executable, "-c", code, *flags], check=True)
    assert (tmp_path / "last.png").stat().st_size > 1000
