"""The Moves panel: the player's moveset as a graph with the live move lit, and one move's stages and windows."""

from dataclasses import dataclass

from imgui_bundle import ImVec2, imgui

from editor.analysis.move_bars import bars_of_move, describe_input, graph_rows, links_of
from editor.analysis.skill_bars import boxes_in_pattern
from editor.documents.messages import message, translated
from editor.documents.workspace import Workspace
from editor.overlay import theme
from editor.overlay.bar_editor import BarEditor
from editor.overlay.game_view import GameView
from editor.overlay.panel import Panel
from editor.overlay.settings_form import SettingsForm
from editor.overlay.widgets import Widgets, begin_scroll_area, draw_arrow, em, wrapped_text
from game.language import N_, _
from game.loading.problems import Problem
from game.schema.declare import DT
from game.schema.moveset import MoveDef, Moveset
from game.session.game import Game
from game.sim.context import TickContext
from game.sim.events import Event


@dataclass
class MovesPanel(Panel):
    title = N_("Moves")
    side = "bottom"

    game: Game
    workspace: Workspace
    game_view: GameView
    bars: BarEditor
    form: SettingsForm
    ui: Widgets

    def __post_init__(self) -> None:
        self.selected = ""  # A move's id.
        self.live = ""  # The id of the move that is running.

    def after_tick(self, events: list[Event]) -> None:
        run = self.game.state.room.player.pattern_run
        running = self.game.content.moves.get(run.pattern) if run else None
        self.live = running.move.id if running else ""

    def draw(self) -> None:
        content = self.workspace.content
        if self.game.state.progress.form not in content.forms or self.game.state.room.world.level not in content.levels:
            return
        tick = TickContext(self.game.state, content)
        moveset = content.move_index.moveset(tick.progress.form, tick.swapped_weapon)
        width = imgui.get_content_region_avail().x
        imgui.begin_child("graph", (min(width * 0.36, em(22)), 0), window_flags=imgui.WindowFlags_.horizontal_scrollbar)
        self._draw_graph(moveset)
        imgui.end_child()
        if (definition := moveset.moves.get(self.selected) or next(iter(moveset.moves.values()), None)) is None:
            return
        self.selected = definition.move.id
        imgui.same_line()
        has_third_column = width > em(48)  # Otherwise the fields go under the bars.
        begin_scroll_area("bars", width * 0.38 * has_third_column)
        self._draw_buttons(definition, moveset)
        self._draw_bars(tick, definition, moveset)
        if has_third_column:
            imgui.end_child()
            imgui.same_line()
            begin_scroll_area("fields")
        clicked = self.bars.selected_key
        is_part = clicked.startswith(f"{definition.key}.") and self.form.setting(clicked)
        self.form.draw(clicked if is_part else definition.key, scope="move ")
        imgui.end_child()

    def _draw_graph(self, moveset: Moveset) -> None:
        """Rows with links have a line each, and the moves with none share lines. A cancel is a violet arrow."""
        corner, free_width = imgui.get_cursor_screen_pos(), imgui.get_content_region_avail().x
        sizes = {name: ImVec2(imgui.calc_text_size(name).x + em(0.7), em(1.2)) for name in moveset.moves}
        positions = {}
        x = y = 0.0
        for row in sorted(graph_rows(moveset), key=lambda row: len(row) == 1):
            if x and (len(row) > 1 or x + sizes[row[0]].x > free_width):
                x, y = 0.0, y + em(1.5)
            for name in row:
                positions[name] = corner + ImVec2(x, y)
                x += sizes[name].x + (em(1.1) if len(row) > 1 else em(0.3))
            x = x if len(row) == 1 else free_width + 1
        for name, position in positions.items():
            definition = moveset.moves[name]
            imgui.set_cursor_screen_pos(position)
            colour = theme.GREEN if name == self.live else theme.SELECTED if name == self.selected else theme.BUTTON
            imgui.push_style_color(imgui.Col_.button, colour)
            if imgui.button(f"{name}##move", sizes[name]):
                self.selected, self.bars.selected_key = name, ""
            imgui.pop_style_color()
            self.ui.record(f"move {name}")
            when = definition.move.when
            condition = "\n" + _("when {condition}").format(condition=when) if when else ""
            imgui.set_item_tooltip(translated(describe_input(definition)) + condition)
        for name, position in positions.items():
            for target, is_cancel in links_of(moveset.moves[name], moveset):
                colour = theme.VIOLET if is_cancel else theme.AMBER
                ends = position + sizes[name] / 2, positions[target] + sizes[target] / 2
                draw_arrow(*ends, (sizes[name] + sizes[target]) / 2, theme.packed(colour))

    def _is_editable(self, definition: MoveDef) -> bool:
        return definition.key.split(".")[-2] == "moves"

    def _draw_buttons(self, definition: MoveDef, moveset: Moveset) -> None:
        if not self._is_editable(definition):
            wrapped_text(_("This move is in the older spelling. Give the form `moves`, or a weapon of its own."))
            return
        if name := self.ui.name_prompt(N_("Add a follow-up…"), N_("A copy that follows this move, called…")):
            self._add_copy(definition, moveset, name, follows=True)
        imgui.same_line()
        if name := self.ui.name_prompt(N_("Copy…"), N_("A copy of this move, called…")):
            self._add_copy(definition, moveset, name, follows=False)

    def _add_copy(self, definition: MoveDef, moveset: Moveset, name: str, follows: bool) -> None:
        """A plain copy is given the next priority, so that it does not clash with its original until it is changed."""
        workspace, key = self.workspace, definition.key.rpartition(".")[0]
        if name in moveset.moves:
            workspace.reject([Problem(message(N_("There is a move called {name} already."), name=name), key)])
            return
        original = workspace.raw_value(definition.key)
        copy = {field: value for field, value in original.items() if field not in ("follows", "name")} | {"id": name}
        copy |= {"opener": False} if follows else {"priority": definition.move.priority + 1}
        link = {f"{definition.key}.follows": [*original.get("follows", ()), {"id": name}]} if follows else {}
        if workspace.edit_all({key: [*workspace.raw_value(key), copy], **link}):
            self.selected, self.bars.selected_key = name, ""

    def _draw_bars(self, tick: TickContext, definition: MoveDef, moveset: Moveset) -> None:
        content, player = self.workspace.content, tick.player
        bars = bars_of_move(content, definition, moveset, self._is_editable(definition))
        boxes = boxes_in_pattern(definition.pattern_key, definition.move.pattern)
        self.game_view.editable_boxes |= {key: (box, player) for key, box in boxes.items()}
        playhead = None
        if self.live == definition.move.id:
            playhead = (player.now - player.move_started_at) * DT
        elif player.combo_from == definition.pattern_key and not self.live:
            playhead = (
                max(bar.end for bar in bars if bar.row == "stages") + (player.now - player.combo_from_ended_at) * DT
            )
        is_in_view = playhead is not None and playhead <= max(bar.end for bar in bars)
        self.bars.tracks.end(self.bars.begin(bars), playhead if is_in_view else None)
        for problem in self.workspace.problems:
            if f"{problem.key}.".startswith(f"{definition.key}."):
                wrapped_text(problem.message, theme.RED if problem.severity == "error" else theme.AMBER)


PANEL = MovesPanel
