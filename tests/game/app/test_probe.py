"""The probe, its stopwatch, and the panel that shows the same figures."""

import json
import subprocess
import sys
from types import SimpleNamespace

import pytest

from game.app import stopwatch
from game.app.probe import scene
from tests.support import shipped

WITHOUT_THE_EDITOR = """
import runpy, sys
sys.modules.update(dict.fromkeys(["editor", "imgui_bundle", "tomlkit", "watchdog", "rich"]))
import game.app.probe
game.app.probe.WARM_UP = 1
runpy.run_module("game", run_name="__main__")
"""


def alone(*arguments):
    """Runs the game where importing the editor, or what only it needs, is an error."""
    done = subprocess.run([sys.executable, "-c", WITHOUT_THE_EDITOR, *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_probe_reports_each_part_of_a_frame_with_no_editor_to_import(tmp_path):
    report = json.loads(alone("probe", "--frames", "5", "--size", "320x180", "--out", tmp_path / "probe.json"))
    assert report == json.loads((tmp_path / "probe.json").read_text(encoding="utf-8"))
    assert (report["frames"], report["size"], report["editor"]) == (5, [320, 180], False) and report["renderer"]
    assert report["refresh_rate"] >= 20 and report["missed_refreshes"] >= 0
    whole = report["ms"].pop("frame")
    assert list(report["ms"]) == ["simulation", "view", "overlay", "gl"]
    assert sum(part["mean"] for part in report["ms"].values()) == pytest.approx(whole["mean"], abs=0.01)
    assert 0 < whole["lowest"] <= whole["mean"] <= whole["p99"]


def test_the_game_plays_records_and_verifies_with_no_editor_to_import(tmp_path):
    (script := tmp_path / "script.txt").write_text("9 right jump\n!expect player.grounded == false")
    alone("play", "--script", script, "--record", tmp_path / "jump")
    assert "Every checkpoint matches" in alone("replay", tmp_path / "jump", "--verify")


@pytest.mark.parametrize("flag", ["--frames=0", "--frames=1000000", "--size=big", "--size=0x0", "--level=nowhere"])
def test_a_bad_argument_is_quoted(trisoul, flag):
    done = trisoul("probe", flag)
    assert done.status == 2 and flag.partition("=")[2] in done.err


def test_the_scene_is_a_fight_that_outlasts_its_frames():
    playback = scene(shipped(), None, 500)
    events = [event.type for intent in playback for event in playback.game.step(intent)]
    assert playback.game.state.tick >= 500 and "skill_started" in events and "player_died" not in events


def test_each_moment_counts_for_the_innermost_part(monkeypatch):
    monkeypatch.setattr(stopwatch, "time", SimpleNamespace(perf_counter=iter([0, 1, 3, 7, 15, 31]).__next__))
    watch = stopwatch.Stopwatch()
    watch.wanted = True
    with watch.frame(), watch.timing("overlay"), watch.timing("simulation"):
        pass
    assert list(watch.frames) == [{"simulation": 4000, "overlay": 10000, "view": 17000, "gl": 0}]


def test_the_99th_percentile_leaves_out_the_slowest_hundredth():
    frames = [dict.fromkeys(stopwatch.PARTS, float(ms)) for ms in range(200, 0, -1)]
    assert stopwatch.summary(frames)["gl"] == {"mean": 100.5, "lowest": 1, "p99": 198, "highest": 200}


def test_the_editor_times_frames_only_while_the_panel_shows(open_window):
    desk = open_window()
    assert not desk.window.stopwatch.frames
    panel = desk.show("Speed")
    desk.wait(15)
    assert panel.timings["overlay"]["mean"] > 0 and len(desk.window.stopwatch.frames) > 15
    desk.click("Start afresh")
    assert len(desk.window.stopwatch.frames) < 5
