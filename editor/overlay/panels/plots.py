"""The Plots panel: any value of the trace, over the last ten seconds."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from imgui_bundle import imgui, implot
from msgspec import msgpack

from editor.overlay import theme
from editor.overlay.panel import Panel
from editor.overlay.widgets import Widgets, begin_scroll_area, em, shortened
from game.app.pacing import Pacer
from game.language import N_, _
from game.loading.keys import name_of, value_at
from game.schema.declare import ticks
from game.session import trace
from game.session.game import Game
from game.sim.events import Event

KEPT_TICKS = ticks(10)
COLOURS = (theme.AMBER, theme.TEAL, theme.VIOLET, theme.RED, theme.GREEN, theme.BLUE)


def _value_paths(value: Any, path: str = "") -> Iterator[str]:
    if isinstance(value, list):
        value = {name_of(entry, index): entry for index, entry in enumerate(value)}
    if not isinstance(value, dict):
        yield path
        return
    for name, inner in value.items():
        if name not in ("hash", "events", "tick"):
            yield from _value_paths(inner, f"{path}.{name}" if path else name)


class PlotSeries:
    """One plotted value. A text value, such as a state's name, is plotted as its index among the texts seen so far."""

    def __init__(self, path: str) -> None:
        self.path = path.split(".")
        self.latest = ""
        self.values: deque[float] = deque(maxlen=KEPT_TICKS)
        self._text_indexes: dict[str, int] = {}

    def append_from(self, row: trace.Row) -> None:
        value = value_at(row, self.path)
        self.latest = f"{value:.4g}" if isinstance(value, float) else str(value).lower()
        if isinstance(value, str):
            value = self._text_indexes.setdefault(value, len(self._text_indexes))
        self.values.append(float(value) if isinstance(value, int | float) else np.nan)


@dataclass
class PlotsPanel(Panel):
    title = N_("Plots")
    side = "bottom"

    game: Game
    pacer: Pacer
    ui: Widgets

    def __post_init__(self) -> None:
        self.series = {path: PlotSeries(path) for path in ("player.vx", "player.vy")}
        # Each tick's trace row, so that a new series has a past. Packed, to save the garbage collector 2 ms.
        self._rows: deque[tuple[int, bytes]] = deque(maxlen=KEPT_TICKS)

    def reset_history(self) -> None:
        self._rows.clear()
        self.series = {path: PlotSeries(path) for path in self.series}

    def after_tick(self, events: list[Event]) -> None:
        row = trace.row(self.game)
        while self._rows and self._rows[-1][0] >= row["tick"]:  # A rewind has replaced these ticks.
            self._rows.pop()
            for series in self.series.values():
                series.values.pop()
        self._rows.append((row["tick"], msgpack.encode(row)))
        for series in self.series.values():
            series.append_from(row)

    def draw(self) -> None:
        rows = self._rows
        begin_scroll_area("series", em(11))
        imgui.set_next_item_width(-1)
        if path := self.ui.combo(
            "##plot", _("Plot a value…"), _value_paths(msgpack.decode(rows[-1][1]) if rows else {})
        ):
            self.series[path] = PlotSeries(path)
            for _tick, packed in rows:
                self.series[path].append_from(msgpack.decode(packed))
        for index, (path, series) in enumerate(list(self.series.items())):
            if self.ui.button("×", path):
                del self.series[path]
            imgui.same_line()
            imgui.text_colored(
                COLOURS[index % len(COLOURS)],
                shortened(f"{path}  {series.latest}", imgui.get_content_region_avail().x, keeps_end=True),
            )
        imgui.end_child()
        imgui.same_line()
        implot.get_style().fit_padding = imgui.ImVec2(0, 0.15)
        if rows and implot.begin_plot("##trace", (-1, -1), implot.Flags_.no_legend | implot.Flags_.no_frame):
            now = rows[-1][0]
            paused = self.pacer.paused  # A paused plot can be zoomed and panned.
            implot.setup_axes("", "", 0, 0 if paused else implot.AxisFlags_.auto_fit)
            implot.setup_axis_limits(
                implot.ImAxis_.x1, now - KEPT_TICKS, now, implot.Cond_["once" if paused else "always"]
            )
            for index, (path, series) in enumerate(self.series.items()):
                spec = implot.Spec(line_color=COLOURS[index % len(COLOURS)], line_weight=1.5)
                implot.plot_line(path, np.array(series.values), 1, rows[0][0], spec)
            implot.end_plot()


PANEL = PlotsPanel
