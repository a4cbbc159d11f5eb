"""The Speed panel: live frame times, split into simulation, view, overlay and GL."""

from dataclasses import dataclass

import numpy as np
from imgui_bundle import imgui, implot

from editor.overlay import theme
from editor.overlay.panel import Panel
from editor.overlay.widgets import Widgets, begin_scroll_area, em, wrapped_text
from game.app.profiler import HISTORY_FRAMES, SECTIONS, summarise_frames
from game.app.window import GameWindow
from game.language import N_, _, ngettext
from game.schema.declare import DT

UPDATE_INTERVAL = 15  # Frames between updates, so that the numbers hold still long enough to read.
ROW_LABELS = {
    "frame": N_("Frame"),
    "simulation": N_("Simulation"),
    "view": N_("Drawing"),
    "overlay": N_("Overlay"),
    "gl": "GL",
}
COLUMN_LABELS = {"mean": N_("Mean"), "lowest": N_("Lowest"), "p99": "99%", "highest": N_("Highest")}
COLOURS: dict[str, imgui.ImVec4] = dict(zip(SECTIONS, (theme.AMBER, theme.TEAL, theme.VIOLET, theme.BLUE), strict=True))


@dataclass
class SpeedPanel(Panel):
    title = N_("Speed")
    side = "bottom"

    window: GameWindow
    ui: Widgets

    def __post_init__(self) -> None:
        self.timings: dict[str, dict[str, float]] = {}
        self._series: dict[str, np.ndarray] = {}
        self._frames_drawn = 0

    def draw(self) -> None:
        profiler = self.window.profiler
        profiler.keep_frame = True
        self._frames_drawn = self._frames_drawn + 1
        if profiler.frames and (self._frames_drawn % UPDATE_INTERVAL == 0 or not self.timings):
            self.timings = summarise_frames(profiler.frames)
            self._series = {part: np.array([frame[part] for frame in profiler.frames]) for part in SECTIONS}
        begin_scroll_area("figures", min(em(19), imgui.get_content_region_avail().x * 0.75))
        self._draw_table()
        wrapped_text(
            ngettext(
                "The last {count} frame, on {renderer}.",
                "The last {count} frames, on {renderer}.",
                len(profiler.frames),
            ).format(count=len(profiler.frames), renderer=self.window.ctx.info.RENDERER)
        )
        if self.ui.button(N_("Start afresh")):
            profiler.frames.clear()
        imgui.end_child()
        imgui.same_line()
        if implot.begin_plot("##times", (-1, -1), implot.Flags_.no_legend | implot.Flags_.no_frame):
            implot.setup_axes("", "", implot.AxisFlags_.no_tick_labels, implot.AxisFlags_.auto_fit)
            implot.setup_axis_limits(implot.ImAxis_.x1, 0, HISTORY_FRAMES, implot.Cond_.always)
            implot.plot_line("##budget", np.full(2, DT * 1000), HISTORY_FRAMES, 0, implot.Spec(line_color=theme.RED))
            for part in SECTIONS if self._series else ():
                implot.plot_line(part, self._series[part], 1, 0, implot.Spec(line_color=COLOURS[part]))
            implot.end_plot()

    def _draw_table(self) -> None:
        if not imgui.begin_table("times", 1 + len(COLUMN_LABELS), imgui.TableFlags_.sizing_stretch_prop):
            return
        for heading in (N_("ms"), *COLUMN_LABELS.values()):
            imgui.table_setup_column(_(heading))
        imgui.table_headers_row()
        for name, timings in self.timings.items():
            imgui.table_next_column()
            imgui.text_colored(COLOURS.get(name, theme.TEXT), _(ROW_LABELS[name]))
            for column in COLUMN_LABELS:
                imgui.table_next_column()
                imgui.text(f"{timings[column]:.2f}")
        imgui.end_table()


PANEL = SpeedPanel
