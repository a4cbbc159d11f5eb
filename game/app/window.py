"""The game window: handles events, runs the ticks that are due, and draws."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path

import arcade
import pyglet

from game.app.display import DEFAULT_SIZE, NO_OPENGL
from game.app.event_loop import run_event_loop
from game.app.frame_timer import FrameTimer
from game.app.gamepads import Gamepads
from game.app.input_state import InputState
from game.app.key_names import key_name
from game.app.keyboard import key_labels
from game.app.launch import Launch
from game.app.pacing import Pacer
from game.app.profiler import FrameProfiler
from game.app.report_dialog import REPORT_KEY, ReportDialog
from game.app.reports import reporting_crashes
from game.app.systems import system_for
from game.app.text_files import TextFiles
from game.app.user_settings import load_settings
from game.app.window_layers import FrontEndLayer, Modal, Overlay
from game.language import project_text
from game.loading.art import read_image
from game.loading.files import write_atomically
from game.loading.plugins.errors import PluginError, locating_plugin_errors
from game.loading.problems import BadInput
from game.loading.project import ICON, Project
from game.schema.controls import Controls
from game.schema.declare import DT, TICK_RATE
from game.schema.story import Story
from game.sim.events import Event, RoomEntered
from game.sim.intent import Intent
from game.view.camera import Viewport
from game.view.renderer import Renderer

# Runs one tick, given the live input, and returns its events. Returns None if it has no tick to run.
TickRunner = Callable[[Intent], list[Event] | None]

IDLE_WAIT = 0.1  # Seconds between frames in a window that nobody is using.
LOWEST_REFRESH_RATE = 20  # Hertz. A display that does not know its rate reports 0 or 1.


def _freeze_gc() -> None:
    """Keeps the garbage collector's pauses short: a pass over all that is loaded would take three frames.

    A frozen reference cycle is never freed. So this is called between rooms, when the view holds no pymunk body.
    """
    gc.collect()
    gc.freeze()


class GameWindow(arcade.Window):
    def __init__(self, launch: Launch, size: tuple[int, int] = DEFAULT_SIZE) -> None:
        title = launch.game.content.one("story", Story).title
        try:
            super().__init__(*size, title, resizable=True, antialiasing=False, vsync=True)
        except Exception as error:  # Each system and driver has errors of its own.
            raise BadInput(f"{NO_OPENGL} The system said: {error}") from None
        pyglet.clock.unschedule(self._dispatch_frame)  # arcade's own frames would swap buffers that nobody painted.
        self.launch = launch
        self._title = title
        self.system = system_for(self)
        self.timer = FrameTimer()
        self.frame_seconds = DT  # The real time since the last frame, whatever the game's speed.
        self._is_minimised = False
        self._has_focus = True
        self.pacer = Pacer()
        self.profiler = FrameProfiler()
        self.input_state = InputState()
        self.gamepads = Gamepads(self.input_state)
        self.renderer = Renderer(self, launch.project.root)
        self.renderer.rumble = self.gamepads.rumble
        language = launch.language or load_settings()[0].language
        self.text_files = TextFiles(launch.project, self.renderer.screen, self.system, language)
        self.front_end: FrontEndLayer | None = None  # None while a recording is shown.
        self.overlay: Overlay | None = None
        self.finished = False  # Set it to end the event loop.
        self.next_project: Project | None = None  # To open once this window has closed.
        self._is_running = False
        self.modal: Modal | None = None
        self.tick_runner: TickRunner = self._run_script_tick if launch.playback else launch.run_live_tick
        self._script = iter(launch.playback or ())
        self._seek_count = launch.game.seek_count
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
            _freeze_gc()
            self._is_running = True
            yield
        finally:
            if self.overlay:
                self.overlay.close()
            self.renderer.close()
            self.close()

    def play(self, screenshot: Path | None = None) -> None:
        """Runs until the window is closed, the script ends or a signal stops the game."""
        with self.running():
            self.run_frames(self.paced_frame, until=self.launch.stop.is_set)
            if self.launch.stop.is_set() and self.front_end:
                self.front_end.may_close()  # Which saves the player's game.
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
        if self._is_minimised or (self.is_suspended and not self._has_focus):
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
        with self.profiler.frame():
            if self.overlay:
                with self.profiler.timing("overlay"):
                    self.overlay.before_ticks()
            if self.front_end and not self.modal:
                self.front_end.update(seconds)
                seconds *= self.front_end.game_speed
            if not self.is_suspended:
                self.run_ticks(seconds)
            self.paint(seconds)
            self.system.allow_input_method(bool(self.modal or (self.overlay and self.overlay.is_typing())))
            if self.profiler.keep_frame:
                with self.profiler.timing("gl"):
                    self.ctx.finish()

    @property
    def is_suspended(self) -> bool:
        """Whether a dialog or a menu is open, so that no tick runs."""
        return bool(self.modal or (self.front_end and self.front_end.is_menu_open))

    @property
    def controls(self) -> Controls:
        return self.front_end.controls if self.front_end else self.launch.game.next_content.controls

    def run_ticks(self, seconds: float) -> None:
        game = self.launch.game
        is_single_step = self.pacer.paused
        for _ in range(self.pacer.ticks_due(seconds)):
            live_input = self.input_state.take_intent(self.controls, game.next_content.registry.button_bits)
            self.renderer.before_tick(game)
            events = None
            with self.profiler.timing("simulation"), self._pausing_on_plugin_error():
                events = self.tick_runner(live_input)
            if events is None:
                return
            self._reset_view_after_seek()
            self.renderer.after_tick(game, events)
            if self._is_running and any(isinstance(event, RoomEntered) for event in events):
                _freeze_gc()
            if self.overlay:
                with self.profiler.timing("overlay"):
                    self.overlay.after_tick(events)
            if self.front_end:
                self.front_end.after_tick(events)
            if self.is_suspended or (self.pacer.paused and not is_single_step):
                return

    @contextmanager
    def _pausing_on_plugin_error(self) -> Iterator[None]:
        """The editor shows the error and waits. With no editor, or under a script, it is a crash."""
        try:
            with locating_plugin_errors():
                yield
        except PluginError as error:
            if not self.overlay or self.launch.playback:
                raise
            self.overlay.on_plugin_error(error)

    def _run_script_tick(self, live_input: Intent) -> list[Event] | None:
        intent = next(self._script, None)
        self.finished |= intent is None
        return None if intent is None else self.launch.step(intent)

    def _reset_view_after_seek(self) -> None:
        """Drops sounds, particles and shake whenever the state was replaced, as by a seek, a rewind or a load."""
        if self._seek_count != self.launch.game.seek_count:
            self._seek_count = self.launch.game.seek_count
            self.renderer.forget()

    @property
    def game_area(self) -> Viewport:
        return (self.overlay and self.overlay.game_area()) or (0, 0, self.width, self.height)

    def paint(self, seconds: float) -> None:
        self.paint_game(seconds)
        with self.profiler.timing("overlay"):
            if self.overlay:
                self.overlay.draw()
            if self.modal:
                self.modal.draw(self.width, self.height)

    def paint_game(self, seconds: float) -> None:
        self._reset_view_after_seek()
        game = self.launch.game
        renderer = self.renderer
        front_end = self.front_end
        renderer.real_seconds = self.frame_seconds
        renderer.options.controls = self.controls
        renderer.screen.use_content(game.next_content)
        self.text_files.update(self.frame_seconds)
        if (title := project_text(game.next_content.one("story", Story).title)) != self._title and not self.overlay:
            self._title = title
            self.set_caption(title)
        if front_end and front_end.at_title:
            level = game.next_content.one("story", Story).start
            renderer.draw_backdrop(game.next_content, self.game_area, seconds, self.input_state.device, level)
        else:
            game_seconds = 0.0 if self.pacer.paused or self.is_suspended else seconds * self.pacer.speed
            with self._pausing_on_plugin_error():
                renderer.draw(game, self.game_area, self.pacer.interpolation, game_seconds, self.input_state.device)
        if front_end:
            front_end.draw()

    def save_screenshot(self, path: Path) -> None:
        self.paint(0.0)
        png = BytesIO()
        arcade.get_image().convert("RGB").save(png, format="PNG")
        write_atomically(path, png.getvalue())

    def _read_key_labels(self) -> None:
        self.renderer.screen.key_labels = key_labels(self.system.layout())

    def _read_refresh_rate(self, waited: float = 0.0) -> None:
        """Reads the refresh rate of the screen that the middle of the window is on."""
        left, top = (0, 0) if self.headless else self.get_location()
        x, y = left + self.width / 2, top + self.height / 2
        screens = self.display.get_screens()
        containing = (
            screen for screen in screens if 0 <= x - screen.x < screen.width and 0 <= y - screen.y < screen.height
        )
        mode = next(containing, self.screen).get_mode()
        self.timer.refresh_rate = mode.rate if mode and mode.rate >= LOWEST_REFRESH_RATE else TICK_RATE

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self._read_key_labels()  # pyglet does not report a change of layout.
        if symbol == REPORT_KEY:
            self._open_report_dialog()
        else:
            self.input_state.press("keyboard", self.system.key_position() or key_name(symbol))

    def _open_report_dialog(self) -> None:
        self.paint_game(0.0)  # The screenshot leaves out the editor, whose panels may show the user's folders.
        jpeg = BytesIO()
        arcade.get_image(*self.game_area).convert("RGB").save(jpeg, format="JPEG", quality=75)
        self.input_state.release_all("keyboard")
        self.modal = ReportDialog(self.launch.game, self.renderer.screen, jpeg.getvalue(), self._close_modal)
        self.push_handlers(self.modal)

    def _close_modal(self) -> None:
        self.remove_handlers(self.modal)
        self.modal = None

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.input_state.release("keyboard", self.system.key_position() or key_name(symbol))

    def on_move(self, x: int, y: int) -> None:
        """Listing the screens can take several frames, so it waits until the window has come to rest."""
        pyglet.clock.unschedule(self._read_refresh_rate)
        pyglet.clock.schedule_once(self._read_refresh_rate, 0.5)

    def close(self) -> None:
        """The garbage collector calls this a second time, and arcade would then forget whichever window is open."""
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
        self.input_state.release_all("keyboard")

    def on_close(self) -> None:
        self.close_for(None)

    def close_for(self, next_project: Project | None) -> None:
        """Closes the window unless a layer must first ask about something unsaved."""
        self.next_project = next_project
        self.finished = all(layer.may_close() for layer in (self.front_end, self.overlay) if layer)
