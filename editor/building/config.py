"""The options of a build, and the names of its parts."""

import platform
import re
import sys
from dataclasses import dataclass

from game.loading.problems import BadInput
from game.loading.project import FOLDERS
from game.version import VERSION

LIBRARIES = "_internal"
LICENCES = "licences"
SYSTEMS = {"win32": "windows", "darwin": "macos"}


class BuildError(Exception):
    """A step of a build failed. The message says which step, and how."""


@dataclass(frozen=True)
class BuildConfig:
    name: str = "trisoul"
    with_editor: bool = False
    plugin_imports: tuple[str, ...] = ()  # The modules that the project's plug-ins import.

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[^\W_]([\w -]{0,38}\w)?", self.name):
            raise BadInput(f"--name {self.name!r} is not a name of up to 40 letters, digits, spaces and hyphens.")
        if self.name.lower() in (*FOLDERS, LICENCES):
            raise BadInput(f"--name {self.name!r} is the name of a folder in the build. Choose another.")

    @property
    def folder(self) -> str:
        return self.name + "-editor" * self.with_editor

    @property
    def app(self) -> str:
        """The application bundle in the folder, on macOS."""
        return f"{self.name}.app"

    @property
    def executable(self) -> str:
        """The executable's path in the build's folder."""
        if sys.platform == "darwin":
            return f"{self.app}/Contents/MacOS/{self.name}"
        return self.name + ".exe" * (sys.platform == "win32")

    @property
    def project(self) -> str:
        """Where in the folder `bundled` looks for the content."""
        data = f"{self.app}/Contents/Resources" if sys.platform == "darwin" else LIBRARIES
        return "." if self.with_editor else f"{data}/game/bundled"

    @property
    def archive(self) -> str:
        """The archive's name, without its suffix."""
        return f"{self.folder}-{VERSION}-{SYSTEMS.get(sys.platform, sys.platform)}-{platform.machine().lower()}"

    @property
    def archive_format(self) -> tuple[str, str]:
        """The archive's format in `shutil`, and its suffix. Outside Windows a zip would lose links and modes."""
        return ("zip", ".zip") if sys.platform == "win32" else ("gztar", ".tar.gz")
