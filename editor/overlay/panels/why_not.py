"""A log of the presses that did nothing, each with its reason. A click goes to the tunable behind it."""

from dataclasses import dataclass

from imgui_bundle import imgui

from editor.analysis.refusals import in_words
from editor.overlay import theme
from editor.overlay.bench import Bench, Panel
from editor.overlay.widgets import em, line_to_click, wrapped
from game.sim.events import Event, Refused

KEPT = 40


@dataclass
class Line:
    tick: int
    words: str
    key: str
    times: int = 1


class WhyNot(Panel):
    title, side = "Why not?", "right"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.lines: list[Line] = []  # The latest first.

    def forget(self) -> None:
        self.lines = []

    def after_tick(self, events: list[Event]) -> None:
        for event in events:
            if isinstance(event, Refused):
                line = Line(self.bench.game.state.tick, in_words(event), event.why.key)
                if self.lines and self.lines[0].words == line.words:
                    line.times += self.lines.pop(0).times
                self.lines = [line, *self.lines[: KEPT - 1]]

    def draw(self) -> None:
        if not self.lines:
            wrapped("When a press does nothing, the reason shows here. Click a line to go to its setting.")
        for index, line in enumerate(self.lines):
            imgui.text_disabled(str(line.tick))
            imgui.same_line(em(3))
            words = line.words if line.times == 1 else f"{line.words}  ×{line.times}"
            if line_to_click(self.bench, f"why {index}", words, theme.TEXT if index else theme.AMBER) and line.key:
                self.bench.point_to(line.key)
            if line.key:
                imgui.set_item_tooltip(line.key)


PANEL = WhyNot
