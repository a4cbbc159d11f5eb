"""What every panel and gizmo is given, and the shapes in which their modules offer them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Literal

from imgui_bundle import ImVec2, imgui

from editor.analysis.lab import Lab
from editor.analysis.rehearsal import Rehearsal
from editor.documents.preferences import Preferences
from editor.documents.presets import PresetComparison
from editor.documents.search import setting_at
from editor.documents.workspace import Workspace
from editor.overlay.tape import Tape
from game.app.window import GameWindow
from game.loading.problems import Problem
from game.schema.declare import Box
from game.session.game import Game
from game.sim.events import Event
from game.sim.physics.shapes import Rect
from game.sim.records import Actor

KEY_CAPS = {"Minus": "-", "Equal": "=", "Comma": ",", "Period": ".", "Bracketleft": "[", "Bracketright": "]"}


@dataclass
class Bench:
    window: GameWindow
    workspace: Workspace
    preferences: Preferences
    show: Callable[[str], None]  # Brings the panel with this title to the front.
    gizmos: set[str] = field(default_factory=set)  # Those that show.
    places: dict[str, Rect] = field(default_factory=dict)  # Where each named widget was last drawn.
    selected: int | None = None  # The id of the actor last clicked in the game view.
    on_next_click: Callable[[float, float], None] | None = None  # Gets the next click there, in level coordinates.
    boxes: dict[str, tuple[Box, Actor]] = field(default_factory=dict)  # To drag in the game view this frame, by key.
    rehearsal: Rehearsal = field(default_factory=Rehearsal)
    lab: Lab = field(default_factory=Lab)
    pointed: str = ""  # The key of the setting that is lit.
    sought: str = ""  # The name of a widget to unfold and scroll to, until it has been drawn.
    narrowing: str = ""  # What is typed in the long menu that is open.

    def __post_init__(self) -> None:
        self.tape, self.comparison = Tape(self.window), PresetComparison(self.workspace)

    @property
    def game(self) -> Game:
        return self.window.launch.game

    def mark(self, name: str) -> None:
        """Notes where the widget just drawn is, so that a real click can be aimed at it."""
        low, high = imgui.get_item_rect_min(), imgui.get_item_rect_max()
        self.places[name] = low.x, low.y, high.x, high.y
        if name == self.sought:
            imgui.set_scroll_here_y()
            self.sought = ""

    def point_to(self, key: str) -> None:
        """Shows a setting in the Tuning panel, or as much of its key as there is."""
        while key and not setting_at(self.workspace.edited_content, key):
            key = key.rpartition(".")[0]
        if key:
            self.pointed = self.sought = key
            self.show("Tuning")

    def problems(self) -> list[Problem]:
        """Those of the content and of the art, errors first."""
        return sorted([*self.workspace.problems, *self.window.picture.notices], key=lambda each: each.severity)

    def button(self, label: str) -> bool:
        pressed = imgui.button(label)
        self.mark(label)
        return pressed

    def on_screen(self, x: float, y: float) -> ImVec2:
        """A point of the level, in ImGui's coordinates."""
        across, up = self.window.picture.lens.to_window(x, y)
        return ImVec2(across, self.window.height - up)


@dataclass(frozen=True)
class Action:
    """An entry of the command palette. A shortcut reads like "F8" or "Ctrl+Shift+Z"."""

    name: str
    run: Callable[[], object]
    shortcut: str = ""

    @property
    def keys(self) -> str:
        """The shortcut as a keyboard shows it."""
        held, _, key = self.shortcut.rpartition("+")
        return "+".join(filter(None, (held, KEY_CAPS.get(key, key))))


class Panel:
    """A module of `panels` offers a subclass as `PANEL`. One is made for each editor, and keeps its own state."""

    title: str
    side: Literal["left", "right", "bottom"]

    def __init__(self, bench: Bench) -> None:
        self.bench = bench

    def actions(self) -> Iterable[Action]:
        """What this panel adds to the command palette. It is asked afresh each time, whether it shows or not."""
        return ()

    def forget(self) -> None:
        """The game has been moved in time. `after_tick` then gets the ticks that led to where it is."""

    def after_tick(self, events: list[Event]) -> None:
        """Called while the overlay is open, whether this panel shows or not."""

    def draw(self) -> None:
        raise NotImplementedError

    def close(self) -> None:
        """Called once, as the editor closes."""


@dataclass(frozen=True)
class Gizmo:
    name: str
    draw: Callable[[Bench, imgui.ImDrawList], None]
    shown: bool = True
