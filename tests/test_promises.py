"""What the first release offered and stored still holds. Its samples are never made again."""

import json
import shutil
from pathlib import Path
from typing import get_args

import msgspec
import pytest

from editor.cli.main import main
from editor.documents.preferences import Preferences
from editor.documents.recovery import CrashRecovery
from game.app.user_settings import load_settings
from game.builtin.area import Area
from game.loading.definitions import built_in_registry
from game.session.recordings.versioning import layout
from game.sim import events
from game.sim.commands import AnyCommand

SAMPLES = Path(__file__).with_name("first_release")
# `game/session/recordings/migrations.py` reads these, but for `wall_at`, which was only a cache.
MIGRATED = {"Room.enemies", "Room.boss", "World.shots", "World.zones", "World.travelled", "Shot.wall_at"}
MIGRATED |= {"Player.swing", "Player.combo", "Swing"}
MIGRATED |= {f"Swing.{name}" for name in ("id", "form", "attack", "hitbox", "fresh", "queued", "struck")}


def stored_names():
    """Python names that recordings, exported scripts and traces spell out."""
    reported = [each for each in vars(events).values() if isinstance(each, type) and issubclass(each, events.Event)]
    tagged = {each.__struct_config__.tag: each.__struct_fields__ for each in (*get_args(AnyCommand), *reported)}
    return {
        name
        for owner, fields in (tagged | layout(built_in_registry())).items()
        for name in (owner, *(f"{owner}.{f}" for f in fields))
    }


def test_no_stored_name_is_gone():
    assert set((SAMPLES / "names.txt").read_text().split()) - stored_names() == MIGRATED


def test_no_two_events_or_commands_share_a_stored_name():
    reported = [each for each in vars(events).values() if isinstance(each, type) and issubclass(each, events.Event)]
    tags = [each.__struct_config__.tag for each in (*get_args(AnyCommand), *reported)]
    assert len(set(tags)) == len(tags)


def test_a_recording_and_an_exported_script_of_a_crowded_room_play_as_they_did(tmp_path, capsys):
    """Their whole states hold enemies, a boss, shots, zones and a moving platform."""
    shutil.unpack_archive(SAMPLES / "project.zip", tmp_path)
    assert main(["replay", str(SAMPLES / "crowded.replay"), "--verify", "--project", str(tmp_path)]) == 0
    assert "Every checkpoint matches, 1 in all." in capsys.readouterr().out
    assert main(["run", str(SAMPLES / "crowded.txt"), "--project", str(tmp_path)]) == 0


def test_verifying_a_recording_of_the_first_release_notices_other_play(tmp_path, capsys, monkeypatch):
    shutil.unpack_archive(SAMPLES / "project.zip", tmp_path)
    monkeypatch.setattr(Area, "warning_ticks", lambda self, zone: -99)
    assert main(["replay", str(SAMPLES / "crowded.replay"), "--verify", "--project", str(tmp_path)]) == 1
    assert "room.world.entities" in capsys.readouterr().err


def test_a_project_from_the_first_release_passes_the_check_and_plays(tmp_path, capsys):
    shutil.unpack_archive(SAMPLES / "project.zip", tmp_path)  # Its art and sounds are left out.
    assert main(["check", "--project", str(tmp_path), "--json"]) == 0
    assert not [each for each in json.loads(capsys.readouterr().out)["problems"] if each["severity"] == "error"]
    (script := tmp_path / "script.txt").write_text("600\n!expect player.hp < 10")
    assert main(["run", str(script), "--project", str(tmp_path), "--level", "duellist"]) == 0


def holds(found, sample):
    """Whether every value of a sample was read."""
    return json.loads(msgspec.json.encode(found)).items() >= json.loads((SAMPLES / sample).read_bytes()).items()


@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
def test_settings_and_preferences_from_the_first_release_open_whole(user_folder, mark):
    (user_folder / "editor").mkdir(parents=True)
    for path in (user_folder / "settings.json", user_folder / "editor/preferences.json"):
        path.write_bytes(mark + (SAMPLES / path.name).read_bytes())
    assert holds(load_settings()[0], "settings.json")
    assert holds(Preferences.load(), "preferences.json")


def test_edits_that_the_first_release_left_unsaved_are_offered_back(user_folder, tmp_path):
    CrashRecovery(tmp_path).write({"a": {"b": 1}}, {"a": {"b": 2}})
    shutil.copy(SAMPLES / "unsaved.json", *user_folder.rglob("*.json"))
    assert holds(*CrashRecovery(tmp_path).orphans.values(), "unsaved.json")
