"""The jump and the dash in a designer's units, with the arcs that the simulation makes of them."""

from dataclasses import dataclass

import numpy as np
from imgui_bundle import imgui, implot

from editor.analysis.arcs import MOVEMENT, Arc, arc_of_file, dash_distance, dash_for, jump_arc, jump_for
from editor.overlay import theme
from editor.overlay.bench import Bench, Panel
from editor.overlay.fields import slider
from editor.overlay.widgets import em, wrapped
from game.schema.content import Content, Document
from game.schema.player import Movement


@dataclass(frozen=True)
class Measured:
    movement: Movement
    held: Arc
    tapped: Arc
    dash: float

    @staticmethod
    def of(content: Content) -> "Measured":
        held, tapped = (jump_arc(content, held, running=True) for held in (True, False))
        return Measured(content.movement, held, tapped, dash_distance(content))


class Arcs(Panel):
    title, side = "Arcs", "right"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.now: Measured | None = None
        self._on_disk: tuple[Document, Arc | None] | None = None  # The held jump with no edit or preset.
        self._asked: dict[str, float] = {}  # Kept through a drag, so that one quantity does not drift with another.

    def draw(self) -> None:
        workspace = self.bench.workspace
        content = workspace.content
        if self.now is None or (self.now.movement is not content.movement and self.now.movement != content.movement):
            self.now = Measured.of(content)
        now, asked = self.now, self._asked
        if not self._on_disk or self._on_disk[0] is not workspace.saved_files[MOVEMENT]:
            self._on_disk = workspace.saved_files[MOVEMENT], arc_of_file(content, workspace.saved_files[MOVEMENT])
        if not asked or not imgui.is_any_item_active():
            asked |= {"Jump height": now.held.height, "Time to apex": now.held.apex_time, "Dash distance": now.dash}
        if self._slider("Jump height", 0.5, 10, "tiles") | self._slider("Time to apex", 0.1, 1.5, "s"):
            workspace.edit_all(jump_for(content, asked["Jump height"], asked["Time to apex"], now.held))
        if self._slider("Dash distance", 0.5, 10, "tiles"):
            workspace.edit_all(dash_for(content, asked["Dash distance"]))
        jump = content.movement.jump
        wrapped(f"speed {jump.speed:g} · gravity {jump.gravity:g} · dash speed {content.movement.dash.speed:g}")
        arcs = [("Held", now.held, theme.AMBER), ("Tapped", now.tapped, theme.TEAL)]
        if (plain := self._on_disk[1]) and plain.points != now.held.points:
            arcs.append(("In the file", plain, theme.DIM))
        for name, arc, colour in arcs:
            wrapped(f"{name}: {arc.height:.2f} high, {arc.distance:.1f} far, {arc.air_ticks} ticks", colour)
        self._plot([(arc, colour) for _, arc, colour in reversed(arcs)])

    def _slider(self, name: str, low: float, high: float, unit: str) -> bool:
        imgui.align_text_to_frame_padding()
        imgui.text(name)
        imgui.same_line(em(6))
        imgui.set_next_item_width(-1)
        value = slider(f"##{name}", round(self._asked[name], 2), low, high, unit)
        self.bench.mark(name)
        if value is not None and 0 < value < 1000:
            self._asked[name] = value
            return True
        return False

    def _plot(self, arcs: list[tuple[Arc, imgui.ImVec4]]) -> None:
        flags = implot.Flags_.no_legend | implot.Flags_.no_menus | implot.Flags_.no_frame | implot.Flags_.no_inputs
        if implot.begin_plot("##arcs", (-1, max(em(7), imgui.get_content_region_avail().y)), flags):
            far, high = max(arc.distance for arc, _ in arcs), max(arc.height for arc, _ in arcs)
            implot.setup_axes_limits(-0.2, int(far) + 1, 0, int(high + 0.3) + 1, implot.Cond_.always)
            for index, (arc, colour) in enumerate(arcs):
                xs, ys = np.array(arc.points).T.copy()
                spec = implot.Spec(
                    line_color=colour, line_weight=em(0.06), marker=implot.Marker_.circle, marker_size=em(0.08)
                )
                implot.plot_line(f"##{index}", xs, ys, spec)
            implot.end_plot()


PANEL = Arcs
