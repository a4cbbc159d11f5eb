"""Which schema describes which content file. A file's key is its path under `content/`, with dots and no suffix."""

from functools import cache
from typing import Any

from game.discovery import collect_from_modules
from game.schema.registry import Registry

PRESETS = "presets"
OPTIONAL_FILES = ("abilities", "flags", "hud", "player.forms", "player.hero")


@cache
def file_types() -> dict[str, Any]:
    """The type of each kind of file, by its key, with `*` for a name of the designer's choosing."""
    return {pattern: kind for files in collect_from_modules("game.schema", "FILES") for pattern, kind in files.items()}


def required_files() -> list[str]:
    return [name for name in file_types() if "*" not in name and name not in OPTIONAL_FILES]


@cache
def file_pattern_of(name: str) -> str | None:
    """The entry of `file_types` that a file falls under."""
    parts = name.split(".")
    for pattern in file_types():
        wanted = pattern.split(".")
        if len(wanted) == len(parts) and all(want in ("*", part) for want, part in zip(wanted, parts, strict=True)):
            return pattern
    return None


def file_type(name: str, registry: Registry) -> Any:
    """The type of a file, which may hold a plug-in's settings. None if no kind of content goes there."""
    return registry.classes["settings"].get(name) or file_types().get(file_pattern_of(name) or "")


def file_of(name: str) -> str:
    """A file's path in the project."""
    return f"content/{name.replace('.', '/')}.toml"
