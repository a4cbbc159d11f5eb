"""Finds files that were probably meant as content or levels but are not loaded, and accidental copies."""

import re
from collections.abc import Iterator
from pathlib import Path

from game.loading.listing import Listing, list_files
from game.loading.problems import Problem
from game.loading.tiled.formats import LDTK_ADVICE, is_ldtk
from game.schema.file_types import PRESETS, file_pattern_of
from game.schema.registry import PLUGINS_FOLDER

BACKUP_SUFFIXES = (".bak", ".orig", ".rej", ".swp", ".tmp")
MAP_SUFFIXES = (".tmx", ".tmj")
# What Explorer, Finder, Linux file managers, browsers and sync tools add to the name of a copy.
COPY_MARK = re.compile(
    r"(?: - (?:copy|副本|複製)(?: ?\(\d+\))?| copy(?: \d+)?| ?\(\d+\)| \([^()]*\bcopy\b[^()]*\)|的副本(?: \d+)?)$",
    re.IGNORECASE,
)


class StrayFile(Problem):
    """A warning about a file that is not loaded, or that looks like an accidental copy."""


def content_files(root: Path, top: Path) -> tuple[dict[Path, str], list[Problem]]:
    """The TOML files to load at or under a path in `content/`, each with its key, and warnings about the others."""
    listing = list_files(top)
    messages = dict(_unreadable(listing))
    keys = {}
    for path in listing.files:
        if path.suffix.lower() == ".py":
            messages[path] = _why_not_a_plugin(path, root)
        elif path.suffix.lower() != ".toml":
            messages[path] = _wrong_suffix(path, (".toml", ".py"))
        elif path.suffix != ".toml" and (twin := path.with_suffix(".toml")).exists() and not twin.samefile(path):
            messages[path] = f"This file is not loaded, because {twin.name} has the same name. Delete one."
        else:
            key = ".".join([*path.parts[len(root.parts) + 1 : -1], path.stem])
            is_loaded = True
            if copy := _copy_in(path, root):
                is_loaded = bool(file_pattern_of(key)) or key.startswith(f"{PRESETS}.")
                messages[copy] = _copy_message(copy, is_loaded)
            if is_loaded:
                keys[path] = key
    return keys, _warnings(messages, root)


def plugin_files(root: Path) -> list[Path]:
    """The Python files to load. `content_files` warns of the others."""
    files = list_files(root / PLUGINS_FOLDER).files
    return [path for path in files if path.suffix.lower() == ".py" and not _why_not_a_plugin(path, root)]


def _why_not_a_plugin(path: Path, root: Path) -> str:
    if path.parent != root / PLUGINS_FOLDER:
        return f"This file is not loaded. A plug-in goes directly in {PLUGINS_FOLDER}."
    return _copy_message(path, is_loaded=False) if _copy_in(path, root) else ""


def level_warnings(root: Path) -> list[Problem]:
    folder = root / "levels"
    listing = list_files(folder)
    messages = dict(_unreadable(listing))
    for path in listing.files:
        suffix = path.suffix.lower()
        if suffix == ".ldtk" or (suffix == ".json" and _starts_as_ldtk(path)):
            messages[path] = f"This is an LDtk file, not a Tiled map, and is not loaded. {LDTK_ADVICE}"
        elif suffix not in MAP_SUFFIXES:
            messages[path] = _wrong_suffix(path, MAP_SUFFIXES)
        elif path.parent != folder:
            messages[path] = "This map is not loaded, because it is in a subfolder. Move it into levels/."
        elif _copy_in(path, root):
            messages[path] = _copy_message(path, is_loaded=True)
    return _warnings(messages, root)


def _unreadable(listing: Listing) -> Iterator[tuple[Path, str]]:
    for path, reason in listing.unreadable.items():
        yield path, f"This is not loaded. {reason}"


def _wrong_suffix(path: Path, wanted: tuple[str, ...]) -> str:
    """A message about a file such as `x.toml.txt`. Empty for one that was never meant to be loaded."""
    suffix = path.suffix.lower()
    if suffix == ".lnk":
        return "This is a Windows shortcut, which is not followed. Put the file or folder itself here."
    if Path(path.stem).suffix.lower() in wanted and suffix not in BACKUP_SUFFIXES:
        return f"This file is not loaded, because its name ends in {path.suffix}. Rename it to {path.stem}."
    return ""


def _copy_in(path: Path, root: Path) -> Path | None:
    """The file, or the outermost folder above it, that is named like a copy."""
    names = [*path.parts[len(root.parts) : -1], path.stem]
    for depth, name in enumerate(names, len(root.parts) + 1):
        if COPY_MARK.search(name):
            return Path(*path.parts[:depth])
    return None


def _copy_message(copy: Path, is_loaded: bool) -> str:
    original = COPY_MARK.sub("", copy.stem) + copy.suffix
    outcome = "is loaded as well" if is_loaded else "is not loaded"
    return f"This looks like a copy of {original}, and {outcome}. Delete it or rename it."


def _starts_as_ldtk(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return is_ldtk(file.read(1000))
    except OSError:
        return False  # Reading it as a map reports this.


def _warnings(messages: dict[Path, str], root: Path) -> list[Problem]:
    return [
        StrayFile(message, file=path.relative_to(root).as_posix(), severity="warning")
        for path, message in messages.items()
        if message
    ]
