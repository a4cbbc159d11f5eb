"""Making things and projects from the editor, and going from one project to another."""

from arcade import key

from editor.cli.main import main
from editor.documents.new_things import KINDS
from editor.overlay.new_dialog import NAMES
from game.app.window import GameWindow
from tests.sheets import write_export

PATH = "Type a path, or pick one below"


def begin_new(driver, kind):
    driver.press(key.N, key.MOD_ACCEL, frames=4)
    driver.click(f"{NAMES[kind]}##new")
    driver.wait(2)


def choose(driver, item):
    driver.click("File menu")
    driver.click(f"menu {item}")
    driver.wait(3)


def test_each_kind_of_thing_is_made_as_the_command_line_makes_it(open_window, project, tmp_path):
    def files(root):
        paths = (path for folder in ("content", "levels") for path in (root / folder).rglob("*new_*.*"))
        return {path.relative_to(root): path.read_bytes() for path in paths}

    main(["init", str(twin := tmp_path / "twin")])
    driver, export = open_window(), write_export(tmp_path / "desk")
    for kind in KINDS:
        name = f"new_{kind}"
        arguments = {"skill": [f"new_boss.{name}"], "rig": [name, "--from", str(export)]}.get(kind, [name])
        assert main(["new", kind, *arguments, "--project", str(twin)]) == 0
        reloads = driver.workspace.reload_count
        begin_new(driver, kind)
        driver.type(name, enter=False)
        if kind == "rig":
            driver.set_text(PATH, str(export.parent), enter=False)
            driver.click(f"path {export.name}")
        driver.click("Make it")
        driver.wait_until(lambda reloads=reloads: driver.workspace.reload_count > reloads)
        if kind in ("boss", "level"):
            driver.wait_until(lambda name=name: driver.game.state.room.world.level == name)
        elif kind in ("enemy", "rig"):
            driver.wait_until(lambda name=name: name in [foe.kind for foe in driver.game.state.room.foes])
        else:
            driver.click("Done")
    assert files(project) == files(twin) and len(files(twin)) > len(KINDS)


def test_a_name_that_is_taken_is_refused_and_can_be_mended(open_window, project):
    driver = open_window()
    before = (project / "levels/gym.tmx").read_bytes()
    begin_new(driver, "level")
    driver.type("gym")
    driver.set_text("Its name", "big gym")
    assert (project / "levels/gym.tmx").read_bytes() == before and (project / "levels/big_gym.tmx").exists()


def test_a_new_project_is_opened_once_the_edits_are_dealt_with(open_window, tmp_path):
    driver = open_window()
    driver.workspace.edit("player.movement.run.walk_speed", 5.5)
    choose(driver, "New project…")
    driver.type("frog", enter=False)
    driver.click("Make it")
    driver.click("Go back")
    assert (tmp_path / "frog/content/player/hero.toml").exists()
    assert (driver.window.finished, driver.window.next_project) == (False, None)
    choose(driver, "Open a project…")
    driver.click("Open it")
    assert driver.window.next_project is None, "that folder is no project"
    driver.click("path frog/")
    driver.click("Run its plug-ins")
    driver.press(key.ENTER, frames=4)
    assert not driver.window.finished, "the Enter that opens a question does not answer it"
    driver.click("Discard and leave")
    opened = driver.window.next_project
    assert (driver.window.finished, opened.root.name, opened.loads_plugins) == (True, "frog", False)


def test_play_goes_on_in_a_recent_project_without_the_flags_of_the_first(project, starter, monkeypatch):
    seen, paced_frame = [], GameWindow.paced_frame

    def use_the_menu(window):
        paced_frame(window)
        seen.append((window.launch.project.root.name, window.launch.game.state.room.world.level))
        recent = [action for action in window.overlay.actions() if action.name.endswith("starter")]
        window.on_close() if len(seen) != 2 else recent[0].run()

    monkeypatch.setattr(GameWindow, "paced_frame", use_the_menu)
    assert main(["play", "--project", str(starter)]) == 0
    assert main(["play", "--project", str(project), "--level", "m1", "--preset", "floaty"]) == 0
    assert seen == [("starter", "dry_pond"), ("project", "m1"), ("starter", "dry_pond")]
