"""Draws what the lab found. A row that stands for a run opens it on the timeline."""

import numpy as np
from imgui_bundle import imgui, implot

from editor.analysis.summaries.parts import Bars, Chart, Curve, Part, Summary, Table
from editor.overlay import theme
from editor.overlay.bench import Bench
from editor.overlay.travel import open_run
from editor.overlay.widgets import choose, em, wrapped
from game.sim.commands import GoTo

STILL = implot.Flags_.no_legend | implot.Flags_.no_frame | implot.Flags_.no_inputs
GRID = imgui.TableFlags_.sizing_fixed_fit | imgui.TableFlags_.row_bg | imgui.TableFlags_.scroll_y
GROUND = theme.ink(theme.DIM, 0.6)
MOST_LINES = 12


def draw_summary(bench: Bench, summary: Summary, chosen: str) -> str:
    """Draws its lines, and only the part with the chosen title. Returns the title that is now chosen."""
    parts = [part for part in summary.parts if not isinstance(part, Table) or part.rows]
    shown = next((part for part in parts if part.title == chosen), parts[0] if parts else None)
    imgui.begin_child("words", (min(em(16), imgui.get_content_region_avail().x * 0.38), 0))
    imgui.set_next_item_width(-1)
    chosen = choose(bench, "##part", shown.title if shown else "", (part.title for part in parts)) or chosen
    wrapped(summary.title, theme.TEXT)
    for line in summary.lines[:MOST_LINES]:
        wrapped(line)
    if len(summary.lines) > MOST_LINES:
        wrapped(f"The report has {len(summary.lines) - MOST_LINES} more lines.")
    imgui.end_child()
    imgui.same_line()
    imgui.begin_child("shown")
    if shown:
        _part(bench, shown)
    imgui.end_child()
    return chosen


def _part(bench: Bench, part: Part) -> None:
    height = max(em(5), imgui.get_content_region_avail().y)
    match part:
        case Table():
            _table(bench, part, height)
        case Bars() if part.bars:
            _bars(part, max(height, em(len(part.bars) + 2)))
        case Curve():
            _curve(part, height)
        case Chart():
            _chart(bench, part, height)


def _table(bench: Bench, table: Table, height: float) -> None:
    if not imgui.begin_table(table.title, len(table.columns), GRID | imgui.TableFlags_.scroll_x, (0, height)):
        return
    imgui.table_setup_scroll_freeze(0, 1)
    for heading in table.columns:
        imgui.table_setup_column(heading)
    imgui.table_headers_row()
    clipper, opened = imgui.ListClipper(), None
    clipper.begin(len(table.rows))
    while clipper.step():
        for index in range(clipper.display_start, clipper.display_end):
            run = table.runs[index] if table.runs else None
            for column, cell in enumerate(table.rows[index]):
                imgui.table_next_column()
                if run and not column:
                    if imgui.selectable(f"##{index}", False, imgui.SelectableFlags_.span_all_columns)[0]:
                        opened = run
                    bench.mark(f"{table.title} {index}")
                    imgui.set_item_tooltip("Open it on the timeline.")
                    imgui.same_line(0, 0)
                imgui.text_colored(theme.ACCENT if run and not column else theme.VERDICTS.get(cell, theme.TEXT), cell)
    imgui.end_table()
    if opened:
        open_run(bench, opened)


def _bars(plot: Bars, height: float) -> None:
    if implot.begin_plot("##bars", (-1, height), STILL):
        values = np.array([*plot.bars.values()], dtype=float)
        implot.setup_axes("", "", 0, implot.AxisFlags_.invert | implot.AxisFlags_.no_grid_lines)
        implot.setup_axes_limits(0, values.max() * 1.05 or 1, -0.6, len(values) - 0.4, implot.Cond_.always)
        implot.setup_axis_ticks(implot.ImAxis_.y1, [*map(float, range(len(values)))], [*plot.bars])
        spec = implot.Spec(fill_color=theme.ACCENT, line_color=theme.ACCENT, flags=implot.BarsFlags_.horizontal)
        implot.plot_bars("##values", values, 0.7, 0, spec)
        implot.end_plot()


def _curve(plot: Curve, height: float) -> None:
    if implot.begin_plot("##curve", (-1, height), STILL):
        x, y, low, high = (np.array(each, dtype=float) for each in (plot.x, plot.y, plot.low, plot.high))
        margin, top = (x.max() - x.min()) * 0.03 or 1, plot.top or high.max() or 1
        implot.setup_axes(plot.across, "")
        implot.setup_axes_limits(x.min() - margin, x.max() + margin, top * -0.05, top * 1.05, implot.Cond_.always)
        implot.plot_shaded("##band", x, low, high, implot.Spec(fill_color=theme.ACCENT, fill_alpha=0.25))
        implot.plot_line("##line", x, y, implot.Spec(line_color=theme.ACCENT, marker=implot.Marker_.circle))
        implot.end_plot()


def _chart(bench: Bench, chart: Chart, height: float) -> None:
    level, corner, pen = chart.level, imgui.get_cursor_screen_pos(), imgui.get_window_draw_list()
    scale = min(max(1, imgui.get_content_region_avail().x) / level.width, height / level.height)

    def placed(x: float, y: float) -> tuple[float, float]:
        return corner.x + x * scale, corner.y + (level.height - y) * scale

    if imgui.invisible_button("chart", (level.width * scale, level.height * scale)):
        bench.game.send(GoTo(chart.name))
    bench.mark("chart")
    imgui.set_item_tooltip("Go there. The deaths are drawn over the level.")
    pen.add_rect_filled(placed(0, level.height), placed(level.width, 0), theme.ink(theme.WELL))
    inks = {"water": theme.ink(theme.BLUE, 0.5), "hazard": theme.ink(theme.AMBER)}
    for shape in level.shapes:
        pen.add_concave_poly_filled([placed(*each) for each in shape.points], inks.get(shape.material, GROUND))
    for x, y, radius, _ in chart.spots():
        pen.add_circle_filled(placed(x, y), max(3, radius * scale), theme.ink(theme.RED, 0.7))
