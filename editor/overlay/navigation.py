"""Opens and closes the editor, and brings panels and settings into view."""

from dataclasses import dataclass

from editor.documents.search import setting_at
from editor.documents.workspace import Workspace
from editor.overlay.bridge import Bridge
from editor.overlay.docking import Docking
from editor.overlay.widgets import Widgets
from game.session.game import Game
from game.view.picture import Picture


@dataclass
class Visibility:
    """Whether the editor is open. While it is closed, ImGui gets no input and refusals are not explained."""

    bridge: Bridge
    game: Game
    picture: Picture

    def __post_init__(self) -> None:
        self.is_open = False

    def toggle(self) -> None:
        self.is_open = self.game.explain = not self.is_open
        self.bridge.listen(self.is_open)
        self.picture.preview = None

    def open(self) -> None:
        if not self.is_open:
            self.toggle()


@dataclass
class Navigator:
    """Lets any part of the editor send the designer to a panel or a setting."""

    docking: Docking
    visibility: Visibility
    workspace: Workspace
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
        while key and not setting_at(self.workspace.edited_content, key):
            key = key.rpartition(".")[0]
        if key:
            self.highlighted_key = self.ui.scroll_target = key
            self.show_panel("Tuning")
