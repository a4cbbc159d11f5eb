"""A ruler with bars and marks to drag along it, for skills and clips."""

from imgui_bundle import ImVec4, imgui

from editor.overlay import theme
from editor.overlay.bench import Bench
from editor.overlay.widgets import em


class Tracks:
    """Rows under a ruler. The scale holds still through a drag, so that what is held stays under the pointer."""

    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self._span = self._scale = 1.0
        self._margin = self._left = self._top = 0.0
        self._held_from: list[float] = []

    def begin(self, span: float, marks: tuple[float, ...], unit: str, margin: float) -> None:
        """`marks` are the steps that the ruler may number, finest first."""
        corner, pen = imgui.get_cursor_screen_pos(), imgui.get_window_draw_list()
        self._margin, self._left, self._top = corner.x, corner.x + margin, corner.y
        self._span = self._span if imgui.is_any_item_active() else span
        self._scale = max(1.0, imgui.get_content_region_avail().x - margin - em(0.5)) / self._span
        step = next((each for each in marks if each * self._scale > em(2.5)), self._span / 2)
        for index in range(int(self._span / step) + 1):
            x = self.x(index * step)
            pen.add_line((x, corner.y), (x, corner.y + em()), theme.ink(theme.LIT))
            pen.add_text((x + 3, corner.y), theme.ink(theme.DIM), f"{index * step:g}{unit}")

    def end(self, rows: int, playhead: float | None) -> None:
        if playhead is not None:
            x, pen = self.x(playhead), imgui.get_window_draw_list()
            pen.add_line((x, self._top), (x, self.y(rows)), theme.ink(theme.TEXT), 2)
        imgui.set_cursor_screen_pos((self._margin, self.y(rows)))
        imgui.dummy((1, 1))

    def x(self, time: float) -> float:
        return self._left + time * self._scale

    def y(self, row: float) -> float:
        return self._top + em(1.1) + row * em(1.25)

    def row(self, row: int, name: str) -> None:
        pen, top = imgui.get_window_draw_list(), self.y(row)
        pen.add_rect_filled((self._left, top), (self.x(self._span), top + em(1.1)), theme.ink(theme.WELL, 0.6))
        clip = ImVec4(self._margin, top, self._left - 3, top + em(1.1))
        pen.add_text(imgui.get_font(), em(), (self._margin, top), theme.ink(theme.DIM), name, 0.0, clip)

    def bar(self, row: int, start: float, end: float, colour: ImVec4, *labels: str, lit: bool = False) -> None:
        """It shows the first of the labels that fits."""
        pen, top, left = imgui.get_window_draw_list(), self.y(row), self.x(start)
        far = max(self.x(end) - 1, left + 3), top + em(1.1)
        pen.add_rect_filled((left, top), far, theme.ink(colour), 3)
        if lit:
            pen.add_rect((left, top), far, theme.ink(theme.TEXT), 3, 2)
        if label := next((each for each in labels if imgui.calc_text_size(each).x + 6 < far[0] - left), ""):
            pen.add_text((left + 4, top), theme.ink(theme.NIGHT), label)

    def grip(self, name: str, row: int, start: float, end: float, values: list[float]) -> list[float] | None:
        """A place to drag from. Returns the values, each moved by as far as the drag has gone."""
        reach = em(0.25) if start == end else 0.0
        imgui.set_cursor_screen_pos((self.x(start) - reach, self.y(row)))
        imgui.invisible_button(name, (max(em(0.5), self.x(end) - self.x(start)), em(1.1)))
        self._bench.mark(name)
        if imgui.is_item_hovered() or imgui.is_item_active():
            imgui.set_mouse_cursor(imgui.MouseCursor_.resize_ew if reach else imgui.MouseCursor_.hand)
            low, high = imgui.get_item_rect_min(), imgui.get_item_rect_max()
            imgui.get_window_draw_list().add_rect_filled(low, high, theme.ink(theme.TEXT, 0.8 if reach else 0.2), 2)
        if imgui.is_item_activated():
            self._held_from = values
        if not imgui.is_item_active() or not imgui.is_mouse_dragging(0, 2):
            return None
        travel = max(imgui.get_mouse_drag_delta(0, 2).x / self._scale, -min(self._held_from, default=0))
        return [value + travel for value in self._held_from]

    def scrub(self) -> float | None:
        """The time under the pointer, while the ruler is held."""
        imgui.set_cursor_screen_pos((self._left, self._top))
        imgui.invisible_button("ruler", (self.x(self._span) - self._left, em()))
        self._bench.mark("ruler")
        return max(0.0, (imgui.get_io().mouse_pos.x - self._left) / self._scale) if imgui.is_item_active() else None
