"""Opens and closes the editor, and brings panels and settings into view."""

from dataclasses import dataclass

from editor.documents.search import setting_at
from editor.documents.workspace import Workspace
from editor.overlay.docking import Docking
from editor.overlay.imgui_input import ImGuiInput
from editor.overlay.selection import Selection
from editor.overlay.widgets import Widgets
from game.session.game import Game
from game.sim.commands import LoadLevel
from game.view.renderer import Renderer


@dataclass
class Visibility:
    """Whether the editor is open. While it is closed, ImGui gets no input and refusals are not explained."""

    imgui_input: ImGuiInput
    game: Game
    renderer: Renderer

    def __post_init__(self) -> None:
        self.is_open = False

    def toggle(self) -> None:
        self.is_open = self.game.explain = not self.is_open
        self.imgui_input.set_enabled(self.is_open)
        self.renderer.preview = None

    def open(self) -> None:
        if not self.is_open:
            self.toggle()


@dataclass
class Navigator:
    """Lets any part of the editor send the designer to a panel or a setting."""

    docking: Docking
    visibility: Visibility
    workspace: Workspace
    game: Game
    selection: Selection
    ui: Widgets

    def __post_init__(self) -> None:
        self.highlighted_key = ""

    def show_panel(self, title: str) -> None:
        """Brings a panel to the front, and opens the editor if it is closed."""
        self.docking.show(title)
        self.visibility.open()

    def replace_panel(self, old_title: str, new_title: str) -> None:
        """Brings the new panel to the front, but only if the old one is in front now."""
        if old_title in self.docking.in_front:
            self.show_panel(new_title)

    def show_setting(self, key: str) -> None:
        """Highlights a setting in the Tuning panel. For a key that does not exist, highlights its nearest parent."""
        if file := next((name for name in self.workspace.maps if f"{key}.".startswith(f"{name}.")), ""):
            self._show_object(file, key.removeprefix(file).removeprefix(".").partition(".")[0])
            return
        while key and not setting_at(self.workspace.edited_content, key):
            key = key.rpartition(".")[0]
        if key:
            self.highlighted_key = self.ui.scroll_target = key
            self.show_panel("Tuning")

    def _show_object(self, map_key: str, object_id: str) -> None:
        """Selects a level object, and goes to its room if the player is in another."""
        if (level := map_key.removeprefix("levels.")) != self.game.state.room.world.level:
            self.game.send(LoadLevel(level))
        self.selection.objects = map_key, [object_id]
        self.show_panel("Level")
