"""A boss's sequence as a graph, with the running node and the way that it came lit."""

from itertools import pairwise

from imgui_bundle import ImVec2, imgui
from imgui_bundle import imgui_node_editor as graph

from editor.documents.defaults import default_value
from editor.overlay import theme
from editor.overlay.bench import Bench, Panel
from editor.overlay.boss_files import pick_boss_file
from editor.overlay.forms import Form
from editor.overlay.widgets import choose, em, wrapped
from game.loading.validation import tag_of
from game.schema.bosses import END, BranchNode, Node, Sequence, SkillNode, WaitNode
from game.sim.events import Event, SequenceEnded

COLOURS = {"skill": theme.RED, "wait": theme.BLUE, "branch": theme.TEAL, "arena_event": theme.VIOLET}


def exits(sequence: Sequence, node: Node) -> dict[str, str]:
    """Where each of a node's ways out leads, by the field that says so."""
    return {**({"then": node.then} if isinstance(node, BranchNode) else {}), "next": sequence.after(node)}


def _columns(sequence: Sequence) -> list[list[str]]:
    """Each node stands right of those earlier in the list that lead to it."""
    depths = dict.fromkeys([*(node.id for node in sequence.nodes), END], 0)
    order = list(depths)
    for node in sequence.nodes:
        for target in exits(sequence, node).values():
            if target in order[order.index(node.id) + 1 :]:
                depths[target] = max(depths[target], depths[node.id] + 1)
    return [[name for name in order if depths[name] == depth] for depth in range(max(depths.values()) + 1)]


def _summary(node: Node) -> str:
    if isinstance(node, BranchNode):
        ask = node.condition
        return f"{'not ' * ask.negate}{ask.ask.replace('_', ' ')}{f' {ask.value:g}' * bool(ask.value)}?"
    if isinstance(node, SkillNode):
        return node.skill
    return f"wait {node.time:g} s" if isinstance(node, WaitNode) else node.event.action.replace("_", " ")


class SequenceGraph(Panel):
    title, side = "Sequence", "bottom"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.key = self.opened = ""
        self.running = ""  # The node.
        self.taken: list[tuple[str, str]] = []  # The links, in this run or the last.
        self._form = Form(bench)
        self._ids: dict[tuple[str, str], int] = {}  # For each node's name and part.
        self._placed: object = None
        self._settling = 0  # Frames until the nodes have sizes, and then places to look at.
        config = graph.Config()
        config.settings_file = ""
        self._context = graph.create_editor(config)

    def close(self) -> None:
        graph.destroy_editor(self._context)

    def forget(self) -> None:
        self.running, self.taken = "", []

    def after_tick(self, events: list[Event]) -> None:
        boss = self.bench.game.state.room.boss
        if boss and (run := boss.sequence) and self.key == f"bosses.{boss.kind}.sequences.{run.sequence}":
            self.running, self.taken = run.node, list(pairwise([*run.trail, run.node]))
        elif self.running:
            completed = any(isinstance(each, SequenceEnded) and each.reason == "completed" for each in events)
            self.running, self.taken = "", self.taken + [(self.running, END)] * completed

    def draw(self) -> None:
        last, self.key = self.key, pick_boss_file(self.bench, "sequences", self.key)
        if not self.key:
            return
        if last != self.key:
            self.running, self.opened, self.taken = "", "", []
        self._node_buttons()
        sequence = self.bench.workspace.edited_content.one(self.key, Sequence)
        room = imgui.get_content_region_avail()
        size = ImVec2(room.x * (0.7 if self.opened else 1), max(em(4), room.y))
        graph.set_current_editor(self._context)
        graph.get_style().set_color_(graph.StyleColor.bg, theme.NIGHT)
        graph.get_style().set_color_(graph.StyleColor.grid, theme.PANEL)
        graph.get_style().node_rounding, graph.get_style().link_strength = em(0.3), em(2)
        graph.get_style().node_padding = imgui.ImVec4(em(0.3), em(0.15), em(0.3), em(0.15))
        graph.begin("graph", size)
        try:
            self._graph(sequence, (self.key, _columns(sequence), size.x, size.y))
        finally:
            graph.end()
        if self.opened:
            imgui.same_line()
            imgui.begin_child("fields")
            self._form.draw(f"{self.key}.nodes.{self.opened}", scope="node ")
            imgui.end_child()

    def _node_buttons(self) -> None:
        bench, workspace, nodes = self.bench, self.bench.workspace, self._form.setting(f"{self.key}.nodes")
        assert nodes and nodes.shape.entry
        shape, names = nodes.shape.entry, [node.id for node in nodes.value]
        self.opened *= self.opened in names
        imgui.same_line()
        imgui.set_next_item_width(em(6.5))
        tables = {tag_of(table): table for table in shape.tables}
        if tag := choose(bench, "##node", "Add a node", tables):
            node = default_value(shape, workspace.edited_content, self.key, names, tables[tag])
            entries = list(workspace.raw_value(nodes.key))
            at = names.index(self.opened) + 1 if self.opened else len(names)
            entries.insert(at, node | ({"then": END} if "then" in node else {}))
            workspace.edit(nodes.key, entries)
            self.opened = node["id"]
        imgui.same_line()
        if not self.opened:
            wrapped("Click a node for its fields. Drag from a dot to link.")
        elif bench.button("Remove the node"):
            workspace.edit(f"{nodes.key}.{self.opened}", None)

    def _id(self, name: str, part: str = "node") -> int:
        return self._ids.setdefault((name, part), len(self._ids) + 1)

    def _graph(self, sequence: Sequence, layout: object) -> None:
        nodes = {node.id: node for node in sequence.nodes}
        for name in (*nodes, END):
            self._node(name, nodes.get(name))
        for name, node in nodes.items():
            for part, target in exits(sequence, node).items():
                if target in nodes or target == END:
                    lit, link = (name, target) in self.taken, graph.LinkId(self._id(name, f"{part} link"))
                    start, end = graph.PinId(self._id(name, part)), graph.PinId(self._id(target, "in"))
                    graph.link(link, start, end, theme.AMBER if lit else theme.DIM, 3 if lit else 1.5)
        self._take_new_link()
        if imgui.is_mouse_released(0) and (hovered := graph.get_hovered_node().id()):
            self.opened = next((name for name in nodes if self._id(name) == hovered), "")
        elif graph.is_background_clicked():
            self.opened = ""
        if layout != self._placed:
            self._placed, self._settling = layout, 4
        if self._settling:
            self._settling -= 1
            self._arrange(sequence)

    def _arrange(self, sequence: Sequence) -> None:
        x = 0.0
        for index, column in enumerate(_columns(sequence)):
            ids, y = [graph.NodeId(self._id(name)) for name in column], em(1.5) * (index % 2 and len(column) < 3)
            for each in ids:
                graph.set_node_position(each, ImVec2(x, y))
                y += graph.get_node_size(each).y + em(0.3)
            x += max((graph.get_node_size(each).x for each in ids), default=0) + em(1.5)
        graph.navigate_to_content(0)

    def _node(self, name: str, node: Node | None) -> None:
        lit = name == self.running
        graph.push_style_color(graph.StyleColor.node_bg, theme.CHOSEN if lit else theme.WELL)
        graph.push_style_color(graph.StyleColor.node_border, theme.AMBER if lit else theme.LIT)
        graph.begin_node(graph.NodeId(self._id(name)))
        self._pin(name, "in", "●")
        imgui.same_line()
        imgui.begin_group()
        imgui.text_colored(COLOURS[node.type] if node else theme.DIM, name)
        self._mark(f"node {name}")
        if node:
            imgui.text(_summary(node) + ", may abort" * bool(node.abort))
        imgui.end_group()
        if node:
            imgui.same_line()
            imgui.begin_group()
            for part, label in {"then": "yes ●", "next": " no ●"}.items() if node.type == "branch" else [("next", "●")]:
                self._pin(name, part, label)
            imgui.end_group()
        graph.end_node()
        graph.pop_style_color(2)

    def _pin(self, name: str, part: str, label: str) -> None:
        graph.begin_pin(
            graph.PinId(self._id(name, part)), graph.PinKind.input if part == "in" else graph.PinKind.output
        )
        graph.pin_pivot_alignment(ImVec2(part != "in", 0.5))
        imgui.text_disabled(label)
        self._mark(f"pin {name} {part}")
        graph.end_pin()

    def _mark(self, name: str) -> None:
        low, high = map(graph.canvas_to_screen, (imgui.get_item_rect_min(), imgui.get_item_rect_max()))
        self.bench.places[name] = low.x, low.y, high.x, high.y

    def _take_new_link(self) -> None:
        if not graph.begin_create(theme.AMBER, 2):
            return
        start, end = graph.PinId(), graph.PinId()
        if graph.query_new_link(start, end) and start.id() and end.id():
            pins = [pin for pin, number in self._ids.items() if number in (start.id(), end.id())]
            (source, part), (target, into) = sorted([pins[0], pins[-1]], key=lambda pin: pin[1] == "in")
            if part == "in" or into != "in":
                graph.reject_new_item()
            elif graph.accept_new_item():
                self.bench.workspace.edit(f"{self.key}.nodes.{source}.{part}", target)
        graph.end_create()


PANEL = SequenceGraph
