"""The panels that show time, driven by the mouse and keys: the meter, the logs, the mixer, skills and sequences."""

import gc

import pytest
from arcade import key

from game.loading.project import Project
from game.sim.commands import SetCheat, Teleport

PATTERN = "bosses.spider_guard.patterns.wide_sweep"
LESSON = "bosses.duellist.sequences.lesson"


def test_a_refusal_is_explained_and_leads_to_its_setting(open_window):
    desk = open_window()
    log = desk.show("Why not?")
    tuning = desk.show("Tuning")
    desk.press(key.U)
    desk.run(12)
    assert log.lines[0].text == "Soul skill needs 33; you have 0"
    desk.click("why 0")
    assert tuning.file == "forms.sky"
    desk.enter(log.lines[0].key, "0")
    desk.press(key.U)
    assert desk.player.action == "soul_skill"


def test_the_meter_shows_a_swing_that_is_retimed_in_the_mixer(open_window):
    desk = open_window()
    meter = desk.show("Frame meter").meter

    def start_up():
        meter.cells.clear()
        desk.press(key.J)
        desk.run(90)
        phases = [cell.player.phase for cell in meter.cells]
        assert list(dict.fromkeys(phases)) == ["start-up", "active", "recovery", "free"]
        return phases.count("start-up")

    before = start_up()
    mixer = desk.show("Mixer")
    assert any(line.endswith("sky_attack1: open") for line in mixer.clip_events)
    desk.click("clip")
    desk.type("sky_attack1")
    desk.click("ruler", across=0.5)
    assert desk.window.picture.preview[1].layers[0].tracks[0].time == pytest.approx(6.3, abs=0.2)
    desk.drag(desk.place_of("event open"), desk.place_of("ruler", across=0.47))
    desk.pull("fade end", 25)
    desk.click("Live")
    clip = desk.game.content.clips["player"].clips["sky_attack1"]
    assert (clip.events["open"], clip.fade > 0.05, desk.window.picture.preview) == (6, True, None)
    assert start_up() > before


def test_the_event_log_filters_and_pauses_and_any_value_is_plotted(open_window):
    desk = open_window()
    desk.press(key.KEY_3, key.MOD_ACCEL, frames=4)
    log = desk.show("Events")
    plots = desk.show("Plots")
    floor = desk.player.y
    desk.pick("Pause on", "landed")
    desk.press(key.SPACE)
    desk.run(60)
    assert desk.window.pacer.paused and "landed" in [event.type for event in desk.game.events]
    desk.enter("Filter: hit -state", "jump land")
    assert [kind for _, kind, _ in log.filtered_lines()] == ["landed", "jumped"]
    desk.pick("plot", "player.y")
    assert max(plots.series["player.y"].values) > floor == plots.series["player.y"].values[-1]


def test_the_panels_histories_give_the_collector_little_to_look_through(open_window):
    desk = open_window("spider_guard")
    desk.game.send(SetCheat("god", True))

    def tracked_after(ticks):
        desk.run(ticks)
        gc.collect()
        return len(gc.get_objects())

    before = tracked_after(10)
    assert tracked_after(600) - before < 1000


def test_make_a_new_skill_and_fit_its_timing(open_window, project):
    desk = open_window("spider_guard")
    desk.press(key.KEY_2, key.MOD_ACCEL, frames=5)
    desk.pick("skill", "spider_guard.swipe")
    desk.click("New skill…")
    desk.type("wide sweep")
    desk.click("Loop##skill")
    desk.pull(f"{PATTERN}.windup end", 50)
    desk.pull("bosses.spider_guard.skills.wide_sweep.windows.after window", 30)
    desk.wait(120)  # For the camera to come to rest.
    desk.pull(f"box {PATTERN}.effects.leg.box", -25, across=0)
    desk.pick("phase", "watchful")
    desk.press(key.S, key.MOD_ACCEL)

    saved = Project(project).load()
    pattern = saved.patterns[PATTERN]
    kit = saved.bosses["spider_guard"]
    swipe = saved.patterns["bosses.spider_guard.patterns.swipe"]
    box = pattern.effects[0].box
    old = swipe.effects[0].box
    assert pattern.windup > swipe.windup + 0.1 and kit.skills["wide_sweep"].windows[0].delay > 0
    assert box.width > old.width and box.x - box.width / 2 == pytest.approx(old.x - old.width / 2)
    assert kit.phases[0].choices[-1].id == "wide_sweep"
    desk.run(400)
    uses = [use.skill for use in desk.show("Boss").history]
    assert len(uses) > 1 and set(uses) == {"spider_guard.wide_sweep"}


def test_the_sequence_graph_highlights_the_path_taken_and_is_edited(open_window):
    desk = open_window("duellist")
    desk.press(key.KEY_2, key.MOD_ACCEL, frames=5)
    graph = desk.show("Sequence")
    desk.game.send(Teleport(desk.game.state.room.boss.x - 8, desk.player.y))
    desk.click("Loop##sequence")
    desk.run(90)
    assert (graph.running_node, graph.followed_links) == (
        "lunge",
        [("cut", "answered"), ("answered", "near"), ("near", "lunge")],
    )
    desk.click("node breath")
    desk.enter(f"node {LESSON}.nodes.breath.time", "1.5")
    desk.drag(desk.place_of("pin lunge next"), desk.place_of("pin feint in"), frames=3)
    desk.wait(2)
    nodes = {node.id: node for node in desk.game.content.tables[LESSON].nodes}
    assert (nodes["breath"].time, nodes["lunge"].next) == (1.5, "feint")


@pytest.mark.parametrize("loop", [False, True])
def test_firing_a_skill_or_a_sequence_shows_it_in_its_panel(open_window, loop):
    desk = open_window("duellist")
    desk.press(key.KEY_2, key.MOD_ACCEL, frames=5)
    panels = {panel.title: panel for panel in desk.editor.panels}
    if loop:
        desk.click("Loop")
    desk.click("slash")
    assert panels["Skill"].key == "bosses.duellist.skills.slash"
    boxes = desk.editor.game_view.editable_boxes
    assert boxes and all(".patterns.slash." in box_key for box_key in boxes)
    desk.click("lesson")
    desk.wait(3)
    assert (panels["Sequence"].key, desk.editor.game_view.editable_boxes) == (LESSON, {})
    assert "Sequence" in desk.editor.docking.in_front
    assert desk.editor.rehearsal.looping == ("duellist.lesson" if loop else "")


def test_the_skill_panel_follows_the_designer_to_another_boss(open_window):
    desk = open_window("duellist")
    panel = desk.show("Skill")
    desk.pick("skill", "lantern_witch." + next(iter(desk.game.content.bosses["lantern_witch"].skills)))
    assert panel.key.startswith("bosses.lantern_witch."), "another boss's skill can still be picked"
    desk.pick("level", "spider_guard")
    assert panel.key.startswith("bosses.spider_guard.")


def test_the_mixer_names_its_actor_and_follows_the_selection(open_window):
    desk = open_window("spider_guard")
    mixer = desk.show("Mixer")
    desk.press(key.J)
    desk.run(30)
    desk.press(key.F6)
    desk.click("Preview")
    assert mixer.clip_events and desk.window.picture.preview[0] == desk.player.id
    boss = desk.game.state.room.boss
    desk.click_level(boss.x, boss.middle)
    assert (mixer.clip, list(mixer.clip_events), desk.window.picture.preview) == (boss.mixer.layers[0].clip, [], None)
    desk.pick("actor", "Player")
    assert desk.editor.selection.actor_id == desk.player.id
    desk.pick("actor", "Spider Guard")
    assert desk.editor.selection.actor_id == boss.id
