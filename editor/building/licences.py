"""Gathers the licence of everything that a build holds."""

import re
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from editor.building.config import BuildError
from game.loading.project import PACKAGE

NOTICE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
PYTHON_LICENCES = "LICENSE.txt", "LICENSE_PYTHON.txt"  # The second is conda's, on Windows.
SYSTEM_LICENCES = Path("/usr/share/doc")


def write_licences(sources: Iterable[Path], folder: Path) -> None:
    """Writes a licence file for each package that any of the sources comes from."""
    folder.mkdir()
    for name, texts in _licences({path.resolve() for path in sources}):
        if not texts:
            raise BuildError(f"{name} is in the build, and its licence cannot be found.")
        (folder / f"{name}.txt").write_text("\n\n".join(texts), encoding="utf-8")


def _licences(sources: set[Path]) -> Iterator[tuple[str, list[str]]]:
    for package in metadata.distributions():
        home = Path(str(package.locate_file(""))).resolve()
        files = package.files or []
        # Every build holds Trisoul, however that is installed, and PyInstaller's loader.
        if package.name.lower() in ("trisoul", "pyinstaller") or any(home / file in sources for file in files):
            notices = [f for f in files if f.parts[0].endswith(".dist-info") and NOTICE.search("/".join(f.parts[1:]))]
            texts = _read(home / file for file in notices) or package.metadata.get_all("License", [])
            yield f"{package.name}-{package.version}", texts
    homes = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    yield f"Python-{sys.version.split()[0]}", _read(home / name for home in homes for name in PYTHON_LICENCES)
    yield "Noto-fonts", _read([PACKAGE / "view/fonts/LICENSE.txt"])
    for library in {path.name.partition(".")[0] for path in sources if path.is_relative_to("/usr/lib")}:
        if library.startswith("lib") and (texts := _read(SYSTEM_LICENCES.glob(f"{library}[0-9]*/copyright"))):
            yield library, texts


def _read(paths: Iterable[Path]) -> list[str]:
    return [path.read_text(encoding="utf-8", errors="replace") for path in paths if path.is_file()]
