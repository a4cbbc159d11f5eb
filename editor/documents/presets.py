"""Making presets from edits, and comparing two."""

import re
from copy import copy
from dataclasses import replace
from typing import Any

from editor.documents.changes import is_preset, with_part
from editor.documents.workspace import Workspace
from game.loading.keys import flatten, with_value
from game.loading.problems import Problem
from game.schema.catalogue import PRESETS
from game.schema.content import Content

FILES_ALONE = ""  # In place of a preset's name.


def preset_names(workspace: Workspace) -> list[str]:
    return sorted(name.removeprefix(f"{PRESETS}.") for name in workspace.files if is_preset(name))


def name_problem(name: str, file: str, workspace: Workspace) -> list[Problem]:
    """Why a new file cannot have this name."""
    if not re.fullmatch(r"[\w-]{1,60}", name):
        return [Problem(f"{name!r} cannot name a file. Use up to 60 letters, digits, _ and -.")]
    if file.casefold() in map(str.casefold, workspace.files):
        return [Problem(f"There is already a {file}. Choose another name.")]
    return []


def save_as_preset(workspace: Workspace, name: str) -> bool:
    """Moves the edits into a new preset, with what the active ones set, and makes it the active one.

    A preset only sets values, so new files and removals stay behind as unsaved edits.
    """
    file, active = f"{PRESETS}.{name}", workspace.presets
    if problems := name_problem(name, file, workspace):
        return workspace.refuse(problems)
    if workspace.content is not workspace.shown:
        return workspace.refuse([Problem("Not saved: the edits leave errors. Mend them, or undo.")])
    files = workspace.files
    values: dict[str, Any] = {}
    for change in workspace.changes:
        in_use = not is_preset(change.file) or change.file.removeprefix(f"{PRESETS}.") in active
        if change.path and change.after is not None and in_use:
            files = with_part(files, change.file, change.path, change.before)
            values |= {} if is_preset(change.file) else flatten({change.key: change.after})
    for each in active:
        values |= flatten(workspace.files[f"{PRESETS}.{each}"])
    if not values:
        return workspace.refuse([Problem("There is no changed value to make a preset of.")])
    workspace.project.presets = [name]
    if not workspace.commit({**files, file: _nested(values)}):
        workspace.use_presets(active)
        return False
    workspace.project.presets = [*active, name]  # So that an undo finds the old ones active.
    return workspace.save(only=file)


def _nested(values: dict[str, Any]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key in sorted(values, key=lambda key: key.count(".")):  # A whole list comes before what is set inside it.
        data = with_value(data, key.split("."), values[key])
    return data


class Comparison:
    """Two presets to flip between."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.sides = [FILES_ALONE, FILES_ALONE]
        self._side = 0
        self._other: tuple[object, Content | None] = None, None  # The side that is not playing, and as of when.

    def playing(self) -> int:
        """Which side that is. A preset that came into play some other way becomes B, against what played before."""
        name = (self._workspace.presets or [FILES_ALONE])[-1]
        if name not in self.sides:
            self.sides = [self.sides[self._side], name]
        if self.sides[self._side] != name:
            self._side = 1 - self._side
        return self._side

    def contents(self) -> dict[str, Content]:
        """Both sides by name, with the unsaved edits. Nothing, unless two are being compared."""
        workspace, side = self._workspace, self.playing()
        if self.sides[0] == self.sides[1]:
            return {}
        other = self.sides[1 - side]
        if self._other[0] != (other, workspace.revision):
            project = copy(workspace.project)
            project.sources, project.presets = replace(project.sources, files=workspace.files), [other] * bool(other)
            self._other = (other, workspace.revision), project.build(previous=self._other[1] or workspace.content)[0]
        if not (content := self._other[1]):
            return {}
        pair = (content, workspace.content) if side else (workspace.content, content)
        names = (f"{letter} ({name or 'no preset'})" for letter, name in zip("AB", self.sides, strict=True))
        return dict(zip(names, pair, strict=True))

    def play(self, side: int) -> None:
        self._side = side
        self._workspace.use_presets([self.sides[side]] if self.sides[side] else [])

    def flip(self) -> None:
        self.play(1 - self.playing())
