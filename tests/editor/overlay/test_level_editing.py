"""Editing a room in the game view, and the Flags and World panels, in a real window."""

import pytest
from arcade import key

from game.app.front_end import FrontEnd
from game.loading.project import Project
from game.session.game import Game
from game.sim import dialogue
from tests.maps import WALLS, write_map
from tests.support import Played


def drag_in_level(driver, start, end):
    to_window = driver.window.renderer.camera.to_window
    driver.drag(*(tuple(map(round, to_window(*point))) for point in (start, end)), frames=2)


@pytest.fixture
def edit(project, open_window):
    def opened(*objects, **options):
        write_map(project, "room", *WALLS, *objects, **options)
        driver = open_window("room")
        driver.press(key.E, key.MOD_CTRL)
        driver.wait(30)
        return driver

    return opened


def room_of(driver):
    return driver.workspace.content.levels["room"]


def test_a_platform_is_dragged_under_a_missed_jump_saved_and_landed_on(edit, project):
    driver = edit(("solid", 1, 1, 4, 3), ("platform", 6, 8, 3, 0.5), spawn=(4.5, 4))
    start = driver.game.state.tick
    driver.send("on_key_press", key.D, 0)
    driver.send("on_key_press", key.SPACE, 0)
    driver.run_ticks(35)
    driver.send("on_key_release", key.D, 0)
    driver.send("on_key_release", key.SPACE, 0)
    driver.run_ticks(60)
    x, end = driver.player.x, driver.game.state.tick
    assert driver.player.y == 1 and x > 7
    driver.press(key.F3)
    driver.wait(30)
    assert driver.game.state.tick <= start + 1

    drag_in_level(driver, (7.5, 8.25), (x, 3.25))
    trails = driver.editor.timeline.trails
    driver.wait_until(lambda: trails.are_complete and trails.ghosts[""].points[-1].player[1] > 3)
    driver.press(key.S, key.MOD_CTRL)
    assert Project(project).load().levels["room"].by_id[5].y == 3
    driver.press(key.F9)
    driver.wait_until(lambda: driver.game.state.tick >= end - 2)
    assert (driver.player.y, driver.player.grounded) == (3.5, True)


def test_moving_one_thing_leaves_the_others_as_they_are(edit):
    dummy = {"kind": "dummy"}
    driver = edit(("enemy", 4.5, 1, 0, 0, dummy), ("enemy", 8, 1, 0, 0, dummy), ("platform", 5, 5, 3, 0.5))
    first, second = [foe.id for foe in driver.game.state.room.foes]
    drag_in_level(driver, (6.5, 5.25), (7.5, 4.25))
    assert [foe.id for foe in driver.game.state.room.foes] == [first, second]
    drag_in_level(driver, (8, 1), (9, 1))
    assert [(foe.id == first, foe.x) for foe in driver.game.state.room.foes] == [(True, 4.5), (False, 9)]
    driver.press(key.Z, key.MOD_CTRL)
    assert (room_of(driver).by_id[5].x, room_of(driver).by_id[6].x) == (8, 7.5)


def test_a_box_selects_and_keys_duplicate_and_delete(edit):
    driver = edit(("platform", 3, 4, 2, 0.5), ("platform", 6, 4, 2, 0.5))
    drag_in_level(driver, (2, 6), (9, 3))
    driver.press(key.D, key.MOD_CTRL)
    assert [obj.x for obj in room_of(driver).objects] == [4, 7, 5, 8]
    driver.press(key.DELETE)
    assert [obj.x for obj in room_of(driver).objects] == [4, 7]
    driver.click_level(7, 4.25)
    drag_in_level(driver, (8, 4.5), (9, 5))
    assert room_of(driver).by_id[5].rect == (6, 4, 9, 5)


def test_a_switch_and_a_gate_from_the_palette_work_together_and_show_in_the_flags_panel(edit):
    driver = edit()
    for kind, x in (("switch", 4), ("gate", 7)):
        driver.select_option("class", kind)
        driver.click_level(x, 1)
    assert not driver.workspace.problems
    driver.press(key.E)
    driver.run_ticks(30)
    assert driver.game.context().flags == ["lever1"] and not driver.game.context().present("gate")
    driver.show_panel("Flags")
    driver.click("flag lever1")
    assert driver.game.context().present("gate")
    driver.click("flag lever1 levels.room.6.opens_when")
    assert driver.editor.selection.objects == ("levels.room", ["6"])


def test_two_doors_are_joined_in_the_world_panel_and_a_click_goes_to_a_room(edit, project):
    write_map(project, "cellar", *WALLS, ("door", 28, 1, 1, 3, {"level": "cellar", "name": "up"}))
    driver = edit(("door", 28, 1, 1, 3, {"level": "room", "name": "down"}))
    driver.show_panel("World")
    driver.click("door room down")
    driver.click("door cellar up")
    driver.press(key.S, key.MOD_CTRL)
    played = Played(Game.new(Project(project).load(), "room"), []).until(lambda row: row.level == "cellar", "right")
    assert played.player.x == pytest.approx(28.5)
    driver.click("room nest")
    assert driver.game.state.room.world.level == "nest"


def test_a_choice_is_clicked_with_the_mouse(project, trisoul, open_window):
    trisoul("new", "dialogue", "hermit")
    write_map(project, "room", *WALLS, ("npc", 3, 1, 1, 1.5, {"dialogue": "hermit"}))
    driver = open_window("room", editor=False)
    FrontEnd(driver.window)
    driver.press(key.E)
    driver.run_ticks(30)
    for _ in range(2):
        driver.click_level(5, 5)
    assert len(dialogue.offered_choices(driver.game.context())) == 2
    left, bottom, _, top = driver.window.renderer.dialogue_box.choice_rects[1]
    scale = driver.window.width / driver.window.renderer.screen.width
    driver.drag(*[(round((left + 50) * scale), round((bottom + top) / 2 * scale))] * 2)
    assert driver.game.state.room.world.conversation is None


def test_scenery_is_dragged_and_given_another_sprite_and_a_light_is_resized(edit):
    driver = edit(("scenery", 6, 1, 4, 4, {"sprite": "dressing/pine"}), ("light", 12, 2, 3, 3))
    drag_in_level(driver, (8, 3), (9, 4))
    driver.select_option("object levels.room.4.sprite", "dressing/banner")
    driver.click_level(13, 3)
    drag_in_level(driver, (15, 5), (16, 7))
    (scenery,), (light,) = room_of(driver).all("scenery"), room_of(driver).all("light")
    assert (scenery.rect, scenery.props.sprite) == ((7, 2, 11, 6), "dressing/banner")
    assert light.rect == (12, 2, 16, 7)
