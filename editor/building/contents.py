"""Copies into a build the part of a project that the game reads."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageOps

from editor.documents.saving import save_values
from game.loading.art import read_image
from game.loading.problems import BadInput, Problem
from game.loading.project import FOLDERS, ICON, Project, bundled

LITTER = ".*", "#*", "~*", "*~", "*.tiled-session"
ICON_SIZE = 256, 256


def copy_project(project: Project, target: Path) -> None:
    """With the files that its maps use, and with its presets and values written in."""
    places = {path.relative_to(project.root) for folder in FOLDERS for path in _files(project.root / folder)}
    places |= {_place(project, path.resolve()) for path in project.shelf.sources() if path.is_file()}
    for place in places:
        (target / place).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(project.root / place, target / place)  # Which leaves behind its being read-only.
    if values := project.overrides():
        (copied := Project(target)).read()
        save_values(copied, values)


def _files(folder: Path) -> Iterator[Path]:
    for path in folder.iterdir():
        if not any(map(path.match, LITTER)):
            yield from _files(path) if path.is_dir() else [path] * path.is_file()


def _place(project: Project, path: Path) -> Path:
    for folder in (*FOLDERS, "."):  # Either folder may be a link to somewhere else.
        if path.is_relative_to(real := (project.root / folder).resolve()):
            return folder / path.relative_to(real)
    message = "A map uses this file, which is outside the project. Move it under levels/, and mend its path in Tiled."
    raise BadInput([Problem(message, file=str(path))])


def icon_of(project: Project) -> Image.Image:
    """The project's own, or else Trisoul's."""
    return ImageOps.pad(read_image(project.root if (project.root / ICON).exists() else bundled(), ICON), ICON_SIZE)
