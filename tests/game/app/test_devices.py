import errno
import subprocess
import sys

import pytest
from pyglet.event import EventDispatcher
from pyglet.math import Vec2

from game.app.devices import Pads
from game.app.hands import Hands
from game.app.pacing import Pacer
from game.sim.intent import BUTTON_BITS
from tests.support import new_game, shipped

CONTROLS = shipped().tables["controls"]


def test_a_tap_shorter_than_a_tick_is_seen_exactly_once():
    hands = Hands()
    hands.press("keyboard", "space"), hands.release("keyboard", "space")
    first, second = hands.take(CONTROLS), hands.take(CONTROLS)
    assert (first.pressed, first.released, first.held, second.pressed) == (
        BUTTON_BITS["jump"],
        BUTTON_BITS["jump"],
        0,
        0,
    )


def test_opposite_keys_cancel_and_two_keys_for_one_way_do_not_add_up():
    hands = Hands()
    hands.press("keyboard", "d"), hands.press("keyboard", "right")
    assert hands.take(CONTROLS).x == 100
    hands.press("keyboard", "a")
    assert hands.take(CONTROLS).x == 0


def test_a_pad_moves_jumps_picks_forms_and_lets_go_when_unplugged():
    hands = Hands()
    pads = Pads(hands)
    pads.on_stick_motion(None, "leftstick", Vec2(0.638, 0.1))
    pads.on_button_press(None, "a")
    pads.on_dpad_motion(None, Vec2(0, -1))
    pads.on_trigger_motion(None, "righttrigger", 0.9)
    intent = hands.take(CONTROLS)
    assert (intent.x, intent.y, intent.held) == (
        64,
        0,
        BUTTON_BITS["jump"] | BUTTON_BITS["form2"] | BUTTON_BITS["dash"],
    )
    pads.on_disconnect(None)
    intent = hands.take(CONTROLS)
    assert (intent.x, intent.held) == (0, 0)


class PadWithBrokenRumble(EventDispatcher):
    """As pyglet's pad on Linux, when the kernel refuses its rumble effect after the device has been opened."""

    event_types = ["on_button_press"]

    def open(self):
        raise OSError(errno.ENOSPC, "No space left on device")

    def rumble_play_strong(self, strength, seconds):
        raise AttributeError("Its effect was never made.")


def test_a_pad_whose_rumble_cannot_be_set_up_plays_without_rumble():
    hands = Hands()
    pads = Pads(hands)
    pad = PadWithBrokenRumble()
    pads.on_connect(pad)
    pad.dispatch_event("on_button_press", pad, "a")
    pads.rumble(1.0, 0.1)
    assert hands.take(CONTROLS).pressed == BUTTON_BITS["jump"]


@pytest.mark.parametrize("key", ["w", "up"])
def test_m1_also_jumps_with_up(key):
    hands = Hands()
    hands.press("keyboard", key)
    assert hands.take(new_game(preset="m1").content.tables["controls"]).pressed == BUTTON_BITS["jump"]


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
