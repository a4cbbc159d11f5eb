"""Plug-ins in a real window: their keys, drawing, sliders, trails and crashes."""

import arcade
import numpy as np
import pytest
from arcade import key

from editor.overlay.panels import plugins as plugins_panel
from game.app.reports import list_reports
from game.loading.plugins.errors import PluginError
from tests.game.plugins.test_failing import with_object
from tests.plugins import COUNTER, GAP_END, WIND, edit, line_of, write_hook_gap, write_plugin, write_yard


def save_and_wait(driver, path, old, new):
    registry = driver.game.next_content.registry
    edit(path, old, new)
    driver.wait_until(lambda: driver.game.next_content.registry is not registry)
    driver.wait()


def hold(driver, ticks, down=None, up=None):
    """Presses one key and releases another, and then runs some ticks."""
    for event, symbol in (("on_key_press", down), ("on_key_release", up)):
        if symbol:
            driver.window.dispatch_event(event, symbol, 0)
    driver.wait()
    driver.run_ticks(ticks - 2)


def test_a_missed_swing_is_rewound_and_lands_in_the_trail_of_edited_code(open_window, project):
    path = write_hook_gap(project)
    driver = open_window("yard")
    assert "anchor" in (project / "levels/trisoul.tiled-project").read_text("utf-8")
    driver.show_panel("Player")
    driver.click("ability hook")
    start = driver.game.state.tick
    hold(driver, 24, down=key.D)
    hold(driver, 12, down=key.SPACE)
    hold(driver, 50, down=key.G, up=key.SPACE)
    hold(driver, 60, up=key.G)
    hold(driver, 2, up=key.D)
    assert driver.player.hp == 9

    timeline = driver.editor.timeline
    timeline.go_to(start)
    save_and_wait(driver, path, "vy + 2.0", "vy + 9.0")
    driver.wait_until(lambda: timeline.trails.ghosts and timeline.trails.are_complete)
    missed, (landed,) = timeline.trails.original.points[-1], (t.points[-1] for t in timeline.trails.ghosts.values())
    assert missed.player[0] < 13 and landed.grounded and landed.player[0] > GAP_END
    assert driver.game.state.tick == start and not driver.editor.problems.all()


def test_a_slider_tunes_a_plugin_and_saving_makes_its_file(open_window, project):
    write_plugin(project, "counter", COUNTER)
    write_yard(project, ("meter", 5, 10))
    driver = open_window("yard")
    driver.show_panel("Plug-ins")
    driver.click("Tune counter")
    driver.set_text("plugins.counter.step", "5")
    before = driver.game.state.progress.components["Total"].count
    driver.wait()
    assert driver.game.state.progress.components["Total"].count == before + 5
    driver.press(key.S, key.MOD_ACCEL)
    assert (project / "content/plugins/counter.toml").read_text().strip() == "step = 5"
    assert not driver.workspace.changes and not driver.editor.problems.all()


def test_a_gizmo_is_drawn_until_its_menu_hides_it(open_window, project):
    write_plugin(project, "wind", WIND.replace('"#4a90c0", alpha=0.15', '"#ff00ff"'), header="")
    write_yard(project, ("wind", 12, 10, 3, 3))
    driver = open_window("yard")

    def magenta_pixels():
        driver.draw_frames(2)
        return (abs(np.array(arcade.get_image().convert("RGB"), int) - (255, 0, 255)) < 8).all(axis=2).sum()

    assert magenta_pixels() > 1000
    driver.editor.gizmos.toggle("Wind")
    assert magenta_pixels() == 0


def test_a_crash_pauses_a_click_opens_its_line_and_a_mend_resumes(open_window, project, monkeypatch):
    path = with_object(project, "memory.value = 1 / (20 - tick.clock)")
    opened = []
    monkeypatch.setattr(plugins_panel, "open_in_text_editor", lambda workspace, *place: opened.append(place))
    driver = open_window("yard")
    driver.wait(30)
    assert (driver.game.state.tick, driver.window.pacer.paused, driver.game.is_behind) == (19, True, False)
    driver.click("crash frame 0")
    assert opened == [("content/plugins/thing.py", line_of(path, "1 / (20"))]
    edit(path, "1 / (20", "1 / (20 +* ")
    driver.wait_until(lambda: len(driver.editor.problems.all()) == 2)
    assert driver.game.state.tick == 19
    save_and_wait(driver, path, "1 / (20 +* ", "(20")
    assert driver.game.state.tick > 19 and not driver.editor.problems.all()


def test_a_crash_in_drawing_pauses_once(open_window, project):
    path = with_object(project, draw="canvas.box(obj.rect, colour='red')")
    driver = open_window("yard")
    (problem,) = driver.editor.problems.all()
    assert driver.window.pacer.paused and problem.line == line_of(path, "'red'")
    save_and_wait(driver, path, "'red'", "'#ff0000'")
    assert not driver.window.pacer.paused and not driver.editor.problems.all()


def test_the_editor_names_a_plugin_that_keeps_state_of_its_own(open_window, project):
    path = with_object(project, "counter += 1; memory.value = counter")
    driver = open_window("yard")
    driver.run_ticks(60)
    (problem,) = driver.editor.problems.all()
    assert "Thing.update does not play the same twice" in problem.message
    save_and_wait(driver, path, "counter += 1; memory.value = counter", "memory.value += 1")
    driver.run_ticks(120)
    assert not driver.editor.problems.all()


def test_with_no_editor_a_crash_is_a_report(open_window, project):
    with_object(project, "assert tick.clock < 10")
    driver = open_window("yard", editor=False)
    with pytest.raises(PluginError):
        driver.wait(20)
    assert [path.name.partition("-")[0] for path in list_reports()] == ["crash"]
