"""The clicked enemy's machine as a graph, its rows' truth, its last changes, and buttons that spawn."""

import math
from collections import deque
from collections.abc import Iterator
from functools import partial

from imgui_bundle import ImVec2, imgui

from editor.overlay.bench import Action, Bench, Panel
from editor.overlay.gizmos.pen import GREEN, GREY
from editor.overlay.layout import flow
from game.schema.declare import DT
from game.schema.enemies import EnemyState, Trigger
from game.sim.commands import ForceEnemy, SetCheat, Spawn
from game.sim.enemy.senses import TRIGGERS, Mind
from game.sim.enemy.states import STATES
from game.sim.events import EnemyChanged, Event, RoomEntered

KEPT, SHOWN = 2000, 8  # Changes: of all enemies, and of the one inspected.
GRAPH_LINES = 9  # The graph's height, in lines of text.


class EnemyInspector(Panel):
    title, side = "Enemy", "right"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._changes: deque[tuple[int, EnemyChanged]] = deque(maxlen=KEPT)
        self._placing = ""

    def actions(self) -> Iterator[Action]:
        for kind in self.bench.game.content.enemies:
            yield Action(f"Spawn {kind} at the next click", partial(self._place, kind))

    def forget(self) -> None:
        self._changes.clear()

    def after_tick(self, events: list[Event]) -> None:
        tick = self.bench.game.state.tick
        while self._changes and self._changes[-1][0] >= tick:  # A future that a rewind has replaced.
            self._changes.pop()
        for event in events:
            if isinstance(event, RoomEntered):  # Ids start again.
                self._changes.clear()
            elif isinstance(event, EnemyChanged):
                self._changes.append((tick, event))

    def changes_of(self, enemy: int) -> list[tuple[int, EnemyChanged]]:
        """With their ticks, the latest first."""
        now = self.bench.game.state.tick
        return [(tick, each) for tick, each in reversed(self._changes) if each.enemy == enemy and tick <= now][:SHOWN]

    def draw(self) -> None:
        bench, minds = self.bench, self.bench.game.cast().minds
        mind = next((mind for mind in minds if mind.me.id == bench.selected), None)
        self._spawner()  # First, where the lines that come and go do not move its buttons.
        imgui.separator_text("Inspect")
        imgui.set_next_item_width(-1)
        chosen = _label(mind) if mind else "Click an enemy, or pick one" if minds else "No enemy is in this room"
        if imgui.begin_combo("##enemy", chosen):
            for each in minds:
                if imgui.selectable(_label(each), each is mind)[0]:
                    bench.selected = each.me.id
            imgui.end_combo()
        if mind:
            self._inspect(mind)

    def _spawner(self) -> None:
        bench = self.bench
        placing = bench.on_next_click == self._spawn
        imgui.separator_text(f"Click to place: {self._placing}" if placing else "Spawn")
        for kind in flow(bench.game.content.enemies):
            if bench.button(f"{kind}##spawn"):
                self._place(kind)
        if imgui.checkbox("They act by themselves", bench.game.state.cheats.ai)[0]:
            bench.game.send(SetCheat("ai", not bench.game.state.cheats.ai))

    def _place(self, kind: str) -> None:
        self._placing, self.bench.on_next_click = kind, self._spawn

    def _spawn(self, x: float, y: float) -> None:
        self.bench.game.send(Spawn(self._placing, x, y))

    def _inspect(self, mind: Mind) -> None:
        me = mind.me
        imgui.progress_bar(me.hp / mind.kind.hp, ImVec2(-1, 0), f"hp {me.hp} / {mind.kind.hp}")
        self._graph(mind)
        imgui.text_wrapped(_facts(mind))
        imgui.separator_text(f"Rows of {me.state}")
        for trigger, goal in rows_of(mind, me.state):
            holds = TRIGGERS[trigger](mind)
            shown = imgui.ImVec4(0.3, 0.85, 0.4, 1) if holds else imgui.get_style_color_vec4(imgui.Col_.text_disabled)
            imgui.text_colored(shown, f"{'yes' if holds else 'no'}: {trigger} > {goal}")
        imgui.separator_text("Last changes")
        for tick, change in self.changes_of(me.id):
            imgui.text_wrapped(f"{tick}: {change.old} > {change.new}, {change.trigger}")

    def _graph(self, mind: Mind) -> None:
        """The states are buttons on a ring, and the rows are arrows between them."""
        corner, pen = imgui.get_cursor_screen_pos(), imgui.get_window_draw_list()
        width, height = imgui.get_content_region_avail().x, GRAPH_LINES * imgui.get_text_line_height_with_spacing()
        size = ImVec2(max(imgui.calc_text_size(state).x for state in STATES) + 12, imgui.get_frame_height())
        places = {}
        for index, state in enumerate(STATES):
            turn = math.tau * index / len(STATES)
            across, down = (1 + math.sin(turn)) / 2, (1 - math.cos(turn)) / 2
            places[state] = corner + ImVec2(across * (width - size.x), down * (height - size.y))
        for state, place in places.items():
            for trigger, goal in rows_of(mind, state):
                live = state == mind.me.state
                if goal != state and (live or trigger != "no_health"):
                    colour = GREEN if live and TRIGGERS[trigger](mind) else imgui.get_color_u32(imgui.Col_.text)
                    _arrow(pen, place + size / 2, places[goal] + size / 2, size, colour if live else GREY)
        for state, place in places.items():
            imgui.set_cursor_screen_pos(place)
            imgui.push_style_color(
                imgui.Col_.button, GREEN if state == mind.me.state else imgui.IM_COL32(58, 58, 66, 255)
            )
            if imgui.button(f"{state}##enemy", size):
                self.bench.game.send(ForceEnemy(mind.me.id, state))
            imgui.pop_style_color()
            self.bench.mark(f"enemy state {state}")
            if imgui.begin_item_tooltip():
                imgui.text("\n".join(["Click to force.", *(f"{a} > {b}" for a, b in rows_of(mind, state))]))
                imgui.end_tooltip()
        imgui.set_cursor_screen_pos(corner)
        imgui.dummy(ImVec2(width, height))


def rows_of(mind: Mind, state: EnemyState) -> list[tuple[Trigger, EnemyState]]:
    """In the order that they are checked, with the row that every living state has."""
    own = mind.kind.machine.get(state, {}).items()
    rows = [(trigger, mind.kind.target(goal)) for trigger, goal in own if trigger != "no_health"]
    return [] if state == "dead" else [("no_health", "dead"), *rows]


def _label(mind: Mind) -> str:
    return f"{mind.kind.name} {mind.me.id}"


def _facts(mind: Mind) -> str:
    me = mind.me
    timers = {"staggered": me.stagger, "cooldown": me.cooldown}
    facts = [f"{me.state} for {me.clock * DT:.1f} s", f"target {mind.distance:.1f} away"]
    return ", ".join(facts + [f"{name} {left * DT:.1f} s" for name, left in timers.items() if left])


def _arrow(pen: imgui.ImDrawList, start: ImVec2, end: ImVec2, node: ImVec2, colour: int) -> None:
    """To the edge of a node. It keeps to one side, so that the arrow back does not cover it."""
    length = math.hypot(end.x - start.x, end.y - start.y) or 1.0
    ahead = (end - start) / length
    aside = ImVec2(-ahead.y, ahead.x) * 4
    tip = end + aside - ahead * (4 + 1 / max(2 * abs(ahead.x) / node.x, 2 * abs(ahead.y) / node.y, 0.01))
    pen.add_line(start + aside, tip, colour, 1.5)
    pen.add_triangle_filled(tip, tip - ahead * 9 + aside, tip - ahead * 9 - aside, colour)


PANEL = EnemyInspector
