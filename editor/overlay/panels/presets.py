"""Saves the changes as a preset, and flips between two while playing."""

from collections.abc import Iterator
from functools import partial

from imgui_bundle import imgui

from editor.documents.presets import NO_PRESET, preset_names, save_as_preset
from editor.documents.toml_writer import to_toml
from editor.overlay import theme
from editor.overlay.bench import Action, Bench, Panel
from editor.overlay.widgets import ask_name, choose, em, line_to_click, toggle, wrapped
from game.loading.keys import flatten
from game.schema.catalogue import PRESETS

NONE = "(no preset)"


class Presets(Panel):
    title, side = "Presets", "left"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.comparison = bench.comparison

    def actions(self) -> Iterator[Action]:
        yield Action("Flip between presets A and B", self.comparison.flip, "F2")
        for name in preset_names(self.bench.workspace):
            yield Action(f"Play preset {name}", partial(self._choose, 1, name))

    def _choose(self, side: int, name: str) -> None:
        self.comparison.sides[side] = NO_PRESET if name == NONE else name
        self.comparison.activate(side)

    def draw(self) -> None:
        bench, workspace, comparison = self.bench, self.bench.workspace, self.comparison
        for side, letter in enumerate("AB"):
            if toggle(bench, letter, comparison.active_side() == side, em(2)):
                comparison.activate(side)
            imgui.same_line()
            imgui.set_next_item_width(-1)
            names = [NONE, *preset_names(workspace)]
            if name := choose(bench, f"##preset {letter}", comparison.sides[side] or NONE, names):
                self._choose(side, name)
        if bench.button("Flip (F2)"):
            comparison.flip()
        imgui.same_line()
        if name := ask_name(bench, "Save the changes as a preset…", "Its name, then Enter"):
            save_as_preset(workspace, name)
        if not workspace.active_presets:
            wrapped("A preset lays its values over the files. While it plays, edits of those values go into it.")
        for name in workspace.active_presets:
            imgui.separator_text(f"{name} sets")
            for key, value in flatten(workspace.files[f"{PRESETS}.{name}"]).items():
                if line_to_click(bench, f"preset {key}", f"{key} = {to_toml(value)[:60]}", theme.VIOLET):
                    bench.point_to(key)


PANEL = Presets
