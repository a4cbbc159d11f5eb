"""The window: takes events, runs the ticks that are due, and draws."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

import arcade
import pyglet

from game.app.devices import Pads, key_name
from game.app.event_loop import run_event_loop
from game.app.frame_timer import FrameTimer
from game.app.hands import Hands
from game.app.keyboard import key_labels
from game.app.launch import Launch
from game.app.note import REPORT_KEY, NoteBox
from game.app.overlay import Overlay
from game.app.pacing import Pacer
from game.app.play import NO_OPENGL, SIZE
from game.app.reports import reporting_crashes
from game.app.stopwatch import Stopwatch
from game.app.systems import system_for
from game.loading.art import read_image
from game.loading.files import write_atomically
from game.loading.problems import BadInput
from game.loading.project import ICON
from game.schema.controls import Controls
from game.schema.declare import DT, TICK_RATE
from game.schema.story import Story
from game.sim.events import Event, RoomEntered
from game.sim.intent import Intent
from game.view.camera import Pixels
from game.view.picture import Picture

if TYPE_CHECKING:
    from game.app.shell import Shell

# Runs one tick, given what the hands ask for, and returns its events; or None if it has no tick to run.
Pilot = Callable[[Intent], list[Event] | None]

IDLE_WAIT = 0.1  # Seconds between frames in a window that nobody is using.
LOWEST_REFRESH_RATE = 20  # Hertz. A display that does not know its rate reports 0 or 1.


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
        pyglet.clock.unschedule(self._dispatch_frame)  # arcade's own frames would swap buffers that nobody painted.
        self.launch = launch
        self.system = system_for(self)
        self.timer = FrameTimer()
        self.frame_seconds = DT  # The real time since the last frame, whatever the game's speed.
        self._is_minimised = False
        self._has_focus = True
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
        self._read_key_labels()
        self._read_refresh_rate()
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
            with reporting_crashes(self.launch):
                self.update_and_paint(0.0)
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
        """Runs until the window is closed, the script ends or a signal stops the game."""
        with self.running():
            self.run_frames(self.paced_frame, until=self.launch.stop.is_set)
            if self.launch.stop.is_set() and self.shell:
                self.shell.may_close()  # Which saves the player's game.
            if screenshot:
                self.save_screenshot(screenshot)

    def run_frames(self, frame: Callable[[], None], until: Callable[[], bool] = lambda: False) -> None:
        """Runs the event loop, with `frame` called for each frame, until `until` holds or the window is finished."""
        with reporting_crashes(self.launch):
            run_event_loop(frame, lambda: self.finished or until())

    def paced_frame(self) -> None:
        """Paints one frame, swaps once, and waits for the display. While minimised, the game stands still."""
        if not self._is_minimised:
            self.timer.run_frame(self.update_and_paint, self.flip)
        if self._is_minimised or (self.is_held and not self._has_focus):
            self.timer.skip(IDLE_WAIT)

    def draw(self, dt: float) -> None:
        """pyglet calls this while a window is dragged on Windows, and would swap an unpainted buffer."""

    def frame(self, seconds: float) -> None:
        """One frame with no event loop, no swap and no waiting, for tests and scripts."""
        with reporting_crashes(self.launch):
            self.switch_to()
            self.dispatch_events()
            pyglet.app.platform_event_loop.step(0)  # Pads.
            pyglet.clock.tick()  # Sound.
            self.update_and_paint(seconds)

    def update_and_paint(self, seconds: float) -> None:
        self.frame_seconds = seconds
        with self.stopwatch.frame():
            if self.overlay:
                with self.stopwatch.timing("overlay"):
                    self.overlay.before_ticks()
            if self.shell and not self.modal:
                self.shell.advance(seconds)
                seconds *= self.shell.speed
            if not self.is_held:
                self.run_ticks(seconds)
            self.paint(seconds)
            self.system.allow_input_method(bool(self.modal or (self.overlay and self.overlay.is_typing())))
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
        picture.real_seconds = self.frame_seconds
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
        png = BytesIO()
        arcade.get_image().convert("RGB").save(png, format="PNG")
        write_atomically(path, png.getvalue())

    def _read_key_labels(self) -> None:
        self.picture.screen.key_labels = key_labels(self.system.layout())

    def _read_refresh_rate(self, waited: float = 0.0) -> None:
        """Of the screen that the middle of the window is on."""
        left, top = (0, 0) if self.headless else self.get_location()
        x, y = left + self.width / 2, top + self.height / 2
        screens = self.display.get_screens()
        under = (each for each in screens if 0 <= x - each.x < each.width and 0 <= y - each.y < each.height)
        mode = next(under, self.screen).get_mode()
        self.timer.refresh_rate = mode.rate if mode and mode.rate >= LOWEST_REFRESH_RATE else TICK_RATE

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self._read_key_labels()  # pyglet does not report a change of layout.
        if symbol == REPORT_KEY:
            NoteBox(self)
        else:
            self.hands.press("keyboard", self.system.key_position() or key_name(symbol))

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.hands.release("keyboard", self.system.key_position() or key_name(symbol))

    def on_move(self, x: int, y: int) -> None:
        """Listing the screens can take several frames, so it waits until the window has come to rest."""
        pyglet.clock.unschedule(self._read_refresh_rate)
        pyglet.clock.schedule_once(self._read_refresh_rate, 0.5)

    def close(self) -> None:
        """Collecting a window calls this again, and arcade would then forget whichever window is open."""
        if not self.closed:
            pyglet.clock.unschedule(self._read_refresh_rate)
            super().close()

    def on_hide(self) -> None:
        self._is_minimised = True

    def on_show(self) -> None:
        self._is_minimised = False

    def on_activate(self) -> None:
        self._has_focus = True

    def on_deactivate(self) -> None:
        self._has_focus = False
        self.hands.let_go("keyboard")

    def on_close(self) -> None:
        self.finished = all(each.may_close() for each in (self.shell, self.overlay) if each)
