"""The Speed panel: live frame times, split into simulation, view, overlay and GL."""

from dataclasses import dataclass

import numpy as np
from imgui_bundle import imgui, implot

from editor.overlay import theme
from editor.overlay.panel import Panel
from editor.overlay.widgets import Widgets, begin_scroll_area, em, wrapped_text
from game.app.stopwatch import KEPT, PARTS, summary
from game.app.window import GameWindow
from game.schema.declare import DT

UPDATE_INTERVAL = 15  # Frames between updates, so that the numbers hold still long enough to read.
ROW_LABELS = {"frame": "Frame", "simulation": "Simulation", "view": "View", "overlay": "Overlay", "gl": "GL"}
COLUMN_LABELS = {"mean": "Mean", "lowest": "Lowest", "p99": "99%", "highest": "Highest"}
COLOURS: dict[str, imgui.ImVec4] = dict(zip(PARTS, (theme.AMBER, theme.TEAL, theme.VIOLET, theme.BLUE), strict=True))


@dataclass
class SpeedPanel(Panel):
    title = "Speed"
    side = "bottom"

    window: GameWindow
    ui: Widgets

    def __post_init__(self) -> None:
        self.timings: dict[str, dict[str, float]] = {}
        self._series: dict[str, np.ndarray] = {}
        self._frames_drawn = 0

    def draw(self) -> None:
        stopwatch = self.window.stopwatch
        stopwatch.wanted = True
        self._frames_drawn = self._frames_drawn + 1
        if stopwatch.frames and (self._frames_drawn % UPDATE_INTERVAL == 0 or not self.timings):
            self.timings = summary(stopwatch.frames)
            self._series = {part: np.array([frame[part] for frame in stopwatch.frames]) for part in PARTS}
        begin_scroll_area("figures", em(19))
        self._draw_table()
        wrapped_text(f"The last {len(stopwatch.frames)} frames, on {self.window.ctx.info.RENDERER}.")
        if self.ui.button("Start afresh"):
            stopwatch.frames.clear()
        imgui.end_child()
        imgui.same_line()
        if implot.begin_plot("##times", (-1, -1), implot.Flags_.no_legend | implot.Flags_.no_frame):
            implot.setup_axes("", "", implot.AxisFlags_.no_tick_labels, implot.AxisFlags_.auto_fit)
            implot.setup_axis_limits(implot.ImAxis_.x1, 0, KEPT, implot.Cond_.always)
            implot.plot_line("60 frames a second", np.full(2, DT * 1000), KEPT, 0, implot.Spec(line_color=theme.RED))
            for part in PARTS if self._series else ():
                implot.plot_line(part, self._series[part], 1, 0, implot.Spec(line_color=COLOURS[part]))
            implot.end_plot()

    def _draw_table(self) -> None:
        if not imgui.begin_table("times", 1 + len(COLUMN_LABELS), imgui.TableFlags_.sizing_stretch_prop):
            return
        for heading in ("ms", *COLUMN_LABELS.values()):
            imgui.table_setup_column(heading)
        imgui.table_headers_row()
        for name, timings in self.timings.items():
            imgui.table_next_column()
            imgui.text_colored(COLOURS.get(name, theme.TEXT), ROW_LABELS[name])
            for column in COLUMN_LABELS:
                imgui.table_next_column()
                imgui.text(f"{timings[column]:.2f}")
        imgui.end_table()


PANEL = SpeedPanel
