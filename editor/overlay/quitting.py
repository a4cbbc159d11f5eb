"""Asks before unsaved edits are left behind."""

from imgui_bundle import imgui

from editor.overlay import theme
from editor.overlay.bench import Bench
from editor.overlay.widgets import counted, em, wrapped
from game.loading.problems import errors_in

TITLE = "Quit?"


def ask_about_quitting(bench: Bench, begin: bool) -> None:
    if begin:
        imgui.open_popup(TITLE)
    imgui.set_next_window_pos(imgui.get_main_viewport().get_center(), pivot=(0.5, 0.5))
    imgui.set_next_window_size((em(22), 0))
    if not imgui.begin_popup_modal(TITLE, flags=imgui.WindowFlags_.no_resize | imgui.WindowFlags_.no_saved_settings)[0]:
        return
    workspace = bench.workspace
    imgui.text(f"You have {counted(len(workspace.changes), 'unsaved change')}.")
    for problem in errors_in(workspace.problems)[:3]:
        wrapped(str(problem), theme.RED)
    imgui.spacing()
    if bench.button("Save and quit") and workspace.save():
        bench.window.finished = True
    imgui.same_line()
    if bench.button("Discard and quit"):
        workspace.commit(workspace.saved_files, {})
        bench.window.finished = True
    imgui.same_line()
    if bench.button("Go back") or imgui.is_key_pressed(imgui.Key.escape):
        imgui.close_current_popup()
    imgui.end_popup()
