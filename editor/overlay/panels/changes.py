"""The Changes panel: each unsaved edit as before and after, and the conflicts with the disk."""

from dataclasses import dataclass
from typing import Any

from imgui_bundle import imgui

from editor.documents.diff import ValueChange
from editor.documents.messages import message, translated
from editor.documents.presets import save_as_preset
from editor.documents.toml_writer import to_toml
from editor.documents.workspace import Workspace
from editor.overlay import theme
from editor.overlay.navigation import Navigator
from editor.overlay.panel import Panel
from editor.overlay.widgets import Widgets, key_heading, wrapped_text
from game.language import N_, _
from game.loading.keys import name_of


@dataclass
class ChangesPanel(Panel):
    title = N_("Changes")
    side = "left"

    workspace: Workspace
    navigator: Navigator
    ui: Widgets

    def draw(self) -> None:
        workspace = self.workspace
        for name, steps, run in (
            (N_("Undo"), workspace.history.undo_stack, workspace.undo),
            (N_("Redo"), workspace.history.redo_stack, workspace.redo),
        ):
            imgui.begin_disabled(not steps)
            if self.ui.button(name):
                run()
            imgui.end_disabled()
            if steps and imgui.is_item_hovered():
                imgui.set_tooltip(translated(steps[-1].name))
            imgui.same_line()
        if self.ui.button(N_("Revert all")):
            workspace.commit(workspace.saved_files)
        imgui.same_line()
        preset = self.ui.name_prompt(N_("Save as a preset…"), N_("Its name, then Enter"))
        if preset and save_as_preset(workspace, preset):
            self.navigator.show_panel("Presets")
        if not workspace.changes:
            wrapped_text(_("Nothing is unsaved. The files are as the game plays."))
        file = ""
        for change in workspace.changes:
            if file != (file := change.file):
                key_heading(workspace.file_of(file).removeprefix("content/"))
            self._draw_change(change)

    def _draw_change(self, change: ValueChange) -> None:
        workspace = self.workspace
        key = change.key
        name = ".".join(change.path) or _("The file")
        before = _short_text(change.before)
        after = _short_text(change.after)
        if change in workspace.conflicts:
            wrapped_text(_("{name} also changed on disk. Which stays?").format(name=name), theme.RED)
            if self.ui.button(message(N_("Mine: {value}"), value=after), key):
                workspace.keep_edit(change)
            self.ui.record(f"mine {key}")
            if self.ui.button(message(N_("The disk's: {value}"), value=before), key):
                workspace.discard(change)
            self.ui.record(f"disk {key}")
            return
        if self.ui.button(N_("Revert"), f"{change.file} {key}"):
            workspace.discard(change)
        self.ui.record(f"revert {key}")
        imgui.same_line()
        file_change = _("The file is new") if change.before is None else _("The file is deleted")
        if self.ui.link(f"change {key}", f"{name}:  {before} → {after}" if change.path else file_change):
            self.navigator.show_setting(key)


def _short_text(value: Any) -> str:
    if value is None:
        return _("not set")
    if isinstance(value, list) and value and all(isinstance(entry, dict) for entry in value):
        return f"[{', '.join(name_of(entry, index) for index, entry in enumerate(value))}]"
    text = to_toml(value)
    return text if len(text) <= 80 else f"{text[:79]}…"


PANEL = ChangesPanel
