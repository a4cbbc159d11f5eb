"""Drives a real window through pyglet's own key and mouse events, one frame at a time."""

import sys
import time
from contextlib import contextmanager

import arcade
from pyglet import gl

from editor.overlay.editor import Editor
from game.app.launch import Launch
from game.app.window import GameWindow
from game.loading.project import Project
from game.schema.declare import DT
from game.session.game import Game

ACCEL_KEY = arcade.key.LCOMMAND if sys.platform == "darwin" else arcade.key.LCTRL


@contextmanager
def without_rasterizing():
    """Makes every GL call but fills no pixel. Filling is most of a frame's time in software."""
    was_enabled = gl.glIsEnabled(gl.GL_RASTERIZER_DISCARD)
    gl.glEnable(gl.GL_RASTERIZER_DISCARD)
    try:
        yield
    finally:
        if not was_enabled:
            gl.glDisable(gl.GL_RASTERIZER_DISCARD)


class WindowDriver:
    """Only `draw_frames` fills in pixels, so call it before taking a screenshot."""

    expects_errors = False

    def __init__(self, root, level, editor):
        project = Project(root)
        self.window = GameWindow(Launch(project, Game.new(project.load(), level)))
        self.editor = Editor(self.window) if editor else None
        if self.editor:
            self.window.attach(self.editor)
        self.wait(3)

    @property
    def game(self):
        return self.window.launch.game

    @property
    def player(self):
        return self.game.state.room.player

    @property
    def workspace(self):
        return self.editor.workspace

    def draw_frames(self, count=1):
        for _ in range(count):
            self.window.frame(DT)
            if self.editor and self.editor.errors.failures and not self.expects_errors:
                raise next(iter(self.editor.errors.failures.values()))

    def wait(self, frames=1):
        """Runs frames without filling in their pixels."""
        with without_rasterizing():
            self.draw_frames(frames)

    def wait_until(self, condition):
        """Waits for what takes real time, such as a reload."""
        deadline = time.monotonic() + 120  # Only so that a failing test ends.
        while not condition():
            assert time.monotonic() < deadline
            self.wait()
            time.sleep(0.03)  # It leaves the cores to the work that is waited for.

    def run_ticks(self, ticks):
        """Runs ticks with no frames between them."""
        for _ in range(ticks):
            self.window.run_ticks(DT)
        self.wait()

    def send(self, event, *args, frames=1):
        self.window.dispatch_event(event, *args)
        self.wait(frames)

    def press(self, symbol, modifiers=0, frames=1):
        self.send("on_key_press", symbol, modifiers, frames=frames)
        self.send("on_key_release", symbol, modifiers)

    def type(self, text, enter=True):
        self.send("on_text", text, frames=2)
        if enter:
            self.press(arcade.key.ENTER, frames=2)

    def set_text(self, name, text, enter=True):
        """Types over the value of a slider or a text box."""
        self.send("on_key_press", ACCEL_KEY, 0)
        self.click(name)
        self.press(arcade.key.A, arcade.key.MOD_ACCEL)
        self.send("on_key_release", ACCEL_KEY, 0)
        self.type(text, enter)

    def position_of(self, name, x_fraction=0.5):
        """A point in a widget that the overlay has recorded by name. The widget is scrolled into view first."""
        self.editor.ui.scroll_target = name
        self.wait(3)
        self.editor.ui.scroll_target = ""
        left, top, right, bottom = self.editor.ui.rects[name]
        return int(left + (right - left) * x_fraction), int(self.window.height - (top + bottom) / 2)

    def drag(self, start, end, button=arcade.MOUSE_BUTTON_LEFT, frames=1):
        self.send("on_mouse_motion", *start, 0, 0, frames=2)
        self.send("on_mouse_press", *start, button, 0)
        self.send("on_mouse_drag", *end, 0, 0, button, 0, frames=frames)
        self.send("on_mouse_release", *end, button, 0, frames=2)

    def click(self, name, x_fraction=0.5, button=arcade.MOUSE_BUTTON_LEFT):
        position = self.position_of(name, x_fraction)
        self.drag(position, position, button)

    def drag_widget(self, name, right, up=0, x_fraction=0.5):
        """Drags a widget by a distance in points."""
        x, y = self.position_of(name, x_fraction)
        self.drag((x, y), (x + right, y + up))

    def select_option(self, menu, option):
        self.click(menu)
        self.click(f"{menu} = {option}")

    def click_level(self, x, y, button=arcade.MOUSE_BUTTON_LEFT):
        """Clicks a point of the level in the game view."""
        point = tuple(map(round, self.window.renderer.camera.to_window(x, y)))
        self.drag(point, point, button)

    def show_panel(self, title):
        """Brings a panel to the front, and returns it."""
        self.editor.show(title)
        self.wait(4)
        return next(panel for panel in self.editor.panels if panel.title == title)

    def close(self):
        if self.window.context is None:
            return
        if self.editor:
            self.editor.close()
        self.window.renderer.close()
        self.window.close()
