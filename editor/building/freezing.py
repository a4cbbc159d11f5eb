"""Chooses what PyInstaller puts into a build. PyInstaller runs this as its spec, in a process of its own."""

import shutil
import sys
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.building.utils import process_collected_binary
from PyInstaller.utils.hooks import collect_data_files

from editor.building.config import LIBRARIES, LICENCES, BuildConfig
from editor.building.licences import write_licences
from game.loading.project import PACKAGE
from game.version import VERSION

Entry = tuple[str, str, str]  # Its name in the build, the file that it comes from, and its kind.

STARTER_PLUGINS = "starter/content/plugins/*.py"  # They are files to copy, and no modules of ours.
EDITOR_ONLY_MODULES = ["editor", "imgui_bundle", "tomlkit", "watchdog", "rich", "optuna", "sqlalchemy"]
LAZY_NUMPY_MODULES = ["numpy.random", "numpy.fft", "numpy.polynomial"]  # Only the editor or a plug-in asks for them.
# What libraries import if it is there, or for features that the game has no use for.
UNUSED_MODULES = """
    PyInstaller editor.building.freezing distributed dask mypy pydantic.mypy pydantic.v1 hypothesis pytest setuptools
    pkg_resources yaml fontTools pygments markdown_it tkinter unittest pydoc readline sqlite3 curses
    ssl _ssl _hashlib _bz2 _lzma _uuid
    numpy.f2py numpy.testing zstandard.backend_cffi zstandard._cffi PIL._avif PIL._imagingtk PIL._imagingcms
"""
MISPLACED_VERSION_FILE = "arcade/VERSION/VERSION"  # By arcade's own hook, which also copies pymunk's library twice.
UNUSED_FILES = [MISPLACED_VERSION_FILE, "arcade/resources/system/fonts/*", "_chipmunk.*"]
STRIPPED_PACKAGES = ("zstandard", "pymunk")  # Their wheels are mostly symbols, and bring no other library.
# These packages import their modules at run time, where PyInstaller cannot see it.
DYNAMIC_PACKAGES = """
    pyglet/app pyglet/display pyglet/font pyglet/gl pyglet/graphics pyglet/image pyglet/input pyglet/libs pyglet/media
    pyglet/text pyglet/window
"""


def freeze(config: BuildConfig, work: Path) -> None:
    """Runs PyInstaller's steps, which leave the build in `work/dist`. The icon comes from `work/icon.png`."""
    packages = ["game", "editor"] if config.with_editor else ["game"]
    analysis = Analysis(
        [str(PACKAGE.parent / packages[-1] / "__main__.py")],
        datas=[each for name in packages for each in collect_data_files(name, excludes=["bundled"])]
        + (
            collect_data_files("editor", include_py_files=True, includes=[STARTER_PLUGINS])
            if config.with_editor
            else []
        ),
        hiddenimports=[
            "_cffi_backend",
            *config.plugin_imports,
            *(module for name in [*packages, *DYNAMIC_PACKAGES.split()] for module in _modules_in(name)),
        ],
        excludes=[name for name in UNUSED_MODULES.split() if name not in config.plugin_imports]
        + ([] if config.with_editor else EDITOR_ONLY_MODULES)
        + ([] if config.with_editor or "numpy" in " ".join(config.plugin_imports) else LAZY_NUMPY_MODULES),
    )
    # The player's own graphics driver must meet the player's own X11, C++ and font libraries.
    analysis.exclude_system_libraries(["libffi*"])
    files = [
        entry for entry in analysis.binaries + analysis.datas if not any(fnmatch(entry[0], x) for x in UNUSED_FILES)
    ]
    files += [
        ("arcade/VERSION", source, kind)
        for name, source, kind in analysis.datas
        if fnmatch(name, MISPLACED_VERSION_FILE)
    ]
    program = EXE(
        PYZ(analysis.pure),
        analysis.scripts,
        name=config.name,
        exclude_binaries=True,
        contents_directory=LIBRARIES,
        console=sys.platform != "darwin",  # An application with a console would get no window focus on macOS.
        **_windows_options(config, work),
    )
    collected = COLLECT(program, [_stripped(entry) for entry in files], name=config.folder)
    if sys.platform == "darwin":
        _make_app(collected, config, work)
    sources = [Path(source) for _, source, kind in files + analysis.pure if kind != "SYMLINK"]
    write_licences(sources, work / "dist" / config.folder / LICENCES)


def _make_app(collected: COLLECT, config: BuildConfig, work: Path) -> None:
    """Leaves an application bundle in the build's folder, in place of the loose files."""
    identifier = f"trisoul.{config.folder.encode('punycode').decode().replace(' ', '-').replace('_', '-')}"
    BUNDLE(collected, name=config.app, icon=str(work / "icon.png"), bundle_identifier=identifier, version=VERSION)
    folder = work / "dist" / config.folder
    shutil.rmtree(folder)
    folder.mkdir()
    shutil.move(work / "dist" / config.app, folder)


def _modules_in(folder: str) -> list[str]:
    """The modules of a package, found without importing it, which for pyglet would need a display."""
    top, _, inside = folder.partition("/")
    root = Path(str(__import__(top).__file__)).parent
    files = (path for path in (root / inside).rglob("*.py") if not path.match(STARTER_PLUGINS))
    paths = (path.relative_to(root.parent).with_suffix("") for path in files)
    return [".".join(path.parts).removesuffix(".__init__") for path in paths if path.name != "__main__"]


def _stripped(entry: Entry) -> Entry:
    """Strips a binary's debugging symbols. Most wheels are skipped, since `strip` can break what auditwheel rewrote."""
    name, source, kind = entry
    is_safe = "site-packages" not in Path(source).parts or Path(name).parts[0] in STRIPPED_PACKAGES
    if sys.platform == "linux" and kind in ("BINARY", "EXTENSION") and is_safe:
        return name, process_collected_binary(source, name, use_strip=True), kind
    return entry


def _windows_options(config: BuildConfig, work: Path) -> dict[str, Any]:
    """The options for the executable's icon, version and console, which exist only on Windows."""
    if sys.platform != "win32":
        return {}
    else:  # noqa: RET505  The `else` makes mypy skip this block on other systems.
        from PyInstaller.utils.win32 import versioninfo as info

        numbers = (*map(int, VERSION.split(".")), 0)
        fields = {"ProductName": config.name, "FileDescription": config.name, "ProductVersion": VERSION}
        table = info.StringTable("040904B0", [info.StringStruct(*field) for field in fields.items()])
        kids = [info.StringFileInfo([table]), info.VarFileInfo([info.VarStruct("Translation", [0x409, 0x4B0])])]
        version = info.VSVersionInfo(info.FixedFileInfo(numbers, numbers), kids)
        return {"icon": str(work / "icon.png"), "version": version, "hide_console": "hide-early"}
