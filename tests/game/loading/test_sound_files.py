"""Sounds in each format that people save."""

import numpy as np
import pytest
import soundfile

from game.loading.problems import BadInput
from game.loading.sounds import Sound, read_sound
from game.view.sound_sources import SoundSource

RATE = 44100
TONE = 0.5 * np.sin(np.arange(2 * RATE) * 2 * np.pi * 441.3 / RATE)
FORMATS = [
    *(("wav", "WAV", subtype) for subtype in ("PCM_U8", "PCM_16", "PCM_24", "FLOAT", "DOUBLE", "IMA_ADPCM")),
    *(("WAV", "WAVEX", "PCM_32"), ("ogg", "OGG", "VORBIS"), ("flac", "FLAC", "PCM_24"), ("mp3", "MP3", None)),
]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "content/sounds").mkdir(parents=True)
    return tmp_path / "content/sounds"


@pytest.mark.parametrize(("suffix", "kind", "subtype"), FORMATS)
def test_a_sound_is_as_loud_in_each_format_and_a_cut_off_one_is_named(tmp_path, folder, suffix, kind, subtype):
    soundfile.write(path := folder / f"tone.{suffix}", np.stack([TONE, TONE], 1), RATE, subtype, format=kind)
    sound = read_sound(tmp_path, "tone")
    assert (sound.rate, sound.samples.shape[1]) == (RATE, 2)
    assert sound.samples.std() == pytest.approx(TONE.std(), rel=0.05)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 9 // 10])
    with pytest.raises(BadInput, match=f"content/sounds/tone.{suffix}.*not a whole"):
        read_sound(tmp_path, "tone")


def test_surround_sound_is_mixed_down(tmp_path, folder):
    soundfile.write(folder / "tone.wav", np.stack([TONE] * 6, 1), RATE)
    assert read_sound(tmp_path, "tone").samples[:, 0] == pytest.approx(TONE, abs=1e-4)


def test_a_loop_has_no_end_and_no_click_even_where_its_file_has_one():
    source = SoundSource.of(Sound(TONE[:1030, None].astype("float32"), RATE), loops=True).get_queue_source()
    heard = np.frombuffer(b"".join(bytes(source.get_audio_data(3000).data) for _ in range(4)), "<i2") / 32768
    assert len(heard) == 6000
    assert np.abs(np.diff(heard)).max() < 1.2 * np.abs(np.diff(TONE)).max() < abs(TONE[1029] - TONE[0])
