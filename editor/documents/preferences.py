"""One user's editor preferences: layouts, pins, gizmos, text size and recent projects, kept outside any project."""

from contextlib import suppress
from pathlib import Path

import msgspec

from game.session.user_files import (
    DamagedFileError,
    InaccessibleFileError,
    read_versioned_json,
    user_folder,
    write_versioned_json,
)

VERSION = 1


def editor_folder() -> Path:
    """The editor's part of the user's folder."""
    return user_folder() / "editor"


class SavedLayout(msgspec.Struct):
    """A layout as the user left it: ImGui's docking settings, the window's size then, and the closed panels."""

    imgui_ini: str = msgspec.field(name="docking")
    window_size: tuple[int, int] = msgspec.field(name="size")
    closed_panels: list[str] = msgspec.field(name="closed")


class Preferences(msgspec.Struct, kw_only=True):
    version: int = VERSION
    layout: str = "Feel"
    saved_layouts: dict[str, SavedLayout] = msgspec.field(default_factory=dict, name="arrangements")
    pins: list[str] = []
    gizmos: dict[str, bool] = {}
    zoom: float = 1.0
    recent_projects: list[str] = []  # Their folders, the latest first.

    @staticmethod
    def load() -> "Preferences":
        """The stored preferences, or the defaults if the file is missing or unreadable."""
        with suppress(DamagedFileError, InaccessibleFileError):
            return read_versioned_json(_path(), Preferences, VERSION) or Preferences()
        return Preferences()

    def save(self) -> None:
        with suppress(OSError):  # Losing preferences is no reason to keep the window from closing.
            write_versioned_json(_path(), self)


def _path() -> Path:
    return editor_folder() / "preferences.json"
