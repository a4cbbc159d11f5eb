"""What PyInstaller puts into a build. It runs this in a process of its own, as its spec."""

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

from editor.building.licences import write_licences
from editor.building.plan import LIBRARIES, LICENCES, Plan
from game.loading.project import PACKAGE
from game.version import VERSION

Entry = tuple[str, str, str]  # Its name in the build, the file that it comes from, and its kind.

EDITORS_OWN = ["editor", "imgui_bundle", "tomlkit", "watchdog", "rich"]
# What libraries import if it is there, or for features that the game has no use for.
UNUSED_MODULES = """
    PyInstaller editor.building.freezing distributed dask mypy pydantic.mypy pydantic.v1 hypothesis pytest setuptools
    pkg_resources yaml fontTools pygments markdown_it tkinter unittest pydoc readline sqlite3 curses
    ssl _ssl _hashlib _bz2 _lzma _uuid
    numpy.f2py numpy.testing zstandard.backend_cffi zstandard._cffi PIL._avif PIL._imagingtk PIL._imagingcms
"""
MISPLACED = "arcade/VERSION/VERSION"  # By arcade's own hook, which also copies pymunk's library twice.
UNUSED_FILES = [MISPLACED, "arcade/resources/system/fonts/*", "_chipmunk.*"]
# These choose among their modules as they run.
CHOSEN_LATE = """
    pyglet/app pyglet/display pyglet/font pyglet/gl pyglet/graphics pyglet/image pyglet/input pyglet/libs pyglet/media
    pyglet/text pyglet/window
"""


def freeze(plan: Plan, work: Path) -> None:
    """Leaves the folder in `work/dist`. It takes the icon from `work/icon.png`."""
    ours = ["game", "editor"] if plan.with_editor else ["game"]
    found = Analysis(
        [str(PACKAGE.parent / ours[-1] / "__main__.py")],
        datas=[each for name in ours for each in collect_data_files(name, excludes=["bundled"])],
        hiddenimports=["_cffi_backend", *(module for name in [*ours, *CHOSEN_LATE.split()] for module in _under(name))],
        excludes=UNUSED_MODULES.split() + ([] if plan.with_editor else EDITORS_OWN),
    )
    # The player's own graphics driver must meet the player's own X11, C++ and font libraries.
    found.exclude_system_libraries(["libffi*"])
    files = [entry for entry in found.binaries + found.datas if not any(fnmatch(entry[0], x) for x in UNUSED_FILES)]
    files += [("arcade/VERSION", source, kind) for name, source, kind in found.datas if fnmatch(name, MISPLACED)]
    program = EXE(
        PYZ(found.pure),
        found.scripts,
        name=plan.name,
        exclude_binaries=True,
        contents_directory=LIBRARIES,
        console=sys.platform != "darwin",  # An application with a console would get no window focus on macOS.
        **_on_windows(plan, work),
    )
    collected = COLLECT(program, [_stripped(entry) for entry in files], name=plan.folder)
    if sys.platform == "darwin":
        _make_app(collected, plan, work)
    sources = [Path(source) for _, source, kind in files + found.pure if kind != "SYMLINK"]
    write_licences(sources, work / "dist" / plan.folder / LICENCES)


def _make_app(collected: COLLECT, plan: Plan, work: Path) -> None:
    """Leaves an application bundle in the build's folder, in place of the loose files."""
    identifier = f"trisoul.{plan.folder.encode('punycode').decode().replace(' ', '-').replace('_', '-')}"
    BUNDLE(collected, name=plan.app, icon=str(work / "icon.png"), bundle_identifier=identifier, version=VERSION)
    folder = work / "dist" / plan.folder
    shutil.rmtree(folder)
    folder.mkdir()
    shutil.move(work / "dist" / plan.app, folder)


def _under(folder: str) -> list[str]:
    """The modules of a package, found without importing it, which for pyglet would need a display."""
    top, _, inside = folder.partition("/")
    root = Path(str(__import__(top).__file__)).parent
    paths = (path.relative_to(root.parent).with_suffix("") for path in (root / inside).rglob("*.py"))
    return [".".join(path.parts).removesuffix(".__init__") for path in paths if path.name != "__main__"]


def _stripped(entry: Entry) -> Entry:
    """Without its debugging symbols. `strip` can break a library that a wheel has patched, so those are left."""
    name, source, kind = entry
    if sys.platform == "linux" and kind in ("BINARY", "EXTENSION") and "site-packages" not in Path(source).parts:
        return name, process_collected_binary(source, name, use_strip=True), kind
    return entry


def _on_windows(plan: Plan, work: Path) -> dict[str, Any]:
    """Only there does an executable hold an icon and a version, or open a console of its own."""
    if sys.platform != "win32":
        return {}
    else:  # noqa: RET505  Only so does mypy pass over what follows on other systems.
        from PyInstaller.utils.win32 import versioninfo as info

        numbers = (*map(int, VERSION.split(".")), 0)
        fields = {"ProductName": plan.name, "FileDescription": plan.name, "ProductVersion": VERSION}
        table = info.StringTable("040904B0", [info.StringStruct(*field) for field in fields.items()])
        kids = [info.StringFileInfo([table]), info.VarFileInfo([info.VarStruct("Translation", [0x409, 0x4B0])])]
        version = info.VSVersionInfo(info.FixedFileInfo(numbers, numbers), kids)
        return {"icon": str(work / "icon.png"), "version": version, "hide_console": "hide-early"}
