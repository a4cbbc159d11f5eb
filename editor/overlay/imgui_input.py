"""Passes the window's events to ImGui, and keeps from the game those that ImGui uses."""

import arcade
from arcade import key
from imgui_bundle import imgui

from game.app.key_names import key_name
from game.app.window import GameWindow

SAME_NAMED_KEYS = (
    "tab",
    "home",
    "end",
    "delete",
    "backspace",
    "space",
    "enter",
    "escape",
    *"abcdefghijklmnopqrstuvwxyz",
)
KEYS = {
    **{getattr(key, name.upper()): getattr(imgui.Key, name) for name in SAME_NAMED_KEYS},
    **{getattr(key, name.upper()): getattr(imgui.Key, f"{name}_arrow") for name in ("left", "right", "up", "down")},
    **dict.fromkeys((key.LCTRL, key.RCTRL), imgui.Key.mod_ctrl),
    **dict.fromkeys((key.LSHIFT, key.RSHIFT), imgui.Key.mod_shift),
    **dict.fromkeys((key.LALT, key.RALT), imgui.Key.mod_alt),
    **dict.fromkeys((key.LCOMMAND, key.RCOMMAND), imgui.Key.mod_super),
    key.NUM_ENTER: imgui.Key.keypad_enter,
}
MOUSE_BUTTONS = {arcade.MOUSE_BUTTON_LEFT: 0, arcade.MOUSE_BUTTON_RIGHT: 1, arcade.MOUSE_BUTTON_MIDDLE: 2}
CURSORS: dict[int, str] = {
    imgui.MouseCursor_.text_input: arcade.Window.CURSOR_TEXT,
    imgui.MouseCursor_.hand: arcade.Window.CURSOR_HAND,
    imgui.MouseCursor_.resize_all: arcade.Window.CURSOR_SIZE,
    imgui.MouseCursor_.resize_ew: arcade.Window.CURSOR_SIZE_LEFT_RIGHT,
    imgui.MouseCursor_.resize_ns: arcade.Window.CURSOR_SIZE_UP_DOWN,
}


def shortcut_of(symbol: int, modifiers: int) -> str:
    """A key press in the form that shortcuts are written in, such as "Ctrl+S". Ctrl stands for Command on a Mac."""
    held = {"Ctrl": key.MOD_ACCEL, "Alt": key.MOD_ALT, "Shift": key.MOD_SHIFT}
    return "+".join([*(name for name, bit in held.items() if modifiers & bit), key_name(symbol).capitalize()])


class ImGuiInput:
    """A pyglet event handler. Pyglet and ImGui both measure in points, so the screen's scaling changes nothing here."""

    def __init__(self, window: GameWindow) -> None:
        self._window = window
        self._io = imgui.get_io()
        self._enabled = False
        self._cursor: str | None = None
        platform = imgui.get_platform_io()
        platform.platform_get_clipboard_text_fn = lambda _: window.get_clipboard_text()
        platform.platform_set_clipboard_text_fn = lambda _, text: window.set_clipboard_text(text)

    def set_enabled(self, enabled: bool) -> None:
        self._enabled = enabled
        self.on_deactivate()
        self.update_cursor()

    def update_cursor(self) -> None:
        """Sets the mouse cursor that ImGui asks for, which shows what a drag or a click would do."""
        cursor = CURSORS.get(imgui.get_mouse_cursor()) if self._enabled else None
        if cursor != self._cursor:
            self._cursor = cursor
            self._window.set_mouse_cursor(self._window.get_system_mouse_cursor(cursor) if cursor else None)

    def on_deactivate(self) -> None:
        """Releases every key and mouse button, since their release events will go to another window."""
        self._io.clear_input_keys()
        self._io.clear_input_mouse()

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        if self._enabled and symbol in KEYS and (self._io.want_text_input or symbol != key.TAB):
            self._io.add_key_event(KEYS[symbol], True)
        return self._enabled and self._io.want_text_input

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        """The game always gets a release, so that a key held while a text box takes the focus does not stick."""
        if self._enabled and symbol in KEYS:
            self._io.add_key_event(KEYS[symbol], False)

    def on_text(self, text: str) -> None:
        if self._enabled:
            self._io.add_input_characters_utf8(text)

    def on_mouse_motion(self, x: float, y: float, *_: float) -> None:
        if self._enabled:
            self._io.add_mouse_pos_event(x, self._window.height - y)

    on_mouse_drag = on_mouse_motion

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int, down: bool = True) -> None:
        self.on_mouse_motion(x, y)
        if self._enabled and button in MOUSE_BUTTONS:
            self._io.add_mouse_button_event(MOUSE_BUTTONS[button], down)

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        self.on_mouse_press(x, y, button, modifiers, down=False)

    def on_mouse_scroll(self, x: float, y: float, scroll_x: float, scroll_y: float) -> None:
        if self._enabled:
            self._io.add_mouse_wheel_event(-scroll_x, scroll_y)
