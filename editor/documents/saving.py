"""Writes parsed content files back to disk. Each file is written completely or not at all."""

from collections.abc import Mapping
from contextlib import ExitStack
from functools import partial
from typing import Any

from editor.documents.messages import message
from editor.documents.toml_writer import update_toml
from game.language import N_
from game.loading.assembly import assemble, validate_file
from game.loading.files import retry_if_denied, write_atomically
from game.loading.keys import split_key, with_values
from game.loading.problems import BadInput, Problem, errors_in
from game.loading.project import Project
from game.schema.content import Document
from game.schema.file_types import file_type
from game.schema.first_release import current_key


def save_values(project: Project, values: Mapping[str, Any]) -> list[str]:
    """Checks the values against the project as last read, writes those that differ, and returns the files changed."""
    sources = project.sources
    values = {current_key(key, sources.documents): value for key, value in values.items()}
    if read_problems := [
        problem for problem in sources.problems for key in values if key.startswith(f"{problem.key}.")
    ]:
        raise BadInput(read_problems)
    documents = with_values(sources.documents, values)
    if file_keys := [key for key in values if key in documents]:
        raise BadInput(
            f"{file_keys[0]} is a whole file. Name a setting in it; `trisoul get {file_keys[0]}` lists them."
        )
    old, old_problems = assemble(sources.documents, sources.levels, project.registry)
    new, problems = assemble(documents, sources.levels, project.registry, old)
    if new_errors := [
        problem for problem in errors_in(problems) if problem not in old_problems or problem.key in values
    ]:
        raise BadInput(new_errors)
    names = dict.fromkeys(split_key(key, documents)[0] for key in values)
    for name in (name for name in names if file_type(name, project.registry) is None):
        validate_file(name, documents[name], project.registry)  # Refuses the settings of a plug-in that is not loaded.
    differing = [name for name in names if not (old and new and old.tables[name] == new.tables[name])]
    written = []
    with ExitStack() as rollback:
        for name in differing:
            path = project.path_of(name)
            undo = partial(write_atomically, path, path.read_bytes()) if path.exists() else path.unlink
            if save_file(project, name, documents[name]):
                written.append(project.file_of(name))
                rollback.callback(undo)
        rollback.pop_all()
    return written


def refuse_installed_copy(project: Project) -> None:
    if project.is_installed_copy:
        raise BadInput(
            message(N_("These are the installed game's own files. Make a project to save into: `trisoul init DIR`."))
        )


def save_file(project: Project, name: str, data: Document | None) -> bool:
    """Updates a file on disk to hold `data`, or deletes it if `data` is None. Returns whether the disk changed."""
    refuse_installed_copy(project)
    path = project.path_of(name)
    file = project.file_of(name)
    try:
        if data is None:
            retry_if_denied(lambda: path.unlink(missing_ok=True))
            return True
        old = path.read_bytes().decode("utf-8") if path.exists() else None
        text = update_toml(old or "", data, file)
        if text != old:
            write_atomically(path, text)
    except OSError as error:
        raise BadInput(
            [Problem(message(N_("It could not be saved. {reason}."), reason=error.strerror), file=file)]
        ) from None
    return text != old
