"""The edits that are not saved, as before and after, and the conflicts with the disk."""

from typing import Any

from imgui_bundle import imgui

from editor.documents.diff import ValueChange
from editor.documents.presets import save_as_preset
from editor.documents.toml_writer import to_toml
from editor.overlay import theme
from editor.overlay.bench import Panel
from editor.overlay.widgets import ask_name, line_to_click, wrapped
from game.loading.keys import name_of
from game.schema.catalogue import file_of


class Changes(Panel):
    title, side = "Changes", "left"

    def draw(self) -> None:
        bench, workspace = self.bench, self.bench.workspace
        for name, steps, act in (
            ("Undo", workspace.history.undo_stack, workspace.undo),
            ("Redo", workspace.history.redo_stack, workspace.redo),
        ):
            imgui.begin_disabled(not steps)
            if bench.button(name):
                act()
            imgui.end_disabled()
            if steps and imgui.is_item_hovered():
                imgui.set_tooltip(steps[-1].name)
            imgui.same_line()
        if bench.button("Revert all"):
            workspace.commit(workspace.saved_files)
        imgui.same_line()
        if (preset := ask_name(bench, "Save as a preset…", "Its name, then Enter")) and save_as_preset(
            workspace, preset
        ):
            bench.show("Presets")
        if not workspace.changes:
            wrapped("Nothing is unsaved. The files are as the game plays.")
        file = ""
        for change in workspace.changes:
            if file != (file := change.file):
                imgui.separator_text(file_of(file).removeprefix("content/"))
            self._change(change)

    def _change(self, change: ValueChange) -> None:
        bench, workspace, key = self.bench, self.bench.workspace, change.key
        name, before, after = ".".join(change.path) or "The file", _brief(change.before), _brief(change.after)
        if change in workspace.conflicts:
            wrapped(f"{name} also changed on disk. Which stays?", theme.RED)
            if bench.button(f"Mine: {after}###mine {key}"):
                workspace.keep_edit(change)
            bench.mark(f"mine {key}")
            if bench.button(f"The disk's: {before}###disk {key}"):
                workspace.discard(change)
            bench.mark(f"disk {key}")
            return
        if bench.button(f"Revert##{change.file} {key}"):
            workspace.discard(change)
        bench.mark(f"revert {key}")
        imgui.same_line()
        whole = "The file is new" if change.before is None else "The file is deleted"
        if line_to_click(bench, f"change {key}", f"{name}:  {before} → {after}" if change.path else whole):
            bench.point_to(key)


def _brief(value: Any) -> str:
    if value is None:
        return "not set"
    if isinstance(value, list) and value and all(isinstance(entry, dict) for entry in value):
        return f"[{', '.join(name_of(entry, index) for index, entry in enumerate(value))}]"
    text = to_toml(value)
    return text if len(text) <= 80 else f"{text[:79]}…"


PANEL = Changes
