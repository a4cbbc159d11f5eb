"""The `probe` command, the frame profiler, and the Speed panel that shows the same figures."""

import json
import subprocess
import sys
from types import SimpleNamespace

import pytest

from game.app import profiler
from game.app.probe import scene
from tests.support import shipped

WITHOUT_THE_EDITOR = """
import runpy, sys
sys.modules.update(dict.fromkeys(["editor", "imgui_bundle", "tomlkit", "watchdog", "rich"]))
import game.app.probe
game.app.probe.WARM_UP_FRAMES = 1
runpy.run_module("game", run_name="__main__")
"""


def run_without_editor(*arguments):
    """Runs the game where importing the editor, or what only it needs, is an error."""
    done = subprocess.run([sys.executable, "-c", WITHOUT_THE_EDITOR, *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_probe_reports_each_section_of_a_frame_with_no_editor_to_import(tmp_path):
    report = json.loads(
        run_without_editor("probe", "--frames", "5", "--size", "320x180", "--out", tmp_path / "probe.json")
    )
    assert report == json.loads((tmp_path / "probe.json").read_text(encoding="utf-8"))
    assert (report["frames"], report["size"], report["editor"]) == (5, [320, 180], False) and report["renderer"]
    assert report["refresh_rate"] >= 20 and report["missed_refreshes"] >= 0
    whole_frame = report["ms"].pop("frame")
    assert list(report["ms"]) == ["simulation", "view", "overlay", "gl"]
    assert sum(section["mean"] for section in report["ms"].values()) == pytest.approx(whole_frame["mean"], abs=0.01)
    assert 0 < whole_frame["lowest"] <= whole_frame["mean"] <= whole_frame["p99"]


def test_the_game_plays_records_and_verifies_with_no_editor_to_import(tmp_path):
    (script := tmp_path / "script.txt").write_text("9 right jump\n!expect player.grounded == false")
    run_without_editor("play", "--script", script, "--record", tmp_path / "jump")
    assert "Every checkpoint matches" in run_without_editor("replay", tmp_path / "jump", "--verify")


@pytest.mark.parametrize("flag", ["--frames=0", "--frames=1000000", "--size=big", "--size=0x0", "--level=nowhere"])
def test_a_bad_argument_is_quoted(trisoul, flag):
    done = trisoul("probe", flag)
    assert done.status == 2 and flag.partition("=")[2] in done.err


def test_the_scene_is_a_fight_that_outlasts_its_frames():
    playback = scene(shipped(), None, 500)
    events = [event.type for intent in playback for event in playback.game.step(intent)]
    assert playback.game.state.tick >= 500 and "skill_started" in events and "player_died" not in events


def test_each_moment_counts_for_the_innermost_section(monkeypatch):
    monkeypatch.setattr(profiler, "time", SimpleNamespace(perf_counter=iter([0, 1, 3, 7, 15, 31]).__next__))
    frame_profiler = profiler.FrameProfiler()
    frame_profiler.keep_frame = True
    with frame_profiler.frame(), frame_profiler.timing("overlay"), frame_profiler.timing("simulation"):
        pass
    assert list(frame_profiler.frames) == [{"simulation": 4000, "overlay": 10000, "view": 17000, "gl": 0}]


def test_the_99th_percentile_leaves_out_the_slowest_hundredth():
    frames = [dict.fromkeys(profiler.SECTIONS, float(ms)) for ms in range(200, 0, -1)]
    assert profiler.summarise_frames(frames)["gl"] == {"mean": 100.5, "lowest": 1, "p99": 198, "highest": 200}


def test_the_editor_times_frames_only_while_the_panel_shows(open_window):
    driver = open_window()
    assert not driver.window.profiler.frames
    panel = driver.show_panel("Speed")
    driver.wait(15)
    assert panel.timings["overlay"]["mean"] > 0 and len(driver.window.profiler.frames) > 15
    driver.click("Start afresh")
    assert len(driver.window.profiler.frames) < 5
