"""Draws a summary of the lab's results. Clicking the row of a run opens that run on the timeline."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from imgui_bundle import imgui, implot

from editor.analysis.summaries.parts import BarChart, LineChart, Summary, SummaryPart, SummaryTable, TileCountMap
from editor.documents.messages import message, translated
from editor.overlay import theme
from editor.overlay.replay_opener import ReplayOpener
from editor.overlay.widgets import Widgets, begin_scroll_area, em, wrapped_text
from game.language import N_, _, ngettext
from game.schema.level import Point
from game.session.game import Game
from game.sim.commands import LoadLevel

STATIC_PLOT_FLAGS = implot.Flags_.no_legend | implot.Flags_.no_frame | implot.Flags_.no_inputs
TABLE_FLAGS = imgui.TableFlags_.sizing_fixed_fit | imgui.TableFlags_.row_bg | imgui.TableFlags_.scroll_y
TERRAIN_COLOUR = theme.packed(theme.DIM, 0.6)
MAX_LINES = 12
TEXT_PAGE = message(N_("Summary"))


@dataclass
class LabSummaryView:
    game: Game
    replays: ReplayOpener
    ui: Widgets

    def draw(self, summary: Summary, selected_title: str) -> str:
        """Draws one page at the panel's full width, and returns the title of the page that is now selected.

        The first page has the summary's text above its first table or plot. Each other page has one table or plot.
        """
        parts = {part.title: part for part in summary.parts if not isinstance(part, SummaryTable) or part.rows}
        page = next((title for title in parts if title == selected_title), TEXT_PAGE)
        imgui.set_next_item_width(em(12))
        picked = self.ui.combo("##part", page, [TEXT_PAGE, *parts])
        imgui.same_line()
        wrapped_text(summary.title, theme.TEXT)
        begin_scroll_area(page)
        if page == TEXT_PAGE:
            self._draw_text(summary.lines)
        if part := parts.get(page) or next(iter(parts.values()), None):
            self._draw_part(part)
        imgui.end_child()
        return picked or selected_title

    def _draw_text(self, lines: Sequence[str]) -> None:
        for index, line in enumerate(lines[:MAX_LINES]):
            wrapped_text(line)
            self.ui.record(f"summary line {index}")
        if len(lines) > MAX_LINES:
            wrapped_text(
                ngettext(
                    "The report has {count} more line.", "The report has {count} more lines.", len(lines) - MAX_LINES
                ).format(count=len(lines) - MAX_LINES)
            )

    def _draw_part(self, part: SummaryPart) -> None:
        height = max(em(5), imgui.get_content_region_avail().y)
        match part:
            case SummaryTable():
                self._draw_table(part, height)
            case BarChart() if part.bars:
                _draw_bars(part, max(height, em(len(part.bars) + 2)))
            case LineChart():
                _draw_curve(part, height)
            case TileCountMap():
                self._draw_tile_count_map(part, height)

    def _draw_table(self, table: SummaryTable, height: float) -> None:
        if not imgui.begin_table(
            table.title, len(table.columns), TABLE_FLAGS | imgui.TableFlags_.scroll_x, (0, height)
        ):
            return
        imgui.table_setup_scroll_freeze(0, 1)
        for heading in table.columns:
            imgui.table_setup_column(translated(heading))
        imgui.table_headers_row()
        clipper = imgui.ListClipper()
        clipper.begin(len(table.rows))
        clicked_run = None
        while clipper.step():
            for index in range(clipper.display_start, clipper.display_end):
                run = table.runs[index] if table.runs else None
                for column, cell in enumerate(table.rows[index]):
                    imgui.table_next_column()
                    is_link = run and not column
                    if is_link:
                        if imgui.selectable(f"##{index}", False, imgui.SelectableFlags_.span_all_columns)[0]:
                            clicked_run = run
                        self.ui.record(f"{table.title} {index}")
                        imgui.set_item_tooltip(_("Open it on the timeline."))
                        imgui.same_line(0, 0)
                    colour = theme.ACCENT if is_link else theme.VERDICT_COLOURS.get(cell, theme.TEXT)
                    imgui.text_colored(colour, translated(cell))
        imgui.end_table()
        if clicked_run:
            self.replays.open_run(clicked_run)

    def _draw_tile_count_map(self, chart: TileCountMap, height: float) -> None:
        level = chart.level
        corner = imgui.get_cursor_screen_pos()
        draw_list = imgui.get_window_draw_list()
        scale = min(max(1, imgui.get_content_region_avail().x) / level.width, height / level.height)

        def to_screen(x: float, y: float) -> Point:
            return corner.x + x * scale, corner.y + (level.height - y) * scale

        if imgui.invisible_button("chart", (level.width * scale, level.height * scale)):
            self.game.send(LoadLevel(chart.name))
        self.ui.record("chart")
        imgui.set_item_tooltip(_("Go there. The deaths are drawn over the level."))
        draw_list.add_rect_filled(to_screen(0, level.height), to_screen(level.width, 0), theme.packed(theme.FRAME))
        colours = {"water": theme.packed(theme.BLUE, 0.5), "hazard": theme.packed(theme.AMBER)}
        for shape in level.shapes:
            draw_list.add_concave_poly_filled(
                [to_screen(*point) for point in shape.points], colours.get(shape.material, TERRAIN_COLOUR)
            )
        for x, y, radius, _count in chart.markers():
            draw_list.add_circle_filled(
                to_screen(x, y), max(3, radius * scale), theme.packed(theme.GREEN if chart.is_safe else theme.RED, 0.7)
            )


def _draw_bars(plot: BarChart, height: float) -> None:
    if implot.begin_plot("##bars", (-1, height), STATIC_PLOT_FLAGS):
        values = np.array([*plot.bars.values()], dtype=float)
        implot.setup_axes("", "", 0, implot.AxisFlags_.invert | implot.AxisFlags_.no_grid_lines)
        implot.setup_axes_limits(0, values.max() * 1.05 or 1, -0.6, len(values) - 0.4, implot.Cond_.always)
        implot.setup_axis_ticks(implot.ImAxis_.y1, [*map(float, range(len(values)))], [*plot.bars])
        spec = implot.Spec(fill_color=theme.ACCENT, line_color=theme.ACCENT, flags=implot.BarsFlags_.horizontal)
        implot.plot_bars("##values", values, 0.7, 0, spec)
        implot.end_plot()


def _draw_curve(plot: LineChart, height: float) -> None:
    if implot.begin_plot("##curve", (-1, height), STATIC_PLOT_FLAGS):
        x, y, low, high = (np.array(values, dtype=float) for values in (plot.x, plot.y, plot.low, plot.high))
        margin = (x.max() - x.min()) * 0.03 or 1
        top = plot.top or high.max() or 1
        implot.setup_axes(plot.x_label, "")
        implot.setup_axes_limits(x.min() - margin, x.max() + margin, top * -0.05, top * 1.05, implot.Cond_.always)
        implot.plot_shaded("##band", x, low, high, implot.Spec(fill_color=theme.ACCENT, fill_alpha=0.25))
        implot.plot_line("##line", x, y, implot.Spec(line_color=theme.ACCENT, marker=implot.Marker_.circle))
        implot.end_plot()
