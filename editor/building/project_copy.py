"""Copies into a build the part of a project that the game reads."""

import shutil
from pathlib import Path

from PIL import Image, ImageOps

from editor.documents.saving import save_values
from game.loading.art import read_image
from game.loading.listing import list_files
from game.loading.problems import BadInput, Problem
from game.loading.project import FOLDERS, ICON, Project, bundled
from game.loading.stray_files import plugin_files

ICON_SIZE = 256, 256


def copy_project(project: Project, target: Path) -> None:
    """Copies a project and the files that its maps use, with its presets and values written into the copy."""
    files = (path for folder in FOLDERS for path in list_files(project.root / folder).files)
    paths = {path for path in files if path.suffix not in (".tiled-session", ".pyc")}
    if not project.loads_plugins:
        paths.difference_update(plugin_files(project.root))
    paths |= {path for path in project.level_cache.source_files() if path.is_file()}
    for path in sorted(paths):
        _refuse_if_outside(project, path)
        copy = target / path.relative_to(project.root)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)  # Unlike `copy`, this does not keep a file read-only.
    if values := project.overrides():
        (copied := Project(target)).read()
        save_values(copied, values)


def _refuse_if_outside(project: Project, path: Path) -> None:
    """Refuses a file or link from outside the project, because a build is given to other people."""
    if not path.is_relative_to(project.root):
        message = "A map uses this file from outside the project. Move it under levels/, and mend its path in Tiled."
        raise BadInput([Problem(message, file=str(path))])
    for part in (*reversed(path.parents), path):
        if part.is_relative_to(project.root) and not part.resolve().is_relative_to(project.root):
            message = f"This is a link to {part.resolve()}, outside the project. Replace it with a copy to build."
            raise BadInput([Problem(message, file=part.relative_to(project.root).as_posix())])


def icon_of(project: Project) -> Image.Image:
    """The project's icon, or else Trisoul's."""
    return ImageOps.pad(read_image(project.root if (project.root / ICON).exists() else bundled(), ICON), ICON_SIZE)
