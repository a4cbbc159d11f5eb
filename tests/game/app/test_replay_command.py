"""`trisoul replay`, as its user runs it."""

import json

import pytest

FIGHT = "20 right\n1 attack\n15 jump\n1 dash\n20 left stick=0,0.4\n1 parry\n10\n" * 3
EDITED = f"{FIGHT}!set player.movement.jump.speed 19\n!hurt 1\n!phase 1\n{FIGHT}"
LOWER = ("--set", "player.movement.jump.speed=9")


@pytest.fixture
def record(trisoul, tmp_path):
    def record_script(script=FIGHT, *flags):
        (tmp_path / "script.txt").write_text(script)
        files = "--record", tmp_path / "a.replay", "--trace", tmp_path / "played.jsonl"
        assert trisoul("run", tmp_path / "script.txt", "--level", "spider_guard", *files, *flags).status == 0
        return tmp_path / "a.replay"

    return record_script


def read_trace(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_it_verifies_and_traces_with_the_content_in_the_file(trisoul, record, tmp_path):
    done = trisoul("replay", record(EDITED), "--verify", "--trace", tmp_path / "again.jsonl", *LOWER)
    assert (done.status, done.err) == (0, "")
    assert "Every checkpoint matches" in done.out
    assert read_trace(tmp_path / "again.jsonl") == read_trace(tmp_path / "played.jsonl")


def test_what_if_says_where_and_how_todays_content_first_departs(trisoul, record):
    path = record()
    assert "plays just the same" in trisoul("replay", path, "--what-if").out
    done = trisoul("replay", path, "--what-if", *LOWER)
    assert done.status == 0
    for message in ("first departs at tick 22", "room.player.y was", "Changed since: player.movement.jump.speed"):
        assert message in done.out
    assert trisoul("replay", path, "--what-if", "--verify", *LOWER).status == 1


def test_it_names_the_difficulty_that_was_played_unless_that_is_in_use(trisoul, record):
    path = record(FIGHT, "--preset", "hard")
    assert trisoul("replay", path, "--what-if").out.count("played with the preset") == 1
    assert "preset hard" in trisoul("replay", path, "--verify").out
    with_preset = trisoul("replay", path, "--what-if", "--preset", "hard").out
    assert "just the same" in with_preset and "preset" not in with_preset


def test_an_exported_stretch_plays_the_same_ticks_and_fails_when_the_game_changes(trisoul, record, tmp_path):
    path = record(EDITED)
    script = tmp_path / "bug.txt"
    assert trisoul("replay", path, "--export", script, "--from", 95, "--to", 300).status == 0
    assert trisoul("run", script, "--trace", tmp_path / "again.jsonl").status == 0
    assert read_trace(tmp_path / "again.jsonl") == read_trace(tmp_path / "played.jsonl")[95:300]
    assert trisoul("run", script, "--set", "player.movement.jump.gravity=12").status == 1


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (lambda path: ("--export", path), "is the recording itself"),
        (lambda path: ("--verify", "--from", 9000), "is not a stretch"),
        (lambda path: ("--picture", path.with_suffix(".jpg")), "holds no screenshot"),
    ],
)
def test_what_cannot_be_done_is_refused_and_the_recording_is_kept(trisoul, record, flags, message):
    path = record("5")
    before = path.read_bytes()
    done = trisoul("replay", path, *flags(path))
    assert (done.status, path.read_bytes()) == (2, before)
    assert message in done.err
