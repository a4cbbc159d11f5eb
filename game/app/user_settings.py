"""The player's settings, and how they are loaded from and saved to settings.json."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, structs

from game.app.input_state import Device
from game.language import _
from game.schema.controls import Controls, PadButton
from game.session.user_files import (
    DamagedFileError,
    InaccessibleFileError,
    move_damaged_file,
    read_versioned_json,
    user_folder,
    write_versioned_json,
)

VERSION = 2
MAX_BINDINGS = 4
MIN_SPEED = 0.5
Difficulty = Literal["easy", "normal", "hard"]
UnitInterval = Annotated[float, Meta(ge=0, le=1)]
KeyName = Annotated[str, Meta(min_length=1, max_length=40)]


class UserSettings(Struct, kw_only=True, forbid_unknown_fields=True):
    """`keyboard` and `pad` hold only the buttons that the player has rebound. Keys are named by position."""

    version: Literal[1, 2] = 2
    language: Annotated[str, Meta(max_length=40)] = ""  # Its code. If it is empty, the system's is used.
    difficulty: Difficulty = "normal"
    speed: Annotated[float, Meta(ge=MIN_SPEED, le=1)] = 1.0
    sound: UnitInterval = 1.0
    music: UnitInterval = 0.6
    full_screen: bool = False
    shake: UnitInterval = 1.0
    flash: UnitInterval = 1.0
    low_detail: bool = False
    keyboard: dict[str, Annotated[tuple[KeyName, ...], Meta(max_length=MAX_BINDINGS)]] = {}
    pad: dict[str, Annotated[tuple[PadButton, ...], Meta(max_length=MAX_BINDINGS)]] = {}

    def applied_to(self, controls: Controls) -> Controls:
        """The content's controls, with the player's bindings in place of the defaults."""
        if not (self.keyboard or self.pad):
            return controls
        return replace(controls, keyboard=controls.keyboard | self.keyboard, pad=controls.pad | self.pad)

    def upgraded(self, defaults: Controls, position_of: Callable[[str], str]) -> "UserSettings":
        """Converts version 1, which named keys by letter. A player who had rebound any keeps every key where it was."""
        if self.version == VERSION:
            return self
        by_letter = self.applied_to(defaults).keyboard if self.keyboard else {}
        by_position = {button: tuple(map(position_of, keys)) for button, keys in by_letter.items()}
        custom = {
            button: keys[:MAX_BINDINGS]
            for button, keys in by_position.items()
            if button in self.keyboard or keys != defaults.keyboard[button]
        }
        return structs.replace(self, version=VERSION, keyboard=custom)

    def custom_bindings(self, device: Device) -> dict[Any, Any]:
        return self.pad if device == "pad" else self.keyboard


def conflicting_buttons(bindings: Mapping[str, Sequence[str]], button: str) -> list[str]:
    """The other buttons that share a key with this one."""
    keys = set(bindings.get(button, ()))
    return [other for other, names in bindings.items() if other != button and keys.intersection(names)]


def settings_path() -> Path:
    return user_folder() / "settings.json"


def load_settings() -> tuple[UserSettings, str]:
    """Returns the settings and a notice. If the file cannot be used, they are the defaults and the notice says why."""
    try:
        return read_versioned_json(settings_path(), UserSettings, VERSION) or UserSettings(), ""
    except DamagedFileError as error:
        problem = _("{file} is damaged ({reason}).").format(file=settings_path().name, reason=error)
    except InaccessibleFileError as error:
        problem = str(error)
    return UserSettings(), _("{problem} The default settings are used.").format(problem=problem)


def save_settings(settings: UserSettings) -> str:
    """Returns a notice if the settings could not be saved, and otherwise an empty string."""
    try:
        try:
            read_versioned_json(settings_path(), UserSettings, VERSION)
        except DamagedFileError:
            move_damaged_file(settings_path())
        write_versioned_json(settings_path(), settings)
    except InaccessibleFileError as error:
        return _("{problem} Your changes last until you quit.").format(problem=error)
    except OSError as error:
        return _("The settings could not be saved: {reason}. They last until you quit.").format(reason=error.strerror)
    return ""
