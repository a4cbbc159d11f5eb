"""Takes the manual's screenshots in a real window, with the editor as a new user has it."""

import argparse
from collections.abc import Callable
from pathlib import Path

import arcade
from arcade import key
from art.capture_window import CaptureWindow
from benchmarks import scratch_project

from editor.documents.new_project import make_project
from editor.overlay.editor import Editor
from game.schema.declare import DT

IMAGES = Path(__file__).parents[1] / "docs/images"


class EditorWindow(CaptureWindow):
    def __init__(self, root: Path, level: str, layout_key: int) -> None:
        super().__init__(root, level)
        self.editor = Editor(self.window)
        self.window.attach(self.editor)
        self.wait()
        self.press(layout_key, key.MOD_ACCEL)

    def wait(self, frames: int = 4) -> None:
        for _ in range(frames):
            self.window.frame(DT)

    def run(self, script: str) -> None:
        """Plays a script with `;` between its lines, and draws enough frames for the camera and panels to follow."""
        for tick in self.ticks(script):
            if tick % 6 == 0:
                self.window.paint(DT * 6)

    def press(self, symbol: int, modifiers: int = 0) -> None:
        self.window.dispatch_event("on_key_press", symbol, modifiers)
        self.wait(1)
        self.window.dispatch_event("on_key_release", symbol, modifiers)
        self.wait()

    def show(self, panel: str) -> None:
        self.editor.show(panel)
        self.wait()

    def click_at(self, x: float, y: float) -> None:
        self.window.dispatch_event("on_mouse_motion", round(x), round(y), 0, 0)
        self.wait(2)
        for event in ("on_mouse_press", "on_mouse_release"):
            self.window.dispatch_event(event, round(x), round(y), arcade.MOUSE_BUTTON_LEFT, 0)
            self.wait(1)
        self.window.dispatch_event("on_mouse_motion", self.window.width - 1, 1, 0, 0)  # Away from any tooltip.
        self.wait(2)

    def click(self, widget: str, share: float = 0.5) -> None:
        """Clicks a widget, at a share of its width."""
        left, top, right, bottom = self.editor.ui.rects[widget]
        self.click_at(left + (right - left) * share, self.window.height - (top + bottom) / 2)

    def save_and_close(self, file: Path) -> None:
        self.wait(1)
        self.grab().save(file, quality=80, subsampling=0, optimize=True)
        self.editor.close()
        self.renderer.close()
        self.window.close()


def starter(root: Path) -> EditorWindow:
    make_project(root / "starter", from_starter=True)
    window = EditorWindow(root / "starter", "dry_pond", key.KEY_1)
    window.run("30; 30 right; 16 right jump")
    window.window.dispatch_event("on_key_press", key.K, 0)
    window.wait(10)
    return window


def editor(root: Path) -> EditorWindow:
    window = EditorWindow(root, "spider_guard", key.KEY_2)
    window.run("!ai off; !god on; 70 right; 170")
    window.click("swipe")
    window.run("28")
    return window


def trails(root: Path) -> EditorWindow:
    window = EditorWindow(root, "start", key.KEY_1)
    window.show("Timeline")
    window.run("!teleport 28.2 7.5; 60")
    start = window.game.state.tick
    window.run("27 right; 84 right jump; 10")
    window.editor.timeline.go_to(start)
    window.click("Time to apex", 0.45)
    window.wait(40)
    return window


def moves(root: Path) -> EditorWindow:
    window = EditorWindow(root, "start", key.KEY_5)
    window.show("Moves")
    window.run("!teleport 28.2 7.5; 60; 1 attack; 6")
    return window


def room(root: Path) -> EditorWindow:
    make_project(root / "starter", from_starter=True)
    window = EditorWindow(root / "starter", "orchard", key.KEY_4)
    switch = window.game.context().level.all("switch")[0]
    window.run(f"!ai off; !god on; !teleport {switch.x - 1.5} {switch.y}; 90")
    window.click_at(*window.renderer.camera.to_window(switch.x, switch.y + switch.height / 2))
    return window


def animation(root: Path) -> EditorWindow:
    window = EditorWindow(root, "start", key.KEY_5)
    window.run("!teleport 28.2 7.5; 60")
    window.click("clip")
    window.click("clip = run")
    window.click("key 1")
    window.click("Close up")
    window.wait(20)
    return window


SCENES: dict[str, Callable[[Path], EditorWindow]] = {
    scene.__name__: scene for scene in (starter, editor, trails, moves, room, animation)
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=SCENES, action="append", help="take this one; repeatable")
    for name in parser.parse_args().only or SCENES:
        with scratch_project() as project:
            SCENES[name](project).save_and_close(IMAGES / f"{name}.jpg")
