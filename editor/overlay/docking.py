"""Ready layouts, and keeping every panel docked so that none covers the game."""

import re
from collections.abc import Sequence

from imgui_bundle import imgui
from imgui_bundle.imgui import internal

from editor.documents.preferences import Preferences, SavedLayout
from editor.overlay.bench import Panel
from game.view.camera import Pixels

# Each slot in turn takes its share of what is left to the game. `corner` takes a share of the bottom.
SLOTS = {"left": (imgui.Dir.left, 0.27), "bottom": (imgui.Dir.down, 0.32), "right": (imgui.Dir.right, 0.32)}
CORNER = 0.32
LAYOUTS: dict[str, dict[str, tuple[str, ...]]] = {
    "Feel": {
        "left": ("Tuning", "Changes", "Presets"),
        "right": ("Arcs", "Player", "Feedback", "Reach"),
        "bottom": ("Frame meter", "Mixer", "Timeline", "Lab"),
        "corner": ("Why not?", "Problems"),
    },
    "Boss": {
        "left": ("Tuning", "Changes", "Problems"),
        "right": ("Boss", "Player", "Why not?"),
        "bottom": ("Skill", "Sequence", "Frame meter", "Timeline", "Lab"),
    },
    "Debug": {
        "left": ("Player", "Enemy", "Boss", "Tuning"),
        "right": ("Events", "Problems", "Changes"),
        "bottom": ("Plots", "Timeline", "Mixer", "Lab", "Speed"),
        "corner": ("Why not?",),
    },
}
FLAGS = (
    imgui.DockNodeFlags_.passthru_central_node.value
    | imgui.DockNodeFlags_.no_docking_over_central_node.value
    | internal.DockNodeFlagsPrivate_.no_close_button.value
)


def _titles(layout: dict[str, tuple[str, ...]]) -> list[str]:
    return [title for titles in layout.values() for title in titles]


class Docking:
    def __init__(self, panels: Sequence[Panel], preferences: Preferences) -> None:
        self.layout = preferences.layout if preferences.layout in LAYOUTS else "Feel"
        self.closed: set[str] = set()
        self.area: Pixels | None = None  # What is left for the game.
        self.to_front: list[str] = []
        self._preferences, self._sides = preferences, {panel.title: panel.side for panel in panels}
        self._nodes: dict[str, int] = {}  # Where each panel is docked; 0 if it floats.
        self._size: tuple[int, int] | None = None  # Of the window that the docks are laid out for.
        self._fresh = self._just_built = False

    def switch(self, layout: str) -> None:
        self.remember()
        self.layout = self._preferences.layout = layout
        self._size = None

    def reset(self) -> None:
        self._preferences.saved_layouts.pop(self.layout, None)
        self._size = None

    def show(self, title: str) -> None:
        self.closed.discard(title)
        self.to_front.append(title)

    def remember(self) -> None:
        if self._size:
            docking = imgui.save_ini_settings_to_memory()
            self._preferences.saved_layouts[self.layout] = SavedLayout(docking, self._size, sorted(self.closed))

    def before_frame(self, size: tuple[int, int]) -> None:
        """Brings back a layout as it was left. Docks keep their shares of a window that has changed its size."""
        if size == self._size:
            return
        self.remember()
        self._size, self._nodes = size, {}
        left = self._preferences.saved_layouts.get(self.layout)
        self._fresh = left is None
        if left:
            across, down = size[0] / max(1, left.window_size[0]), size[1] / max(1, left.window_size[1])

            def scaled(found: re.Match[str]) -> str:
                return f"SizeRef={round(int(found[1]) * across)},{round(int(found[2]) * down)}"

            for _ in range(2):  # ImGui would put the tabs that showed in the last two frames before the rest.
                imgui.new_frame()
                imgui.end_frame()
            imgui.load_ini_settings_from_memory(re.sub(r"SizeRef=(\d+),(\d+)", scaled, left.imgui_ini))
            self.closed = set(left.closed_panels)

    def dock_space(self) -> None:
        root, viewport = imgui.get_id("docks"), imgui.get_main_viewport()
        self._just_built, self._fresh = self._fresh, False
        if self._just_built:
            self._build(root)
        elif not imgui.is_mouse_down(0):
            for title in [title for title, node in self._nodes.items() if not node and title not in self.closed]:
                self._nodes[title] = self._home(title, root)
                internal.dock_builder_dock_window(title, self._nodes[title])
        imgui.dock_space_over_viewport(root, flags=FLAGS)
        if node := internal.dock_builder_get_central_node(root):
            bottom = viewport.size.y - node.pos.y - node.size.y
            self.area = int(node.pos.x), int(bottom), max(1, int(node.size.x)), max(1, int(node.size.y))

    def note(self, title: str) -> None:
        """Called inside each panel's window."""
        self._nodes[title] = imgui.get_window_dock_id() if imgui.is_window_docked() else 0
        if self._just_built:
            internal.get_current_window().dock_order = self._rank(title)

    def bring_forward(self, titles: list[str]) -> None:
        """Selects each panel's tab, once it has one."""
        for title in titles:
            window = internal.find_window_by_name(title)
            if window and window.dock_node and window.dock_node.tab_bar and not window.appearing:
                window.dock_node.tab_bar.next_selected_tab_id = window.tab_id
                imgui.set_window_focus(title)  # Or a neighbour that has the focus would stay in front.
            elif title in self._sides and title not in self.closed:
                self.to_front.append(title)

    def in_order(self, panels: Sequence[Panel]) -> list[Panel]:
        """The open panels, as their tabs should first stand."""
        return sorted((each for each in panels if each.title not in self.closed), key=lambda p: self._rank(p.title))

    def _rank(self, title: str) -> int:
        return [*_titles(LAYOUTS[self.layout]), title].index(title)

    def _slot(self, title: str) -> str:
        return next((slot for slot, titles in LAYOUTS[self.layout].items() if title in titles), self._sides[title])

    def _build(self, root: int) -> None:
        layout, nodes, middle = LAYOUTS[self.layout], {}, root
        internal.dock_builder_remove_node(root)
        internal.dock_builder_add_node(root, internal.DockNodeFlagsPrivate_.dock_space.value)
        internal.dock_builder_set_node_size(root, imgui.get_main_viewport().work_size)
        for slot, (direction, share) in SLOTS.items():
            split = internal.dock_builder_split_node(middle, direction, share)
            nodes[slot], middle = split.id_at_dir, split.id_at_opposite_dir
        if "corner" in layout:
            split = internal.dock_builder_split_node(nodes["bottom"], imgui.Dir.right, CORNER)
            nodes["corner"], nodes["bottom"] = split.id_at_dir, split.id_at_opposite_dir
        for title in self._sides:
            internal.dock_builder_dock_window(title, nodes[self._slot(title)])
        known = {title for each in LAYOUTS.values() for title in _titles(each)}
        self.closed = known - {*_titles(layout), *self.to_front}
        self.to_front[:0] = [titles[0] for titles in layout.values() if titles[0] in self._sides]

    def _home(self, title: str, root: int) -> int:
        """A dock for a panel that floats: that of its neighbours, or a new one beside the game."""
        for other, node in self._nodes.items():
            if node and other not in self.closed and self._slot(other) == self._slot(title):
                return node
        middle = internal.dock_builder_get_central_node(root)
        assert middle
        return internal.dock_builder_split_node(middle.id_, *SLOTS[self._sides[title]]).id_at_dir
