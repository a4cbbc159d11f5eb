"""Decides whether each press goes to a menu or to the game, and pauses when the focus or the gamepad is lost."""

from game.app.game_flow import GameFlow
from game.app.input_state import Device, bindings_of
from game.app.menus.actions import actions_of
from game.app.menus.menu_input import MenuInput
from game.app.notices import Notices
from game.app.window import GameWindow
from game.language import _
from game.schema.level import Point
from game.sim.commands import Answer


class InputRouter:
    """A pyglet event handler. While a menu is open, every press goes to the menu."""

    def __init__(self, window: GameWindow, menu_input: MenuInput, flow: GameFlow, notices: Notices) -> None:
        self._window = window
        self._menu_input = menu_input
        self._flow = flow
        self._notices = notices
        self._focus_lost = False
        window.input_state.consume_press = self._consume_press
        window.gamepads.on_active_pad_lost = self._on_active_pad_lost
        window.push_handlers(self)

    def _consume_press(self, device: Device, name: str) -> bool:
        """Returns True if a dialog or a menu took the press, so that the game must not get it."""
        window = self._window
        if window.modal or self._menu_input.handle_press(device, name):
            return True
        is_for_editor = device == "keyboard" and window.overlay and window.overlay.game_area()  # It uses Esc and Tab.
        is_bound = any(name in names for names in bindings_of(window.controls, device).values())
        if is_for_editor or is_bound or window.launch.playback:
            return False
        actions = actions_of(device, name)
        if "pause" in actions:
            self._flow.pause()
        elif "map" in actions:
            self._flow.open_map()
        return window.is_suspended

    def on_mouse_motion(self, x: float, y: float, *movement: float) -> None:
        if not self._window.modal:
            self._menu_input.hover(*self._to_screen_units(x, y))
            self._window.renderer.dialogue_box.pointer = self._to_screen_units(x, y)

    def on_mouse_press(self, x: float, y: float, *buttons: int) -> None:
        window, game = self._window, self._window.launch.game
        if window.modal:
            return
        left, bottom, width, height = window.game_area
        is_live = not (window.is_suspended or game.is_behind or window.launch.playback)
        if (
            game.state.room.world.conversation
            and is_live
            and left <= x <= left + width
            and bottom <= y <= bottom + height
        ):
            box = window.renderer.dialogue_box
            if (index := box.choice_at(*self._to_screen_units(x, y))) is not None or not box.choice_rects:
                game.send(Answer(index or 0))
        else:
            self._menu_input.click(*self._to_screen_units(x, y))

    def _to_screen_units(self, x: float, y: float) -> Point:
        left, bottom, width, _ = self._window.game_area
        scale = self._window.renderer.screen.width / max(1, width)
        return (x - left) * scale, (y - bottom) * scale

    def on_deactivate(self) -> None:
        """With the editor attached the game does not pause, since a designer often switches to a text editor."""
        self._focus_lost = not self._window.overlay

    def on_activate(self) -> None:
        """Cancels the pause. A window that is opening may lose the focus and regain it at once."""
        self._focus_lost = False

    def pause_if_focus_lost(self) -> None:
        if self._focus_lost:
            self._focus_lost = False
            self._flow.pause()

    def _on_active_pad_lost(self) -> None:
        if self._window.input_state.device == "pad" and self._flow.is_normal_play:
            self._notices.post(_("The pad was disconnected. Plug it in again, or use the keyboard."))
            self._flow.pause()
