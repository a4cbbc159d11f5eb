"""Recordings come from strangers and from other releases: each opens, or gets a clear refusal."""

import random
import struct
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec
import pytest
import zstandard

from game.loading.problems import BadInput
from game.session.recordings import file
from game.session.recordings.export import export_script
from game.session.recordings.reading import read_recording
from game.session.recordings.verification import RecordingVerifier, what_if
from game.session.recordings.writing import write_recording
from tests.support import play, shipped

SAMPLE = Path(__file__).with_name("format_1.replay")  # Never made again: files like it are out there.
ODD = (None, True, -1, 0, 2**40, 2**63, 0.5, 1e300, float("nan"), "", "x", "\x1b[2J", "../../x", b"\xff", [], [[]], {})


@cache
def game():
    return play("9 right; !set player.movement.jump.speed 19; !hurt 1; 55 jump attack; 6", on="spider_guard").game


@pytest.fixture
def path(tmp_path):
    write_recording(tmp_path / "a.replay", game())
    return tmp_path / "a.replay"


def unpacked(path):
    return msgspec.msgpack.decode(zstandard.decompress(path.read_bytes()[file.HEADER.size :]))


def with_header(data):
    """With a true checksum, as anyone can make one."""
    return file.with_header(zstandard.compress(msgspec.msgpack.encode(data), 1))


def checked(path):
    verifier = RecordingVerifier(read_recording(path, shipped()))
    list(verifier.run())
    return verifier


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda good: b"", "not a Trisoul recording"),
        (lambda good: b"30 right\n", "not a Trisoul recording"),
        (lambda good: good[:20], "cut short"),
        (lambda good: good[:-1], "cut short"),
        (lambda good: good[:900] + bytes([good[900] ^ 1]) + good[901:], "altered or damaged"),
        (lambda good: good + b"\n", "altered or damaged"),
        (lambda good: good[:16] + struct.pack(">H", file.FORMAT + 1) + good[18:], "from a newer Trisoul"),
        (lambda good: good + bytes(file.MAX_FILE_BYTES), "over the limit"),
        (lambda good: file.with_header(zstandard.compress(bytes(file.MAX_UNPACKED_BYTES + 1), 1)), "unpacks to more"),
        (lambda good: file.with_header(zstandard.compress(b"\x81\xa1x" + b"\x91" * 100_000)), "damaged"),
        (lambda good: with_header([1, 2]), "damaged"),
    ],
)
def test_a_spoilt_file_is_refused_by_name(trisoul, path, spoil, words):
    path.write_bytes(spoil(path.read_bytes()))
    done = trisoul("replay", path, "--verify")
    assert (done.status, words in done.err, "a.replay" in done.err) == (2, True, True)


@pytest.mark.parametrize(
    "part",
    [
        {"input": [[5_000_000, 0, 0, 0, 0, 0]] * 1000},
        {"edits": {key: {"documents": {}, "levels": {}} for key in range(file.MAX_EDITS + 1)}},
    ],
)
def test_a_small_file_that_would_take_days_is_refused(path, part):
    path.write_bytes(with_header({**unpacked(path), **part}))
    with pytest.raises(BadInput, match="more than the limit"):
        read_recording(path, shipped())


def test_one_that_later_rules_play_differently_opens_and_says_from_which_tick(trisoul, path):
    data = unpacked(path)
    data["rules"] = 0
    data["content"]["documents"]["player.movement"]["run"]["walk_speed"] = 5
    data["note"] = "a\x1b[2Jb"
    path.write_bytes(with_header(data))
    done = trisoul("replay", path, "--verify")
    assert (done.status, "with rules 0. This release has rules" in done.out, "\x1b" in done.out) == (1, True, False)
    assert "differs from the checkpoint at tick 60: room.player.x" in done.err


def test_fields_and_settings_that_a_release_adds_or_drops_do_not_keep_it_from_playing(path):
    data = unpacked(path)
    for state in data["states"].values():
        state["room"]["player"]["long_gone"] = 3
        del state["room"]["world"]["coins"]
    jump = data["content"]["documents"]["player.movement"]["jump"]
    jump["long_gone"] = jump.pop("coyote")
    data["content"]["levels"]["gym"] = {}
    data["commands"][5] = [{"type": "long_gone"}]
    path.write_bytes(with_header({**data, "added_later": 1}))
    verifier = checked(path)
    assert (verifier.is_in_sync, verifier.passed) == (True, [60, 70])
    assert "player.movement.jump.coyote" in verifier.recording.substituted


def test_the_sample_from_the_first_release_opens_whole_and_plays_to_its_end():
    verifier = checked(SAMPLE)
    recording, log = verifier.recording, verifier.recording.log
    assert (log.start, log.end, recording.stored.note, verifier.tick_error) == (0, 900, "跳不上去", None)
    assert "all the content" not in recording.substituted
    assert [log.content_at(tick).movement.jump.speed for tick in (136, 137)] == [15, 19]
    assert [each.__struct_config__.tag for sent in log.commands.values() for each in sent] == ["Hurt", "GoTo", "Hurt"]
    assert {"hurt", "skill", "room", "death", "bookmark"} <= {mark.kind for mark in log.marks}
    assert {"jumped", "skill_started", "player_died"} <= {each.type for _, tick in recording.ticks() for each in tick}


def mutated(data, chance):
    """With one part, at any depth, dropped, doubled or replaced."""
    if not (isinstance(data, dict | list) and data) or chance.random() < 0.08:
        return chance.choice(ODD)
    copy = data.copy()
    place = chance.choice(list(data) if isinstance(data, dict) else range(len(data)))
    if (roll := chance.random()) < 0.06:
        del copy[place]
    elif roll < 0.09 and isinstance(copy, list):
        copy.append(copy[place])
    else:
        copy[place] = mutated(copy[place], chance)
    return copy


def fuzz(path, seeds):
    """Gives how many opened. All that can be done with one that opens may refuse it, but must not fail."""
    good, opened = unpacked(path), 0
    for seed in seeds:
        chance = random.Random(seed)
        part = chance.choice([*good, *["states", "content", "edits", "commands"] * 6])
        path.write_bytes(with_header({**good, part: mutated(good[part], chance)}))
        with suppress(BadInput):
            recording = checked(path).recording
            opened += 1
            what_if(recording, shipped())
            export_script(recording.log, recording.log.start, recording.log.end, shipped())
    return opened


def test_a_fuzzed_file_opens_or_is_refused_and_writes_nothing(path, monkeypatch):
    monkeypatch.chdir(path.parent)
    assert 5 < fuzz(path, range(40)) < 35
    assert list(path.parent.iterdir()) == [path]
