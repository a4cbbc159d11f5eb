"""The Enemy panel: the selected enemy's state machine as a graph, its recent transitions, and spawn buttons."""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from imgui_bundle import ImVec2, imgui

from editor.documents.messages import joined, message, translated, verbatim
from editor.overlay.actions import EditorAction
from editor.overlay.game_view import GameView
from editor.overlay.painter import GREEN, GREY
from editor.overlay.panel import Panel
from editor.overlay.selection import Selection
from editor.overlay.widgets import Widgets, draw_arrow, flow_layout, imgui_label, wrapped_text
from game.language import N_, _
from game.schema.declare import DT
from game.session.game import Game
from game.sim import conditions
from game.sim.commands import ForceEnemyState, SetCheat, Spawn
from game.sim.context import EnemyContext
from game.sim.enemy.senses import distance_to_player
from game.sim.events import EnemyChanged, Event, RoomEntered

MAX_KEPT = 2000  # Transitions, of all enemies together.
MAX_SHOWN = 8  # Transitions of the selected enemy.
GRAPH_LINES = 9  # The graph's height, in lines of text.


@dataclass
class EnemyPanel(Panel):
    title = N_("Enemy")
    side = "right"

    game: Game
    selection: Selection
    game_view: GameView
    ui: Widgets

    def __post_init__(self) -> None:
        self._transitions: deque[tuple[int, EnemyChanged]] = deque(maxlen=MAX_KEPT)
        self._kind_to_spawn = ""

    def actions(self) -> Iterator[EditorAction]:
        for kind in self.game.content.enemies:
            yield EditorAction(
                message(N_("Spawn {kind} at the next click"), kind=kind), partial(self._spawn_at_next_click, kind)
            )

    def reset_history(self) -> None:
        self._transitions.clear()

    def after_tick(self, events: list[Event]) -> None:
        tick = self.game.state.tick
        while self._transitions and self._transitions[-1][0] >= tick:  # A rewind has replaced these ticks.
            self._transitions.pop()
        for event in events:
            if isinstance(event, RoomEntered):  # Actor ids start again in each room.
                self._transitions.clear()
            elif isinstance(event, EnemyChanged):
                self._transitions.append((tick, event))

    def transitions_of(self, enemy: int) -> list[tuple[int, EnemyChanged]]:
        """An enemy's recent transitions with their ticks, the latest first."""
        now = self.game.state.tick
        return [
            (tick, transition)
            for tick, transition in reversed(self._transitions)
            if transition.enemy == enemy and tick <= now
        ][:MAX_SHOWN]

    def draw(self) -> None:
        enemy_contexts = self.game.context().enemy_contexts()
        enemy_ctx = next(
            (enemy_ctx for enemy_ctx in enemy_contexts if enemy_ctx.actor.id == self.selection.actor_id), None
        )
        self._draw_spawn_buttons()  # Drawn first, so that the lines that come and go do not move its buttons.
        imgui.separator_text(_("Inspect"))
        imgui.set_next_item_width(-1)
        preview = (
            self.selection.label_of(enemy_ctx.actor)
            if enemy_ctx
            else _("Click an enemy, or pick one")
            if enemy_contexts
            else _("No enemy is in this room")
        )
        if imgui.begin_combo("##enemy", preview):
            for other in enemy_contexts:
                if imgui.selectable(imgui_label(verbatim(self.selection.label_of(other.actor))), other is enemy_ctx)[0]:
                    self.selection.actor_id = other.actor.id
            imgui.end_combo()
        if enemy_ctx:
            self._draw_inspector(enemy_ctx)

    def _draw_spawn_buttons(self) -> None:
        placing = self.game_view.on_next_click == self._spawn
        imgui.separator_text(_("Click to place: {name}").format(name=self._kind_to_spawn) if placing else _("Spawn"))
        for kind in flow_layout(self.game.content.enemies, are_names=True):
            if self.ui.button(verbatim(kind), "spawn"):
                self._spawn_at_next_click(kind)
        if self.ui.checkbox(N_("They act by themselves"), self.game.state.cheats.ai):
            self.game.send(SetCheat("ai", not self.game.state.cheats.ai))

    def _spawn_at_next_click(self, kind: str) -> None:
        self._kind_to_spawn = kind
        self.game_view.on_next_click = self._spawn

    def _spawn(self, x: float, y: float) -> None:
        self.game.send(Spawn(self._kind_to_spawn, x, y))

    def _draw_inspector(self, enemy_ctx: EnemyContext) -> None:
        enemy = enemy_ctx.actor
        imgui.progress_bar(
            enemy.hp / enemy_ctx.definition.hp,
            ImVec2(-1, 0),
            _("hp {hp} / {most}").format(hp=enemy.hp, most=enemy_ctx.definition.hp),
        )
        self._draw_graph(enemy_ctx)
        imgui.text_wrapped(_status_text(enemy_ctx))
        imgui.separator_text(_("Rows of {state}").format(state=enemy.state))
        for trigger, target in _transitions_from(enemy_ctx, enemy.state):
            holds = conditions.holds(enemy_ctx, trigger)
            colour = imgui.ImVec4(0.3, 0.85, 0.4, 1) if holds else imgui.get_style_color_vec4(imgui.Col_.text_disabled)
            answer = _("yes") if holds else _("no")
            wrapped_text(f"{answer}: {trigger} > {target}", colour)
        imgui.separator_text(_("Last changes"))
        for tick, transition in self.transitions_of(enemy.id):
            imgui.text_wrapped(f"{tick}: {transition.old} > {transition.new}, {transition.trigger}")

    def _draw_graph(self, enemy_ctx: EnemyContext) -> None:
        """Draws the states as buttons on a ring, and the transitions as arrows between them."""
        states = enemy_ctx.content.registry.enemy_states
        corner = imgui.get_cursor_screen_pos()
        width, height = imgui.get_content_region_avail().x, GRAPH_LINES * imgui.get_text_line_height_with_spacing()
        size = ImVec2(max(imgui.calc_text_size(state).x for state in states) + 12, imgui.get_frame_height())
        positions = {}
        for index, state in enumerate(states):
            angle = math.tau * index / len(states)
            x_share, y_share = (1 + math.sin(angle)) / 2, (1 - math.cos(angle)) / 2
            positions[state] = corner + ImVec2(x_share * (width - size.x), y_share * (height - size.y))
        for state, position in positions.items():
            for trigger, target in _transitions_from(enemy_ctx, state):
                is_current = state == enemy_ctx.actor.state
                if target != state and (is_current or trigger != "no_health"):
                    colour = (
                        GREEN
                        if is_current and conditions.holds(enemy_ctx, trigger)
                        else imgui.get_color_u32(imgui.Col_.text)
                    )
                    draw_arrow(
                        position + size / 2,
                        positions[target] + size / 2,
                        size,
                        colour if is_current else GREY,
                    )
        for state, position in positions.items():
            imgui.set_cursor_screen_pos(position)
            imgui.push_style_color(
                imgui.Col_.button, GREEN if state == enemy_ctx.actor.state else imgui.IM_COL32(58, 58, 66, 255)
            )
            if imgui.button(f"{state}##enemy", size):
                self.game.send(ForceEnemyState(enemy_ctx.actor.id, state))
            imgui.pop_style_color()
            self.ui.record(f"enemy state {state}")
            if imgui.begin_item_tooltip():
                imgui.text_wrapped(
                    "\n".join(
                        [
                            _("Click to force."),
                            *(f"{trigger} > {target}" for trigger, target in _transitions_from(enemy_ctx, state)),
                        ]
                    )
                )
                imgui.end_tooltip()
        imgui.set_cursor_screen_pos(corner)
        imgui.dummy(ImVec2(width, height))


def _transitions_from(enemy_ctx: EnemyContext, state: str) -> list[tuple[str, str]]:
    """A state's transitions in the order that they are checked, starting with the death that all living states have."""
    own = enemy_ctx.definition.machine.get(state, {}).items()
    rows = [(trigger, enemy_ctx.definition.next_state(target)) for trigger, target in own if trigger != "no_health"]
    return [] if state == "dead" else [("no_health", "dead"), *rows]


def _status_text(enemy_ctx: EnemyContext) -> str:
    enemy = enemy_ctx.actor
    timers = {_("staggered"): enemy.stagger, _("cooldown"): enemy.cooldown}
    facts = [
        _("{state} for {time:.1f} s").format(state=enemy.state, time=enemy.clock * DT),
        _("target {distance:.1f} away").format(distance=distance_to_player(enemy_ctx)),
    ]
    timed = [
        _("{timer} {time:.1f} s").format(timer=name, time=ticks_left * DT)
        for name, ticks_left in timers.items()
        if ticks_left
    ]
    return translated(joined(facts + timed))


PANEL = EnemyPanel
