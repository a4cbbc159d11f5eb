"""In a window of 1280 × 720 nothing in the editor is cut off, in either language and with larger text."""

import pytest
from arcade import key
from imgui_bundle import imgui

from editor.documents.new_things import KINDS
from editor.overlay.docking import LAYOUTS
from editor.overlay.new_dialog import NAMES
from editor.overlay.panels.lab import PAGE_HELP
from game.language import use_language
from game.sim.commands import SetCheat, SetFlag, Spawn
from tests import native_input
from tests.clipping import clipped_in, crowded_tabs


def fill_the_panels(driver):
    """A fight, an enemy and a level object that are selected, a flag, a refused press, an edit and a problem."""
    for command in (SetCheat("god", True), Spawn("crawler", 12, 3), SetFlag("the_bridge_has_been_lowered", True)):
        driver.game.send(command)
    driver.run_ticks(240)
    driver.press(key.U)
    driver.workspace.edit("bosses.spider_guard.boss.stagger_immunity", 1.25)
    driver.workspace.edit("forms.sky.icon", "a_name_that_no_sprite_has")
    driver.editor.selection.actor_id = driver.game.state.room.enemies[0].id
    driver.editor.selection.objects = "levels.spider_guard", [str(driver.game.context().level.all("door")[0].id)]
    driver.wait()
    driver.window.pacer.paused = True


def clipped_anywhere(driver, zoom):
    docking = driver.editor.docking
    for layout in LAYOUTS:
        docking.switch(layout)
        driver.wait(4)
        yield from crowded_tabs() if zoom == 1 else ()
        for panel in docking.open_panels(driver.editor.panels):
            driver.show_panel(panel.title)
            yield from clipped_in(driver)
    lab = driver.show_panel("Lab")
    for lab.page in PAGE_HELP:
        driver.wait(2)
        yield from clipped_in(driver)
    for menu in ("File", "Play", "View", "Panels", "Gizmos"):
        driver.click(f"{menu} menu")
        yield from clipped_in(driver)
        imgui.internal.close_popups_except_modals()
    dialogs = [f"New: {NAMES[kind]}" for kind in KINDS if kind in ("boss", "skill", "rig")]
    for action in driver.editor.actions():
        if action.name in (*dialogs, "New project…", "Open a project…", "Quit"):
            action.run()
            driver.wait(4)
            yield from clipped_in(driver)
            driver.press(key.ESCAPE, frames=3)


@native_input.not_on_macos
@pytest.mark.parametrize(
    ("language", "screen_scale", "zoom"), [("en", 1, 1), ("zh_CN", 1.5, 1), ("en", 1, 1.5), ("zh_CN", 1, 1.5)]
)
def test_nothing_is_clipped(open_window, monkeypatch, language, screen_scale, zoom):
    native_input.set_screen_scale(monkeypatch, screen_scale)
    driver = open_window("spider_guard")
    assert driver.window.size == (1280, 720)
    use_language(language)
    driver.editor.preferences.zoom = zoom
    fill_the_panels(driver)
    assert not set(clipped_anywhere(driver, zoom))


def test_what_is_clipped_is_noticed(open_window, monkeypatch):
    driver = open_window()

    def draw():
        imgui.button("A long label", (20, 0))
        imgui.text_disabled("word " * 100)

    monkeypatch.setattr(driver.show_panel("Arcs"), "draw", draw)
    driver.wait(2)
    label, window = clipped_in(driver)
    assert "'A long label' does not fit" in label and "too narrow" in window
