"""A gizmo is a debug drawing over the game, which the Gizmos menu turns on and off."""

from collections.abc import Callable
from dataclasses import dataclass

from editor.documents.messages import Message, message, verbatim
from editor.documents.preferences import Preferences
from game.discovery import collect_from_modules
from game.session.game import Game


@dataclass(frozen=True)
class EditorGizmo:
    """The parameters of `draw` are the services that it uses. `Services` supplies them by type."""

    name: str
    draw: Callable[..., None]
    visible_by_default: bool = True


class GizmoList:
    """All the gizmos, and which are visible. The game's renderer draws those of plug-ins."""

    def __init__(self, preferences: Preferences, game: Game) -> None:
        self._preferences = preferences
        self._game = game
        self.built_in: list[EditorGizmo] = [
            gizmo for group in collect_from_modules("editor.overlay.gizmos", "GIZMOS") for gizmo in group
        ]
        self.visible = {
            gizmo.name for gizmo in self.built_in if preferences.gizmos.get(gizmo.name, gizmo.visible_by_default)
        }
        self._known = {gizmo.name for gizmo in self.built_in}

    def names(self) -> list[str]:
        """A plug-in's gizmo is visible when it first appears, unless the preferences hide it."""
        added = self._game.next_content.registry.gizmos
        self.visible |= {name for name in added.keys() - self._known if self._preferences.gizmos.get(name, True)}
        self._known.update(added)
        return list(dict.fromkeys([*(gizmo.name for gizmo in self.built_in), *added]))

    def label_of(self, name: str) -> Message:
        """A plug-in's gizmo keeps the name that its author gave it."""
        return message(name) if any(gizmo.name == name for gizmo in self.built_in) else verbatim(name)

    def visible_names(self) -> list[str]:
        return [name for name in self.names() if name in self.visible]

    def toggle(self, name: str) -> None:
        self.visible ^= {name}

    def store_in_preferences(self) -> None:
        self._preferences.gizmos |= {name: name in self.visible for name in self.names()}
