"""The base class of the editor's panels."""

from collections.abc import Iterable
from typing import ClassVar, Literal

from editor.overlay.actions import EditorAction
from game.sim.events import Event


class Panel:
    """A dockable window. A module of `panels` exports a subclass as `PANEL`, and each editor builds one instance.

    A subclass is a dataclass whose fields are the services that it uses. `Services` supplies them by type.
    """

    title: ClassVar[str]  # In English, marked with `N_`. It is the panel's id, and its tab shows it translated.
    side: ClassVar[Literal["left", "right", "bottom"]]  # Where it docks in a layout that does not list it.

    def actions(self) -> Iterable[EditorAction]:
        """The actions that the panel adds to the command palette. Called on each use, even if the panel is hidden."""
        return ()

    def reset_history(self) -> None:
        """Called after the game jumps to another tick. `after_tick` then gets the ticks that led up to that one."""

    def after_tick(self, events: list[Event]) -> None:
        """Called after each tick while the editor is open, even if the panel is hidden."""

    def before_draw(self) -> None:
        """Called on each frame while the editor is open, even if the panel is hidden."""

    def draw(self) -> None:
        raise NotImplementedError

    def close(self) -> None:
        """Called once, when the editor closes."""
