"""Moves between the title, play, pause, death and the credits, and saves on the way out of a game."""

from collections.abc import Callable

from game.app.input_state import Device
from game.app.menus.actions import MENU_BINDINGS
from game.app.menus.bindings_page import BindingsPage
from game.app.menus.credits import CreditsPage
from game.app.menus.labels import format_play_time
from game.app.menus.map_screen import MapScreen
from game.app.menus.page import ConfirmPage, MenuStack
from game.app.menus.pause import DeathPage, ExitRows, PausePage, boss_in_room
from game.app.menus.row import MenuRow
from game.app.menus.settings_page import SettingsPage
from game.app.menus.title import TitlePage
from game.app.notices import Notices
from game.app.save_session import SaveSession
from game.app.settings_controller import SettingsController
from game.app.window import GameWindow
from game.language import _
from game.session.saves import SaveSlot
from game.sim.commands import RetryBoss
from game.sim.events import Event, PlayerDied
from game.view.screen import input_label


class GameFlow:
    """It builds each page, and gives it a callback for each thing that the page may ask for."""

    def __init__(
        self, window: GameWindow, menus: MenuStack, saves: SaveSession, settings: SettingsController, notices: Notices
    ) -> None:
        self._window = window
        self._game = window.launch.game
        self._menus = menus
        self._saves = saves
        self._settings = settings
        self._notices = notices
        self._exit_rows = ExitRows(self._game, saves, self._retry_boss, self.show_title, window.on_close)
        self._last_boss = boss_in_room(self._game)  # As of the last tick, since a death also changes the room.

    @property
    def at_title(self) -> bool:
        return bool(self._menus.pages) and isinstance(self._menus.pages[0], TitlePage)

    @property
    def is_normal_play(self) -> bool:
        """False while a script plays, and in the sandbox game that the editor opens with."""
        return not self._window.launch.playback and not (self._window.overlay and self._saves.is_sandbox)

    # Starting and ending a game.

    def start_game(self, slot: SaveSlot) -> None:
        """Loads the slot's save, or starts a new game if it has none."""
        contents = slot.read()
        self._notices.post(contents.warning)
        if not contents.is_inaccessible:
            self._saves.start(slot, contents.save, self._settings.current.difficulty)
            self._menus.clear()
            self._last_boss = boss_in_room(self._game)
            self._window.pacer.paused = False

    def _retry_boss(self, command: RetryBoss) -> None:
        self._game.send(command)
        self._menus.clear()

    def after_tick(self, events: list[Event]) -> None:
        """Autosaves, and opens the death page or the credits when they are due."""
        boss = self._last_boss
        self._last_boss = boss_in_room(self._game)
        if self._game.is_behind:
            return
        self._saves.autosave(events)
        if not self.is_normal_play:
            return
        if any(isinstance(event, PlayerDied) for event in events):
            self._menus.push(DeathPage(self._menus, self._game, self._exit_rows, boss))
        elif not self._saves.finished and self._saves.has_reached_ending:
            self._saves.finished = True
            self.show_title()
            if self.at_title:
                result = _("Finished in {time}").format(time=format_play_time(self._saves.play_seconds))
                self._menus.push(CreditsPage(self._menus, self._game, (result,)))

    # Leaving a game.

    def show_title(self) -> None:
        if self._save_or_confirm(self._open_title):
            self._open_title()

    def may_close(self) -> bool:
        return self._save_or_confirm(self._close_without_saving)

    def _close_without_saving(self) -> None:
        self._open_title()
        self._window.on_close()

    def _save_or_confirm(self, leave_anyway: Callable[[], None]) -> bool:
        """Saves the game that is being left. If that fails, asks the player and returns False."""
        if self.at_title or self._saves.is_sandbox or self._saves.save():
            return True
        self._menus.pages = [page for page in self._menus.pages if not isinstance(page, ConfirmPage)]
        confirm = MenuRow(_("Quit anyway"), leave_anyway, help=_("What you did since the last save would be lost."))
        self._menus.push(ConfirmPage(self._menus, _("Not saved"), _("Stay"), confirm))
        return False

    # Opening pages.

    def pause(self) -> None:
        menus = self._menus
        if not menus.pages and not self._window.launch.playback:
            exits, game, saves = self._exit_rows, self._game, self._saves
            menus.push(PausePage(menus, game, saves, exits, self._map_key, self._open_controls, self._open_settings))

    def open_map(self) -> None:
        self._menus.push(MapScreen(self._menus, self._game))

    def _open_title(self) -> None:
        menus = self._menus
        menus.clear()
        menus.push(
            TitlePage(menus, self._game, self._notices, self.start_game, self._open_settings, self._window.on_close)
        )

    def _open_settings(self) -> None:
        self._menus.push(SettingsPage(self._menus, self._settings, self._window.launch.project, self._bindings_page))

    def _open_controls(self) -> None:
        self._menus.push(self._bindings_page(self._window.input_state.device))

    def _bindings_page(self, device: Device) -> BindingsPage:
        return BindingsPage(self._menus, self._settings, self._game, self._notices, self._input_label, device)

    def _map_key(self) -> str:
        device = self._window.input_state.device
        return self._input_label(device, MENU_BINDINGS[device]["map"][0])

    def _input_label(self, device: Device, name: str) -> str:
        return input_label(device, name, self._window.renderer.screen.key_labels)
