"""`trisoul build`, with a stand-in for PyInstaller. `scripts/bench.py building` makes and checks a real build."""

import shutil
import sys
from pathlib import Path

import msgspec
import pytest

from editor.building import build, smoke_test
from editor.building.config import BuildConfig, BuildError
from editor.building.licences import write_licences
from editor.building.project_copy import copy_project
from game.loading.project import Project, bundled, is_project
from tests.support import shipped

GRAVITY = "player.movement.jump.gravity"


@pytest.fixture
def out(tmp_path, project, monkeypatch):
    """Where builds go. Each has the number of builds so far as its executable, and is not tried."""
    made = []

    def freeze(config, work):
        folder = work / "dist" / config.folder
        (folder / config.executable).parent.mkdir(parents=True)
        made.append(config)
        (folder / config.executable).write_text(str(len(made)))
        return folder

    for slow_to_pack in ("art", "sounds"):  # Their lack is only a warning.
        shutil.rmtree(project / "content" / slow_to_pack)
    monkeypatch.setattr(build, "_freeze", freeze)
    monkeypatch.setattr(build, "_sign", lambda app: None)
    monkeypatch.setattr(build, "run_smoke_test", lambda *_: None)
    return tmp_path / "我的 builds"


def files_of(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_build_replaces_the_last_and_nothing_beside_it(trisoul, out, project, tmp_path):
    (project / "content/.rules.toml.swp").write_text("an editor's litter")
    assert trisoul("build", "--out", out).status == 0
    (out / "notes.txt").write_text("mine")
    made = trisoul("build", "--out", out, "--json").json
    assert Path(made["executable"]).read_text() == "2" and (out / "notes.txt").read_text() == "mine"
    assert is_project(out / "trisoul" / BuildConfig().project) and not list(out.rglob("*.swp"))
    shutil.unpack_archive(made["archive"], tmp_path / "unpacked")
    assert files_of(tmp_path / "unpacked/trisoul") == files_of(out / "trisoul")
    assert len(list(out.iterdir())) == 4


@pytest.mark.parametrize("file", ["notes.txt", "content/rules.toml"])
def test_a_file_added_to_a_build_or_edited_in_it_stops_the_next(trisoul, out, file):
    trisoul("build", "--out", out, "--with-editor")
    (out / "trisoul-editor" / file).write_text("a day's work")
    before, done = files_of(out), trisoul("build", "--out", out, "--with-editor")
    assert done.status == 2 and Path(file).name in done.err and files_of(out) == before


def test_a_folder_of_the_same_name_that_no_build_made_is_left(trisoul, out):
    (out / "三魂").mkdir(parents=True)
    (out / "三魂/thesis.txt").write_text("mine")
    assert trisoul("build", "--out", out, "--name", "三魂").status == 2
    assert files_of(out) == {Path("三魂/thesis.txt"): b"mine"}


def test_a_failed_build_leaves_the_last_one_whole(trisoul, out, project, monkeypatch):
    trisoul("build", "--out", out)
    before, rename = files_of(out), Path.rename

    def fail(*_):
        raise BuildError("It drew nothing.")

    def rename_all_but_the_new_archive(path, target):
        if path.parent.name == "new" and path.is_file():
            raise OSError(28, "No space left on device")
        return rename(path, target)

    with monkeypatch.context() as patch:
        patch.setattr(build, "run_smoke_test", fail)
        done = trisoul("build", "--out", out)
    assert done.status == 1 and "It drew nothing." in done.err and files_of(out) == before
    with monkeypatch.context() as patch:
        patch.setattr(Path, "rename", rename_all_but_the_new_archive)
        assert "No space" in trisoul("build", "--out", out).err
    assert [path for path, data in files_of(out).items() if before[path] != data] == [Path(".trisoul-builds.json")]
    assert files_of(out).keys() == before.keys() and trisoul("build", "--out", out).status == 0


def test_content_that_fails_the_check_is_not_built(trisoul, out, project):
    (project / "content/presets/easy.toml").write_text(f"{GRAVITY} = -1")
    done = trisoul("build", "--out", out)
    assert done.status == 1 and "content/presets/easy.toml:1" in done.err and not out.exists()


@pytest.mark.parametrize("flag", ["--name=../up", "--name=", "--name=content", "--out=content/dist", "--out=a.txt"])
def test_a_bad_name_or_folder_is_quoted(trisoul, out, project, monkeypatch, flag):
    monkeypatch.chdir(project)
    Path("a.txt").touch()
    done = trisoul("build", flag)
    assert done.status == 2 and all(Path(word).name in done.err for word in flag.split("="))


def test_presets_and_values_are_written_into_the_builds_copy_only(trisoul, out, project):
    before = files_of(project)
    assert trisoul("build", "--out", out, "--with-editor", "--preset", "heavy", "--set", f"{GRAVITY}=41").status == 0
    wanted = Project(project, ["heavy"], {GRAVITY: 41}).load()
    assert Project(out / "trisoul-editor").load().tables == wanted.tables != shipped().tables
    assert files_of(project) == before


@pytest.mark.parametrize(("place", "status"), [("../sky.png", 0), ("../../sky.png", 2)])
def test_a_file_that_a_map_uses_comes_along_unless_it_is_outside_the_project(trisoul, out, project, place, status):
    shutil.copy(project / "content/icon.png", project / "levels" / place)
    gym = (project / "levels/gym.tmx").read_text("utf-8")
    layer = f'<imagelayer id="99" name="sky"><image source="{place}"/></imagelayer></map>'
    (project / "levels/gym.tmx").write_text(gym.replace("</map>", layer), "utf-8")
    done = trisoul("build", "--out", out, "--with-editor")
    assert (done.status, (out / "trisoul-editor/sky.png").exists()) == (status, not status)
    assert not status or "outside the project" in done.err


def test_the_trial_fails_a_build_whose_content_is_not_the_projects(project, tmp_path, monkeypatch):
    monkeypatch.setattr(smoke_test, "RECORDED_TICKS", 1)
    (changed := Project(project, values={GRAVITY: 20})).read()
    copy_project(changed, tmp_path / "stale")
    game = "import runpy, sys; sys.argv += ['--project', '../stale']; runpy.run_module('game', run_name='__main__')"
    with pytest.raises(BuildError, match=r"(?s)with its own content.*jump\.gravity"):
        smoke_test.run_smoke_test([sys.executable, "-c", game], shipped(), tmp_path / "trial")


def test_each_package_in_a_build_has_its_licence_there(tmp_path):
    import arcade

    write_licences([Path(arcade.__file__), Path(msgspec.__file__)], tmp_path / "licences")
    texts = {path.name.partition("-")[0]: path.read_text("utf-8") for path in (tmp_path / "licences").iterdir()}
    assert set(texts) == {"arcade", "msgspec", "pyinstaller", "trisoul", "Python", "Noto"}
    assert "Permission is hereby granted" in texts["arcade"] and "Redistribution" in texts["msgspec"]


def test_the_licence_of_condas_python_for_windows_is_found(tmp_path, monkeypatch):
    (tmp_path / "LICENSE_PYTHON.txt").write_text("The PSF licence")
    monkeypatch.setattr(sys, "base_prefix", str(tmp_path))
    monkeypatch.setattr("sysconfig.get_path", lambda name: str(tmp_path / "Lib"))
    write_licences([], tmp_path / "licences")
    assert [path.read_text() for path in tmp_path.glob("licences/Python-*")] == ["The PSF licence"]


@pytest.mark.parametrize("system", ["linux", "win32", "darwin"])
def test_a_designers_build_finds_the_content_in_its_folder(project, monkeypatch, system):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        config = BuildConfig("My Game", with_editor=True)
        patch.setattr(sys, "frozen", True, raising=False)
        patch.setattr(sys, "executable", str(project / config.executable))
        assert bundled() == (project / config.project).resolve()
        assert config.executable.startswith("My Game.app/Contents/MacOS/") == (system == "darwin")


def test_a_project_with_no_gym_opens_at_its_start(trisoul, project, tmp_path):
    (project / "levels/gym.tmx").unlink()
    (script := tmp_path / "script.txt").write_text('1\n!expect level == "start"')
    assert trisoul("run", script).status == 0
