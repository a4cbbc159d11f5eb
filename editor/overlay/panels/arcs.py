"""The Arcs panel: jump height, time to apex and dash distance, with jump arcs measured in the simulation."""

from dataclasses import dataclass

import numpy as np
from imgui_bundle import imgui, implot

from editor.analysis.arcs import MOVEMENT, JumpArc, arc_of_file, dash_distance, jump_arc, solve_dash, solve_jump
from editor.documents.workspace import Workspace
from editor.overlay import theme
from editor.overlay.fields import slider
from editor.overlay.panel import Panel
from editor.overlay.widgets import Widgets, em, wrapped_text
from game.language import N_, _, ngettext
from game.schema.content import Content, Document
from game.schema.player import Movement


@dataclass(frozen=True)
class MeasuredMovement:
    movement: Movement
    held: JumpArc
    tapped: JumpArc
    dash: float

    @staticmethod
    def of(content: Content) -> "MeasuredMovement":
        held = jump_arc(content, held=True, running=True)
        tapped = jump_arc(content, held=False, running=True)
        return MeasuredMovement(content.movement, held, tapped, dash_distance(content))


@dataclass
class ArcsPanel(Panel):
    title = N_("Arcs")
    side = "right"

    workspace: Workspace
    ui: Widgets

    def __post_init__(self) -> None:
        self.measured: MeasuredMovement | None = None
        self._saved_arc: tuple[Document, JumpArc | None] | None = None  # The held jump with no edit or preset.
        self._targets: dict[str, float] = {}  # The sliders' values. Frozen in a drag, or one would move another.

    def draw(self) -> None:
        workspace = self.workspace
        content = workspace.content
        if self.measured is None or (
            self.measured.movement is not content.movement and self.measured.movement != content.movement
        ):
            self.measured = MeasuredMovement.of(content)
        measured = self.measured
        targets = self._targets
        if not self._saved_arc or self._saved_arc[0] is not workspace.saved_files[MOVEMENT]:
            self._saved_arc = workspace.saved_files[MOVEMENT], arc_of_file(content, workspace.saved_files[MOVEMENT])
        if not targets or not imgui.is_any_item_active():
            targets |= {
                "Jump height": measured.held.height,
                "Time to apex": measured.held.apex_time,
                "Dash distance": measured.dash,
            }
        if self._slider(N_("Jump height"), 0.5, 10, "tiles") | self._slider(N_("Time to apex"), 0.1, 1.5, "s"):
            workspace.edit_all(solve_jump(content, targets["Jump height"], targets["Time to apex"], measured.held))
        if "dash" not in content.lacking_states and self._slider(N_("Dash distance"), 0.5, 10, "tiles"):
            workspace.edit_all(solve_dash(content, targets["Dash distance"]))
        jump = content.movement.jump
        wrapped_text(
            _("speed {speed:g} · gravity {gravity:g} · dash speed {dash:g}").format(
                speed=jump.speed, gravity=jump.gravity, dash=content.movement.dash.speed
            )
        )
        arcs = [(_("Held"), measured.held, theme.AMBER), (_("Tapped"), measured.tapped, theme.TEAL)]
        if (saved_arc := self._saved_arc[1]) and saved_arc.points != measured.held.points:
            arcs.append((_("In the file"), saved_arc, theme.DIM))
        for name, arc, colour in arcs:
            wrapped_text(
                ngettext(
                    "{name}: {height:.2f} high, {distance:.1f} far, {count} tick",
                    "{name}: {height:.2f} high, {distance:.1f} far, {count} ticks",
                    arc.air_ticks,
                ).format(name=name, height=arc.height, distance=arc.distance, count=arc.air_ticks),
                colour,
            )
        self._draw_plot([(arc, colour) for _name, arc, colour in reversed(arcs)])

    def _slider(self, name: str, low: float, high: float, unit: str) -> bool:
        imgui.align_text_to_frame_padding()
        imgui.text(_(name))
        imgui.same_line(em(6))
        imgui.set_next_item_width(-1)
        value = slider(f"##{name}", round(self._targets[name], 2), low, high, unit)
        self.ui.record(name)
        if value is not None and 0 < value < 1000:
            self._targets[name] = value
            return True
        return False

    def _draw_plot(self, arcs: list[tuple[JumpArc, imgui.ImVec4]]) -> None:
        flags = implot.Flags_.no_legend | implot.Flags_.no_menus | implot.Flags_.no_frame | implot.Flags_.no_inputs
        if implot.begin_plot("##arcs", (-1, max(em(7), imgui.get_content_region_avail().y)), flags):
            distance = max(arc.distance for arc, _ in arcs)
            height = max(arc.height for arc, _ in arcs)
            implot.setup_axes_limits(-0.2, int(distance) + 1, 0, int(height + 0.3) + 1, implot.Cond_.always)
            for index, (arc, colour) in enumerate(arcs):
                xs, ys = np.array(arc.points).T.copy()
                spec = implot.Spec(
                    line_color=colour, line_weight=em(0.06), marker=implot.Marker_.circle, marker_size=em(0.08)
                )
                implot.plot_line(f"##{index}", xs, ys, spec)
            implot.end_plot()


PANEL = ArcsPanel
