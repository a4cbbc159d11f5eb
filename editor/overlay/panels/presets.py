"""The Presets panel: picks presets A and B, flips between them, saves edits as a preset, and keeps the winner."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from imgui_bundle import imgui

from editor.documents.messages import message
from editor.documents.presets import NO_PRESET, PresetComparison, preset_names, save_as_preset, write_presets_to_base
from editor.documents.toml_writer import to_toml
from editor.documents.workspace import Workspace
from editor.overlay import theme
from editor.overlay.actions import EditorAction
from editor.overlay.navigation import Navigator
from editor.overlay.panel import Panel
from editor.overlay.widgets import Widgets, em, wrapped_text
from game.language import N_, _
from game.loading.keys import flatten
from game.schema.file_types import PRESETS

NO_PRESET_LABEL = message(N_("(no preset)"))
WRITE_TO_BASE = N_("Write the preset into the base files")


@dataclass
class PresetsPanel(Panel):
    title = N_("Presets")
    side = "left"

    workspace: Workspace
    comparison: PresetComparison
    navigator: Navigator
    ui: Widgets

    def actions(self) -> Iterator[EditorAction]:
        yield EditorAction(N_("Flip between presets A and B"), self.comparison.flip, "F2")
        if self.workspace.active_presets:
            yield EditorAction(WRITE_TO_BASE, self._write_to_base)
        for name in preset_names(self.workspace):
            yield EditorAction(
                message(N_("Play preset {name}"), name=name), partial(self._assign_and_activate, 1, name)
            )

    def _assign_and_activate(self, side: int, name: str) -> None:
        self.comparison.sides[side] = NO_PRESET if name == NO_PRESET_LABEL else name
        self.comparison.activate(side)

    def _write_to_base(self) -> None:
        if not write_presets_to_base(self.workspace):
            self.navigator.show_panel("Changes" if self.workspace.conflicts else "Problems")

    def draw(self) -> None:
        workspace = self.workspace
        comparison = self.comparison
        for side, letter in enumerate("AB"):
            if self.ui.toggle(letter, comparison.active_side() == side, em(2)):
                comparison.activate(side)
            imgui.same_line()
            imgui.set_next_item_width(-1)
            names = [NO_PRESET_LABEL, *preset_names(workspace)]
            if name := self.ui.combo(f"##preset {letter}", comparison.sides[side] or NO_PRESET_LABEL, names):
                self._assign_and_activate(side, name)
        if self.ui.button(N_("Flip (F2)")):
            comparison.flip()
        imgui.same_line()
        if name := self.ui.name_prompt(N_("Save the changes as a preset…"), N_("Its name, then Enter")):
            save_as_preset(workspace, name)
        if workspace.active_presets:
            if self.ui.button(WRITE_TO_BASE):
                self._write_to_base()
            imgui.set_item_tooltip(
                _("Saves these values into their own files and turns the preset off. Ctrl+Z undoes it.")
            )
        else:
            wrapped_text(
                _("A preset lays its values over the files. While it plays, edits of those values go into it.")
            )
        for name in workspace.active_presets:
            imgui.separator_text(_("{name} sets").format(name=name))
            for key, value in flatten(workspace.files[f"{PRESETS}.{name}"]).items():
                if self.ui.link(f"preset {key}", f"{key} = {to_toml(value)[:60]}", theme.VIOLET):
                    self.navigator.show_setting(key)


PANEL = PresetsPanel
