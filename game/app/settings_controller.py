"""Holds the player's settings while the game runs. Each change is applied and saved at once."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from game.app.key_names import position_of_symbol
from game.app.notices import Notices
from game.app.user_settings import UserSettings, load_settings, save_settings
from game.app.window import GameWindow
from game.schema.controls import Controls

VIEW_SETTINGS = ("sound", "music", "shake", "flash", "low_detail")


class SettingsController:
    def __init__(self, window: GameWindow, notices: Notices) -> None:
        self._window = window
        self._notices = notices
        stored, notice = load_settings()
        notices.post(notice)
        self.current = stored.upgraded(self.default_controls, partial(position_of_symbol, window.system))
        self._apply_to_view()
        if self.current.full_screen and not (window.overlay or window.launch.playback):
            window.set_fullscreen(True)

    @property
    def default_controls(self) -> Controls:
        """The bindings in the content."""
        return self._window.launch.game.next_content.controls

    @property
    def controls(self) -> Controls:
        """The bindings in effect."""
        return self.current.applied_to(self.default_controls)

    def change(self, **values: Any) -> None:
        self._set(replace(self.current, **values))

    @property
    def language(self) -> str:
        """The code of the chosen language, which the command line may have set. Empty for the system's."""
        choice = self._window.text_files.choice
        return choice if choice in self.languages else ""

    @property
    def languages(self) -> list[str]:
        return self._window.text_files.languages

    def choose_language(self, code: str) -> None:
        self._window.text_files.choose_language(code)
        self.change(language=code)

    def reset(self) -> None:
        self._window.text_files.choose_language("")
        self._set(UserSettings())

    def _set(self, settings: UserSettings) -> None:
        if settings.full_screen != self.current.full_screen:
            self._window.set_fullscreen(settings.full_screen)
        self.current = settings
        self._apply_to_view()
        self._notices.post(save_settings(settings))

    def _apply_to_view(self) -> None:
        for name in VIEW_SETTINGS:
            setattr(self._window.renderer.options, name, getattr(self.current, name))
