"""Each file in a project is loaded, or is named in a warning."""

import json
import shutil

import pytest

from game.loading.project import Project
from tests.links import link

PHASE = "content/bosses/duellist/phases/in_earnest"
LDTK = json.dumps({"__header__": {"fileType": "LDtk Project JSON", "app": "LDtk"}, "levels": []}, indent=1)


def problems(trisoul):
    return [(each["severity"], each["file"], each["message"]) for each in trisoul("check", "--json").json["problems"]]


def test_a_linked_folder_is_loaded_and_saved_through(trisoul, project, tmp_path):
    shutil.move(project / "content/bosses/duellist", tmp_path / "shared")
    link(project / "content/bosses/duellist", tmp_path / "shared")
    assert "duellist" in trisoul("list", "--json").json["bosses"] and not problems(trisoul)
    assert trisoul("set", "bosses.duellist.boss.name", "Linked").status == 0
    assert "Linked" in (tmp_path / "shared/boss.toml").read_text("utf-8")


@pytest.mark.parametrize(("target", "words"), [("content", "a folder that contains it"), ("gone", "which is missing")])
def test_a_link_that_cannot_be_followed_is_named(trisoul, project, target, words):
    link(project / "content/bosses/more", project / target)
    ((severity, file, message),) = problems(trisoul)
    assert (severity, file) == ("warning", "content/bosses/more") and words in message


def test_an_upper_case_suffix_is_loaded_saved_and_located(trisoul, project):
    moved = (project / "content/player/movement.toml").rename(project / "moved")  # Wine ignores a change of case alone.
    path = moved.rename(project / "content/player/movement.TOML")
    assert trisoul("set", "player.movement.jump.speed", 17.5).status == 0
    assert [each.name for each in path.parent.glob("movement.*")] == ["movement.TOML"]
    path.write_text(path.read_text("utf-8").replace("speed = 17.5", "speed = -1"), "utf-8")
    assert [file for _, file, _ in problems(trisoul)] == ["content/player/movement.TOML"]


@pytest.mark.parametrize(
    ("original", "stray", "words"),
    [
        (f"{PHASE}.toml", f"{PHASE}.toml.txt", "Rename it to in_earnest.toml."),
        ("content/player/movement.toml", "content/player/movement (1).toml", "copy of movement.toml, and is not"),
        ("content/camera.toml", "content/camera - 副本.toml", "copy of camera.toml, and is not loaded"),
        ("content/enemies/crawler.toml", "content/enemies/crawler - Copy.toml", "copy of crawler.toml, and is loaded"),
        ("content/enemies/crawler.toml", "content/enemies/crawler.toml - Shortcut.lnk", "Windows shortcut"),
        ("content/player", "content/player copy 2", "copy of player, and is not loaded"),
        ("levels/m1.tmx", "levels/m1 (copy).tmx", "copy of m1.tmx"),
        ("levels/m1.tmx", "levels/m2.tmx.txt", "Rename it to m2.tmx."),
        ("levels/m1.tmx", "levels/act2/m2.tmx", "in a subfolder"),
    ],
)
def test_a_stray_file_gets_one_warning_from_check_and_other_commands(trisoul, project, original, stray, words):
    (project / stray).parent.mkdir(exist_ok=True)
    (shutil.copytree if (project / original).is_dir() else shutil.copyfile)(project / original, project / stray)
    ((severity, file, message),) = problems(trisoul)
    assert (severity, file) == ("warning", stray) and words in message
    assert trisoul("list").err == f"{stray}: warning: {message}\n"


def test_backups_and_notes_get_no_warning(trisoul, project):
    for name in ("camera.toml.bak", "camera.toml~", ".#camera.toml", "enemies/notes.txt"):
        (project / "content" / name).write_text("not TOML")
    assert not problems(trisoul)


def test_renaming_a_stray_file_loads_it_and_clears_the_warning(project):
    stray = (project / f"{PHASE}.toml").rename(project / f"{PHASE}.toml.txt")
    opened = Project(project)
    assert len(opened.read().problems) == 1
    sources = opened.read([stray, stray.rename(project / f"{PHASE}.toml")])
    assert not sources.problems and "bosses.duellist.phases.in_earnest" in sources.files


@pytest.mark.parametrize("name", ["world.ldtk", "world.json"])
def test_an_ldtk_file_is_called_one(trisoul, project, name):
    (project / "levels" / name).write_text(LDTK)
    ((severity, _, message),) = problems(trisoul)
    assert severity == "warning" and "LDtk file" in message
    shown = trisoul("level", project / "levels" / name)
    assert shown.status == 2 and "LDtk file" in shown.err


@pytest.mark.parametrize("file", ["levels/m1.tmx", "content/camera.toml", "content/art/hud.json"])
def test_conflict_markers_are_called_that(trisoul, project, file):
    first, rest = (project / file).read_text("utf-8").split("\n", 1)
    (project / file).write_text(f"{first}\n<<<<<<< HEAD\n=======\n>>>>>>> theirs\n{rest}", "utf-8")
    ((_, named, message),) = problems(trisoul)
    assert named == file and "Line 2 is a conflict marker" in message
