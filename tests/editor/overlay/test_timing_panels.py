"""The panels that show time, driven by the mouse and keys: the meter, the logs, the mixer, skills and sequences."""

import gc

import pytest
from arcade import key

from game.loading.project import Project
from game.sim.commands import SetCheat, Teleport

PATTERN = "bosses.spider_guard.patterns.wide_sweep"
LESSON = "bosses.duellist.sequences.lesson"


def test_a_refusal_is_explained_and_leads_to_its_setting(open_window):
    driver = open_window()
    log = driver.show_panel("Why not?")
    tuning = driver.show_panel("Tuning")
    driver.press(key.U)
    driver.run_ticks(12)
    assert log.lines[0].text == "Soul skill needs 33; you have 0"
    driver.click("why 0")
    assert tuning.file == "forms.sky"
    driver.set_text(log.lines[0].key, "0")
    driver.press(key.U)
    assert driver.player.action == "soul_skill"


def test_the_meter_shows_a_swing_that_is_retimed_in_the_mixer(open_window):
    driver = open_window()
    meter = driver.show_panel("Frame meter").meter

    def start_up():
        meter.cells.clear()
        driver.press(key.J)
        driver.run_ticks(90)
        phases = [cell.player.phase for cell in meter.cells]
        assert list(dict.fromkeys(phases)) == ["start-up", "active", "recovery", "free"]
        return phases.count("start-up")

    before = start_up()
    mixer = driver.show_panel("Mixer")
    assert any(line.endswith("sky_attack1: open") for line in mixer.clip_events)
    driver.click("clip")
    driver.type("sky_attack1")
    driver.click("ruler", x_fraction=0.5)
    assert driver.window.renderer.preview[1].layers[0].tracks[0].time == pytest.approx(6.3, abs=0.2)
    driver.drag(driver.position_of("event open"), driver.position_of("ruler", x_fraction=0.47))
    driver.drag_widget("fade end", 25)
    driver.click("Live")
    clip = driver.game.content.clips["player"].clips["sky_attack1"]
    assert (clip.events["open"], clip.fade > 0.05, driver.window.renderer.preview) == (6, True, None)
    assert start_up() > before


def test_the_event_log_filters_and_pauses_and_any_value_is_plotted(open_window):
    driver = open_window()
    driver.press(key.KEY_3, key.MOD_ACCEL, frames=4)
    log = driver.show_panel("Events")
    plots = driver.show_panel("Plots")
    floor = driver.player.y
    driver.select_option("Pause on", "landed")
    driver.press(key.SPACE)
    driver.run_ticks(60)
    assert driver.window.pacer.paused and "landed" in [event.type for event in driver.game.events]
    driver.set_text("Filter: hit -state", "jump land")
    assert [kind for _, kind, _ in log.filtered_lines()] == ["landed", "jumped"]
    driver.select_option("plot", "player.y")
    assert max(plots.series["player.y"].values) > floor == plots.series["player.y"].values[-1]


def test_the_panels_histories_give_the_collector_little_to_look_through(open_window):
    driver = open_window("spider_guard")
    driver.game.send(SetCheat("god", True))

    def tracked_after(ticks):
        driver.run_ticks(ticks)
        gc.collect()
        return len(gc.get_objects())

    before = tracked_after(10)
    assert tracked_after(600) - before < 1000


def test_make_a_new_skill_and_fit_its_timing(open_window, project):
    driver = open_window("spider_guard")
    driver.press(key.KEY_2, key.MOD_ACCEL, frames=5)
    driver.select_option("skill", "spider_guard.swipe")
    driver.click("New skill…")
    driver.type("wide sweep")
    driver.click("Loop##skill")
    driver.drag_widget(f"{PATTERN}.windup end", 50)
    driver.drag_widget("bosses.spider_guard.skills.wide_sweep.windows.after window", 30)
    driver.wait(120)  # For the camera to come to rest.
    driver.drag_widget(f"box {PATTERN}.effects.leg.box", -25, x_fraction=0)
    driver.select_option("phase", "watchful")
    driver.press(key.S, key.MOD_ACCEL)

    saved = Project(project).load()
    pattern = saved.patterns[PATTERN]
    kit = saved.bosses["spider_guard"]
    swipe = saved.patterns["bosses.spider_guard.patterns.swipe"]
    box = pattern.effects[0].box
    old = swipe.effects[0].box
    assert pattern.windup > swipe.windup + 0.1 and kit.skills["wide_sweep"].windows[0].delay > 0
    assert box.width > old.width and box.x - box.width / 2 == pytest.approx(old.x - old.width / 2)
    assert kit.phases[0].choices[-1].id == "wide_sweep"
    driver.run_ticks(400)
    uses = [use.skill for use in driver.show_panel("Boss").history]
    assert len(uses) > 1 and set(uses) == {"spider_guard.wide_sweep"}


def test_the_sequence_graph_highlights_the_path_taken_and_is_edited(open_window):
    driver = open_window("duellist")
    driver.press(key.KEY_2, key.MOD_ACCEL, frames=5)
    graph = driver.show_panel("Sequence")
    driver.select_option("sequence", "duellist.lesson")
    driver.game.send(Teleport(driver.game.state.room.nearest_boss().x - 8, driver.player.y + 0.5))
    driver.click("Loop##sequence")
    driver.run_ticks(90)
    assert (graph.running_node, graph.followed_links) == (
        "lunge",
        [("cut", "answered"), ("answered", "near"), ("near", "lunge")],
    )
    driver.click("node breath")
    driver.set_text(f"node {LESSON}.nodes.breath.time", "1.5")
    driver.drag(driver.position_of("pin lunge next"), driver.position_of("pin feint in"), frames=3)
    driver.wait(2)
    nodes = {node.id: node for node in driver.game.content.tables[LESSON].nodes}
    assert (nodes["breath"].time, nodes["lunge"].next) == (1.5, "feint")


@pytest.mark.parametrize("loop", [False, True])
def test_firing_a_skill_or_a_sequence_shows_it_in_its_panel(open_window, loop):
    driver = open_window("duellist")
    driver.press(key.KEY_2, key.MOD_ACCEL, frames=5)
    panels = {panel.title: panel for panel in driver.editor.panels}
    if loop:
        driver.click("Loop")
    driver.click("slash")
    assert panels["Skill"].key == "bosses.duellist.skills.slash"
    boxes = driver.editor.game_view.editable_boxes
    assert boxes and all(".patterns.slash." in box_key for box_key in boxes)
    driver.click("lesson")
    driver.wait(3)
    assert (panels["Sequence"].key, driver.editor.game_view.editable_boxes) == (LESSON, {})
    assert "Sequence" in driver.editor.docking.in_front
    assert driver.editor.skill_preview.looping == ("duellist.lesson" if loop else "")


def test_the_skill_panel_follows_the_designer_to_another_boss(open_window):
    driver = open_window("duellist")
    panel = driver.show_panel("Skill")
    driver.select_option("skill", "lantern_witch." + next(iter(driver.game.content.bosses["lantern_witch"].skills)))
    assert panel.key.startswith("bosses.lantern_witch."), "another boss's skill can still be picked"
    driver.select_option("level", "spider_guard")
    assert panel.key.startswith("bosses.spider_guard.")


def test_the_mixer_names_its_actor_and_follows_the_selection(open_window):
    driver = open_window("spider_guard")
    mixer = driver.show_panel("Mixer")
    driver.press(key.J)
    driver.run_ticks(30)
    driver.press(key.F6)
    driver.click("Preview")
    assert mixer.clip_events and driver.window.renderer.preview[0] == driver.player.id
    boss = driver.game.state.room.nearest_boss()
    driver.click_level(boss.x, boss.middle)
    assert (mixer.preview.clip, list(mixer.clip_events), driver.window.renderer.preview) == (
        boss.mixer.layers[0].clip,
        [],
        None,
    )
    driver.select_option("actor", "Player")
    assert driver.editor.selection.actor_id == driver.player.id
    driver.select_option("actor", "Spider Guard")
    assert driver.editor.selection.actor_id == boss.id
