"""What the second release stored, and its `game.api`, still hold. Its samples are never made again."""

import inspect
import json
import shutil
from functools import reduce
from pathlib import Path

import msgspec
import pytest

from editor.documents.preferences import Preferences
from editor.documents.recovery import CrashRecovery
from editor.documents.workspace import Workspace
from game import api
from game.app.user_settings import load_settings
from game.loading.catalogs import read_catalog
from game.loading.project import Project
from game.loading.tiled.worlds import read_worlds
from game.session.saves import SaveSlot, progress_of
from tests.test_promises import stored_names

SAMPLES = Path(__file__).with_name("second_release")


@pytest.fixture
def project(tmp_path):
    """The starter with no sounds. It also has the manual's plug-ins, a form, a charm, a world and a translation."""
    shutil.unpack_archive(SAMPLES / "project.zip", tmp_path / "project")
    return tmp_path / "project"


def holds(found, sample):
    return json.loads(msgspec.json.encode(found)).items() >= json.loads((SAMPLES / sample).read_bytes()).items()


def test_no_stored_name_is_gone():
    assert set((SAMPLES / "names.txt").read_text().split()) <= stored_names()


def test_all_of_the_api_is_there_and_takes_the_same_arguments():
    """A function's line has its least and its most arguments by position, and those that may be given by name."""
    for line in (SAMPLES / "api.txt").read_text().splitlines():
        name, *arguments = line.split()
        thing = reduce(getattr, name.split("."), api)
        if arguments:
            least, most, *keywords = arguments
            inspect.signature(thing).bind(*range(int(most)))
            inspect.signature(thing).bind(*range(int(least)), **dict.fromkeys(keywords))


def test_its_project_loads_whole(trisoul, project):
    problems = trisoul("check", "--json").json["problems"]
    assert [each for each in problems if "content/sounds" not in each["message"]] == []
    assert Project(project).load().looks["flame"].tiled
    assert read_catalog(project, "fr").find("Baron Kettle").msgstr == "Baron Bouilloire"
    assert read_worlds(project, ["dry_pond.tmx", "orchard.tmx"])[0]["orchard.tmx"] == (1056, 0)


def test_its_script_and_its_recording_play_as_they_did(trisoul):
    assert trisoul("run", SAMPLES / "fight.txt").status == 0
    verified = trisoul("replay", SAMPLES / "fight.replay", "--verify")
    assert verified.status == 0 and "Every checkpoint matches" in verified.out


def test_its_save_keeps_charms_flags_and_the_state_of_plugins(project):
    progress, notices = progress_of(SaveSlot(SAMPLES, "slot1").read().save, Project(project).load())
    assert (notices, progress.form, progress.charms) == ([], "toad", ["clover"])
    assert sorted(progress.flags) == ["gate_open", "met_nan"]
    assert [component.times for component in progress.components.values()] == [3]


def test_its_settings_and_preferences_open_whole(user_folder):
    (user_folder / "editor").mkdir(parents=True)
    for path in (user_folder / "settings.json", user_folder / "editor/preferences.json"):
        shutil.copy(SAMPLES / path.name, path)
    assert holds(load_settings()[0], "settings.json") and holds(Preferences.load(), "preferences.json")


def test_an_edit_of_a_map_that_it_left_unsaved_is_offered_back(project, user_folder):
    opened = Project(project)
    CrashRecovery(opened.root).write({"a": {"b": 1}}, {"a": {"b": 2}})
    shutil.copy(SAMPLES / "unsaved.json", *user_folder.rglob("*.json"))
    workspace = Workspace(opened, opened.load())
    workspace.recover()
    workspace.close()
    (person,) = workspace.content.levels["kettle"].all("npc")
    assert person.x == 8 and person.props.dialogue in workspace.content.dialogues
