"""The page that rebinds the keyboard or the gamepad."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, get_args

from game.app.input_state import Device, bindings_of
from game.app.menus.actions import MenuAction
from game.app.menus.labels import button_label, listed
from game.app.menus.page import MenuPage, MenuStack
from game.app.menus.row import MenuRow
from game.app.notices import Notices
from game.app.settings_controller import SettingsController
from game.app.user_settings import MAX_BINDINGS, conflicting_buttons
from game.language import _
from game.schema.controls import PadButton
from game.schema.names import DIRECTIONS
from game.session.game import Game

REBIND_TIMEOUT = 5.0  # Seconds.


@dataclass
class PendingRebind:
    """A button of the game that is waiting for the player to press its new key."""

    button: str
    kept_keys: tuple[str, ...]
    seconds_left: float = REBIND_TIMEOUT


class BindingsPage(MenuPage):
    """Two buttons may share a key, so that a swap can be made in two steps. Both show a warning while they do."""

    has_values = True

    def __init__(
        self,
        menus: MenuStack,
        settings: SettingsController,
        game: Game,
        notices: Notices,
        input_label: Callable[[Device, str], str],
        device: Device,
    ) -> None:
        super().__init__(menus)
        self._settings = settings
        self._game = game
        self._notices = notices
        self._input_label = input_label
        self._device = device
        self._pending: PendingRebind | None = None

    def title(self) -> str:
        return _("Pad") if self._device == "pad" else _("Keyboard")

    def label_of(self, button: str) -> str:
        return button_label(button, self._game.next_content.hud.names)

    @property
    def _bindings(self) -> dict[str, tuple[str, ...]]:
        return bindings_of(self._settings.controls, self._device)

    def buttons(self) -> list[str]:
        return [*DIRECTIONS, *self._game.next_content.used_buttons]

    def warning_for(self, button: str) -> str:
        """Says that the button shares a key or has none. Empty if its binding is fine."""
        buttons = self.buttons()
        bindings = self._bindings
        if others := [self.label_of(other) for other in conflicting_buttons(bindings, button) if other in buttons]:
            return _("also {buttons}").format(buttons=listed(others))
        return "" if bindings.get(button) or self._has_stick(button) else _("unbound")

    def _has_stick(self, button: str) -> bool:
        return self._device == "pad" and button in DIRECTIONS

    def rows(self) -> list[MenuRow]:
        reset = partial(self._settings.change, **{self._device: {}})
        return [*map(self._button_row, self.buttons()), MenuRow(_("Reset these"), reset), MenuRow(_("Back"), self.back)]

    def _button_row(self, button: str) -> MenuRow:
        if self._pending and self._pending.button == button:
            is_pad = self._device == "pad"
            request = _("Press a button on the pad…  {seconds}") if is_pad else _("Press a key…  {seconds}")
            return MenuRow(self.label_of(button), value=request.format(seconds=int(self._pending.seconds_left) + 1))
        keys = self._bindings.get(button, ())
        warning = self.warning_for(button)

        def add_or_remove_key(steps: int) -> None:
            if steps > 0:
                self._start_rebind(button, keys[: MAX_BINDINGS - 1])
            else:
                self._bind(button, keys[:-1])

        labels = [_("Left stick")] * self._has_stick(button) + [self._input_label(self._device, name) for name in keys]
        value = "  —  ".join(part for part in (",  ".join(labels), warning) if part)
        replace_keys = partial(self._start_rebind, button, ())
        return MenuRow(self.label_of(button), replace_keys, value, add_or_remove_key, is_warning=bool(warning))

    def _start_rebind(self, button: str, kept_keys: tuple[str, ...]) -> None:
        self._pending = PendingRebind(button, kept_keys)

    def _bind(self, button: Any, keys: tuple[str, ...]) -> None:
        custom = {**self._settings.current.custom_bindings(self._device), button: keys[:MAX_BINDINGS]}
        if keys == bindings_of(self._settings.default_controls, self._device).get(button, ()):
            del custom[button]
        self._settings.change(**{self._device: custom})

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self._pending:
            self._pending.seconds_left -= seconds
            if self._pending.seconds_left <= 0:
                self._pending = None

    def capture_press(self, device: Device, name: str) -> bool:
        if not (pending := self._pending):
            return False
        self._pending = None
        if device == self._device and name not in ("escape", "start"):
            is_bindable = name in get_args(PadButton) if device == "pad" else not re.fullmatch(r"f\d+", name)
            if is_bindable:
                self._bind(pending.button, tuple(dict.fromkeys((*pending.kept_keys, name))))
            else:
                key = self._input_label(device, name)
                self._notices.post(_("{key} is kept for the game's own use.").format(key=key))
        return True

    def handle_action(self, action: MenuAction) -> None:
        if not self._pending:
            super().handle_action(action)

    def hints(self) -> dict[MenuAction, str]:
        if self._pending:
            return {"pause": _("Cancel")}
        return {"confirm": _("Replace"), "right": _("Add"), "left": _("Remove"), "back": _("Back")}
