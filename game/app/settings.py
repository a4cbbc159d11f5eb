"""What a player chooses, and the file that keeps it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, structs

from game.app.hands import Device
from game.schema.controls import Button, Controls, Direction, PadButton
from game.session.stored import Damaged, OffLimits, read_stored, set_aside, user_folder, write_stored

VERSION = 2
MOST_BINDINGS = 4
SLOWEST = 0.5
Difficulty = Literal["easy", "normal", "hard"]
Share = Annotated[float, Meta(ge=0, le=1)]
Key = Annotated[str, Meta(min_length=1, max_length=40)]


class Settings(Struct, kw_only=True, forbid_unknown_fields=True):
    """`keyboard` and `pad` hold only the buttons that were bound anew. Keys are named by position."""

    version: Literal[1, 2] = 2
    difficulty: Difficulty = "normal"
    speed: Annotated[float, Meta(ge=SLOWEST, le=1)] = 1.0
    sound: Share = 1.0
    music: Share = 0.6
    full_screen: bool = False
    shake: Share = 1.0
    flash: Share = 1.0
    low_detail: bool = False
    keyboard: dict[Direction | Button, Annotated[tuple[Key, ...], Meta(max_length=MOST_BINDINGS)]] = {}
    pad: dict[Direction | Button, Annotated[tuple[PadButton, ...], Meta(max_length=MOST_BINDINGS)]] = {}

    def over(self, controls: Controls) -> Controls:
        """The content's controls with the player's own laid over them."""
        if not (self.keyboard or self.pad):
            return controls
        return replace(controls, keyboard=controls.keyboard | self.keyboard, pad=controls.pad | self.pad)

    def upgraded(self, defaults: Controls, position_of: Callable[[str], str]) -> "Settings":
        """Version 1 named keys by their letters. A player who had rebound any keeps every key where it was."""
        if self.version == VERSION:
            return self
        by_letter = self.over(defaults).keyboard if self.keyboard else {}
        by_position = {button: tuple(map(position_of, keys)) for button, keys in by_letter.items()}
        own = {
            button: keys[:MOST_BINDINGS]
            for button, keys in by_position.items()
            if button in self.keyboard or keys != defaults.keyboard[button]
        }
        return structs.replace(self, version=VERSION, keyboard=own)

    def rebound(self, device: Device) -> dict[Any, Any]:
        return self.pad if device == "pad" else self.keyboard


def conflicts(bindings: Mapping[str, Sequence[str]], button: str) -> list[str]:
    """The other buttons that share a key with this one."""
    own = set(bindings.get(button, ()))
    return [other for other, names in bindings.items() if other != button and own.intersection(names)]


def settings_path() -> Path:
    return user_folder() / "settings.json"


def load_settings() -> tuple[Settings, str]:
    """The defaults and a notice, if the file cannot be used."""
    try:
        return read_stored(settings_path(), Settings, VERSION) or Settings(), ""
    except Damaged as error:
        return Settings(), f"settings.json is damaged ({error}). The default settings are used."
    except OffLimits as error:
        return Settings(), f"{error} The default settings are used."


def store_settings(settings: Settings) -> str:
    """Gives a notice if they could not be kept."""
    try:
        try:
            read_stored(settings_path(), Settings, VERSION)
        except Damaged:
            set_aside(settings_path())
        write_stored(settings_path(), settings)
    except OffLimits as error:
        return f"{error} Your changes last until you quit."
    except OSError as error:
        return f"The settings could not be saved: {error.strerror}. They last until you quit."
    return ""
