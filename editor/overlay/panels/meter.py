"""The frame meter: a cell for each tick of the player and their opponent, with the input under it."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TypeVar

from imgui_bundle import imgui

from editor.analysis.meter import Cell, Meter, Phase
from editor.analysis.refusals import count_of_ticks
from editor.overlay import theme
from editor.overlay.bench import Bench, Panel
from editor.overlay.layout import flow
from editor.overlay.widgets import em
from game.sim.events import Event
from game.sim.intent import BITS, Intent

T = TypeVar("T")
COLOURS: dict[Phase, imgui.ImVec4] = {
    "start-up": theme.GREEN,
    "active": theme.RED,
    "recovery": theme.BLUE,
    "invincible": theme.TEXT,
    "parry": theme.VIOLET,
    "vulnerable": theme.AMBER,
    "stunned": theme.rgb("#c98a6b"),
    "free": theme.RAISED,
}


class FrameMeter(Panel):
    title, side = "Frame meter", "bottom"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.meter = Meter()

    def forget(self) -> None:
        self.meter = Meter()

    def after_tick(self, events: list[Event]) -> None:
        game = self.bench.game
        self.meter.record(game.cast(), game.last_intent, self.bench.selected)

    def draw(self) -> None:
        meter, pen = self.meter, imgui.get_window_draw_list()
        self._verdict()
        corner, room = imgui.get_cursor_screen_pos(), imgui.get_content_region_avail().x
        left, width = corner.x + em(4.5), round(em(0.33))
        height = round(min(em(2.5), max(em(1.25), (imgui.get_content_region_avail().y - em(4.6)) / 2)))
        inset = (height - em()) / 2
        count = max(1, int((room - em(4.5)) / width))
        cells = list(meter.cells)[-count:]
        rows: list[tuple[str, list[Phase]]] = [
            ("Player", [cell.player.phase for cell in cells]),
            (meter.opponent.replace("_", " ")[:10], [cell.foe.phase if cell.foe else "free" for cell in cells]),
        ]
        for row, (name, phases) in enumerate(rows):
            top = corner.y + row * (height + 3)
            pen.add_text((corner.x, top + inset), theme.ink(theme.TEXT), name or "No foe")
            pen.add_rect_filled((left, top), (left + count * width, top + height), theme.ink(theme.WELL))
            for phase, start, end in _runs(phases):
                colour = theme.ink(COLOURS[phase])
                pen.add_rect_filled((left + start * width, top), (left + end * width, top + height), colour)
        bottom, gap = corner.y + 2 * height + 3, theme.ink(theme.PANEL, 0.45)
        for x in range(int(left), int(left + count * width), width):
            pen.add_rect_filled((x, corner.y), (x + 1, bottom), gap)
        for frozen, start, end in _runs([cell.frozen for cell in cells]):
            if frozen:
                pen.add_rect_filled((left + start * width, corner.y), (left + end * width, bottom), gap)
        for row, (_, phases) in enumerate(rows):
            for phase, start, end in _runs(phases):
                length = str(sum(not cell.frozen for cell in cells[start:end]))
                if phase != "free" and (size := imgui.calc_text_size(length).x) < (end - start) * width:
                    place = left + end * width - size - 1, corner.y + row * (height + 3) + inset
                    pen.add_rect_filled(place, (place[0] + size, place[1] + em()), theme.ink(COLOURS[phase]))
                    pen.add_text(place, theme.ink(theme.NIGHT), length)
        self._input(cells, corner.x, left, bottom + 3, width)
        imgui.dummy((room, 2 * height + em(2.8)))
        if imgui.is_item_hovered() and 0 <= (at := int((imgui.get_io().mouse_pos.x - left) // width)) < len(cells):
            cell = cells[at]
            facts = cell.player.phase, "hit-stop" * cell.frozen, _buttons(cell.intent), _stick(cell.intent)
            imgui.set_tooltip(f"Tick {cell.tick}: {', '.join(filter(None, facts))}")
        for phase in flow(list(COLOURS)[:-1]):
            imgui.text_colored(COLOURS[phase], phase)

    def _verdict(self) -> None:
        lead = self.meter.advantage
        if lead is None:
            imgui.text_disabled("Trade blows to see who can act first. Dimmed cells are hit-stop.")
        elif lead == 0:
            imgui.text("Even: both can act on the same tick.")
        else:
            who, colour = ("The player", theme.GREEN) if lead > 0 else ("The foe", theme.RED)
            imgui.text_colored(colour, f"{lead:+}  {who} can act first, by {count_of_ticks(abs(lead))}.")

    def _input(self, cells: list[Cell], margin: float, left: float, top: float, width: float) -> None:
        pen = imgui.get_window_draw_list()
        for row, (name, read) in enumerate((("Buttons", _buttons), ("Stick", _stick))):
            y, written_to = top + row * em(1.25), 0.0
            pen.add_text((margin, y), theme.ink(theme.DIM), name)
            for text, start, end in _runs([read(cell.intent) for cell in cells]):
                if text:
                    x = left + start * width
                    pen.add_rect_filled((x, y), (left + end * width - 1, y + em(1.1)), theme.ink(theme.CHOSEN), 2)
                    if x >= written_to:
                        pen.add_text((x + 2, y), theme.ink(theme.TEXT), text)
                        written_to = x + imgui.calc_text_size(text).x


def _runs(values: Sequence[T]) -> Iterator[tuple[T, int, int]]:
    start = 0
    for value, group in groupby(values):
        yield value, start, (start := start + len(list(group)))


def _buttons(intent: Intent) -> str:
    down = intent.held | intent.pressed
    return "+".join(name for name, bit in BITS.items() if down & bit) if down else ""


def _stick(intent: Intent) -> str:
    return "←" * (intent.x < 0) + "→" * (intent.x > 0) + "↑" * (intent.y > 0) + "↓" * (intent.y < 0)


PANEL = FrameMeter
