"""The editor's own actions, grouped by menu. Panels add theirs through `Panel.actions`."""

from collections.abc import Callable, Iterator
from functools import partial

from editor.documents.messages import message
from editor.documents.preferences import Preferences
from editor.documents.workspace import Workspace
from editor.overlay.actions import EditorAction
from editor.overlay.docking import LAYOUTS, Docking
from editor.overlay.game_view import GameView
from editor.overlay.gizmo import GizmoList
from editor.overlay.navigation import Navigator, Visibility
from editor.overlay.new_dialog import NewDialog
from editor.overlay.palette import CommandPalette
from editor.overlay.project_dialog import ProjectDialog
from editor.overlay.save_controller import SaveController
from game.app.pacing import Pacer
from game.app.window import GameWindow
from game.language import N_
from game.session.game import Game
from game.sim.commands import LoadLevel, SetCheat

SPEEDS = (0.1, 0.25, 0.5, 1.0, 2.0, 4.0)
MIN_ZOOM = 0.75
MAX_ZOOM = 2.0
ZOOM_STEP = 0.125


def file_actions(
    new: NewDialog, projects: ProjectDialog, saver: SaveController, window: GameWindow
) -> Iterator[EditorAction]:
    yield from new.actions()
    yield EditorAction(N_("Save"), saver.save, "Ctrl+S")
    yield from projects.actions()
    yield EditorAction(N_("Quit"), window.on_close, "Ctrl+Q")


def edit_actions(workspace: Workspace, palette: CommandPalette) -> Iterator[EditorAction]:
    yield EditorAction(N_("Undo"), workspace.undo, "Ctrl+Z")
    yield EditorAction(N_("Redo"), workspace.redo, "Ctrl+Y")
    yield EditorAction(N_("Command palette"), palette.open, "Ctrl+P")


def play_actions(game: Game, pacer: Pacer, game_view: GameView, window: GameWindow) -> Iterator[EditorAction]:
    slower = max((speed for speed in SPEEDS if speed < pacer.speed), default=SPEEDS[0])
    faster = min((speed for speed in SPEEDS if speed > pacer.speed), default=SPEEDS[-1])
    yield EditorAction(N_("Restart the room"), lambda: game.send(LoadLevel()), "F5")
    yield EditorAction(
        N_("Resume") if pacer.paused else N_("Pause"), partial(setattr, pacer, "paused", not pacer.paused), "F6"
    )
    yield EditorAction(N_("Step one tick"), pacer.step_once, "F7")
    yield EditorAction(N_("Slower"), partial(setattr, pacer, "speed", slower), "Minus")
    yield EditorAction(N_("Faster"), partial(setattr, pacer, "speed", faster), "Equal")
    yield EditorAction(N_("God mode"), lambda: game.send(SetCheat("god", not game.state.cheats.god)))
    if front_end := window.front_end:
        yield EditorAction(N_("Go to the title"), front_end.show_title)
    yield EditorAction(N_("Free camera"), game_view.toggle_free_camera, "F4")


def view_actions(visibility: Visibility, docking: Docking, preferences: Preferences) -> Iterator[EditorAction]:
    def zoom_by(step: float) -> None:
        preferences.zoom = max(MIN_ZOOM, min(MAX_ZOOM, preferences.zoom + step))

    yield EditorAction(N_("Hide or show the editor"), visibility.toggle, "F1")
    for index, name in enumerate(LAYOUTS):
        yield EditorAction(
            message(N_("{name} layout"), name=message(name)), partial(docking.switch, name), f"Ctrl+{index + 1}"
        )
    yield EditorAction(N_("Reset this layout"), docking.reset)
    yield EditorAction(N_("Larger text"), partial(zoom_by, ZOOM_STEP), "Ctrl+Equal")
    yield EditorAction(N_("Smaller text"), partial(zoom_by, -ZOOM_STEP), "Ctrl+Minus")


def palette_only_actions(
    docking: Docking, navigator: Navigator, gizmos: GizmoList, workspace: Workspace, game: Game, new: NewDialog
) -> Iterator[EditorAction]:
    """An action for each panel, gizmo, level and kind of new thing. The menu bar has other ways to these."""
    yield from new.actions_by_kind()
    for title in docking.panel_titles:
        yield EditorAction(message(N_("Show {panel}"), panel=message(title)), partial(navigator.show_panel, title))
    for name in gizmos.names():
        yield EditorAction(message(N_("Gizmo: {name}"), name=gizmos.label_of(name)), partial(gizmos.toggle, name))
    for level in workspace.content.levels:
        yield EditorAction(message(N_("Open level {level}"), level=level), partial(game.send, LoadLevel(level)))


MENUS: dict[str, Callable[..., Iterator[EditorAction]]] = {
    N_("File"): file_actions,
    N_("Edit"): edit_actions,
    N_("Play"): play_actions,
    N_("View"): view_actions,
}
