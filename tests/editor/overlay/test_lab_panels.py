"""The lab in the editor. Its jobs run on real worker processes."""

import multiprocessing

import arcade
from imgui_bundle import imgui

from game.session.recordings.writing import write_recording
from game.sim.commands import GoTo
from tests.support import play


def wait_for_result(desk, job):
    desk.until(lambda: not job.is_running)
    desk.wait(2)
    assert not job.error
    return job.result


def red_at(desk, x, y):
    """How much redder than green the window is at a point of the level."""
    desk.frames(2)
    red, green, *_ = arcade.get_pixel(*map(round, desk.window.picture.lens.to_window(x, y)))
    return red - green


def test_fights_run_under_the_unsaved_tuning_and_the_worst_opens_on_the_timeline(open_window, user_folder):
    desk = open_window("spider_guard")
    lab = desk.editor.lab
    desk.workspace.edit("bosses.spider_guard.boss.hp", 20)
    desk.show("Lab")
    desk.pick("bot", "expert")
    desk.pick("runs", "5 fights")
    desk.click("Sweep…")
    desk.click("Start##lab")
    summary = wait_for_result(desk, lab.fights)
    assert [row[:2] for row in summary.parts[0].rows] == [[str(hp), "5"] for hp in (10, 15, 20, 25, 30)]
    left, _, right, _ = desk.editor.ui.rects["summary line 0"]
    assert right - left > 0.75 * imgui.internal.find_window_by_name("Lab").size.x, "the text uses the panel's width"
    for part in summary.parts[:3] + summary.parts[-2:]:
        desk.pick("part", part.title)
    desk.click("Write a report")
    assert "25 of 25 won" in next(user_folder.rglob("*.html")).read_text("utf-8")
    desk.pick("part", "Worst runs")
    desk.click("Worst runs 0")
    desk.until(lambda: "expert bot" in desk.game.log.caption)
    assert desk.window.pacer.paused and desk.game.is_behind
    assert desk.game.log.state_at(desk.game.log.end)[0].room.boss.hp == 0


def test_a_bad_sweep_is_explained_and_cancel_ends_the_workers(open_window):
    desk = open_window()
    job = desk.editor.lab.fights
    panel = desk.show("Lab")
    desk.enter("Sweep KEY=FROM:TO:STEPS", "player.movement.jump.sped=1:2:3")
    desk.click("Start##lab")
    desk.until(lambda: job.error)
    assert "jump.speed" in job.error
    panel.sweep = ""
    panel.runs = "2000 fights"
    desk.click("Start##lab")
    desk.until(multiprocessing.active_children)
    desk.click("Cancel##lab")
    wait_for_result(desk, job)
    assert job.was_cancelled and job.done < 2000 and not multiprocessing.active_children()


def test_the_skill_panel_judges_its_skill_and_shows_the_witness(open_window):
    desk = open_window("duellist")
    lab = desk.editor.lab
    desk.show("Skill")
    desk.pick("skill", "duellist.slash")
    desk.click("Is it fair?")
    wait_for_result(desk, lab.fairness)
    assert [(name, verdict.word) for name, (verdict, _) in lab.verdicts.items()] == [("duellist.slash", "fair")]
    desk.click("witness")
    marks = [(mark.kind, mark.label) for mark in desk.game.log.marks]
    assert ("skill", "duellist.slash") in marks and "hurt" not in dict(marks)


def test_a_death_is_drawn_over_its_level_and_opens_its_recording(open_window, tmp_path):
    (folder := tmp_path / "playtests").mkdir()
    played = play("30 right; 210; !hurt 99; 30", on="m1")
    write_recording(folder / "one.replay", played.game)
    desk = open_window("m1")
    desk.show("Lab")
    desk.click("Playtests")
    desk.enter("A folder of recordings (default: your reports)", str(folder))
    fallen = played.rows[240].player
    spot = fallen.x // 1 + 0.9, fallen.y + 0.5
    before = red_at(desk, *spot)
    desk.click("Start##lab")
    wait_for_result(desk, desk.editor.lab.playtests)
    assert red_at(desk, *spot) > before + 50
    desk.pick("part", "Deaths in m1")
    desk.pick("part", "Deaths")
    desk.click("Deaths 0")
    assert "one.replay" in desk.game.log.caption and desk.game.state.tick == played.ticks_of("hit")[0] - 180


def test_reach_searches_this_room_colours_its_ground_and_plays_a_route(open_window, project):
    (project / "levels/box.tmx").write_text(
        '<map orientation="orthogonal" width="6" height="4" tilewidth="1" tileheight="1"><objectgroup name="things">'
        '<object id="1" type="solid" x="0" y="3" width="6" height="1"/>'
        '<object id="2" type="solid" x="0" y="0.5" width="6" height="0.5"/><object id="3" type="spawn" x="1" y="3"/>'
        '<object id="4" name="far" type="save_point" x="4.5" y="2" width="1" height="1"/></objectgroup></map>'
    )
    desk = open_window()
    desk.game.send(GoTo("box"))
    desk.show("Reach")
    desk.run(60)
    before = red_at(desk, 2.5, 0.95)
    desk.click("Search##reach")
    found = wait_for_result(desk, desk.editor.lab.reach)
    assert found.level == "box" and found.ground[2.5, 1.0] == frozenset()
    assert red_at(desk, 2.5, 0.95) < min(before, 0) - 50
    desk.click("reach far")
    assert desk.game.log.state_at(desk.game.log.end)[0].room.player.x > 4
