"""Saves edits as a preset, compares two presets as A and B, and writes a preset into the base files."""

from typing import Any

from editor.documents.diff import diff_files, is_preset, with_file_value
from editor.documents.maps.map_set import is_map
from editor.documents.messages import message
from editor.documents.new_files import file_name_problems
from editor.documents.workspace import Workspace
from game.language import N_
from game.loading.keys import flatten, with_value, with_values
from game.loading.problems import Problem
from game.schema.content import Content
from game.schema.file_types import PRESETS

NO_PRESET = ""  # Used in place of a preset's name for the base files with no preset.


def preset_names(workspace: Workspace) -> list[str]:
    return sorted(name.removeprefix(f"{PRESETS}.") for name in workspace.files if is_preset(name))


def save_as_preset(workspace: Workspace, name: str) -> bool:
    """Saves the unsaved edits and the active presets' values as a new preset, which becomes the active one.

    A preset can only set values, so new files, removals and edits of maps remain as unsaved edits.
    """
    file = f"{PRESETS}.{name}"
    active = workspace.active_presets
    if problems := file_name_problems(name, file, workspace):
        return workspace.reject(problems)
    if workspace.content is not workspace.edited_content:
        return workspace.reject([Problem(message(N_("Not saved: the edits leave errors. Mend them, or undo.")))])
    files = workspace.files
    values: dict[str, Any] = {}
    for change in workspace.changes:
        in_use = not is_preset(change.file) or change.file.removeprefix(f"{PRESETS}.") in active
        if change.path and change.after is not None and in_use and not is_map(change.file):
            files = with_file_value(files, change.file, change.path, change.before)
            values |= {} if is_preset(change.file) else flatten({change.key: change.after})
    values |= _active_values(workspace)
    if not values:
        return workspace.reject([Problem(message(N_("There is no changed value to make a preset of.")))])
    workspace.project.presets = [name]
    if not workspace.commit({**files, file: _nested(values)}):
        workspace.use_presets(active)
        return False
    workspace.project.presets = [*active, name]  # If an undo deletes the new preset, the old ones are active again.
    return workspace.save(only=file)


def write_presets_to_base(workspace: Workspace) -> bool:
    """Writes the active presets' values into the base files as one undo step, and saves those files.

    The presets are turned off, so the game plays as before and later edits go to the base files. Their own files stay.
    """
    if workspace.content is not workspace.edited_content:
        return workspace.reject([Problem(message(N_("Not saved: the edits leave errors. Mend them, or undo.")))])
    before = workspace.files
    if not workspace.commit(with_values(before, _active_values(workspace))):
        return False
    changed_files = dict.fromkeys(change.file for change in diff_files(before, workspace.files))
    workspace.use_presets([])
    return all(workspace.save(only=file) for file in changed_files)


def _active_values(workspace: Workspace) -> dict[str, Any]:
    """The values that the active presets set, by key. A later preset wins."""
    values: dict[str, Any] = {}
    for name in workspace.active_presets:
        values |= flatten(workspace.files[f"{PRESETS}.{name}"])
    return values


def _nested(values: dict[str, Any]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key in sorted(values, key=lambda key: key.count(".")):  # A whole list is set before the values inside it.
        data = with_value(data, key.split("."), values[key])
    return data


class PresetComparison:
    """Two presets, A and B, to flip between while playing."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.sides = [NO_PRESET, NO_PRESET]
        self._side = 0
        self._inactive_content: Content | None = None
        self._inactive_cache_key: tuple[str, int] | None = None  # Its preset's name and the workspace's revision.

    def active_side(self) -> int:
        """0 if A is playing and 1 if B is. A preset activated elsewhere becomes B, and the previous one becomes A."""
        name = (self._workspace.active_presets or [NO_PRESET])[-1]
        if name not in self.sides:
            self.sides = [self.sides[self._side], name]
        if self.sides[self._side] != name:
            self._side = 1 - self._side
        return self._side

    def contents(self) -> dict[str, Content]:
        """The content of A and of B by label, with the unsaved edits. Empty unless the two sides differ."""
        side = self.active_side()
        if self.sides[0] == self.sides[1]:
            return {}
        if not (inactive := self._build_inactive(self.sides[1 - side])):
            return {}
        pair = (inactive, self._workspace.content) if side else (self._workspace.content, inactive)
        names = (name or message(N_("no preset")) for name in self.sides)
        labels = (
            message(N_("{side} ({preset})"), side=letter, preset=name) for letter, name in zip("AB", names, strict=True)
        )
        return dict(zip(labels, pair, strict=True))

    def _build_inactive(self, preset: str) -> Content | None:
        workspace = self._workspace
        if self._inactive_cache_key != (preset, workspace.revision):
            self._inactive_cache_key = preset, workspace.revision
            project = workspace.edited_project()
            project.presets = [preset] if preset else []
            self._inactive_content = project.build(previous=self._inactive_content or workspace.content)[0]
        return self._inactive_content

    def activate(self, side: int) -> None:
        self._side = side
        self._workspace.use_presets([self.sides[side]] if self.sides[side] else [])

    def flip(self) -> None:
        self.activate(1 - self.active_side())
