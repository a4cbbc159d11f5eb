"""The "Why not?" panel: the button presses that did nothing, and why. A click goes to the setting responsible."""

from dataclasses import dataclass

from imgui_bundle import imgui

from editor.analysis.refusals import describe_refusal
from editor.documents.messages import translated
from editor.overlay import theme
from editor.overlay.navigation import Navigator
from editor.overlay.panel import Panel
from editor.overlay.widgets import Widgets, em, wrapped_text
from game.language import N_, _
from game.session.game import Game
from game.sim.events import Event, Refused

MAX_LINES = 40


@dataclass
class RefusalLine:
    tick: int
    text: str
    key: str
    repeats: int = 1


@dataclass
class WhyNotPanel(Panel):
    title = N_("Why not?")
    side = "right"

    game: Game
    navigator: Navigator
    ui: Widgets

    def __post_init__(self) -> None:
        self.lines: list[RefusalLine] = []  # The latest first.

    def reset_history(self) -> None:
        self.lines = []

    def after_tick(self, events: list[Event]) -> None:
        for event in events:
            if isinstance(event, Refused):
                line = RefusalLine(self.game.state.tick, describe_refusal(event), event.why.key)
                if self.lines and self.lines[0].text == line.text:
                    line.repeats += self.lines.pop(0).repeats
                self.lines = [line, *self.lines[: MAX_LINES - 1]]

    def draw(self) -> None:
        if not self.lines:
            wrapped_text(_("When a press does nothing, the reason shows here. Click a line to go to its setting."))
        for index, line in enumerate(self.lines):
            imgui.text_disabled(str(line.tick))
            imgui.same_line(em(3))
            text = translated(line.text) + (f"  ×{line.repeats}" if line.repeats > 1 else "")
            if self.ui.link(f"why {index}", text, theme.TEXT if index else theme.AMBER) and line.key:
                self.navigator.show_setting(line.key)
            if line.key:
                imgui.set_item_tooltip(line.key)


PANEL = WhyNotPanel
