"""What the editor itself can be told to do, grouped as its menus show it."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from editor.overlay.bench import Action
from editor.overlay.docking import LAYOUTS
from game.sim.commands import GoTo, SetCheat

if TYPE_CHECKING:
    from editor.overlay.editor import Editor

SPEEDS = (0.1, 0.25, 0.5, 1.0, 2.0, 4.0)


def editing(editor: "Editor") -> Iterator[Action]:
    workspace = editor.bench.workspace
    yield Action("Save", editor.save, "Ctrl+S")
    yield Action("Undo", workspace.undo, "Ctrl+Z")
    yield Action("Redo", workspace.redo, "Ctrl+Y")
    yield Action("Command palette", editor.palette.open, "Ctrl+P")
    yield Action("Quit", editor.window.on_close, "Ctrl+Q")


def playing(editor: "Editor") -> Iterator[Action]:
    game, pacer = editor.bench.game, editor.window.pacer
    slower = max((speed for speed in SPEEDS if speed < pacer.speed), default=SPEEDS[0])
    faster = min((speed for speed in SPEEDS if speed > pacer.speed), default=SPEEDS[-1])
    yield Action("Restart the room", lambda: game.send(GoTo()), "F5")
    yield Action("Resume" if pacer.paused else "Pause", partial(setattr, pacer, "paused", not pacer.paused), "F6")
    yield Action("Step one tick", pacer.step_once, "F7")
    yield Action("Slower", partial(setattr, pacer, "speed", slower), "Minus")
    yield Action("Faster", partial(setattr, pacer, "speed", faster), "Equal")
    yield Action("God mode", lambda: game.send(SetCheat("god", not game.state.cheats.god)))
    if shell := editor.window.shell:
        yield Action("Go to the title", shell.show_title)
    yield Action("Free camera", editor.view.toggle_free_camera, "F4")


def viewing(editor: "Editor") -> Iterator[Action]:
    preferences = editor.bench.preferences
    yield Action("Hide or show the editor", editor.toggle, "F1")
    for index, name in enumerate(LAYOUTS):
        yield Action(f"{name} layout", partial(editor.docking.switch, name), f"Ctrl+{index + 1}")
    yield Action("Reset this layout", editor.docking.reset)
    yield Action("Larger text", partial(setattr, preferences, "zoom", min(2.0, preferences.zoom + 0.125)), "Ctrl+Equal")
    yield Action(
        "Smaller text", partial(setattr, preferences, "zoom", max(0.75, preferences.zoom - 0.125)), "Ctrl+Minus"
    )


def places(editor: "Editor") -> Iterator[Action]:
    """Those that have menus of their own."""
    bench = editor.bench
    for panel in editor.panels:
        yield Action(f"Show {panel.title}", partial(editor.show, panel.title))
    for gizmo in editor.gizmos:
        yield Action(f"Gizmo: {gizmo.name}", partial(bench.gizmos.symmetric_difference_update, {gizmo.name}))
    for level in bench.workspace.content.levels:
        yield Action(f"Open level {level}", partial(bench.game.send, GoTo(level)))


MENUS = {"Edit": editing, "Play": playing, "View": viewing}
