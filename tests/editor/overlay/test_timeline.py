"""The timeline, worked with the mouse and the keys in a real window."""

import arcade
from arcade import key

from editor.overlay.timeline_controller import SETTLE_FRAMES
from game.app.reports import list_reports, save_report
from game.session.recordings.reading import read_recording
from tests.support import Played, play

GRAVITY = "player.movement.jump.gravity"
HOPS = "20; 25 right jump; 60 left; 1 soul; 24; 30 jump; 80"


def open_timeline(open_window, script=HOPS):
    """Opens the Timeline panel on a paused game whose whole log is the script."""
    driver = open_window()
    driver.window.pacer.paused = True
    driver.game.rewind(99)
    played = Played(driver.game, []).then(script)
    driver.show_panel("Timeline")
    return driver, driver.editor.timeline, played.rows


def test_scrubbing_and_stepping_show_that_tick_in_every_inspector(open_window):
    driver, _, rows = open_timeline(open_window)
    panels = {panel.title: panel for panel in driver.editor.panels}
    driver.click("timeline", 0.25)
    tick = driver.game.state.tick
    assert (abs(tick - 150) <= 2, driver.game.hash()) == (True, rows[tick - 1].hash)
    driver.wait(SETTLE_FRAMES)
    assert [line.tick for line in panels["Why not?"].lines] == [106]
    assert [at for at, kind, _ in panels["Events"].lines if kind == "jumped"] == [131, 21]
    driver.press(key.F3)
    driver.press(key.COMMA)
    driver.press(key.COMMA)
    driver.press(key.PERIOD)
    tick -= 121
    assert (driver.game.state.tick, driver.game.hash(), driver.game.log.end) == (tick, rows[tick - 1].hash, 240)
    assert (panels["Why not?"].lines, panels["Frame meter"].meter.cells[-1].tick) == ([], tick)
    assert panels["Plots"].series["player.vy"].values[-1] == rows[tick - 1].player.vy
    driver.press(key.B, key.MOD_ACCEL)
    driver.press(key.BRACKETLEFT)
    assert driver.game.state.tick == 0
    driver.press(key.BRACKETRIGHT)
    assert driver.game.state.tick == tick
    driver.click("Take over")
    assert (driver.game.is_behind, driver.window.pacer.paused, driver.game.former_log.end) == (False, False, 240)
    driver.select_option("more", "Go back to the other timeline")
    assert driver.game.log.end == 240


def test_the_trail_follows_a_slider_that_is_still_held_and_playing_it_gives_the_same(open_window):
    driver, timeline, rows = open_timeline(open_window)
    timeline.go_to(10)
    x, y = driver.position_of(GRAVITY)
    driver.send("on_mouse_motion", x, y, 0, 0, frames=2)
    driver.send("on_mouse_press", x, y, arcade.MOUSE_BUTTON_LEFT, 0)
    peaks = []
    for shift in (-10, -30):
        driver.send("on_mouse_drag", x + shift, y, 0, 0, arcade.MOUSE_BUTTON_LEFT, 0, frames=2)
        while not timeline.trails.are_complete:
            driver.wait()
        peaks.append(max(spot.player[1] for spot in timeline.trails.ghosts[""].points))
    driver.send("on_mouse_release", x, y, arcade.MOUSE_BUTTON_LEFT, 0)
    assert peaks[0] < peaks[1]
    assert any(contrast.words.startswith("lands") for contrast in timeline.contrasts[""])
    spots = timeline.trails.ghosts[""].points
    seen = []
    driver.window.dispatch_event("on_key_press", key.F9, 0)
    driver.window.dispatch_events()
    while not driver.window.pacer.paused:
        driver.window.run_ticks(1 / 60)
        seen.append((driver.player.x, driver.player.y))
    assert seen[:180] == [spot.player for spot in spots[1:]]
    assert (driver.game.state.tick, driver.game.former_log.state_at(240)[0].room.player.x) == (240, rows[-1].player.x)

    timeline.go_to(10, driver.game.former_log)
    driver.workspace.undo()
    driver.editor.comparison.sides = ["heavy", "floaty"]
    driver.editor.comparison.activate(1)
    driver.wait()
    while not timeline.trails.are_complete:
        driver.wait()
    for name, preset in (("A (heavy)", "heavy"), ("B (floaty)", "floaty")):
        played = play(HOPS, on="gym", preset=preset).rows[9:190]
        assert [spot.player for spot in timeline.trails.ghosts[name].points] == [
            (row.player.x, row.player.y) for row in played
        ]


def test_a_range_loops_under_the_current_tuning_until_a_key_takes_over_and_it_can_be_exported(open_window, trisoul):
    driver, timeline, rows = open_timeline(open_window)
    driver.drag(driver.position_of("timeline", 0.02), driver.position_of("timeline", 0.1), arcade.MOUSE_BUTTON_RIGHT)
    since, until = timeline.selected_range
    original = timeline.log
    driver.select_option("more", "Export the stretch as an input script")
    driver.select_option("more", "Save a recording")
    (saved,) = list_reports()
    assert trisoul("replay", saved, "--verify").status == 0
    assert rows[until - 1].hash in trisoul("run", *saved.parent.glob("*.txt")).out

    def lap():
        while driver.game.state.tick != until - 1:
            driver.window.run_ticks(1 / 60)
        ending = driver.game.hash()
        driver.run_ticks(2)
        assert since <= driver.game.state.tick <= since + 1
        return ending

    driver.press(key.F10)
    assert lap() == lap() == rows[until - 2].hash
    driver.workspace.edit(GRAVITY, 12)
    driver.wait()
    assert lap() == lap() != rows[until - 2].hash
    assert (timeline.log, original.end, original.patches) == (original, 240, {})
    driver.press(key.LEFT)
    assert (timeline.rerun, driver.game.former_log, driver.game.is_behind) == (None, original, False)


def test_a_dropped_report_opens_at_its_moment_and_a_bad_file_is_refused(open_window, tmp_path, monkeypatch):
    driver, timeline, _ = open_timeline(open_window, "5")
    their_game = play(HOPS, on="duellist", values={GRAVITY: 50}).game
    my_log = driver.game.log
    path = save_report(their_game, note="stuck here")
    (tmp_path / "cut.replay").write_bytes(path.read_bytes()[:500])
    driver.send("on_file_drop", 0, 0, [str(tmp_path / "cut.replay")])
    assert (driver.game.log, "cut short" in timeline.notice) == (my_log, True)
    driver.press(key.F1)
    driver.send("on_file_drop", 0, 0, [str(path)], frames=2)
    assert (driver.editor.is_open, driver.game.hash(), driver.game.former_log) == (True, their_game.hash(), my_log)
    assert "stuck here" in driver.game.log.caption
    while timeline.checking:
        driver.wait()
    assert timeline.verifier.is_in_sync

    def crashing(state, *_):
        state.tick += 1
        raise ZeroDivisionError("the bug")

    timeline.open(read_recording(save_report(their_game, crash="ZeroDivisionError"), driver.game.next_content))
    monkeypatch.setattr("game.session.log.step", crashing)
    driver.press(key.F6, frames=3)
    assert (driver.game.state.tick, driver.window.pacer.paused) == (239, True)
    assert "Tick 240 cannot be run" in timeline.notice
