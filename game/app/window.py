"""The window: takes events, runs the ticks that are due, and draws."""

import gc
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

import arcade
import pyglet

from game.app.devices import Pads, key_name
from game.app.hands import Hands
from game.app.launch import Launch
from game.app.note import REPORT_KEY, NoteBox
from game.app.overlay import Overlay
from game.app.pacing import Pacer
from game.app.play import NO_OPENGL, SIZE
from game.app.reports import reporting_crashes
from game.app.stopwatch import Stopwatch
from game.loading.art import read_image
from game.loading.problems import BadInput
from game.loading.project import ICON
from game.schema.controls import Controls
from game.schema.declare import DT
from game.schema.story import Story
from game.sim.events import Event, RoomEntered
from game.sim.intent import Intent
from game.view.camera import Pixels
from game.view.picture import Picture

if TYPE_CHECKING:
    from game.app.shell import Shell

# Runs one tick, given what the hands ask for, and returns its events; or None if it has no tick to run.
Pilot = Callable[[Intent], list[Event] | None]


def _set_aside_survivors() -> None:
    """Keeps the collector's pauses short: a pass over all that is loaded would take three frames.

    A cycle that is set aside is never freed. So this is done between rooms, when the view holds no pymunk body.
    """
    gc.collect()
    gc.freeze()


class Modal(Protocol):
    """Something that is drawn over all else, and holds the game still."""

    def draw(self) -> None: ...


class GameWindow(arcade.Window):
    def __init__(self, launch: Launch, size: tuple[int, int] = SIZE) -> None:
        title = launch.game.content.one("story", Story).title
        try:
            super().__init__(*size, title, resizable=True, antialiasing=False, vsync=True)
        except Exception as error:  # Each system and driver has errors of its own.
            raise BadInput(f"{NO_OPENGL} The system said: {error}") from None
        self.launch = launch
        self.pacer, self.stopwatch = Pacer(), Stopwatch()
        self.hands = Hands()
        self.pads = Pads(self.hands)
        self.picture = Picture(self, launch.project.root)
        self.picture.rumble = self.pads.rumble
        self.shell: Shell | None = None  # A game that is played has one. A recording that is shown has none.
        self.overlay: Overlay | None = None
        self.finished = self._is_running = False
        self.modal: Modal | None = None
        self.pilot: Pilot = self._follow_script if launch.playback else launch.advance
        self._script = iter(launch.playback or ())
        self._jumps = launch.game.jumps
        with suppress(BadInput):  # A project need not have one.
            pixels = read_image(launch.project.root, ICON).resize((64, 64)).tobytes()
            self.set_icon(pyglet.image.ImageData(64, 64, "RGBA", pixels, pitch=-64 * 4))

    def _create(self) -> None:
        self._file_drops = True  # arcade does not pass this option on to pyglet. Overlays then get `on_file_drop`.
        super()._create()

    def attach(self, overlay: Overlay) -> None:
        self.overlay = overlay
        self.push_handlers(overlay)

    @contextmanager
    def running(self) -> Iterator[None]:
        """Shows the first frame, and closes the window afterwards."""
        try:
            self.frame(0.0)
            self.flip()
            _set_aside_survivors()
            self._is_running = True
            yield
        finally:
            if self.overlay:
                self.overlay.close()
            self.picture.close()
            self.close()

    def play(self, screenshot: Path | None = None) -> None:
        """Runs until the window is closed or the script ends. `arcade.run` would never return off-screen."""
        with self.running():
            last = time.perf_counter()
            while not self.finished:
                now = time.perf_counter()
                self.frame(now - last)
                self.flip()
                last = now
                time.sleep(max(0.0, now + DT / 4 - time.perf_counter()))  # Where there is no vsync.
            if screenshot:
                self.save_screenshot(screenshot)

    def frame(self, seconds: float) -> None:
        with reporting_crashes(self.launch), self.stopwatch.frame():
            self.switch_to()
            self.dispatch_events()
            pyglet.app.platform_event_loop.step(0)  # Pads.
            pyglet.clock.tick()  # Sound.
            if self.overlay:
                with self.stopwatch.timing("overlay"):
                    self.overlay.before_ticks()
            if self.shell and not self.modal:
                self.shell.advance(seconds)
                seconds *= self.shell.speed
            if not self.is_held:
                self.run_ticks(seconds)
            self.paint(seconds)
            if self.stopwatch.wanted:
                with self.stopwatch.timing("gl"):
                    self.ctx.finish()

    @property
    def is_held(self) -> bool:
        """By a note or a menu."""
        return bool(self.modal or (self.shell and self.shell.pages))

    @property
    def controls(self) -> Controls:
        plain = self.launch.game.next_content.one("controls", Controls)
        return self.shell.settings.over(plain) if self.shell else plain

    def run_ticks(self, seconds: float) -> None:
        game, stepping = self.launch.game, self.pacer.paused
        for _ in range(self.pacer.ticks_due(seconds)):
            by_hand = self.hands.take(self.controls)
            self.picture.before_tick(game)
            with self.stopwatch.timing("simulation"):
                events = self.pilot(by_hand)
            if events is None:
                return
            self._notice_jumps()
            self.picture.after_tick(game, events)
            if self._is_running and any(isinstance(event, RoomEntered) for event in events):
                _set_aside_survivors()
            if self.overlay:
                with self.stopwatch.timing("overlay"):
                    self.overlay.after_tick(events)
            if self.shell:
                self.shell.after_tick(events)
            if self.is_held or (self.pacer.paused and not stepping):
                return

    def _follow_script(self, by_hand: Intent) -> list[Event] | None:
        intent = next(self._script, None)
        self.finished |= intent is None
        return None if intent is None else self.launch.step(intent)

    def _notice_jumps(self) -> None:
        """However the game was moved in time, no sound, particle or shake comes along."""
        if self._jumps != self.launch.game.jumps:
            self._jumps = self.launch.game.jumps
            self.picture.forget()

    @property
    def game_area(self) -> Pixels:
        return (self.overlay and self.overlay.game_area()) or (0, 0, self.width, self.height)

    def paint(self, seconds: float) -> None:
        self.paint_game(seconds)
        with self.stopwatch.timing("overlay"):
            for layer in (self.overlay, self.modal):
                if layer:
                    layer.draw()

    def paint_game(self, seconds: float) -> None:
        self._notice_jumps()
        game, picture, shell = self.launch.game, self.picture, self.shell
        picture.options.controls = self.controls
        if shell and shell.at_title:
            picture.draw_backdrop(game.next_content, self.game_area, seconds, self.hands.device, shell.story.start)
        else:
            game_seconds = 0.0 if self.pacer.paused or self.is_held else seconds * self.pacer.speed
            picture.draw(game, self.game_area, self.pacer.between, game_seconds, self.hands.device)
        if shell:
            shell.draw()

    def save_screenshot(self, path: Path) -> None:
        self.paint(0.0)
        arcade.get_image().convert("RGB").save(path, format="PNG")

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol == REPORT_KEY:
            NoteBox(self)
        else:
            self.hands.press("keyboard", key_name(symbol))

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.hands.release("keyboard", key_name(symbol))

    def on_deactivate(self) -> None:
        self.hands.let_go("keyboard")

    def on_close(self) -> None:
        self.finished = all(each.may_close() for each in (self.shell, self.overlay) if each)
