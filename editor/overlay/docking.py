"""The built-in layouts. Keeps every panel docked, so that none covers the game."""

import re
from collections.abc import Sequence

from imgui_bundle import imgui
from imgui_bundle.imgui import internal

from editor.documents.preferences import Preferences, SavedLayout
from editor.overlay.panel import Panel
from game.language import N_
from game.view.camera import Viewport

# In this order, each slot takes its share of the area that the game still has.
SLOTS = {"left": (imgui.Dir.left, 0.27), "bottom": (imgui.Dir.down, 0.32), "right": (imgui.Dir.right, 0.32)}
CORNER_SHARE = 0.32  # The share of the bottom slot that the `corner` slot takes.
LAYOUTS: dict[str, dict[str, tuple[str, ...]]] = {
    N_("Feel"): {
        "left": ("Tuning", "Changes", "Presets"),
        "right": ("Arcs", "Player", "Feedback"),
        "bottom": ("Frame meter", "Moves", "Mixer", "Timeline", "Plug-ins"),
        "corner": ("Why not?", "Problems"),
    },
    N_("Boss"): {
        "left": ("Tuning", "Changes", "Problems"),
        "right": ("Boss", "Player", "Why not?"),
        "bottom": ("Skill", "Sequence", "Frame meter", "Timeline", "Lab"),
    },
    N_("Debug"): {
        "left": ("Player", "Enemy", "Boss", "Tuning"),
        "right": ("Events", "Changes"),
        "bottom": ("Plots", "Timeline", "Mixer", "Plug-ins", "Speed"),
        "corner": ("Why not?", "Problems"),
    },
    N_("Level"): {
        "left": ("Flags", "Changes", "Tuning"),
        "right": ("Level", "Reach", "Player"),
        "bottom": ("World", "Timeline"),
        "corner": ("Problems",),
    },
    N_("Animation"): {
        "left": ("Tuning", "Changes", "Problems"),
        "right": ("Feedback", "Player"),
        "bottom": ("Animation", "Mixer", "Moves"),
    },
    N_("Lab"): {
        "left": ("Lab", "Tuning", "Presets", "Changes", "Problems"),
        "bottom": ("Timeline", "Skill", "Frame meter"),
    },
}
# For wide tables, and the world's map.
OTHER_SHARES = {"Lab": {"left": 0.48, "bottom": 0.4}, "Level": {"bottom": 0.36}}
DOCK_SPACE_FLAGS = (
    imgui.DockNodeFlags_.passthru_central_node.value
    | imgui.DockNodeFlags_.no_docking_over_central_node.value
    | internal.DockNodeFlagsPrivate_.no_close_button.value
)


def _titles(layout: dict[str, tuple[str, ...]]) -> list[str]:
    return [title for titles in layout.values() for title in titles]


class Docking:
    def __init__(self, panels: Sequence[type[Panel]], preferences: Preferences) -> None:
        self.layout = preferences.layout if preferences.layout in LAYOUTS else "Feel"
        self.closed: set[str] = set()
        self.in_front: set[str] = set()  # The panels whose contents were drawn in the last frame.
        self.game_area: Viewport | None = None  # The part of the window that the panels leave to the game.
        self.panel_titles = [panel.title for panel in panels]
        self._focus_requests: list[str] = []  # The titles of the panels to bring to the front.
        self._preferences = preferences
        self._sides = {panel.title: panel.side for panel in panels}
        self._nodes: dict[str, int] = {}  # The dock node of each panel, or 0 if the panel floats.
        self._window_size: tuple[int, int] | None = None  # The window size that the docks are laid out for.
        self._needs_building = self._just_built = False

    def switch(self, layout: str) -> None:
        self.store_in_preferences()
        self.layout = self._preferences.layout = layout
        self._window_size = None

    def reset(self) -> None:
        """Puts the current layout back to its built-in arrangement."""
        self._preferences.saved_layouts.pop(self.layout, None)
        self._window_size = None

    def show(self, title: str) -> None:
        self.closed.discard(title)
        self._focus_requests.append(title)

    def toggle(self, title: str) -> None:
        """Closes an open panel, or shows a closed one."""
        if title in self.closed:
            self.show(title)
        else:
            self.closed.add(title)

    def take_focus_requests(self) -> list[str]:
        """The panels that `show` was called for since the last frame, to pass to `bring_to_front` once drawn."""
        titles = self._focus_requests
        self._focus_requests = []
        return titles

    def store_in_preferences(self) -> None:
        if self._window_size:
            imgui_ini = imgui.save_ini_settings_to_memory()
            self._preferences.saved_layouts[self.layout] = SavedLayout(
                imgui_ini, self._window_size, sorted(self.closed)
            )

    def before_frame(self, size: tuple[int, int]) -> None:
        """Restores the saved layout after a switch or a resize. Docks keep their shares of the window."""
        if size == self._window_size:
            return
        self.store_in_preferences()
        self._window_size = size
        self._nodes = {}
        saved = self._preferences.saved_layouts.get(self.layout)
        self._needs_building = saved is None
        if saved:
            scale_x, scale_y = size[0] / max(1, saved.window_size[0]), size[1] / max(1, saved.window_size[1])

            def scaled(match: re.Match[str]) -> str:
                return f"SizeRef={round(int(match[1]) * scale_x)},{round(int(match[2]) * scale_y)}"

            for _ in range(2):  # Otherwise ImGui puts the tabs that were drawn in the last two frames before the rest.
                imgui.new_frame()
                imgui.end_frame()
            imgui.load_ini_settings_from_memory(re.sub(r"SizeRef=(\d+),(\d+)", scaled, saved.imgui_ini))
            self.closed = set(saved.closed_panels)

    def draw_dock_space(self) -> None:
        root = imgui.get_id("docks")
        viewport = imgui.get_main_viewport()
        self._just_built = self._needs_building
        self._needs_building = False
        if self._just_built:
            self._build_default_layout(root)
        elif not imgui.is_mouse_down(0):
            for title in [title for title, node in self._nodes.items() if not node and title not in self.closed]:
                self._nodes[title] = self._node_for_floating(title, root)
                internal.dock_builder_dock_window(title, self._nodes[title])
        imgui.dock_space_over_viewport(root, flags=DOCK_SPACE_FLAGS)
        if node := internal.dock_builder_get_central_node(root):
            bottom = viewport.size.y - node.pos.y - node.size.y
            self.game_area = int(node.pos.x), int(bottom), max(1, int(node.size.x)), max(1, int(node.size.y))

    def record_dock(self, title: str) -> None:
        """Records where a panel is docked. Call it inside the panel's window."""
        self._nodes[title] = imgui.get_window_dock_id() if imgui.is_window_docked() else 0
        if self._just_built:
            internal.get_current_window().dock_order = self._tab_order(title)

    def bring_to_front(self, titles: list[str]) -> None:
        """Selects each panel's tab. A panel that has no tab yet is tried again in the next frame."""
        for title in titles:
            window = internal.find_window_by_name(title)
            if window and window.dock_node and window.dock_node.tab_bar and not window.appearing:
                window.dock_node.tab_bar.next_selected_tab_id = window.tab_id
                imgui.set_window_focus(title)  # Otherwise a focused panel in the same dock would stay in front.
            elif title in self._sides and title not in self.closed:
                self._focus_requests.append(title)

    def open_panels(self, panels: Sequence[Panel]) -> list[Panel]:
        """The open panels, in the initial order of their tabs."""
        open_panels = (panel for panel in panels if panel.title not in self.closed)
        return sorted(open_panels, key=lambda panel: self._tab_order(panel.title))

    def _tab_order(self, title: str) -> int:
        return [*_titles(LAYOUTS[self.layout]), title].index(title)

    def _slot_of(self, title: str) -> str:
        return next((slot for slot, titles in LAYOUTS[self.layout].items() if title in titles), self._sides[title])

    def _build_default_layout(self, root: int) -> None:
        layout = LAYOUTS[self.layout]
        nodes = {}
        central_node = root
        internal.dock_builder_remove_node(root)
        internal.dock_builder_add_node(root, internal.DockNodeFlagsPrivate_.dock_space.value)
        internal.dock_builder_set_node_size(root, imgui.get_main_viewport().work_size)
        for slot, (direction, share) in SLOTS.items():
            split = internal.dock_builder_split_node(
                central_node, direction, OTHER_SHARES.get(self.layout, {}).get(slot, share)
            )
            nodes[slot] = split.id_at_dir
            central_node = split.id_at_opposite_dir
        if "corner" in layout:
            split = internal.dock_builder_split_node(nodes["bottom"], imgui.Dir.right, CORNER_SHARE)
            nodes["corner"] = split.id_at_dir
            nodes["bottom"] = split.id_at_opposite_dir
        for title in self._sides:
            internal.dock_builder_dock_window(title, nodes[self._slot_of(title)])
        in_any_layout = {title for slots in LAYOUTS.values() for title in _titles(slots)}
        self.closed = in_any_layout - {*_titles(layout), *self._focus_requests}
        self._focus_requests[:0] = [titles[0] for titles in layout.values() if titles[0] in self._sides]

    def _node_for_floating(self, title: str, root: int) -> int:
        """A dock node for a floating panel: that of another panel in its slot, or else a new one beside the game."""
        for other, node in self._nodes.items():
            if node and other not in self.closed and self._slot_of(other) == self._slot_of(title):
                return node
        central_node = internal.dock_builder_get_central_node(root)
        assert central_node
        return internal.dock_builder_split_node(central_node.id_, *SLOTS[self._sides[title]]).id_at_dir
