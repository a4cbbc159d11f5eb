import errno
import os
import shutil
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from editor.documents.defaults import default_value
from editor.documents.new_files import copy_file
from editor.documents.presets import PresetComparison, save_as_preset
from editor.documents.recovery import CrashRecovery
from editor.documents.search import SearchIndex, setting_at
from editor.documents.workspace import Workspace
from game.loading.assembly import validate_file
from game.loading.keys import with_values
from game.loading.problems import errors_in
from game.loading.project import Project, bundled
from game.schema.settings import SettingType, root_setting
from game.session import locks
from tests.links import link
from tests.support import shipped

SPEED = "player.movement.jump.speed"
CUT = "player.movement.jump.cut"
WALK = "player.movement.run.walk_speed"
SKILL = "bosses.spider_guard.skills.web_shot"
POLL_INTERVAL = 0.004
WATCHER_CLOCK = SimpleNamespace(now=0.0)
TILESET = """<tileset name="{}" tilewidth="8" tileheight="8" tilecount="1" columns="1">
<image source="ground.png" width="8" height="8"/></tileset>"""
TILED = """<map orientation="orthogonal" width="2" height="3" tilewidth="8" tileheight="8">
<tileset firstgid="1" source="../../shared art/ground.tsx"/>
<layer name="solid" width="2" height="3"><data encoding="csv">0,0,0,0,1,1</data></layer>
<objectgroup><object id="1" name="spawn" x="8" y="16"/></objectgroup></map>"""


@pytest.fixture(autouse=True)
def watcher_clock(monkeypatch):
    monkeypatch.setattr("editor.documents.watcher.time", SimpleNamespace(perf_counter=lambda: WATCHER_CLOCK.now))


def with_speed(path, speed):
    text = path.read_text(encoding="utf-8")
    start = text.index("\nspeed = ", text.index("[jump]")) + len("\nspeed = ")
    return text[:start] + f"{speed}\n" + text[text.index("\n", start) + 1 :]


def poll(workspace, until=None, seconds=30.0):
    """The watcher's clock moves only here, so a busy machine cannot stretch a pause in the middle of a save."""
    for _ in range(round(seconds / POLL_INTERVAL)):
        if until and until():
            return
        time.sleep(POLL_INTERVAL)
        WATCHER_CLOCK.now += POLL_INTERVAL
        workspace.poll()
    assert not until, "what was awaited did not happen"


def wait_for_reload(workspace):
    count = workspace.reload_count
    poll(workspace, lambda: workspace.reload_count > count)
    return workspace.content.movement.jump


def save_by_rename(path, text):
    path.with_name("sedAb12").write_text(text, encoding="utf-8")
    path.with_name("sedAb12").replace(path)


def save_by_truncation(path, text, workspace):
    with path.open("w", encoding="utf-8") as file:
        poll(workspace, seconds=0.03)
        file.write(text)


def save_like_vim(path, text, workspace):
    path.with_name(".movement.toml.swp").write_bytes(b"\0swap")
    path.with_name("4913").touch()
    path.with_name("4913").unlink()
    path.rename(f"{path}~")
    poll(workspace, seconds=0.03)
    path.write_text(text, encoding="utf-8")
    path.with_name(f"{path.name}~").unlink()


def save_like_git(path, text, workspace):
    folder = path.parent.parent
    replacement = folder.parent.with_name("next")
    shutil.copytree(folder, replacement)
    (replacement / "player/movement.toml").write_text(text, encoding="utf-8")
    shutil.rmtree(folder)
    replacement.rename(folder)


SAVES = {
    "rename": lambda path, text, _: save_by_rename(path, text),
    "truncation": save_by_truncation,
    "vim": save_like_vim,
    "windows": lambda path, text, _: path.write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig")),
    "git": save_like_git,
}


@pytest.mark.parametrize("save", SAVES.values(), ids=SAVES)
def test_each_way_of_saving_reloads_once_and_the_watch_survives(open_workspace, movement, save):
    workspace = open_workspace()
    save(movement, with_speed(movement, 21), workspace)
    assert wait_for_reload(workspace).speed == 21
    movement.read_bytes()
    movement.touch()
    poll(workspace, seconds=0.05)
    assert (workspace.reload_count, errors_in(workspace.problems)) == (1, [])
    save_by_rename(movement, with_speed(movement, 22))
    assert wait_for_reload(workspace).speed == 22


def test_a_level_reloads(open_workspace, project):
    workspace = open_workspace()
    shutil.copy(project / "levels/m1.tmx", project / "levels/copy.tmx")
    wait_for_reload(workspace)
    assert "copy" in workspace.content.levels


def test_a_tileset_outside_the_project_is_watched_even_while_it_is_missing(open_workspace, project):
    tileset = project.parent / "shared art/ground.tsx"
    tileset.parent.mkdir()
    tileset.write_text(TILESET.format("solid"))
    (project / "levels/tiled.tmx").write_text(TILED)
    Image.new("RGB", (8, 8)).save(tileset.with_suffix(".png"))
    workspace = open_workspace()
    first = workspace.content.levels["tiled"]
    shutil.move(tileset.parent, project.parent / "away")
    wait_for_reload(workspace)
    assert "ground.tsx" in errors_in(workspace.problems)[0].message and workspace.content.levels["tiled"] is first
    shutil.move(project.parent / "away", tileset.parent)
    wait_for_reload(workspace)
    save_by_rename(tileset, TILESET.format("changed"))
    wait_for_reload(workspace)
    assert (workspace.reload_count, errors_in(workspace.problems)) == (3, [])
    assert workspace.content.levels["tiled"] is not first


@pytest.mark.parametrize("bad_value", ["nan", "-5", '"fast"', "[1,"])
def test_a_bad_save_is_located_while_play_and_tuning_go_on(open_workspace, movement, bad_value):
    workspace = open_workspace()
    speed = workspace.content.movement.jump.speed
    good = with_speed(movement, 20)
    broken = with_speed(movement, bad_value)
    save_by_rename(movement, broken)
    assert wait_for_reload(workspace).speed == speed
    (problem,) = errors_in(workspace.problems)
    assert (problem.file, problem.line > 1) == ("content/player/movement.toml", True)
    workspace.edit(CUT, 0.125)
    assert workspace.content.movement.jump.cut == 0.125
    assert not workspace.save()
    assert movement.read_text(encoding="utf-8") == broken
    save_by_rename(movement, good)
    assert (wait_for_reload(workspace).speed, workspace.content.movement.jump.cut) == (20, 0.125)
    assert not errors_in(workspace.problems)


@pytest.mark.parametrize(("resolve", "speed"), [(Workspace.keep_edit, 11), (Workspace.discard, 21)])
def test_where_both_changed_one_key_the_designer_chooses(open_workspace, movement, project, resolve, speed):
    workspace = open_workspace()
    workspace.edit_all({SPEED: 11.0, CUT: 0.125})
    save_by_rename(movement, with_speed(movement, 21))
    assert not workspace.save()
    (conflict,) = workspace.conflicts
    assert (conflict.key, conflict.before, conflict.after, workspace.source_of(SPEED)) == (SPEED, 21, 11, "conflict")
    resolve(workspace, conflict)
    assert workspace.save()
    jump = Project(project).load().movement.jump
    assert (jump.speed, jump.cut) == (speed, 0.125)


def test_an_edit_to_a_file_that_is_deleted_is_a_conflict(open_workspace, project):
    path = project / "content/bosses/shared/spare.toml"
    path.write_text("damage = 1\n")
    workspace = open_workspace()
    workspace.edit("bosses.shared.spare.damage", 3)
    path.unlink()
    assert not workspace.save()
    workspace.keep_edit(workspace.conflicts[0])
    assert workspace.save()
    assert path.read_text() == "damage = 3\n"


def test_a_drag_is_one_undo_step_and_undo_survives_a_save_and_a_reload(open_workspace, movement):
    workspace = open_workspace()
    cut = workspace.content.movement.jump.cut
    workspace.history.begin_group()
    for value in (0.1, 0.2, 0.3):
        workspace.edit(CUT, value)
    workspace.history.end_group()
    workspace.save()
    save_by_rename(movement, with_speed(movement, 21))
    wait_for_reload(workspace)
    workspace.undo()
    jump = workspace.content.movement.jump
    assert (jump.cut, jump.speed, workspace.source_of(CUT)) == (cut, 21, "unsaved")
    workspace.redo()
    assert (workspace.content.movement.jump.cut, workspace.changes) == (0.3, [])


def test_a_new_edit_discards_what_could_have_been_redone(open_workspace):
    workspace = open_workspace()
    workspace.edit(CUT, 0.125)
    workspace.undo()
    workspace.edit(SPEED, 9.0)
    workspace.redo()
    assert [change.key for change in workspace.changes] == [SPEED]


def test_a_value_out_of_range_is_rejected_with_its_limits(open_workspace):
    workspace = open_workspace()
    assert not workspace.edit(CUT, 7.0)
    assert "from 0 to 1" in workspace.problems[0].message
    assert not workspace.changes


def test_an_edit_that_breaks_a_reference_shows_but_is_neither_played_nor_saved(open_workspace):
    workspace = open_workspace()
    workspace.edit(f"{SKILL}.patterns", ["nothing"])
    assert workspace.edited_content.tables[SKILL].patterns == ("nothing",) != workspace.content.tables[SKILL].patterns
    assert not workspace.save()


@pytest.mark.parametrize("cause", ["read-only", "No space"])
def test_a_save_that_fails_keeps_the_edits_and_the_file_and_says_why(open_workspace, movement, monkeypatch, cause):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    workspace = open_workspace()
    before = movement.read_bytes()
    workspace.edit(CUT, 0.125)
    with monkeypatch.context() as patch:
        movement.chmod(0o444) if cause == "read-only" else patch.setattr(os, "fsync", full)
        assert not workspace.save()
    assert cause in workspace.problems[0].message
    assert (movement.read_bytes(), list(movement.parent.glob(".*"))) == (before, [])
    movement.chmod(0o644)
    assert workspace.save()
    assert "cut = 0.125" in movement.read_text(encoding="utf-8")


def test_after_a_crash_the_edits_are_offered_back_once(open_workspace, movement, user_folder):
    crashed = open_workspace()
    crashed.edit(CUT, 0.125)
    poll(crashed, lambda: any(user_folder.rglob("*.json")))
    save_by_rename(movement, with_speed(movement, 21))
    workspace = open_workspace()
    workspace.recover()
    assert (workspace.content.movement.jump.cut, workspace.content.movement.jump.speed) == (0.125, 21)
    workspace.save()
    assert not open_workspace().recovery.orphans


def test_a_damaged_recovery_file_is_skipped_and_a_very_large_one_is_offered(tmp_path, user_folder):
    edited = {"story": {"motto": "x" * 2_000_000}}
    CrashRecovery(tmp_path).write({}, edited)
    (recovery_file,) = user_folder.rglob("*.json")
    recovery_file.with_name(f"{os.getpid()}-damaged.json").write_text("{")
    assert [edits.edited for edits in CrashRecovery(tmp_path).orphans.values()] == [edited]


def test_the_edits_of_an_editor_that_is_still_open_are_not_offered(open_workspace, user_folder):
    (first := open_workspace()).edit(CUT, 0.125)
    poll(first, lambda: any(user_folder.rglob("*.json")))
    (recovery_file,) = user_folder.rglob("*.json")
    with subprocess.Popen([sys.executable, "-c", "import sys; sys.stdin.read()"], stdin=subprocess.PIPE) as other:
        recovery_file.rename(recovery_file.with_name(recovery_file.name.replace(str(os.getpid()), str(other.pid), 1)))
        assert not open_workspace().recovery.orphans


def test_an_edit_goes_to_where_its_value_comes_from(open_workspace, project, movement):
    preset = project / "content/presets/mine.toml"
    preset.write_text(f'"{SPEED}" = 9  # low\n')
    workspace = open_workspace("mine", values={WALK: 3.0})
    before = movement.read_bytes()
    assert [workspace.source_of(key) for key in (SPEED, WALK, CUT)] == ["preset", "--set", "file"]
    workspace.edit(SPEED, 10.0)
    workspace.save()
    assert (preset.read_text(), movement.read_bytes()) == (f'"{SPEED}" = 10.0  # low\n', before)
    workspace.edit(WALK, 4.0)
    assert workspace.content.movement.run.walk_speed == 4
    workspace.undo()
    assert workspace.content.movement.run.walk_speed == 3


def test_changes_become_a_preset_that_flips_against_the_files(open_workspace, project, movement):
    workspace = open_workspace()
    before = movement.read_bytes()
    speed = workspace.content.movement.jump.speed
    workspace.edit(SPEED, 9.0)
    assert not save_as_preset(workspace, "../up")
    assert save_as_preset(workspace, "轻")
    assert (project / "content/presets/轻.toml").read_text() == "[player.movement.jump]\nspeed = 9.0\n"
    assert (movement.read_bytes(), workspace.changes) == (before, [])
    comparison = PresetComparison(workspace)
    speeds = []
    for _ in range(2):
        comparison.flip()
        speeds.append(workspace.content.movement.jump.speed)
    assert speeds == [speed, 9]


def test_search_goes_by_key_and_then_by_help():
    assert SearchIndex().find(shipped(), "COYOTE", 5)[0].key == "player.movement.jump.coyote"
    assert "player.movement.jump.coyote" in [
        setting.key for setting in SearchIndex().find(shipped(), "walking off edge", 5)
    ]


def test_search_lists_matches_by_key_before_matches_by_help():
    in_key = ["gravity" in setting.key for setting in SearchIndex().find(shipped(), "gravity", 500)]
    assert set(in_key) == {True, False} and in_key == sorted(in_key, reverse=True)


def test_a_default_choice_is_one_that_is_not_taken():
    value_type = SettingType("choice", choices=("walk", "run", "fly"))
    assert default_value(value_type, shipped(), "camera", taken=["walk"]) == "run"


def test_a_default_value_fits_every_list_and_optional_table():
    content = shipped()
    tried = set()
    waiting = [root_setting(name, table, content.registry) for name, table in content.tables.items()]
    for setting in waiting:
        value_type = setting.type
        children = setting.children()
        waiting += [] if setting.is_leaf else children
        inner = value_type.entry if value_type.kind == "list" else value_type if setting.value is None else None
        for table in inner.tables if inner and inner not in tried else ():
            tried.add(inner)
            value = default_value(inner, content, setting.file, table=table)
            documents = with_values(content.documents, {setting.key: [value] if value_type.kind == "list" else value})
            assert validate_file(setting.file, documents[setting.file], setting.registry)
    assert len(tried) > 5


NUMBER_EDITS = st.tuples(st.sampled_from([SPEED, CUT, WALK, "camera.smoothing"]), st.sampled_from([0.25, 0.5, 1, 99.0]))
OPERATIONS = st.one_of(
    NUMBER_EDITS, st.sampled_from(["undo", "undo", "redo", "save", "add", "reverse", "copy", "preset", "revert"])
)


@settings(max_examples=10)
@given(st.lists(OPERATIONS, min_size=6, max_size=14))
def test_any_run_of_edits_undos_and_saves_leaves_files_that_load_to_what_is_shown(open_workspace, project, operations):
    for folder in ("presets", "player", "bosses/spider_guard"):
        shutil.rmtree(project / "content" / folder)
        shutil.copytree(bundled() / "content" / folder, project / "content" / folder)
    workspace = open_workspace()
    key = f"{SKILL}.windows"
    for count, operation in enumerate(operations):
        windows = setting_at(workspace.edited_content, key)
        if isinstance(operation, tuple):
            workspace.edit(*operation)
        elif operation == "add":
            entry = default_value(
                windows.type.entry, workspace.edited_content, SKILL, [window.id for window in windows.value]
            )
            workspace.edit(key, [*workspace.raw_value(key), entry])
        elif operation == "reverse":
            workspace.edit(key, workspace.raw_value(key)[::-1])
        elif operation == "copy":
            copy_file(workspace, SKILL, f"copy{count}")
        elif operation == "preset":
            save_as_preset(workspace, f"preset{count}")
        elif operation == "revert":
            workspace.revert(SPEED)
        else:
            getattr(workspace, operation)()
    assert workspace.save(), workspace.problems
    assert (
        Project(project, workspace.active_presets).load().tables
        == workspace.edited_content.tables
        == workspace.content.tables
    )


def test_a_file_in_a_linked_folder_reloads(open_workspace, project, tmp_path):
    link(project / "content/player", (project / "content/player").rename(tmp_path / "shared"))
    workspace = open_workspace()
    real = tmp_path / "shared/movement.toml"
    real.write_text(with_speed(real, 17.5), encoding="utf-8")
    assert wait_for_reload(workspace).speed == 17.5


def test_a_save_does_not_pass_another_writer_and_keeps_its_edits(open_workspace, project, monkeypatch):
    monkeypatch.setattr(locks, "WAIT_SECONDS", 0)
    (workspace := open_workspace()).edit(SPEED, 17.5)
    with locks.locked(project):
        assert not workspace.save() and "Another Trisoul" in workspace.problems[0].message
    assert workspace.save() and Project(project).load().movement.jump.speed == 17.5
