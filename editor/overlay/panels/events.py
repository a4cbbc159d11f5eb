"""The Events panel: a filtered log of the simulation's events, and breakpoints that pause on an event or a state."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from imgui_bundle import imgui
from msgspec.structs import asdict

from editor.documents.messages import message
from editor.overlay import theme
from editor.overlay.panel import Panel
from editor.overlay.widgets import Widgets, begin_scroll_area, em, flow_layout, shortened, wrapped_text
from game.app.pacing import Pacer
from game.language import N_, _
from game.schema.patterns import STAGES
from game.schema.registry import Registry
from game.session.game import Game
from game.sim import events as simulation
from game.sim.events import EnemyChanged, Event, StageEntered, StateEntered

MAX_KEPT = 2000
MAX_SHOWN = 80
HIDDEN_FIELDS = ("x", "y", "candidates", "use")
EVENT_TYPES = [value for value in vars(simulation).values() if isinstance(value, type) and issubclass(value, Event)]


def _breakpoints(registry: Registry) -> list[str]:
    """The events and states that the game can be paused on."""
    return [
        *sorted(
            str(event_type.__struct_config__.tag)
            for event_type in EVENT_TYPES
            if event_type not in (Event, simulation.PositionedEvent)
        ),
        *(message(N_("player is {state}"), state=state) for state in registry.player_states),
        *(message(N_("stage is {stage}"), stage=stage) for stage in STAGES),
        *(message(N_("enemy is {state}"), state=state) for state in registry.enemy_states),
    ]


def _breakpoints_hit(event: Event) -> Iterator[str]:
    """The entries of `BREAKPOINTS` that an event matches."""
    yield event.type
    if isinstance(event, StateEntered):
        yield f"player is {event.state}"
    elif isinstance(event, StageEntered):
        yield f"stage is {event.stage}"
    elif isinstance(event, EnemyChanged):
        yield f"enemy is {event.new}"


def _details(event: Event) -> str:
    fields = {name: value for name, value in asdict(event).items() if name not in HIDDEN_FIELDS}
    fields = dict(sorted(fields.items(), key=lambda field: field[0] in ("pattern", "effect", "actor")))
    if isinstance(event, simulation.Refused):
        fields["why"] = event.why.reason
    return "  ".join(
        f"{name}={value:.3g}" if isinstance(value, float) else f"{name}={value}"
        for name, value in fields.items()
        if value is not None
    )


@dataclass
class EventsPanel(Panel):
    title = N_("Events")
    side = "right"

    game: Game
    pacer: Pacer
    ui: Widgets

    def __post_init__(self) -> None:
        self.lines: deque[tuple[int, str, str]] = deque(maxlen=MAX_KEPT)  # Tick, type and details, latest first.
        self.filter = ""
        self.breakpoints: list[str] = []
        self._filtered: list[tuple[int, str, str]] | None = None

    def reset_history(self) -> None:
        self.lines.clear()
        self._filtered = None

    def after_tick(self, events: list[Event]) -> None:
        for event in events:
            self.lines.appendleft((self.game.state.tick, event.type, _details(event)))
            self._filtered = None
            if any(name in self.breakpoints for name in _breakpoints_hit(event)):
                self.pacer.paused = True

    def filtered_lines(self) -> list[tuple[int, str, str]]:
        """The lines that contain any of the filter's words, and none of the words written with a minus."""
        if self._filtered is None:
            words = self.filter.casefold().split()
            unwanted = [word[1:] for word in words if word.startswith("-") and word[1:]]
            wanted = [word for word in words if not word.startswith("-")] or [""]

            def passes(text: str) -> bool:
                return any(word in text for word in wanted) and not any(word in text for word in unwanted)

            self._filtered = list(islice((line for line in self.lines if passes(f"{line[1]} {line[2]}")), MAX_SHOWN))
        return self._filtered

    def draw(self) -> None:
        if self.filter != (typed := self.ui.text_box(N_("Filter: hit -state"), self.filter, -em(6.5))):
            self.filter = typed
            self._filtered = None
        imgui.same_line()
        imgui.set_next_item_width(-1)
        if (
            name := self.ui.combo("##Pause on", _("Pause on…"), _breakpoints(self.game.content.registry))
        ) and name not in self.breakpoints:
            self.breakpoints.append(name)
        buttons = {message(N_("{name} ×"), name=name): name for name in self.breakpoints}
        for label in flow_layout(buttons):
            if self.ui.button(label):
                self.breakpoints.remove(buttons[label])
        begin_scroll_area("lines")
        for tick, kind, details in self.filtered_lines():
            imgui.text_disabled(str(tick))
            imgui.same_line(em(2.8))
            imgui.text_colored(
                theme.AMBER if tick == self.game.state.tick else theme.TEXT,
                shortened(kind, imgui.get_content_region_avail().x - em(0.5)),
            )
            if imgui.is_item_visible():
                imgui.set_item_tooltip(f"{kind} {details}")
                imgui.same_line()
                imgui.text_disabled(
                    shortened(details, room) if (room := imgui.get_content_region_avail().x) > em() else ""
                )
        if not self.lines:
            wrapped_text(_("What each tick reports shows here."))
        imgui.end_child()


PANEL = EventsPanel
