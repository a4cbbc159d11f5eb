"""A slider for every number, made from the schema."""

from imgui_bundle import imgui

from editor.overlay.bench import Bench, Panel
from game.schema.settings import Setting, root_setting


class Tuning(Panel):
    title, side = "Tuning", "left"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.file = "player.movement"

    def draw(self) -> None:
        workspace = self.bench.workspace
        if self.bench.button("Save"):
            workspace.save()
        imgui.same_line()
        imgui.text(f"{len(workspace.changes)} unsaved")
        if imgui.begin_combo("File", self.file):
            for name in sorted(workspace.content.tables):
                if imgui.selectable(name, name == self.file)[0]:
                    self.file = name
            imgui.end_combo()
        if self.file in workspace.content.tables:
            for child in root_setting(self.file, workspace.content.tables[self.file]).children():
                self._setting(child)

    def _setting(self, setting: Setting) -> None:
        limits, label = setting.shape.limits, f"{setting.name}##{setting.key}"
        if not setting.is_leaf and imgui.tree_node_ex(label, imgui.TreeNodeFlags_.default_open):
            for child in setting.children():
                self._setting(child)
            imgui.tree_pop()
        elif limits and setting.value is not None:
            imgui.set_next_item_width(imgui.get_content_region_avail().x * 0.5)
            changed, value = imgui.slider_float(
                label, setting.value, limits.low, limits.usual or limits.high, f"%.3g {limits.unit}"
            )
            self.bench.mark(setting.key)
            imgui.set_item_tooltip(setting.help)
            if changed:
                self.bench.workspace.edit(setting.key, round(value) if setting.shape.whole else float(f"{value:.6g}"))


PANEL = Tuning
