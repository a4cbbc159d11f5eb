"""The front end: builds the menus, input routing, saves and settings, and updates and draws them in each frame."""

from game.app.game_flow import GameFlow
from game.app.input_router import InputRouter
from game.app.menus.menu_input import MenuInput
from game.app.menus.page import MenuStack
from game.app.menus.renderer import MenuRenderer
from game.app.notices import Notices
from game.app.save_indicator import SaveIndicator
from game.app.save_session import SaveSession
from game.app.settings_controller import SettingsController
from game.app.window import GameWindow
from game.schema.controls import Controls
from game.schema.feedback import SoundSettings
from game.sim.events import Event

MAX_FRAME_SECONDS = 0.25  # A stall, or a sleeping computer, does not count as play time.
MENU_VOLUME = 0.35


class FrontEnd:
    """Installs itself as the window's `FrontEndLayer`. None of its parts refers back to it."""

    def __init__(self, window: GameWindow) -> None:
        self._window = window
        self.notices = Notices()
        self.menus = MenuStack()
        self.settings = SettingsController(window, self.notices)
        self.saves = SaveSession(window.launch, self.notices)
        self.flow = GameFlow(window, self.menus, self.saves, self.settings, self.notices)
        self._save_indicator = SaveIndicator(self.saves)
        self._menu_renderer = MenuRenderer(window.renderer.screen, window.input_state)
        self._menu_input = MenuInput(self.menus, window.input_state, self._menu_renderer, self._play_menu_sound)
        self._input_router = InputRouter(window, self._menu_input, self.flow, self.notices)
        window.front_end = self

    @property
    def is_menu_open(self) -> bool:
        return bool(self.menus.pages)

    @property
    def at_title(self) -> bool:
        return self.flow.at_title

    @property
    def game_speed(self) -> float:
        return self.settings.current.speed if self.flow.is_normal_play else 1.0

    @property
    def controls(self) -> Controls:
        return self.settings.controls

    def show_title(self) -> None:
        self.flow.show_title()

    def close_menus(self) -> None:
        self.menus.clear()

    def may_close(self) -> bool:
        return self.flow.may_close()

    def update(self, seconds: float) -> None:
        window = self._window
        seconds = min(seconds, MAX_FRAME_SECONDS)
        self.notices.update(seconds)
        self._save_indicator.update(seconds)
        self._input_router.pause_if_focus_lost()
        if page := self.menus.top:
            page.update(seconds)
            self._menu_input.update(seconds)
        elif not window.pacer.paused:
            self.saves.play_seconds += seconds
        if self.flow.is_normal_play and not self.at_title:
            self.saves.apply_difficulty(self.settings.current.difficulty)
            self.saves.use_scratch_if_modified(is_live_input=window.tick_runner == window.launch.run_live_tick)

    def after_tick(self, events: list[Event]) -> None:
        self.flow.after_tick(events)

    def draw(self) -> None:
        screen = self._window.renderer.screen
        self._menu_renderer.row_rects = []
        if page := self.menus.top:
            page.draw(self._menu_renderer)
            screen.finish()
        else:
            self._save_indicator.draw(screen)
        self._menu_renderer.notices(self.notices.with_alpha())
        screen.finish()

    def _play_menu_sound(self) -> None:
        renderer = self._window.renderer
        if name := renderer.screen.style.menus.sound:
            renderer.audio.play(SoundSettings(name=name, volume=MENU_VOLUME), self.settings.current.sound)
