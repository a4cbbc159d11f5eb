"""The editor's own actions, grouped by menu. Panels add theirs through `Panel.actions`."""

from collections.abc import Callable, Iterator
from functools import partial

from editor.documents.preferences import Preferences
from editor.documents.workspace import Workspace
from editor.overlay.actions import EditorAction
from editor.overlay.docking import LAYOUTS, Docking
from editor.overlay.game_view import GameView
from editor.overlay.gizmo import GizmoList
from editor.overlay.navigation import Navigator, Visibility
from editor.overlay.palette import CommandPalette
from editor.overlay.save_controller import SaveController
from game.app.pacing import Pacer
from game.app.window import GameWindow
from game.session.game import Game
from game.sim.commands import LoadLevel, SetCheat

SPEEDS = (0.1, 0.25, 0.5, 1.0, 2.0, 4.0)
MIN_ZOOM = 0.75
MAX_ZOOM = 2.0
ZOOM_STEP = 0.125


def edit_actions(
    workspace: Workspace, saver: SaveController, palette: CommandPalette, window: GameWindow
) -> Iterator[EditorAction]:
    yield EditorAction("Save", saver.save, "Ctrl+S")
    yield EditorAction("Undo", workspace.undo, "Ctrl+Z")
    yield EditorAction("Redo", workspace.redo, "Ctrl+Y")
    yield EditorAction("Command palette", palette.open, "Ctrl+P")
    yield EditorAction("Quit", window.on_close, "Ctrl+Q")


def play_actions(game: Game, pacer: Pacer, game_view: GameView, window: GameWindow) -> Iterator[EditorAction]:
    slower = max((speed for speed in SPEEDS if speed < pacer.speed), default=SPEEDS[0])
    faster = min((speed for speed in SPEEDS if speed > pacer.speed), default=SPEEDS[-1])
    yield EditorAction("Restart the room", lambda: game.send(LoadLevel()), "F5")
    yield EditorAction("Resume" if pacer.paused else "Pause", partial(setattr, pacer, "paused", not pacer.paused), "F6")
    yield EditorAction("Step one tick", pacer.step_once, "F7")
    yield EditorAction("Slower", partial(setattr, pacer, "speed", slower), "Minus")
    yield EditorAction("Faster", partial(setattr, pacer, "speed", faster), "Equal")
    yield EditorAction("God mode", lambda: game.send(SetCheat("god", not game.state.cheats.god)))
    if front_end := window.front_end:
        yield EditorAction("Go to the title", front_end.show_title)
    yield EditorAction("Free camera", game_view.toggle_free_camera, "F4")


def view_actions(visibility: Visibility, docking: Docking, preferences: Preferences) -> Iterator[EditorAction]:
    def zoom_by(step: float) -> None:
        preferences.zoom = max(MIN_ZOOM, min(MAX_ZOOM, preferences.zoom + step))

    yield EditorAction("Hide or show the editor", visibility.toggle, "F1")
    for index, name in enumerate(LAYOUTS):
        yield EditorAction(f"{name} layout", partial(docking.switch, name), f"Ctrl+{index + 1}")
    yield EditorAction("Reset this layout", docking.reset)
    yield EditorAction("Larger text", partial(zoom_by, ZOOM_STEP), "Ctrl+Equal")
    yield EditorAction("Smaller text", partial(zoom_by, -ZOOM_STEP), "Ctrl+Minus")


def palette_only_actions(
    docking: Docking, navigator: Navigator, gizmos: GizmoList, workspace: Workspace, game: Game
) -> Iterator[EditorAction]:
    """An action for each panel, gizmo and level. The menu bar lists these in menus of their own."""
    for title in docking.panel_titles:
        yield EditorAction(f"Show {title}", partial(navigator.show_panel, title))
    for name in gizmos.names():
        yield EditorAction(f"Gizmo: {name}", partial(gizmos.toggle, name))
    for level in workspace.content.levels:
        yield EditorAction(f"Open level {level}", partial(game.send, LoadLevel(level)))


MENUS: dict[str, Callable[..., Iterator[EditorAction]]] = {
    "Edit": edit_actions,
    "Play": play_actions,
    "View": view_actions,
}
