"""The window: takes events, runs the ticks that are due, and draws."""

import gc
import time
from pathlib import Path

import arcade
import pyglet

from game.app.devices import Pads, key_name
from game.app.hands import Hands
from game.app.launch import Launch
from game.app.overlay import Overlay
from game.app.pacing import Pacer
from game.schema.controls import Controls
from game.schema.declare import DT
from game.view.picture import Picture

SIZE = 1280, 720


class GameWindow(arcade.Window):
    def __init__(self, launch: Launch, size: tuple[int, int] = SIZE) -> None:
        super().__init__(*size, "Trisoul", resizable=True, antialiasing=False, vsync=True)
        self.launch = launch
        self.pacer = Pacer()
        self.hands = Hands()
        self.pads = Pads(self.hands)
        self.picture = Picture(self, launch.project.root)
        self.overlay: Overlay | None = None
        self.finished = False
        self._script = iter(launch.playback) if launch.playback else None

    def attach(self, overlay: Overlay) -> None:
        self.overlay = overlay
        self.push_handlers(overlay)

    def play(self, screenshot: Path | None = None) -> None:
        """Runs until the window is closed or the script ends. `arcade.run` would never return off-screen."""
        try:
            self.frame(0.0)
            gc.collect()
            gc.freeze()  # A full collection of all that is loaded would take three frames.
            last = time.perf_counter()
            while not self.finished:
                now = time.perf_counter()
                self.frame(now - last)
                self.flip()
                last = now
                time.sleep(max(0.0, now + DT / 4 - time.perf_counter()))  # Where there is no vsync.
            if screenshot:
                self.save_screenshot(screenshot)
        finally:
            if self.overlay:
                self.overlay.close()
            self.close()

    def frame(self, seconds: float) -> None:
        self.switch_to()
        self.dispatch_events()
        pyglet.app.platform_event_loop.step(0)  # Pads.
        pyglet.clock.tick()  # Sound.
        if self.overlay:
            self.overlay.before_ticks()
        self.run_ticks(seconds)
        self.paint(seconds)

    def run_ticks(self, seconds: float) -> None:
        game, stepping = self.launch.game, self.pacer.paused
        for _ in range(self.pacer.ticks_due(seconds)):
            by_hand = self.hands.take(game.next_content.one("controls", Controls))
            intent = next(self._script, None) if self._script else by_hand
            if intent is None:
                self.finished = True
                return
            self.picture.before_tick(game)
            events = self.launch.step(intent)
            self.picture.after_tick(game, events)
            if self.overlay:
                self.overlay.after_tick(events)
            if self.pacer.paused and not stepping:
                return

    def paint(self, seconds: float) -> None:
        area = (self.overlay and self.overlay.game_area()) or (0, 0, self.width, self.height)
        game_seconds = 0.0 if self.pacer.paused else seconds * self.pacer.speed
        self.picture.draw(self.launch.game, area, self.pacer.between, game_seconds, self.hands.device)
        if self.overlay:
            self.overlay.draw()

    def save_screenshot(self, path: Path) -> None:
        self.paint(0.0)
        arcade.get_image().convert("RGB").save(path, format="PNG")

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self.hands.press("keyboard", key_name(symbol))

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.hands.release("keyboard", key_name(symbol))

    def on_deactivate(self) -> None:
        self.hands.let_go("keyboard")

    def on_close(self) -> None:
        self.finished = self.overlay is None or self.overlay.may_close()
