"""A log of the simulation's events to filter, and the events and states to pause on."""

from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import get_args

from imgui_bundle import imgui
from msgspec.structs import asdict

from editor.overlay import theme
from editor.overlay.bench import Bench, Panel
from editor.overlay.layout import flow
from editor.overlay.widgets import choose, em, text_box, wrapped
from game.schema.enemies import EnemyState
from game.schema.patterns import STAGES
from game.schema.player import StateName
from game.sim import events as simulation
from game.sim.events import EnemyChanged, Event, StageEntered, StateEntered

KEPT, SHOWN = 2000, 80
UNSAID = ("x", "y", "candidates", "use")
KINDS = [each for each in vars(simulation).values() if isinstance(each, type) and issubclass(each, Event)]
MOMENTS = [
    *sorted(str(kind.__struct_config__.tag) for kind in KINDS if kind not in (Event, simulation.Placed)),
    *(f"player is {state}" for state in get_args(StateName)),
    *(f"stage is {stage}" for stage in STAGES),
    *(f"enemy is {state}" for state in get_args(EnemyState)),
]


def _moments(event: Event) -> Iterator[str]:
    """The entries of `MOMENTS` that an event is."""
    yield event.type
    if isinstance(event, StateEntered):
        yield f"player is {event.state}"
    elif isinstance(event, StageEntered):
        yield f"stage is {event.stage}"
    elif isinstance(event, EnemyChanged):
        yield f"enemy is {event.new}"


def _details(event: Event) -> str:
    facts = {name: value for name, value in asdict(event).items() if name not in UNSAID}
    facts = dict(sorted(facts.items(), key=lambda fact: fact[0] in ("pattern", "effect", "actor")))
    if isinstance(event, simulation.Refused):
        facts["why"] = event.why.reason
    return "  ".join(f"{n}={v:.3g}" if isinstance(v, float) else f"{n}={v}" for n, v in facts.items() if v is not None)


class EventLog(Panel):
    title, side = "Events", "right"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.lines: deque[tuple[int, str, str]] = deque(maxlen=KEPT)  # The latest first.
        self.filter = ""
        self.stops: list[str] = []
        self._shown: list[tuple[int, str, str]] | None = None

    def forget(self) -> None:
        self.lines.clear()
        self._shown = None

    def after_tick(self, events: list[Event]) -> None:
        for event in events:
            self.lines.appendleft((self.bench.game.state.tick, event.type, _details(event)))
            self._shown = None
            if any(moment in self.stops for moment in _moments(event)):
                self.bench.window.pacer.paused = True

    def shown(self) -> list[tuple[int, str, str]]:
        """Lines that have any of the filter's words, and none of those written with a minus."""
        if self._shown is None:
            words = self.filter.casefold().split()
            unwanted = [word[1:] for word in words if word.startswith("-") and word[1:]]
            wanted = [word for word in words if not word.startswith("-")] or [""]

            def passes(text: str) -> bool:
                return any(word in text for word in wanted) and not any(word in text for word in unwanted)

            self._shown = list(islice((line for line in self.lines if passes(f"{line[1]} {line[2]}")), SHOWN))
        return self._shown

    def draw(self) -> None:
        bench = self.bench
        if self.filter != (typed := text_box(bench, "Filter: hit -state", self.filter, -em(6.5))):
            self.filter, self._shown = typed, None
        imgui.same_line()
        imgui.set_next_item_width(-1)
        if (moment := choose(bench, "##Pause on", "Pause on…", MOMENTS)) and moment not in self.stops:
            self.stops.append(moment)
        for label in flow([f"{each} ×" for each in self.stops]):
            if bench.button(label):
                self.stops.remove(label.removesuffix(" ×"))
        imgui.begin_child("lines")
        for tick, kind, details in self.shown():
            imgui.text_disabled(str(tick))
            imgui.same_line(em(2.8))
            imgui.text_colored(theme.AMBER if tick == bench.game.state.tick else theme.TEXT, kind)
            if imgui.is_item_visible():
                imgui.set_item_tooltip(details or kind)
                imgui.same_line()
                imgui.text_disabled(details)
        if not self.lines:
            wrapped("What each tick reports shows here.")
        imgui.end_child()


PANEL = EventLog
