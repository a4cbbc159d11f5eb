"""Finds and reads a project's images, within limits. They are not content: the simulation never sees them."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from PIL import Image

from game.loading.images import read_rgba
from game.loading.problems import BadInput, Problem
from game.schema.sheets import MAX_SIDE

SHEETS = "content/art"
BACKDROPS = "content/art/backdrops"
SOUNDS = "content/sounds"


def files_in(root: Path, folder: str, suffixes: Sequence[str]) -> dict[str, str]:
    """A folder's files by their names without suffixes. Of two with one name, that with the earlier suffix is given."""
    paths = []
    with suppress(OSError):
        paths = [path for path in (root / folder).iterdir() if path.suffix.lower() in suffixes and path.name[0] != "."]
    paths.sort(key=lambda path: (-suffixes.index(path.suffix.lower()), path.name))
    return {path.stem: f"{folder}/{path.name}" for path in paths}


def read_image(root: Path, file: str) -> Image.Image:
    try:
        return read_rgba(root / file, MAX_SIDE)
    except BadInput as bad:
        raise unusable_file(file, str(bad)) from None


def read_backdrop(root: Path, name: str) -> Image.Image:
    return read_image(root, f"{BACKDROPS}/{name}.png")


def unusable_file(file: str, message: str) -> BadInput:
    """The error for an unusable image or sound. It is only a warning: the game uses a placeholder or silence."""
    return BadInput([Problem(message, file=file, severity="warning")])
