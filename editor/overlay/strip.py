"""The timeline's picture: all of the log in one bar, and under it a part, with a ruler and rows of marks."""

from bisect import bisect_left
from collections.abc import Iterator

from imgui_bundle import imgui

from editor.overlay import theme
from editor.overlay.bench import Bench
from editor.overlay.widgets import em
from game.loading.keys import changed_values
from game.schema.declare import DT, ticks
from game.session.log import Log
from game.session.marks import Mark
from game.session.recordings.reading import printable

NARROWEST, WIDEST = ticks(1), ticks(300)
STEPS = (10, 30, 60, 120, 300, 600, 1800, 3600, 7200)  # Ticks between the ruler's numbers.
ROWS = ("Hits", "Skills", "Edits")
KINDS = {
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
LABELLED = ("skill", "room", "bookmark", "death", "departure")
LANDMARKS = ("death", "bookmark", "room")
HELP = "Drag to scrub. Drag with the right button to choose a stretch. The wheel zooms."
MOST_TOLD = 6


def clock(tick: int) -> str:
    minutes, seconds = divmod(round(tick * DT, 2), 60)
    return f"{minutes:.0f}:{seconds:05.2f}"


def marks_between(log: Log, first: float, last: float) -> Iterator[Mark]:
    """The log's own marks, and one for each edit and command."""
    low, high = (bisect_left(log.marks, tick, key=lambda mark: mark.tick) for tick in (first, last + 1))
    yield from log.marks[low:high]
    yield from (Mark(tick, "edit", "") for tick in log.patches if first <= tick <= last)
    for tick, sent in log.commands.items():
        if first <= tick <= last:
            yield Mark(tick, "command", ", ".join(type(command).__name__ for command in sent))


def _told(mark: Mark, log: Log) -> str:
    if mark.kind != "edit":
        return mark.label
    edit, before = log.patches[mark.tick], log.content_at(mark.tick - 1).documents
    values = changed_values({name: before.get(name) for name in edit.documents}, edit.documents)
    parts = [*(f"{key} = {value!s:.30}" for key, value in values.items()), *(f"the level {x}" for x in edit.levels)]
    return printable(", ".join(parts[:3]) + ", …" * (len(parts) > 3)) or "content read again"


class Strip:
    def __init__(self, bench: Bench) -> None:
        self._bench, self._tape = bench, bench.tape
        self._first, self._span = 0.0, float(ticks(10))  # The ticks that show.
        self._left = self._width = self._top = 0.0
        self._anchor = 0  # Where a stretch began to be dragged out.

    def x(self, tick: float) -> float:
        return self._left + (tick - self._first) / self._span * self._width

    def draw(self) -> None:
        log, corner = self._tape.log, imgui.get_cursor_screen_pos()
        self._left, self._width = corner.x + em(2.4), max(em(), imgui.get_content_region_avail().x - em(2.4))
        imgui.set_cursor_screen_pos((self._left, corner.y))
        self._whole(log)
        self._top = corner.y + em(0.7)
        imgui.set_cursor_screen_pos((self._left, self._top))
        buttons = imgui.ButtonFlags_.mouse_button_left.value | imgui.ButtonFlags_.mouse_button_right.value
        imgui.invisible_button("timeline", (self._width, em(len(ROWS) + 1)), buttons)
        self._bench.mark("timeline")
        self._steer(log)
        pen = imgui.get_window_draw_list()
        for row, name in enumerate(ROWS):
            pen.add_text((corner.x, self._y(row)), theme.ink(theme.DIM), name)
        pen.push_clip_rect((self._left - 1, self._top), (self._left + self._width + 1, self._y(len(ROWS))), True)
        self._ground(log)
        self._marks(log)
        x = self.x(self._bench.game.state.tick)
        pen.add_line((x, self._top), (x, self._y(len(ROWS))), theme.ink(theme.TEXT), 2)
        pen.pop_clip_rect()

    def _y(self, row: float) -> float:
        return self._top + em(row + 1)

    def _whole(self, log: Log) -> None:
        pen, top, length = imgui.get_window_draw_list(), imgui.get_cursor_screen_pos().y, max(1, log.end - log.start)
        imgui.invisible_button("whole game", (self._width, em(0.55)))
        self._bench.mark("whole game")
        imgui.set_item_tooltip("The whole game. Drag to go anywhere in it.")
        if imgui.is_item_active():
            self._scrub(log.start + round((imgui.get_io().mouse_pos.x - self._left) / self._width * length), log)

        def fill(since: float, until: float, colour: imgui.ImVec4) -> None:
            left, right = (self._left + min(1, (tick - log.start) / length) * self._width for tick in (since, until))
            pen.add_rect_filled((left, top), (max(right, left + 2), top + em(0.55)), theme.ink(colour))

        fill(log.start, log.start + length, theme.WELL)
        fill(max(log.start, self._first), self._first + self._span, theme.CHOSEN)
        for mark in log.marks:
            if mark.kind in LANDMARKS:
                fill(mark.tick, mark.tick, KINDS[mark.kind][1])
        fill(self._bench.game.state.tick, 0, theme.TEXT)

    def _scrub(self, tick: int, log: Log) -> None:
        tick = max(log.start, min(log.end, tick))
        if imgui.is_item_activated() or (imgui.get_io().mouse_delta.x and tick != self._bench.game.state.tick):
            self._tape.go_to(tick)

    def _steer(self, log: Log) -> None:
        io, tape = imgui.get_io(), self._tape
        share = (io.mouse_pos.x - self._left) / self._width
        under = max(log.start, min(log.end, round(self._first + max(-0.02, min(1.02, share)) * self._span)))
        imgui.set_item_key_owner(imgui.Key.mouse_wheel_y)
        if imgui.is_item_active() and imgui.is_mouse_down(1):
            self._anchor = under if imgui.is_item_activated() else self._anchor
            tape.stretch = (min(under, self._anchor), max(under, self._anchor)) if under != self._anchor else None
        elif imgui.is_item_active():
            if imgui.is_item_activated() or under != self._bench.game.state.tick:
                tape.go_to(under)
        elif imgui.is_item_hovered() and io.mouse_wheel:
            span = max(NARROWEST, min(WIDEST, self._span * 0.8**io.mouse_wheel))
            self._first, self._span = self._first + share * (self._span - span), span
        elif imgui.is_item_hovered():
            reach = 4 / self._width * self._span
            near = sorted(marks_between(log, under - reach, under + reach))[-MOST_TOLD:]
            imgui.set_tooltip("\n".join(f"{mark.tick}  {_told(mark, log)}" for mark in near) or f"{under}  {HELP}")
        tick, room = self._bench.game.state.tick, 0.0 if imgui.is_item_active() else self._span / 20
        self._first = max(log.start, min(max(self._first, tick + room - self._span), tick - room))

    def _ground(self, log: Log) -> None:
        pen, tape, bottom = imgui.get_window_draw_list(), self._tape, self._y(len(ROWS))
        for row in range(len(ROWS)):
            far = self.x(log.end), self._y(row + 1) - 1
            pen.add_rect_filled((self._left, self._y(row)), far, theme.ink(theme.WELL))
        if trail := tape.trails.original:
            far = self.x(trail.reached), bottom
            pen.add_rect_filled((self.x(trail.since), self._y(0)), far, theme.ink(theme.AMBER, 0.1))
        if stretch := (tape.rerun.since, tape.rerun.until) if tape.rerun else tape.stretch:
            far = self.x(stretch[1]), bottom
            pen.add_rect_filled((self.x(stretch[0]), self._top), far, theme.ink(theme.ACCENT, 0.25))
        step = next((each for each in STEPS if each / self._span * self._width > em(3)), STEPS[-1])
        for tick in range(int(self._first // step * step), int(self._first + self._span) + 1, step):
            x, text = self.x(tick), clock(tick).removesuffix(".00")
            pen.add_line((x, self._top), (x, self._y(0)), theme.ink(theme.LIT))
            pen.add_text((x + 3, self._top), theme.ink(theme.DIM), text)

    def _marks(self, log: Log) -> None:
        pen, checker = imgui.get_window_draw_list(), self._tape.checker
        marks = list(marks_between(log, self._first - self._span / 5, self._first + self._span))
        if checker and checker.departure and checker.recording.log is log:
            marks.append(Mark(checker.departure.tick, "departure", "differs"))
        written_to = [0.0] * len(ROWS)
        for x, kind, label in dict.fromkeys((round(self.x(mark.tick)), mark.kind, mark.label) for mark in marks):
            row, colour = KINDS.get(kind, KINDS["command"])
            pen.add_rect_filled((x - 1, self._y(row)), (x + 2, self._y(row + 1) - 1), theme.ink(colour))
            if kind in LABELLED and x >= written_to[row]:
                text = label.rpartition(".")[2] if kind == "skill" else label
                pen.add_text((x + 4, self._y(row)), theme.ink(colour), text)
                written_to[row] = x + 4 + imgui.calc_text_size(text).x
