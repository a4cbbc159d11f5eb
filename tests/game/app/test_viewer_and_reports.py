"""Recordings in a real window: watching one, and the reports that a key or a crash saves."""

import io
from pathlib import Path

import arcade
import pytest
import zstandard
from arcade import key
from PIL import Image

from game.app.replay_viewer import ReplayViewer
from game.app.reports import list_reports
from game.session.recordings.file import HEADER
from game.session.recordings.reading import read_recording
from game.session.recordings.writing import write_recording
from tests.support import Played, play, shipped

FIGHT = "20 right; 1 attack; 15 jump; 1 dash; 20 left; 1 parry; 10;" * 4


def test_a_recording_plays_the_same_at_any_speed_and_with_any_options_or_keys(open_window, tmp_path):
    played = play(FIGHT, on="spider_guard")
    driver = open_window(editor=False)
    write_recording(tmp_path / "a.replay", played.game)
    recording = read_recording(tmp_path / "a.replay", shipped())
    window = driver.window
    for speed, default_options in ((1, True), (4, False), (60, False)):
        ReplayViewer(window, recording, 0, recording.log.end)
        window.finished = False
        window.pacer.speed = speed
        if not default_options:
            window.renderer.options.low_detail = True
            window.renderer.options.shake = 0.0
            window.input_state.press("keyboard", "left")
        while not window.finished:
            window.run_ticks(1 / 60)
        assert driver.game.hash() == played.last.hash


def test_a_seek_repeats_no_sound_and_leaves_no_particle(open_window):
    driver = open_window(editor=False)
    renderer = driver.window.renderer
    Played(driver.game, []).then("5; 20 jump; 1 attack; 200")
    driver.press(key.SPACE)
    assert renderer.feedback.particles.live and renderer.audio.voices
    driver.window.pacer.paused = True
    for tick in (10, 200):
        driver.game.seek(tick)
        driver.wait()
        assert (renderer.feedback.particles.live, renderer.audio.voices, renderer.feedback.shake_offset) == (
            [],
            [],
            (0, 0),
        )


def test_one_key_saves_a_report_with_a_picture_and_a_note_and_nothing_of_the_user(open_window, project):
    driver = open_window(editor=False)
    driver.press(key.F12)
    tick = driver.game.state.tick
    driver.type("跳不上去 here")
    (path,) = list_reports()
    stored = read_recording(path, shipped()).stored
    assert (stored.note, stored.moment, driver.game.state.tick) == ("跳不上去 here", tick, tick)
    assert Image.open(io.BytesIO(stored.screenshot)).size == driver.window.size
    decompressed = zstandard.decompress(path.read_bytes()[HEADER.size :])
    assert not [folder for folder in (project.parent, Path.home()) if f"{folder}/".encode() in decompressed]


def test_every_letter_of_a_note_is_drawn(open_window):
    driver = open_window(editor=False)
    driver.press(key.F12)
    notes = ["跳不上去", "走不上去", "跳不上来", "{跳}", "跳"]
    pictures = set()
    for note in notes:
        driver.window.modal.note = note
        driver.window.clear()
        driver.window.modal.draw(*driver.window.size)
        pictures.add(arcade.get_image().tobytes())
    assert len(pictures) == len(notes)


def test_a_crash_saves_a_report_that_opens_just_before_it(open_window, monkeypatch, capsys):
    driver = open_window(editor=False)
    before = driver.game.hash()

    def crashing(state, *_):
        state.tick += 1
        raise OSError(f"cannot read '{Path.home() / 'secret' / 'x.png'}'")

    monkeypatch.setattr("game.session.game.step", crashing)
    with pytest.raises(OSError, match="cannot read"):
        driver.wait()
    (path,) = list_reports()
    recording = read_recording(path, shipped())
    assert str(path) in capsys.readouterr().err
    assert recording.game(recording.stored.moment).hash() == before
    assert recording.stored.crash.endswith("OSError: cannot read '…/x.png'")
