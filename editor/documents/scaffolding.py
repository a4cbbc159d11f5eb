"""Adds new files to a project: all of them, or none."""

from collections.abc import Mapping
from typing import Any

from editor.documents.saving import save_values
from game.loading.files import write_atomically
from game.loading.problems import BadInput
from game.loading.project import Project


def add_files(project: Project, files: Mapping[str, str], values: Mapping[str, Any]) -> None:
    """Writes new files, and sets the values that refer to them. If the project then fails to load, the files are
    removed.
    """
    if project.is_installed_copy:
        raise BadInput("These are the installed game's own files. Make a project to add to: `trisoul init DIR`.")
    for file in files:
        if (project.root / file).exists():
            raise BadInput(f"{file} is there already, and is left as it is. Choose another name.")
    try:
        for file, text in files.items():
            write_atomically(project.root / file, text)
        project.load()
        save_values(project, values)
    except BaseException:  # Ctrl-C too.
        for file in files:
            (project.root / file).unlink(missing_ok=True)
        raise
