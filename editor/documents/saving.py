"""Writes parsed files back to disk, whole or not at all."""

from collections.abc import Mapping
from contextlib import ExitStack
from typing import Any

from editor.documents.rewriting import rewritten
from game.loading.assembly import assemble
from game.loading.files import retry_if_denied, write_atomically
from game.loading.keys import split_key, with_values
from game.loading.problems import BadInput, Problem, errors_in
from game.loading.project import Project
from game.schema.catalogue import file_of
from game.schema.content import Document


def save_values(project: Project, values: Mapping[str, Any]) -> list[str]:
    """Checks the values against the project as last read, writes those that differ, and returns the files changed."""
    sources = project.sources
    if unread := [each for each in sources.problems for key in values if key.startswith(f"{each.key}.")]:
        raise BadInput(unread)
    documents = with_values(sources.documents, values)
    if whole := [key for key in values if key in documents]:
        raise BadInput(f"{whole[0]} is a whole file. Name a setting in it; `trisoul get {whole[0]}` lists them.")
    old, known = assemble(sources.documents, sources.levels)
    new, problems = assemble(documents, sources.levels, old)
    if caused := [each for each in errors_in(problems) if each not in known or each.key in values]:
        raise BadInput(caused)
    names = dict.fromkeys(split_key(key, documents)[0] for key in values)
    differing = [name for name in names if not (old and new and old.tables[name] == new.tables[name])]
    written = []
    with ExitStack() as undo:
        for name in differing:
            path = project.path_of(name)
            before = path.read_bytes().decode("utf-8")
            if save_file(project, name, documents[name]):
                written.append(file_of(name))
                undo.callback(write_atomically, path, before)
        undo.pop_all()
    return written


def save_file(project: Project, name: str, data: Document | None) -> bool:
    """Makes a file hold the data, or deletes it for None. Returns whether that took a change."""
    if project.is_installed_copy:
        raise BadInput("These are the installed game's own files. Make a project to save into: `trisoul init DIR`.")
    path, file = project.path_of(name), file_of(name)
    try:
        if data is None:
            retry_if_denied(lambda: path.unlink(missing_ok=True))
            return True
        old = path.read_bytes().decode("utf-8") if path.exists() else None
        text = rewritten(old or "", data, file)
        if text != old:
            write_atomically(path, text)
    except OSError as error:
        raise BadInput([Problem(f"It could not be saved. {error.strerror}.", file=file)]) from None
    return text != old
