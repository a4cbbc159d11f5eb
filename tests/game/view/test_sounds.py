"""The shipped sounds, measured."""

import random
import threading

import numpy as np
import pytest

from game.loading.project import bundled
from game.loading.sounds import read_sound
from game.schema.feedback import Feedback, SoundSettings
from game.schema.moods import mood_of
from game.sim.commands import SetCheat
from game.view.audio import HEADROOM, AudioPlayer, crowd_gain
from game.view.cues import cues_of
from game.view.sound_sources import SoundSource
from game.view.view_options import ViewOptions
from tests.support import mashing, new_game, shipped

TUNES = sorted({tune for mood in shipped().tables["moods"].values() for tune in (mood.music, mood.boss_music)})
PRESETS = {name: preset.sound for name, preset in shipped().folder("feedback", Feedback).items() if preset.sound}
EFFECTS = sorted({sound.name for sound in PRESETS.values()})
RATE = 22050
TENTH = RATE // 10  # Of a second.


def samples(name):
    """As they are played."""
    source = SoundSource.of(read_sound(bundled(), name), loops=name in TUNES)
    return np.frombuffer(source.get_audio_data(round(source.seconds * RATE) * 2).data, "<i2") / 32768


def decibels(sound):
    return 10 * np.log10(np.mean(sound**2) + 1e-12)


def test_no_sound_clips_or_is_off_centre():
    for name in (*TUNES, *EFFECTS):
        assert 0.3 < np.abs(samples(name)).max() < 0.75, name
        assert abs(samples(name).mean()) < 0.02, name


def test_effects_start_and_end_in_silence_and_are_of_a_like_loudness():
    for name in EFFECTS:
        sound = samples(name)
        assert sound[0] == sound[-1] == 0, name
        assert -22 < max(decibels(sound[at : at + TENTH]) for at in range(0, len(sound), TENTH // 4)) < -8, name


@pytest.mark.parametrize("name", TUNES)
def test_music_loops_without_a_click_or_a_gap(name):
    tune = samples(name)
    bends = np.abs(np.diff(np.roll(tune, 2), 2))  # The first two span the loop point.
    assert bends[:2].max() < np.percentile(bends, 99)
    assert decibels(tune[-TENTH:]) > -45
    assert -24 < decibels(tune) < -17


def test_each_boss_has_music_that_plays_nowhere_else():
    moods = shipped().tables["moods"].values()
    tunes = [tune for mood in moods for tune in (mood.music, mood.boss_music)]
    for boss in shipped().bosses:
        assert tunes.count(mood_of(boss, shipped().tables["moods"]).boss_music) == 1


@pytest.mark.parametrize("boss", shipped().bosses)
def test_a_fight_over_its_music_does_not_clip(boss):
    game = new_game(boss)
    options = ViewOptions()
    heard = {name: samples(name) for name in EFFECTS}
    game.send(SetCheat("god", True))
    mix = np.resize(samples(mood_of(boss, game.content.tables["moods"]).boss_music), RATE * 35) * options.music
    for tick, intent in enumerate(mashing(random.Random(2), 1800)):
        cues = [cue for event in game.step(intent) for cue in cues_of(event, game.context())]
        for count, sound in enumerate(dict.fromkeys(PRESETS[cue.preset] for cue in cues if cue.preset in PRESETS)):
            volume = sound.volume * options.sound * crowd_gain(count)
            mix[tick * RATE // 60 :][: len(heard[sound.name])] += heard[sound.name] * volume
    assert 0.5 < np.abs(mix).max() * HEADROOM < 1


@pytest.mark.parametrize("setting", [0.25, 1.0])
def test_the_players_volume_scales_a_sound(setting):
    audio = AudioPlayer(bundled(), {})
    audio.play(SoundSettings(name="wood", volume=0.5), setting)
    ((_, _, voice),) = audio.voices
    assert 0.85 <= voice.volume / (0.5 * setting * HEADROOM) <= 1
    audio.close()


def test_no_frame_waits_for_music_to_be_decoded(monkeypatch):
    may_finish = threading.Event()
    monkeypatch.setattr("game.view.audio.read_sound", lambda *where: may_finish.wait() and read_sound(*where))
    audio = AudioPlayer(bundled(), {})
    audio.advance("boss", 1.0, 0.1)
    assert audio.music_name is None
    may_finish.set()
    while audio.music_name is None:
        audio.advance("boss", 1.0, 0.1)
    assert audio.music_name == "boss"
    audio.close()
