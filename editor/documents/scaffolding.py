"""Adds files to a project: all of them, or none."""

from collections.abc import Mapping
from typing import Any

from editor.documents.saving import save_values
from game.loading.files import write_atomically
from game.loading.problems import BadInput
from game.loading.project import Project


def add_files(
    project: Project, files: Mapping[str, str | bytes], values: Mapping[str, Any], may_replace: bool = False
) -> None:
    """Writes files, and sets the values that refer to them. If the project then fails to load, all is put back."""
    if project.is_installed_copy:
        raise BadInput("These are the installed game's own files. Make a project to add to: `trisoul init DIR`.")
    before = {file: (project.root / file).read_bytes() for file in files if (project.root / file).exists()}
    if before and not may_replace:
        raise BadInput(f"{next(iter(before))} is there already, and is left as it is. Choose another name.")
    try:
        for file, data in files.items():
            write_atomically(project.root / file, data)
        project.load()
        save_values(project, values)
    except BaseException:  # Ctrl-C too.
        for file in files:
            if file in before:
                write_atomically(project.root / file, before[file])
            else:
                (project.root / file).unlink(missing_ok=True)
        raise
