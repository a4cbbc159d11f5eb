"""The Sequence panel: a boss's sequence as a node graph, with the running node and the path to it highlighted."""

from dataclasses import dataclass
from itertools import pairwise

from imgui_bundle import ImVec2, imgui
from imgui_bundle import imgui_node_editor as graph

from editor.documents.defaults import default_value
from editor.documents.workspace import Workspace
from editor.overlay import theme
from editor.overlay.boss_file_picker import BossFilePicker
from editor.overlay.panel import Panel
from editor.overlay.settings_form import SettingsForm
from editor.overlay.widgets import Widgets, begin_scroll_area, em, wrapped_text
from game.language import N_, _, current_language
from game.schema import content_keys as keys
from game.schema.bosses import END, BranchNode, Node, Sequence, SkillNode, WaitNode
from game.schema.first_release import upgraded_sequence
from game.schema.registry import definition_name
from game.session.game import Game
from game.sim.events import Event, SequenceEnded

NODE_COLOURS = {"skill": theme.RED, "wait": theme.BLUE, "branch": theme.TEAL, "arena_event": theme.VIOLET}


def _links_from(sequence: Sequence, node: Node) -> dict[str, str]:
    """The target of each of a node's outgoing links, by the name of the field that holds it."""
    return {**({"then": node.then} if isinstance(node, BranchNode) else {}), "next": sequence.after(node)}


def _columns(sequence: Sequence) -> list[list[str]]:
    """The node ids in columns. Each node is to the right of the earlier nodes that link to it."""
    depths = dict.fromkeys([*(node.id for node in sequence.nodes), END], 0)
    order = list(depths)
    for node in sequence.nodes:
        for target in _links_from(sequence, node).values():
            if target in order[order.index(node.id) + 1 :]:
                depths[target] = max(depths[target], depths[node.id] + 1)
    return [[name for name in order if depths[name] == depth] for depth in range(max(depths.values()) + 1)]


def _node_summary(node: Node) -> str:
    if isinstance(node, BranchNode):
        return f"{node.when}?"
    if isinstance(node, SkillNode):
        return node.skill
    return (
        _("wait {time:g} s").format(time=node.time)
        if isinstance(node, WaitNode)
        else node.event.action.replace("_", " ")
    )


@dataclass
class SequencePanel(Panel):
    title = N_("Sequence")
    side = "bottom"

    game: Game
    workspace: Workspace
    picker: BossFilePicker
    form: SettingsForm
    ui: Widgets

    def __post_init__(self) -> None:
        self.key = ""
        self.selected_node = ""  # The id of the node whose fields are shown.
        self.running_node = ""  # The id of the node that the boss is in.
        self.followed_links: list[tuple[str, str]] = []  # The links followed in the current run, or else the last.
        self._ids: dict[tuple[str, str], int] = {}  # The node editor's numeric id, by node id and part.
        self._arranged_for: object = None  # The sequence, columns and size that the nodes were last arranged for.
        self._frames_to_arrange = 0  # Nodes need a frame to get their sizes, and more for the view to find them.
        config = graph.Config()
        config.settings_file = ""
        self._context = graph.create_editor(config)

    def close(self) -> None:
        graph.destroy_editor(self._context)

    def reset_history(self) -> None:
        self.running_node = ""
        self.followed_links = []

    def after_tick(self, events: list[Event]) -> None:
        boss = self.game.state.room.find_boss(keys.boss_of(self.key)) if self.key else None
        if boss and (run := boss.sequence) and self.key == keys.boss_file(boss.kind, "sequences", run.sequence):
            self.running_node = run.node
            self.followed_links = list(pairwise([*run.recent_nodes, run.node]))
        elif self.running_node:
            if any(isinstance(event, SequenceEnded) and event.reason == "completed" for event in events):
                self.followed_links.append((self.running_node, END))
            self.running_node = ""

    def draw(self) -> None:
        previous_key = self.key
        self.key = self.picker.draw("sequences")
        if not self.key:
            return
        if previous_key != self.key:
            self.running_node = ""
            self.selected_node = ""
            self.followed_links = []
        self._draw_node_buttons()
        sequence = upgraded_sequence(self.workspace.edited_content.one(self.key, Sequence))
        free_size = imgui.get_content_region_avail()
        size = ImVec2(free_size.x * (0.7 if self.selected_node else 1), max(em(4), free_size.y))
        graph.set_current_editor(self._context)
        graph.get_style().set_color_(graph.StyleColor.bg, theme.BACKGROUND)
        graph.get_style().set_color_(graph.StyleColor.grid, theme.PANEL)
        graph.get_style().node_rounding = em(0.3)
        graph.get_style().link_strength = em(2)
        graph.get_style().node_padding = imgui.ImVec4(em(0.3), em(0.15), em(0.3), em(0.15))
        graph.begin("graph", size)
        try:
            self._draw_graph(sequence, (self.key, _columns(sequence), size.x, size.y, current_language()))
        finally:
            graph.end()
        if self.selected_node:
            imgui.same_line()
            begin_scroll_area("fields")
            self.form.draw(f"{self.key}.nodes.{self.selected_node}", scope="node ")
            imgui.end_child()

    def _draw_node_buttons(self) -> None:
        workspace = self.workspace
        nodes = self.form.setting(f"{self.key}.nodes")
        assert nodes and nodes.type.entry
        value_type = nodes.type.entry
        names = [node.id for node in nodes.value]
        if self.selected_node not in names:
            self.selected_node = ""
        imgui.same_line()
        imgui.set_next_item_width(em(6.5))
        tables = {definition_name(table): table for table in value_type.tables}
        if tag := self.ui.combo("##node", _("Add a node"), tables):
            node = default_value(value_type, workspace.edited_content, self.key, names, tables[tag])
            entries = list(workspace.raw_value(nodes.key))
            index = names.index(self.selected_node) + 1 if self.selected_node else len(names)
            entries.insert(index, node | ({"then": END} if "then" in node else {}))
            workspace.edit(nodes.key, entries)
            self.selected_node = node["id"]
        imgui.same_line()
        if not self.selected_node:
            wrapped_text(_("Click a node for its fields. Drag from a dot to link."))
        elif self.ui.button(N_("Remove the node")):
            workspace.edit(f"{nodes.key}.{self.selected_node}", None)

    def _id(self, name: str, part: str = "node") -> int:
        return self._ids.setdefault((name, part), len(self._ids) + 1)

    def _draw_graph(self, sequence: Sequence, layout: object) -> None:
        nodes = {node.id: node for node in sequence.nodes}
        for name in (*nodes, END):
            self._draw_node(name, nodes.get(name))
        for name, node in nodes.items():
            for part, target in _links_from(sequence, node).items():
                if target in nodes or target == END:
                    highlighted = (name, target) in self.followed_links
                    link = graph.LinkId(self._id(name, f"{part} link"))
                    start, end = graph.PinId(self._id(name, part)), graph.PinId(self._id(target, "in"))
                    graph.link(link, start, end, theme.AMBER if highlighted else theme.DIM, 3 if highlighted else 1.5)
        self._handle_new_link()
        if imgui.is_mouse_released(0) and (hovered := graph.get_hovered_node().id()):
            self.selected_node = next((name for name in nodes if self._id(name) == hovered), "")
        elif graph.is_background_clicked():
            self.selected_node = ""
        if layout != self._arranged_for:
            self._arranged_for = layout
            self._frames_to_arrange = 4
        if self._frames_to_arrange:
            self._frames_to_arrange -= 1
            self._arrange(sequence)

    def _arrange(self, sequence: Sequence) -> None:
        x = 0.0
        for index, column in enumerate(_columns(sequence)):
            ids = [graph.NodeId(self._id(name)) for name in column]
            y = em(1.5) * (index % 2 and len(column) < 3)
            for node_id in ids:
                graph.set_node_position(node_id, ImVec2(x, y))
                y += graph.get_node_size(node_id).y + em(0.3)
            x += max((graph.get_node_size(node_id).x for node_id in ids), default=0) + em(1.5)
        graph.navigate_to_content(0)

    def _draw_node(self, name: str, node: Node | None) -> None:
        highlighted = name == self.running_node
        graph.push_style_color(graph.StyleColor.node_bg, theme.SELECTED if highlighted else theme.FRAME)
        graph.push_style_color(graph.StyleColor.node_border, theme.AMBER if highlighted else theme.HOVERED)
        graph.begin_node(graph.NodeId(self._id(name)))
        self._draw_pin(name, "in", "●")
        imgui.same_line()
        imgui.begin_group()
        imgui.text_colored(NODE_COLOURS[node.type] if node else theme.DIM, name)
        self._record_rect(f"node {name}")
        if node:
            summary = _node_summary(node)
            imgui.text(_("{node}, may abort").format(node=summary) if node.abort_when else summary)
        imgui.end_group()
        if node:
            imgui.same_line()
            imgui.begin_group()
            pins = {"then": _("yes ●"), "next": _(" no ●")} if node.type == "branch" else {"next": "●"}
            for part, label in pins.items():
                self._draw_pin(name, part, label)
            imgui.end_group()
        graph.end_node()
        graph.pop_style_color(2)

    def _draw_pin(self, name: str, part: str, label: str) -> None:
        graph.begin_pin(
            graph.PinId(self._id(name, part)), graph.PinKind.input if part == "in" else graph.PinKind.output
        )
        graph.pin_pivot_alignment(ImVec2(part != "in", 0.5))
        imgui.text_disabled(label)
        self._record_rect(f"pin {name} {part}")
        graph.end_pin()

    def _record_rect(self, name: str) -> None:
        top_left, bottom_right = map(graph.canvas_to_screen, (imgui.get_item_rect_min(), imgui.get_item_rect_max()))
        self.ui.rects[name] = top_left.x, top_left.y, bottom_right.x, bottom_right.y

    def _handle_new_link(self) -> None:
        if not graph.begin_create(theme.AMBER, 2):
            return
        start, end = graph.PinId(), graph.PinId()
        if graph.query_new_link(start, end) and start.id() and end.id():
            pins = [pin for pin, number in self._ids.items() if number in (start.id(), end.id())]
            (source, part), (target, target_part) = sorted([pins[0], pins[-1]], key=lambda pin: pin[1] == "in")
            if part == "in" or target_part != "in":
                graph.reject_new_item()
            elif graph.accept_new_item():
                self.workspace.edit(f"{self.key}.nodes.{source}.{part}", target)
        graph.end_create()


PANEL = SequencePanel
