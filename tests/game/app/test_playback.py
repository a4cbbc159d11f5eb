"""Recordings in a real window: watching one, and the reports that a key or a crash saves."""

import io
from pathlib import Path

import arcade
import pytest
import zstandard
from arcade import key
from PIL import Image

from game.app.reports import reports
from game.app.viewer import Viewer
from game.session.recordings.file import HEADER
from game.session.recordings.reading import read_recording
from game.session.recordings.writing import write_recording
from tests.support import Played, play, shipped

FIGHT = "20 right; 1 attack; 15 jump; 1 dash; 20 left; 1 parry; 10;" * 4


def test_a_recording_plays_the_same_at_any_speed_and_with_any_options_or_keys(open_window, tmp_path):
    played, desk = play(FIGHT, on="spider_guard"), open_window(editor=False)
    write_recording(tmp_path / "a.replay", played.game)
    recording, window = read_recording(tmp_path / "a.replay", shipped()), desk.window
    for speed, plain in ((1, True), (4, False), (60, False)):
        Viewer(window, recording, 0, recording.log.end)
        window.finished, window.pacer.speed = False, speed
        if not plain:
            window.picture.options.low_detail, window.picture.options.shake = True, 0.0
            window.hands.press("keyboard", "left")
        while not window.finished:
            window.run_ticks(1 / 60)
        assert desk.game.hash() == played.last.hash


def test_a_seek_repeats_no_sound_and_leaves_no_particle(open_window):
    desk = open_window(editor=False)
    picture = desk.window.picture
    Played(desk.game, []).then("5; 20 jump; 1 attack; 200")
    desk.press(key.SPACE)
    assert picture.feedback.particles.live and picture.audio.voices
    desk.window.pacer.paused = True
    for tick in (10, 200):
        desk.game.seek(tick)
        desk.wait()
        assert (picture.feedback.particles.live, picture.audio.voices, picture.feedback.shake_offset) == (
            [],
            [],
            (0, 0),
        )


def test_one_key_saves_a_report_with_a_picture_and_a_note_and_nothing_of_the_user(open_window, project):
    desk = open_window(editor=False)
    desk.press(key.F12)
    tick = desk.game.state.tick
    desk.type("跳不上去 here")
    (path,) = reports()
    stored = read_recording(path, shipped()).stored
    assert (stored.note, stored.moment, desk.game.state.tick) == ("跳不上去 here", tick, tick)
    assert Image.open(io.BytesIO(stored.screenshot)).size == desk.window.size
    plain = zstandard.decompress(path.read_bytes()[HEADER.size :])
    assert not [folder for folder in (project.parent, Path.home()) if f"{folder}/".encode() in plain]


def test_every_letter_of_a_note_is_drawn(open_window):
    desk = open_window(editor=False)
    desk.press(key.F12)
    notes = ["跳不上去", "走不上去", "跳不上来", "{跳}", "跳"]
    pictures = set()
    for note in notes:
        desk.window.modal.note = note
        desk.window.clear()
        desk.window.modal.draw()
        pictures.add(arcade.get_image().tobytes())
    assert len(pictures) == len(notes)


def test_a_crash_saves_a_report_that_opens_just_before_it(open_window, monkeypatch, capsys):
    desk = open_window(editor=False)
    before = desk.game.hash()

    def crashing(state, *_):
        state.tick += 1
        raise OSError(f"cannot read '{Path.home() / 'secret' / 'x.png'}'")

    monkeypatch.setattr("game.session.game.step", crashing)
    with pytest.raises(OSError, match="cannot read"):
        desk.wait()
    (path,) = reports()
    recording = read_recording(path, shipped())
    assert str(path) in capsys.readouterr().err
    assert recording.game(recording.stored.moment).hash() == before
    assert recording.stored.crash.endswith("OSError: cannot read '…/x.png'")
