"""The bars above and below the docks: menus and playback, and the state of the edits."""

from typing import TYPE_CHECKING

from imgui_bundle import imgui

from editor.overlay import theme
from editor.overlay.actions import MENUS, SPEEDS
from editor.overlay.docking import LAYOUTS
from editor.overlay.widgets import choose, counted, em, toggle
from game.sim.commands import GoTo, SetCheat

if TYPE_CHECKING:
    from editor.overlay.editor import Editor


def top_bar(editor: "Editor") -> None:
    imgui.push_style_var(imgui.StyleVar_.frame_padding, (em(0.4), em(0.2)))
    if imgui.begin_main_menu_bar():
        _menus(editor)
        imgui.separator()
        for name in LAYOUTS:
            if toggle(editor.bench, f"{name}##layout", name == editor.docking.layout):
                editor.docking.switch(name)
        imgui.separator()
        _playback(editor)
        imgui.end_main_menu_bar()
    imgui.pop_style_var()


def _menus(editor: "Editor") -> None:
    bench = editor.bench

    def opened(name: str) -> bool:
        is_open = imgui.begin_menu(name)
        if not is_open:
            bench.mark(f"{name} menu")
        return is_open

    def item(name: str, shortcut: str = "", ticked: bool = False) -> bool:
        chosen = imgui.menu_item(name, shortcut, ticked)[0]
        bench.mark(f"menu {name}")
        return chosen

    for name, actions in MENUS.items():
        if opened(name):
            for action in actions(editor):
                if item(action.name, action.keys):
                    action.run()
            imgui.end_menu()
    if opened("Panels"):
        for title in sorted(panel.title for panel in editor.panels):
            if item(title, ticked=title not in editor.docking.closed):
                (editor.show if title in editor.docking.closed else editor.docking.closed.add)(title)
        imgui.end_menu()
    if opened("Gizmos"):
        for gizmo in editor.gizmos:
            if item(gizmo.name, ticked=gizmo.name in bench.gizmos):
                bench.gizmos ^= {gizmo.name}
        imgui.end_menu()


def _playback(editor: "Editor") -> None:
    bench, pacer = editor.bench, editor.window.pacer
    game = bench.game
    imgui.set_next_item_width(em(7))
    if level := choose(bench, "##level", game.state.room.world.level, bench.workspace.content.levels):
        game.send(GoTo(level))
    if bench.button("Restart (F5)"):
        game.send(GoTo())
    if toggle(bench, "Resume (F6)" if pacer.paused else "Pause (F6)", pacer.paused, em(5.2)):
        pacer.paused = not pacer.paused
    if bench.button("Step (F7)"):
        pacer.step_once()
    imgui.set_next_item_width(em(3.8))
    if speed := choose(bench, "##speed", f"{pacer.speed:g}×", [f"{speed:g}×" for speed in SPEEDS]):
        pacer.speed = float(speed[:-1])
    imgui.separator()
    if toggle(bench, "God mode", game.state.cheats.god):
        game.send(SetCheat("god", not game.state.cheats.god))
    if toggle(bench, "Free camera", editor.window.picture.lens.free is not None):
        editor.view.toggle_free_camera()
    imgui.set_item_tooltip("The wheel zooms and the middle button pans. A right click teleports the player.")
    imgui.separator()
    if bench.button("Commands (Ctrl+P)"):
        editor.palette.open()


def status_bar(editor: "Editor") -> None:
    flags = imgui.WindowFlags_.menu_bar | imgui.WindowFlags_.no_scrollbar | imgui.WindowFlags_.no_saved_settings
    imgui.push_style_var(imgui.StyleVar_.frame_padding, (em(0.4), em(0.15)))
    viewport, height = imgui.get_main_viewport(), imgui.get_frame_height()
    shows = imgui.internal.begin_viewport_side_bar("status", viewport, imgui.Dir.down, height, flags)
    if shows and imgui.begin_menu_bar():
        _status(editor)
        imgui.end_menu_bar()
    imgui.end()
    imgui.pop_style_var()


def _status(editor: "Editor") -> None:
    bench, workspace = editor.bench, editor.bench.workspace

    def link(text: str, colour: imgui.ImVec4, panel: str) -> None:
        imgui.text_colored(colour, text)
        bench.mark(f"status {panel}")
        if imgui.is_item_clicked():
            editor.show(panel)
        imgui.separator()

    if toggle(bench, "Save", bool(workspace.changes)):
        editor.save()
    unsaved = counted(len(workspace.changes), "unsaved change") if workspace.changes else "All saved"
    if workspace.conflicts:
        link(f"{unsaved}, {counted(len(workspace.conflicts), 'conflict')}", theme.RED, "Changes")
    else:
        link(unsaved, theme.AMBER if workspace.changes else theme.DIM, "Changes")
    presets = " + ".join(workspace.active_presets)
    link(f"Preset: {presets}" if presets else "No preset", theme.VIOLET if presets else theme.DIM, "Presets")
    imgui.text_disabled(f"Tick {bench.game.state.tick:06}")
    imgui.separator()
    if workspace.recovery.orphans:
        imgui.text_colored(theme.AMBER, "An earlier run left edits unsaved.")
        if bench.button("Restore them"):
            workspace.recover()
            editor.show("Changes")
        if bench.button("Discard them"):
            workspace.recovery.delete_orphans()
    for part in list(editor.faults.found.keys() - {panel.title for panel in editor.panels}):
        if bench.button(f"{part} has failed: try again"):
            del editor.faults.found[part]
    if problems := bench.problems():
        colour = theme.RED if problems[0].severity == "error" else theme.AMBER
        link(f"{counted(len(problems), 'problem')}: {problems[0].message}".partition("\n")[0], colour, "Problems")
