"""Writes values into their files, keeping comments, order, line ends and any BOM."""

import os
import shutil
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomlkit

from game.loading.assembly import assemble
from game.loading.keys import reach, split_key, value_at, with_value, with_values
from game.loading.problems import BadInput, Problem, errors_in
from game.loading.project import Project
from game.schema.catalogue import file_of

BOM = "\ufeff"


def save_values(project: Project, values: Mapping[str, Any]) -> list[str]:
    """Checks the values against the project as last read, writes those that differ, and returns the files changed."""
    if project.is_installed_copy:
        raise BadInput("These are the installed game's own files. Make a project to save into: `trisoul init DIR`.")
    sources = project.sources
    unread = [each for each in sources.problems for key in values if key.startswith(f"{each.key}.")]
    if unread:
        raise BadInput(unread)
    before = errors_in(assemble(sources.documents, sources.levels)[1])
    after = errors_in(assemble(with_values(sources.documents, values), sources.levels)[1])
    if caused := [each for each in after if each not in before or each.key in values]:
        raise BadInput(caused)
    texts: dict[str, str] = {}
    for key, value in values.items():
        name, path = split_key(key, sources.documents)
        if value_at(sources.documents[name], path) != value:
            text = texts.get(name) or project.path_of(name).read_bytes().decode("utf-8")
            texts[name] = rewritten(text, path, value, file_of(name))
    for name, text in texts.items():
        write_atomically(project.path_of(name), text)
    return [file_of(name) for name in texts]


def rewritten(text: str, path: list[str], value: Any, file: str) -> str:
    """The text with one value changed. tomlkit can mangle what is round an edit, so the result is read back."""
    body = text.removeprefix(BOM)
    data = tomllib.loads(body)
    document = tomlkit.parse(body)
    parent: Any = document
    steps = reach(data, path[:-1])
    for step in steps:
        parent = parent[step]
    rest = path[len(steps) :]
    last = (reach(value_at(data, path[: len(steps)]), rest[:1]) or rest)[0]
    parent[last] = with_value({}, rest[1:], value)
    result = tomlkit.dumps(document)
    if "\r\n" in body and "\n" not in body.replace("\r\n", ""):
        result = result.replace("\r\n", "\n").replace("\n", "\r\n")
    if tomllib.loads(result) != with_value(data, path, value):
        raise BadInput([Problem(f"{'.'.join(path)} cannot be written safely. Change it in a text editor.", file=file)])
    return text[: len(text) - len(body)] + result


def write_atomically(path: Path, text: str) -> None:
    """A reader, or a crash, finds the old file or the new one and never half of either."""
    path = path.resolve()
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        if path.exists() and not path.stat().st_mode & 0o200:
            raise PermissionError(0, "It is read-only")
        with draft.open("wb") as file:
            file.write(text.encode("utf-8"))
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    except OSError as error:
        draft.unlink(missing_ok=True)
        raise BadInput([Problem(f"It could not be saved. {error.strerror}.", file=str(path))]) from None
