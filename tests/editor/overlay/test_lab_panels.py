"""The lab in the editor. Its jobs run on real worker processes."""

import multiprocessing
from functools import partial

import arcade
from imgui_bundle import imgui

from editor.analysis.tuning import search
from game.loading.project import Project
from game.session.recordings.writing import write_recording
from game.sim.commands import LoadLevel
from tests.support import play


def wait_for_result(driver, job):
    driver.wait_until(lambda: not job.is_running)
    driver.wait(2)
    assert not job.error
    return job.result


def red_at(driver, x, y):
    """How much redder than green the window is at a point of the level."""
    driver.draw_frames(2)
    red, green, *_ = arcade.get_pixel(*map(round, driver.window.renderer.camera.to_window(x, y)))
    return red - green


def test_fights_run_under_the_unsaved_tuning_and_the_worst_opens_on_the_timeline(open_window, user_folder):
    driver = open_window("spider_guard")
    lab = driver.editor.lab
    driver.workspace.edit("bosses.spider_guard.boss.hp", 20)
    driver.show_panel("Lab")
    driver.select_option("bot", "expert")
    driver.select_option("runs", "5 fights")
    driver.click("Sweep…")
    driver.click("Start##lab")
    summary = wait_for_result(driver, lab.fights)
    assert [row[:2] for row in summary.parts[0].rows] == [[str(hp), "5"] for hp in (10, 15, 20, 25, 30)]
    left, _, right, _ = driver.editor.ui.rects["summary line 0"]
    assert right - left > 0.75 * imgui.internal.find_window_by_name("Lab").size.x, "the text uses the panel's width"
    for part in summary.parts[:3] + summary.parts[-2:]:
        driver.select_option("part", part.title)
    driver.click("Write a report")
    assert "25 of 25 won" in next(user_folder.rglob("*.html")).read_text("utf-8")
    driver.select_option("part", "Worst runs")
    driver.click("Worst runs 0")
    driver.wait_until(lambda: "expert bot" in driver.game.log.caption)
    assert driver.window.pacer.paused and driver.game.is_behind
    assert driver.game.log.state_at(driver.game.log.end)[0].room.nearest_boss().hp == 0


def test_a_bad_sweep_is_explained_and_cancel_ends_the_workers(open_window):
    driver = open_window()
    job = driver.editor.lab.fights
    panel = driver.show_panel("Lab")
    driver.set_text("Sweep KEY=FROM:TO:STEPS", "player.movement.jump.sped=1:2:3")
    driver.click("Start##lab")
    driver.wait_until(lambda: job.error)
    assert "jump.speed" in job.error
    panel.sweep = ""
    panel.runs = "2000 fights"
    driver.click("Start##lab")
    driver.wait_until(multiprocessing.active_children)
    driver.click("Cancel##lab")
    wait_for_result(driver, job)
    assert job.was_cancelled and job.done < 2000 and not multiprocessing.active_children()


def test_the_skill_panel_judges_its_skill_and_shows_the_witness(open_window):
    driver = open_window("duellist")
    lab = driver.editor.lab
    driver.show_panel("Skill")
    driver.select_option("skill", "duellist.slash")
    driver.click("Is it fair?")
    wait_for_result(driver, lab.fairness)
    assert [(name, verdict.word) for name, (verdict, _) in lab.verdicts.items()] == [("duellist.slash", "fair")]
    driver.click("witness")
    marks = [(mark.kind, mark.label) for mark in driver.game.log.marks]
    assert ("skill", "duellist.slash") in marks and "hurt" not in dict(marks)


def test_a_death_is_drawn_over_its_level_and_opens_its_recording(open_window, tmp_path):
    (folder := tmp_path / "playtests").mkdir()
    played = play("30 right; 210; !hurt 99; 30", on="m1")
    write_recording(folder / "one.replay", played.game)
    driver = open_window("m1")
    driver.show_panel("Lab")
    driver.click("Playtests")
    driver.set_text("A folder of recordings (default: your reports)", str(folder))
    fallen = played.rows[240].player
    spot = fallen.x // 1 + 0.9, fallen.y + 0.5
    before = red_at(driver, *spot)
    driver.click("Start##lab")
    wait_for_result(driver, driver.editor.lab.playtests)
    assert red_at(driver, *spot) > before + 50
    driver.select_option("part", "Deaths in m1")
    driver.select_option("part", "Deaths")
    driver.click("Deaths 0")
    assert "one.replay" in driver.game.log.caption and driver.game.state.tick == played.ticks_of("hit")[0] - 180


def test_reach_searches_this_room_colours_its_ground_and_plays_a_route(open_window, project):
    (project / "levels/box.tmx").write_text(
        '<map orientation="orthogonal" width="6" height="4" tilewidth="1" tileheight="1"><objectgroup name="things">'
        '<object id="1" type="solid" x="0" y="3" width="6" height="1"/>'
        '<object id="2" type="solid" x="0" y="0.5" width="6" height="0.5"/><object id="3" type="spawn" x="1" y="3"/>'
        '<object id="4" name="far" type="save_point" x="4.5" y="2" width="1" height="1"/></objectgroup></map>'
    )
    driver = open_window()
    driver.game.send(LoadLevel("box"))
    driver.show_panel("Reach")
    driver.run_ticks(60)
    before = red_at(driver, 2.5, 0.95)
    driver.click("Search##reach")
    found = wait_for_result(driver, driver.editor.lab.reach)
    assert found.level == "box" and found.ground[2.5, 1.0] == frozenset()
    assert red_at(driver, 2.5, 0.95) < min(before, 0) - 50
    driver.click("reach far")
    assert driver.game.log.state_at(driver.game.log.end)[0].room.player.x > 4


def test_a_search_for_exploits_can_be_cancelled_and_a_find_opens_on_the_timeline(open_window, monkeypatch):
    monkeypatch.setattr("editor.analysis.exploits.search.SAFE_SECONDS", 2)
    driver = open_window("duellist")
    job = driver.editor.lab.exploits
    driver.show_panel("Lab")
    driver.click("Exploits")
    driver.click("Start##lab")
    driver.wait_until(lambda: job.result)
    driver.click("Cancel##lab")
    assert "The search is not finished." in wait_for_result(driver, job).lines
    driver.select_option("part", "Safe places")
    driver.click("Safe places 0")
    assert driver.game.log.caption.startswith("Nothing hurts a player") and driver.game.is_behind


def test_a_tuning_is_found_and_saved_as_a_preset(open_window, project, monkeypatch):
    monkeypatch.setattr(search, "TuningSearch", partial(search.TuningSearch, runs=3, trials=5))
    driver = open_window("spider_guard")
    job = driver.editor.lab.tuning
    driver.workspace.edit("bosses.spider_guard.boss.hp", 4)
    panel = driver.show_panel("Lab")
    driver.click("Tune")
    driver.click("Start##lab")
    driver.wait_until(lambda: job.error)
    assert "KEY=FROM:TO" in job.error
    panel.bot, panel.ranges, panel.goals = "expert", "bosses.spider_guard.boss.hp=4:90", "win_seconds=5:9"
    driver.click("Start##lab")
    wait_for_result(driver, job)
    driver.click("Save the answer as a preset…")
    driver.type("quick")
    assert Project(project, ["quick"]).load().bosses["spider_guard"].hp > 4
