"""Writes a search's answer as a new preset."""

import re
from itertools import count
from typing import Any

from editor.documents.messages import message
from editor.documents.saving import refuse_installed_copy
from editor.documents.toml_writer import to_toml
from game.language import N_
from game.loading.files import check_writable, write_atomically
from game.loading.problems import BadInput
from game.loading.project import Project
from game.schema.file_types import PRESETS
from game.session.locks import locked


def check_preset_name(project: Project, name: str) -> None:
    """Raises `BadInput` unless a new preset can be written under this name."""
    refuse_installed_copy(project)
    if not re.fullmatch(r"[\w-]{1,60}", name):
        raise BadInput(message(N_("{name!r} cannot name a file. Use up to 60 letters, digits, _ and -."), name=name))
    if _is_taken(project, name):
        raise BadInput(message(N_("There is already a {file}. Choose another name."), file=f"{PRESETS}.{name}"))
    if (path := project.path_of(f"{PRESETS}.{name}")).parent.exists():
        check_writable(path)


def write_preset(project: Project, name: str, values: dict[str, Any], comments: list[str]) -> str:
    """Writes the values, over those that the project was opened with, so that the preset alone plays as was tuned.

    Returns its name, which gets a number if another program has taken it since it was checked.
    """
    lines = [f"# {line}" for comment in comments for line in comment.splitlines()]
    lines += ["", *(f"{to_toml(key)} = {to_toml(value)}" for key, value in (project.overrides() | values).items())]
    with locked(project.root):
        names = (f"{name}-{number}" if number > 1 else name for number in count(1))
        name = next(each for each in names if not _is_taken(project, each))
        path = project.path_of(f"{PRESETS}.{name}")
        path.parent.mkdir(exist_ok=True)
        write_atomically(path, "\n".join(lines).rstrip() + "\n")
    return name


def _is_taken(project: Project, name: str) -> bool:
    path = project.path_of(f"{PRESETS}.{name}")
    return path.name.casefold() in (each.name.casefold() for each in path.parent.glob("*"))
