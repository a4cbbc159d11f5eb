"""A gizmo is a debug drawing over the game, which the Gizmos menu turns on and off."""

from collections.abc import Callable
from dataclasses import dataclass

from editor.documents.preferences import Preferences
from game.discovery import collect_from_modules


@dataclass(frozen=True)
class Gizmo:
    """The parameters of `draw` are the services that it uses. `Services` supplies them by type."""

    name: str
    draw: Callable[..., None]
    visible_by_default: bool = True


class GizmoList:
    """All the gizmos, and the names of those that are visible."""

    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self.all: list[Gizmo] = [
            gizmo for group in collect_from_modules("editor.overlay.gizmos", "GIZMOS") for gizmo in group
        ]
        self.visible = {
            gizmo.name for gizmo in self.all if preferences.gizmos.get(gizmo.name, gizmo.visible_by_default)
        }

    def toggle(self, name: str) -> None:
        self.visible ^= {name}

    def store_in_preferences(self) -> None:
        self._preferences.gizmos = {gizmo.name: gizmo.name in self.visible for gizmo in self.all}
