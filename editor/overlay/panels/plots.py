"""Plots any value of the trace over the last ten seconds."""

from collections import deque
from collections.abc import Iterator
from typing import Any

import numpy as np
from imgui_bundle import imgui, implot
from msgspec import msgpack

from editor.overlay import theme
from editor.overlay.bench import Bench, Panel
from editor.overlay.widgets import choose, em
from game.loading.keys import name_of, value_at
from game.schema.declare import ticks
from game.session import trace
from game.sim.events import Event

KEPT = ticks(10)
COLOURS = (theme.AMBER, theme.TEAL, theme.VIOLET, theme.RED, theme.GREEN, theme.BLUE)


def _paths(value: Any, path: str = "") -> Iterator[str]:
    if isinstance(value, list):
        value = {name_of(entry, index): entry for index, entry in enumerate(value)}
    if not isinstance(value, dict):
        yield path
        return
    for name, inner in value.items():
        if name not in ("hash", "events", "tick"):
            yield from _paths(inner, f"{path}.{name}" if path else name)


class Series:
    """A word, such as a state, is plotted as its place among those seen."""

    def __init__(self, path: str) -> None:
        self.path, self.latest = path.split("."), ""
        self.values: deque[float] = deque(maxlen=KEPT)
        self._words: dict[str, int] = {}

    def take(self, row: trace.Row) -> None:
        value = value_at(row, self.path)
        self.latest = f"{value:.4g}" if isinstance(value, float) else str(value).lower()
        if isinstance(value, str):
            value = self._words.setdefault(value, len(self._words))
        self.values.append(float(value) if isinstance(value, int | float) else np.nan)


class Plots(Panel):
    title, side = "Plots", "bottom"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.series = {path: Series(path) for path in ("player.vx", "player.vy")}
        # Each tick and its row, so that a new series has its past. Packed, or the collector would spend 2 ms on them.
        self._rows: deque[tuple[int, bytes]] = deque(maxlen=KEPT)

    def forget(self) -> None:
        self._rows.clear()
        self.series = {path: Series(path) for path in self.series}

    def after_tick(self, events: list[Event]) -> None:
        row = trace.row(self.bench.game)
        while self._rows and self._rows[-1][0] >= row["tick"]:  # After a rewind.
            self._rows.pop()
            for series in self.series.values():
                series.values.pop()
        self._rows.append((row["tick"], msgpack.encode(row)))
        for series in self.series.values():
            series.take(row)

    def draw(self) -> None:
        bench, rows = self.bench, self._rows
        imgui.begin_child("series", (em(11), 0))
        imgui.set_next_item_width(-1)
        if path := choose(bench, "##plot", "Plot a value…", _paths(msgpack.decode(rows[-1][1]) if rows else {})):
            self.series[path] = Series(path)
            for _, packed in rows:
                self.series[path].take(msgpack.decode(packed))
        for index, (path, series) in enumerate(list(self.series.items())):
            if bench.button(f"×##{path}"):
                del self.series[path]
            imgui.same_line()
            imgui.text_colored(COLOURS[index % len(COLOURS)], f"{path}  {series.latest}")
        imgui.end_child()
        imgui.same_line()
        implot.get_style().fit_padding = imgui.ImVec2(0, 0.15)
        if rows and implot.begin_plot("##trace", (-1, -1), implot.Flags_.no_legend | implot.Flags_.no_frame):
            now, held = rows[-1][0], bench.window.pacer.paused  # A paused plot can be zoomed and panned.
            implot.setup_axes("", "", 0, 0 if held else implot.AxisFlags_.auto_fit)
            implot.setup_axis_limits(implot.ImAxis_.x1, now - KEPT, now, implot.Cond_["once" if held else "always"])
            for index, (path, series) in enumerate(self.series.items()):
                spec = implot.Spec(line_color=COLOURS[index % len(COLOURS)], line_weight=1.5)
                implot.plot_line(path, np.array(series.values), 1, rows[0][0], spec)
            implot.end_plot()


PANEL = Plots
