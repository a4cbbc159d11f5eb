"""The probe's frame times, live."""

import numpy as np
from imgui_bundle import imgui, implot

from editor.overlay import theme
from editor.overlay.bench import Bench, Panel
from editor.overlay.widgets import em, wrapped
from game.app.stopwatch import KEPT, PARTS, summary
from game.schema.declare import DT

EVERY = 15  # Frames between summaries, so that the figures can be read.
NAMES = {"frame": "Frame", "simulation": "Simulation", "view": "View", "overlay": "Overlay", "gl": "GL"}
COLUMNS = {"mean": "Mean", "lowest": "Lowest", "p99": "99%", "highest": "Highest"}
COLOURS = dict(zip(PARTS, (theme.AMBER, theme.TEAL, theme.VIOLET, theme.BLUE), strict=True))


class Speed(Panel):
    title, side = "Speed", "bottom"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.figures: dict[str, dict[str, float]] = {}
        self._series: dict[str, np.ndarray] = {}
        self._drawn = 0

    def draw(self) -> None:
        window, watch = self.bench.window, self.bench.window.stopwatch
        watch.wanted, self._drawn = True, self._drawn + 1
        if watch.frames and (self._drawn % EVERY == 0 or not self.figures):
            self.figures = summary(watch.frames)
            self._series = {part: np.array([frame[part] for frame in watch.frames]) for part in PARTS}
        imgui.begin_child("figures", (em(19), 0))
        self._table()
        wrapped(f"The last {len(watch.frames)} frames, on {window.ctx.info.RENDERER}.")
        if self.bench.button("Start afresh"):
            watch.frames.clear()
        imgui.end_child()
        imgui.same_line()
        if implot.begin_plot("##times", (-1, -1), implot.Flags_.no_legend | implot.Flags_.no_frame):
            implot.setup_axes("", "", implot.AxisFlags_.no_tick_labels, implot.AxisFlags_.auto_fit)
            implot.setup_axis_limits(implot.ImAxis_.x1, 0, KEPT, implot.Cond_.always)
            implot.plot_line("60 frames a second", np.full(2, DT * 1000), KEPT, 0, implot.Spec(line_color=theme.RED))
            for part in PARTS if self._series else ():
                implot.plot_line(part, self._series[part], 1, 0, implot.Spec(line_color=COLOURS[part]))
            implot.end_plot()

    def _table(self) -> None:
        if not imgui.begin_table("times", 1 + len(COLUMNS), imgui.TableFlags_.sizing_stretch_prop):
            return
        for heading in ("ms", *COLUMNS.values()):
            imgui.table_setup_column(heading)
        imgui.table_headers_row()
        for name, figures in self.figures.items():
            imgui.table_next_column()
            imgui.text_colored(COLOURS[name], NAMES[name]) if name in COLOURS else imgui.text(NAMES[name])
            for column in COLUMNS:
                imgui.table_next_column()
                imgui.text(f"{figures[column]:.2f}")
        imgui.end_table()


PANEL = Speed
