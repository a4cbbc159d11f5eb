"""The timeline widget: an overview bar of the whole log, above a zoomed part with a ruler and rows of marks."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass

from imgui_bundle import imgui

from editor.documents.messages import recognised, translated
from editor.overlay import theme
from editor.overlay.timeline_controller import TimelineController
from editor.overlay.widgets import Widgets, em, shortened, text_width
from game.language import N_, _
from game.loading.keys import changed_values
from game.schema.declare import DT, ticks
from game.session.game import Game
from game.session.log import GameLog
from game.session.marks import TimelineMark
from game.session.recordings.reading import printable

MIN_SPAN = ticks(1)
MAX_SPAN = ticks(300)
RULER_STEPS = (10, 30, 60, 120, 300, 600, 1800, 3600, 7200)  # Ticks between the ruler's numbers.
ROWS = (N_("Hits"), N_("Skills"), N_("Edits"))
MARK_STYLES = {  # The row and the colour of each kind of mark.
    "hurt": (0, theme.RED),
    "hit": (0, theme.GREEN),
    "parry": (0, theme.VIOLET),
    "death": (0, theme.TEXT),
    "skill": (1, theme.BLUE),
    "room": (1, theme.DIM),
    "edit": (2, theme.AMBER),
    "command": (2, theme.DIM),
    "bookmark": (2, theme.TEAL),
    "departure": (2, theme.RED),
}
LABELLED_KINDS = ("skill", "room", "bookmark", "death", "departure")
OVERVIEW_KINDS = ("death", "bookmark", "room")  # The kinds that the overview bar shows.
HELP = N_("Drag to scrub. Drag with the right button to choose a stretch. The wheel zooms.")
MAX_TOOLTIP_MARKS = 6
STORED_LABELS = {  # Recordings store their marks' labels in English.
    "hurt": [N_("{attack} hurts for {damage}")],
    "hit": [N_("{attack} deals {damage}")],
    "parry": [N_("plain parry of {attack}"), N_("perfect parry of {attack}")],
    "death": [N_("the player dies"), N_("a {enemy} dies"), N_("{boss} dies")],
}


def format_time(tick: int) -> str:
    """A tick as minutes and seconds."""
    minutes, seconds = divmod(round(tick * DT, 2), 60)
    return f"{minutes:.0f}:{seconds:05.2f}"


def marks_between(log: GameLog, first: float, last: float) -> Iterator[TimelineMark]:
    """The log's marks in a range of ticks, with an added mark for each content edit and each command."""
    low, high = (bisect_left(log.marks, tick, key=lambda mark: mark.tick) for tick in (first, last + 1))
    yield from log.marks[low:high]
    yield from (TimelineMark(tick, "edit", "") for tick in log.patches if first <= tick <= last)
    for tick, commands in log.commands.items():
        if first <= tick <= last:
            yield TimelineMark(tick, "command", ", ".join(type(command).__name__ for command in commands))


def _label_text(kind: str, label: str) -> str:
    return translated(recognised(label, STORED_LABELS.get(kind, ())))


def _describe(mark: TimelineMark, log: GameLog) -> str:
    """A mark's text in the tooltip. For an edit, that is the first few values that it changed."""
    if mark.kind != "edit":
        return _label_text(mark.kind, mark.label)
    edit = log.patches[mark.tick]
    before = log.content_at(mark.tick - 1).documents
    values = changed_values({name: before.get(name) for name in edit.documents}, edit.documents)
    parts = [
        *(f"{key} = {value!s:.30}" for key, value in values.items()),
        *(_("the level {name}").format(name=name) for name in edit.levels),
    ]
    return printable(", ".join(parts[:3]) + ", …" * (len(parts) > 3)) or _("content read again")


@dataclass
class TimelineBar:
    game: Game
    timeline: TimelineController
    ui: Widgets

    def __post_init__(self) -> None:
        self._first_visible_tick = 0.0
        self._span = float(ticks(10))  # How many ticks are visible.
        self._left = self._width = self._top = 0.0
        self._drag_start_tick = 0  # The tick at which the drag that selects a range began.

    def _tick_x(self, tick: float) -> float:
        return self._left + (tick - self._first_visible_tick) / self._span * self._width

    def draw(self) -> None:
        log = self.timeline.log
        corner = imgui.get_cursor_screen_pos()
        self._left = corner.x + em(2.4)
        self._width = max(em(), imgui.get_content_region_avail().x - em(2.4))
        imgui.set_cursor_screen_pos((self._left, corner.y))
        self._draw_overview(log)
        self._top = corner.y + em(0.7)
        imgui.set_cursor_screen_pos((self._left, self._top))
        buttons = imgui.ButtonFlags_.mouse_button_left.value | imgui.ButtonFlags_.mouse_button_right.value
        imgui.invisible_button("timeline", (self._width, em(len(ROWS) + 1)), buttons)
        self.ui.record("timeline")
        self._handle_mouse(log)
        draw_list = imgui.get_window_draw_list()
        for row, name in enumerate(ROWS):
            draw_list.add_text((corner.x, self._row_y(row)), theme.packed(theme.DIM), _(name))
        draw_list.push_clip_rect(
            (self._left - 1, self._top), (self._left + self._width + 1, self._row_y(len(ROWS))), True
        )
        self._draw_background(log)
        self._draw_marks(log)
        x = self._tick_x(self.game.state.tick)
        draw_list.add_line((x, self._top), (x, self._row_y(len(ROWS))), theme.packed(theme.TEXT), 2)
        draw_list.pop_clip_rect()

    def _row_y(self, row: float) -> float:
        return self._top + em(row + 1)

    def _draw_overview(self, log: GameLog) -> None:
        draw_list = imgui.get_window_draw_list()
        top = imgui.get_cursor_screen_pos().y
        length = max(1, log.end - log.start)
        imgui.invisible_button("whole game", (self._width, em(0.55)))
        self.ui.record("whole game")
        imgui.set_item_tooltip(_("The whole game. Drag to go anywhere in it."))
        if imgui.is_item_active():
            self._scrub(log.start + round((imgui.get_io().mouse_pos.x - self._left) / self._width * length), log)

        def fill(since: float, until: float, colour: imgui.ImVec4) -> None:
            left, right = (self._left + min(1, (tick - log.start) / length) * self._width for tick in (since, until))
            draw_list.add_rect_filled((left, top), (max(right, left + 2), top + em(0.55)), theme.packed(colour))

        fill(log.start, log.start + length, theme.FRAME)
        fill(max(log.start, self._first_visible_tick), self._first_visible_tick + self._span, theme.SELECTED)
        for mark in log.marks:
            if mark.kind in OVERVIEW_KINDS:
                fill(mark.tick, mark.tick, MARK_STYLES[mark.kind][1])
        fill(self.game.state.tick, 0, theme.TEXT)

    def _scrub(self, tick: int, log: GameLog) -> None:
        tick = max(log.start, min(log.end, tick))
        if imgui.is_item_activated() or (imgui.get_io().mouse_delta.x and tick != self.game.state.tick):
            self.timeline.go_to(tick)

    def _handle_mouse(self, log: GameLog) -> None:
        """Scrubs, selects a range, zooms or shows the tooltip. Then scrolls to keep the current tick in view."""
        io = imgui.get_io()
        share = (io.mouse_pos.x - self._left) / self._width
        hovered_tick = max(
            log.start, min(log.end, round(self._first_visible_tick + max(-0.02, min(1.02, share)) * self._span))
        )
        imgui.set_item_key_owner(imgui.Key.mouse_wheel_y)
        if imgui.is_item_active() and imgui.is_mouse_down(1):
            if imgui.is_item_activated():
                self._drag_start_tick = hovered_tick
            since, until = sorted((self._drag_start_tick, hovered_tick))
            self.timeline.selected_range = (since, until) if since < until else None
        elif imgui.is_item_active():
            if imgui.is_item_activated() or hovered_tick != self.game.state.tick:
                self.timeline.go_to(hovered_tick)
        elif imgui.is_item_hovered() and io.mouse_wheel:
            span = max(MIN_SPAN, min(MAX_SPAN, self._span * 0.8**io.mouse_wheel))
            self._first_visible_tick += share * (self._span - span)
            self._span = span
        elif imgui.is_item_hovered():
            tolerance = 4 / self._width * self._span
            nearby_marks = sorted(marks_between(log, hovered_tick - tolerance, hovered_tick + tolerance))
            lines = [f"{mark.tick}  {_describe(mark, log)}" for mark in nearby_marks[-MAX_TOOLTIP_MARKS:]]
            imgui.set_tooltip("\n".join(lines) or f"{hovered_tick}  {_(HELP)}")
        tick = self.game.state.tick
        margin = 0.0 if imgui.is_item_active() else self._span / 20
        self._first_visible_tick = max(
            log.start, min(max(self._first_visible_tick, tick + margin - self._span), tick - margin)
        )

    def _draw_background(self, log: GameLog) -> None:
        draw_list = imgui.get_window_draw_list()
        timeline = self.timeline
        bottom = self._row_y(len(ROWS))
        for row in range(len(ROWS)):
            bottom_right = self._tick_x(log.end), self._row_y(row + 1) - 1
            draw_list.add_rect_filled((self._left, self._row_y(row)), bottom_right, theme.packed(theme.FRAME))
        if trail := timeline.trails.original:
            bottom_right = self._tick_x(trail.reached), bottom
            draw_list.add_rect_filled(
                (self._tick_x(trail.since), self._row_y(0)), bottom_right, theme.packed(theme.AMBER, 0.1)
            )
        if tick_range := (timeline.rerun.since, timeline.rerun.until) if timeline.rerun else timeline.selected_range:
            bottom_right = self._tick_x(tick_range[1]), bottom
            draw_list.add_rect_filled(
                (self._tick_x(tick_range[0]), self._top), bottom_right, theme.packed(theme.ACCENT, 0.25)
            )
        step = next((step for step in RULER_STEPS if step / self._span * self._width > em(3)), RULER_STEPS[-1])
        for tick in range(
            int(self._first_visible_tick // step * step), int(self._first_visible_tick + self._span) + 1, step
        ):
            x = self._tick_x(tick)
            text = format_time(tick).removesuffix(".00")
            draw_list.add_line((x, self._top), (x, self._row_y(0)), theme.packed(theme.HOVERED))
            if self._left <= x + 3 <= self._left + self._width - text_width(text):
                draw_list.add_text((x + 3, self._top), theme.packed(theme.DIM), text)

    def _draw_marks(self, log: GameLog) -> None:
        draw_list = imgui.get_window_draw_list()
        verifier = self.timeline.verifier
        marks = list(
            marks_between(log, self._first_visible_tick - self._span / 5, self._first_visible_tick + self._span)
        )
        if verifier and verifier.desync and verifier.recording.log is log:
            marks.append(TimelineMark(verifier.desync.tick, "departure", _("differs")))
        label_ends = [0.0] * len(ROWS)
        for x, kind, label in dict.fromkeys((round(self._tick_x(mark.tick)), mark.kind, mark.label) for mark in marks):
            row, colour = MARK_STYLES.get(kind, MARK_STYLES["command"])
            draw_list.add_rect_filled(
                (x - 1, self._row_y(row)), (x + 2, self._row_y(row + 1) - 1), theme.packed(colour)
            )
            if kind in LABELLED_KINDS and x >= label_ends[row]:
                text = label.rpartition(".")[2] if kind == "skill" else _label_text(kind, label)
                text = shortened(text, self._left + self._width - x - 4)
                draw_list.add_text((x + 4, self._row_y(row)), theme.packed(colour), text)
                label_ends[row] = x + 4 + imgui.calc_text_size(text).x
