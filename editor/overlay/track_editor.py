"""A time ruler over rows of bars and markers that can be dragged. The Skill and Mixer panels use it."""

from dataclasses import dataclass

from imgui_bundle import ImVec4, imgui

from editor.documents.messages import translated
from editor.overlay import theme
from editor.overlay.widgets import Widgets, em, text_width


@dataclass
class TrackEditor:
    """Draw between `begin` and `end`. The scale is frozen during a drag, so the dragged item stays under the mouse."""

    ui: Widgets

    def __post_init__(self) -> None:
        self._span = 1.0  # The length of time that the ruler shows.
        self._scale = 1.0  # Points on the screen for one unit of time.
        self._labels_left = self._left = self._top = 0.0
        self._values_at_drag_start: list[float] = []

    def begin(self, span: float, steps: tuple[float, ...], unit: str, margin: float) -> None:
        """Draws a ruler from 0 to `span`. `steps` are the intervals that it may be numbered at, finest first."""
        corner = imgui.get_cursor_screen_pos()
        draw_list = imgui.get_window_draw_list()
        self._labels_left = corner.x
        self._left = corner.x + margin
        self._top = corner.y
        self._span = self._span if imgui.is_any_item_active() else span
        self._scale = max(1.0, imgui.get_content_region_avail().x - margin - em(0.5)) / self._span
        step = next((step for step in steps if step * self._scale > em(2.5)), self._span / 2)
        for index in range(int(self._span / step) + 1):
            x = self.x(index * step)
            draw_list.add_line((x, corner.y), (x, corner.y + em()), theme.packed(theme.HOVERED))
            if x + text_width(label := f"{index * step:g}{unit}") < self.x(self._span) + em(0.3):
                draw_list.add_text((x + 3, corner.y), theme.packed(theme.DIM), label)

    def end(self, rows: int, playhead: float | None) -> None:
        if playhead is not None:
            x = self.x(playhead)
            draw_list = imgui.get_window_draw_list()
            draw_list.add_line((x, self._top), (x, self.y(rows)), theme.packed(theme.TEXT), 2)
        imgui.set_cursor_screen_pos((self._labels_left, self.y(rows)))
        imgui.dummy((1, 1))

    def x(self, time: float) -> float:
        return self._left + time * self._scale

    def y(self, row: float) -> float:
        return self._top + em(1.1) + row * em(1.25)

    def row(self, row: int, name: str) -> None:
        draw_list = imgui.get_window_draw_list()
        top = self.y(row)
        draw_list.add_rect_filled(
            (self._left, top), (self.x(self._span), top + em(1.1)), theme.packed(theme.FRAME, 0.6)
        )
        clip = ImVec4(self._labels_left, top, self._left - 3, top + em(1.1))
        text = translated(name)
        draw_list.add_text(imgui.get_font(), em(), (self._labels_left, top), theme.packed(theme.DIM), text, 0.0, clip)

    def bar(self, row: int, start: float, end: float, colour: ImVec4, *labels: str, highlighted: bool = False) -> None:
        """Draws a bar with the first of the labels that fits in it."""
        draw_list = imgui.get_window_draw_list()
        top = self.y(row)
        left = self.x(start)
        bottom_right = max(self.x(end) - 1, left + 3), top + em(1.1)
        draw_list.add_rect_filled((left, top), bottom_right, theme.packed(colour), 3)
        if highlighted:
            draw_list.add_rect((left, top), bottom_right, theme.packed(theme.TEXT), 3, 2)
        fitting = (
            text for text in map(translated, labels) if imgui.calc_text_size(text).x + 6 < bottom_right[0] - left
        )
        if label := next(fitting, ""):
            draw_list.add_text((left + 4, top), theme.packed(theme.BACKGROUND), label)

    def drag_handle(self, name: str, row: int, start: float, end: float, values: list[float]) -> list[float] | None:
        """An invisible handle. While it is dragged, returns the starting values moved by the distance dragged."""
        margin = em(0.25) if start == end else 0.0
        imgui.set_cursor_screen_pos((self.x(start) - margin, self.y(row)))
        imgui.invisible_button(name, (max(em(0.5), self.x(end) - self.x(start)), em(1.1)))
        self.ui.record(name)
        if imgui.is_item_hovered() or imgui.is_item_active():
            imgui.set_mouse_cursor(imgui.MouseCursor_.resize_ew if margin else imgui.MouseCursor_.hand)
            top_left, bottom_right = imgui.get_item_rect_min(), imgui.get_item_rect_max()
            imgui.get_window_draw_list().add_rect_filled(
                top_left, bottom_right, theme.packed(theme.TEXT, 0.8 if margin else 0.2), 2
            )
        if imgui.is_item_activated():
            self._values_at_drag_start = values
        if not imgui.is_item_active() or not imgui.is_mouse_dragging(0, 2):
            return None
        distance = max(imgui.get_mouse_drag_delta(0, 2).x / self._scale, -min(self._values_at_drag_start, default=0))
        return [value + distance for value in self._values_at_drag_start]

    def scrub(self) -> float | None:
        """The time under the mouse while the ruler is being dragged, or else None."""
        imgui.set_cursor_screen_pos((self._left, self._top))
        imgui.invisible_button("ruler", (self.x(self._span) - self._left, em()))
        self.ui.record("ruler")
        return max(0.0, (imgui.get_io().mouse_pos.x - self._left) / self._scale) if imgui.is_item_active() else None
