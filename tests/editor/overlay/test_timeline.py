"""The timeline, worked with the mouse and the keys in a real window."""

import arcade
from arcade import key

from editor.overlay.timeline_controller import SETTLE_FRAMES
from game.app.reports import reports, save_report
from game.session.recordings.reading import read_recording
from tests.support import Played, play

GRAVITY = "player.movement.jump.gravity"
HOPS = "20; 25 right jump; 60 left; 1 soul; 24; 30 jump; 80"


def open_timeline(open_window, script=HOPS):
    """Opens the Timeline panel on a paused game whose whole log is the script."""
    desk = open_window()
    desk.window.pacer.paused = True
    desk.game.rewind(99)
    played = Played(desk.game, []).then(script)
    desk.show("Timeline")
    return desk, desk.editor.timeline, played.rows


def test_scrubbing_and_stepping_show_that_tick_in_every_inspector(open_window):
    desk, _, rows = open_timeline(open_window)
    panels = {panel.title: panel for panel in desk.editor.panels}
    desk.click("timeline", 0.25)
    tick = desk.game.state.tick
    assert (abs(tick - 150) <= 2, desk.game.hash()) == (True, rows[tick - 1].hash)
    desk.wait(SETTLE_FRAMES)
    assert [line.tick for line in panels["Why not?"].lines] == [106]
    assert [at for at, kind, _ in panels["Events"].lines if kind == "jumped"] == [131, 21]
    desk.press(key.F3)
    desk.press(key.COMMA)
    desk.press(key.COMMA)
    desk.press(key.PERIOD)
    tick -= 121
    assert (desk.game.state.tick, desk.game.hash(), desk.game.log.end) == (tick, rows[tick - 1].hash, 240)
    assert (panels["Why not?"].lines, panels["Frame meter"].meter.cells[-1].tick) == ([], tick)
    assert panels["Plots"].series["player.vy"].values[-1] == rows[tick - 1].player.vy
    desk.press(key.B, key.MOD_ACCEL)
    desk.press(key.BRACKETLEFT)
    assert desk.game.state.tick == 0
    desk.press(key.BRACKETRIGHT)
    assert desk.game.state.tick == tick
    desk.click("Take over")
    assert (desk.game.is_behind, desk.window.pacer.paused, desk.game.former_log.end) == (False, False, 240)
    desk.pick("more", "Go back to the other timeline")
    assert desk.game.log.end == 240


def test_the_trail_follows_a_slider_that_is_still_held_and_playing_it_gives_the_same(open_window):
    desk, timeline, rows = open_timeline(open_window)
    timeline.go_to(10)
    x, y = desk.place_of(GRAVITY)
    desk.send("on_mouse_motion", x, y, 0, 0, frames=2)
    desk.send("on_mouse_press", x, y, arcade.MOUSE_BUTTON_LEFT, 0)
    peaks = []
    for shift in (-10, -30):
        desk.send("on_mouse_drag", x + shift, y, 0, 0, arcade.MOUSE_BUTTON_LEFT, 0, frames=2)
        while not timeline.trails.are_whole:
            desk.wait()
        peaks.append(max(spot.player[1] for spot in timeline.trails.ghosts[""].spots))
    desk.send("on_mouse_release", x, y, arcade.MOUSE_BUTTON_LEFT, 0)
    assert peaks[0] < peaks[1]
    assert any(contrast.words.startswith("lands") for contrast in timeline.contrasts[""])
    spots = timeline.trails.ghosts[""].spots
    seen = []
    desk.window.dispatch_event("on_key_press", key.F9, 0)
    desk.window.dispatch_events()
    while not desk.window.pacer.paused:
        desk.window.run_ticks(1 / 60)
        seen.append((desk.player.x, desk.player.y))
    assert seen[:180] == [spot.player for spot in spots[1:]]
    assert (desk.game.state.tick, desk.game.former_log.state_at(240)[0].room.player.x) == (240, rows[-1].player.x)

    timeline.go_to(10, desk.game.former_log)
    desk.workspace.undo()
    desk.editor.comparison.sides = ["heavy", "floaty"]
    desk.editor.comparison.activate(1)
    desk.wait()
    while not timeline.trails.are_whole:
        desk.wait()
    for name, preset in (("A (heavy)", "heavy"), ("B (floaty)", "floaty")):
        played = play(HOPS, on="gym", preset=preset).rows[9:190]
        assert [spot.player for spot in timeline.trails.ghosts[name].spots] == [
            (row.player.x, row.player.y) for row in played
        ]


def test_a_range_loops_under_the_current_tuning_until_a_key_takes_over_and_it_can_be_exported(open_window, trisoul):
    desk, timeline, rows = open_timeline(open_window)
    desk.drag(desk.place_of("timeline", 0.02), desk.place_of("timeline", 0.1), arcade.MOUSE_BUTTON_RIGHT)
    since, until = timeline.selected_range
    original = timeline.log
    desk.pick("more", "Export the stretch as an input script")
    desk.pick("more", "Save a recording")
    (saved,) = reports()
    assert trisoul("replay", saved, "--verify").status == 0
    assert rows[until - 1].hash in trisoul("run", *saved.parent.glob("*.txt")).out

    def lap():
        while desk.game.state.tick != until - 1:
            desk.window.run_ticks(1 / 60)
        ending = desk.game.hash()
        desk.run(2)
        assert since <= desk.game.state.tick <= since + 1
        return ending

    desk.press(key.F10)
    assert lap() == lap() == rows[until - 2].hash
    desk.workspace.edit(GRAVITY, 12)
    desk.wait()
    assert lap() == lap() != rows[until - 2].hash
    assert (timeline.log, original.end, original.patches) == (original, 240, {})
    desk.press(key.LEFT)
    assert (timeline.rerun, desk.game.former_log, desk.game.is_behind) == (None, original, False)


def test_a_dropped_report_opens_at_its_moment_and_a_bad_file_is_refused(open_window, tmp_path, monkeypatch):
    desk, timeline, _ = open_timeline(open_window, "5")
    their_game = play(HOPS, on="duellist", values={GRAVITY: 50}).game
    my_log = desk.game.log
    path = save_report(their_game, note="stuck here")
    (tmp_path / "cut.replay").write_bytes(path.read_bytes()[:500])
    desk.send("on_file_drop", 0, 0, [str(tmp_path / "cut.replay")])
    assert (desk.game.log, "cut short" in timeline.notice) == (my_log, True)
    desk.press(key.F1)
    desk.send("on_file_drop", 0, 0, [str(path)], frames=2)
    assert (desk.editor.is_open, desk.game.hash(), desk.game.former_log) == (True, their_game.hash(), my_log)
    assert "stuck here" in desk.game.log.caption
    while timeline.checking:
        desk.wait()
    assert timeline.checker.holds

    def crashing(state, *_):
        state.tick += 1
        raise ZeroDivisionError("the bug")

    timeline.open(read_recording(save_report(their_game, crash="ZeroDivisionError"), desk.game.next_content))
    monkeypatch.setattr("game.session.log.step", crashing)
    desk.press(key.F6, frames=3)
    assert (desk.game.state.tick, desk.window.pacer.paused) == (239, True)
    assert "Tick 240 cannot be run" in timeline.notice
