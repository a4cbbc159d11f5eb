"""The content being edited: the files on disk, the active presets, and the edits that are not saved yet."""

import time
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

from editor.documents.diff import (
    ParsedFiles,
    ValueChange,
    diff_files,
    is_preset,
    merge_files,
    same_value,
    with_file_value,
)
from editor.documents.maps.editable_map import EditableMap
from editor.documents.maps.map_set import MapSet, is_map
from editor.documents.maps.writing import save_map
from editor.documents.messages import message
from editor.documents.recovery import CrashRecovery
from editor.documents.saving import refuse_installed_copy, save_file
from editor.documents.undo import EditState, UndoHistory, UndoStep
from editor.documents.watcher import FileWatcher
from game.language import N_
from game.loading.assembly import ContentPatch, validate_file
from game.loading.keys import path_in, split_key, value_at
from game.loading.problems import BadInput, Problem, errors_in
from game.loading.project import Project, ProjectFiles
from game.schema.content import Content
from game.schema.file_types import PRESETS
from game.schema.first_release import current_key
from game.session.locks import locked

ValueSource = Literal["file", "preset", "--set", "unsaved", "conflict"]
RECOVERY_DELAY = 0.3  # Seconds from an edit until the recovery file is written, so that a drag writes it rarely.


class Workspace:
    """Holds the edits, with undo, and merges them with changes on disk.

    `content` is the latest version with no errors, which the game plays. `edited_content` has every edit, even one that
    cannot be played, such as a broken reference, and `problems` says what is wrong with it.

    An edit is written where its value comes from: the last active preset that sets it, or else its own file.
    """

    def __init__(self, project: Project, content: Content) -> None:
        self.project = project
        self.content = content
        self.edited_content = content
        self._map_set = MapSet()
        self._disk = self._map_set.with_documents(project.sources)  # The last reading of the disk that had no errors.
        self.files: ParsedFiles = self._disk.files
        self.maps: dict[str, EditableMap] = {}  # By key, as they are on disk.
        self.changes: list[ValueChange] = []
        self.conflicts: list[ValueChange] = []  # Each goes from the value on disk to the edited value.
        self.problems: list[Problem] = []
        self.history = UndoHistory()
        self.recovery = CrashRecovery(project.root)
        self.reload_count = 0
        self.revision = 0  # Goes up with every change to the workspace, so that callers can cache.
        self._disk_problems: list[Problem] = []
        self._rejections: list[Problem] = []
        self._recovery_due: float | None = None
        self._watcher = FileWatcher([project.root / "content", project.root / "levels"])
        self._watch_outside_files()
        self._rebuild()

    # Reading.

    @property
    def saved_files(self) -> ParsedFiles:
        return self._disk.files

    @property
    def active_presets(self) -> list[str]:
        """The names of the active presets whose files exist."""
        return [name for name in self.project.presets if f"{PRESETS}.{name}" in self.files]

    def locate(self, key: str) -> tuple[str, list[str]]:
        """The key of the file that a setting's value comes from, and the value's path in that file."""
        for name in reversed(self.active_presets):
            if path := path_in(self.files[f"{PRESETS}.{name}"], key):
                return f"{PRESETS}.{name}", path
        name, path = split_key(current_key(key, self.files), self.files)
        return name, [path[0], "properties", *path[1:]] if name in self.maps and len(path) > 1 else path

    def file_of(self, name: str) -> str:
        """The path in the project of the file or the map with this key."""
        return self.maps[name].level.file if name in self.maps else self.project.file_of(name)

    def raw_value(self, key: str) -> Any:
        """A setting's value as parsed TOML, with any edit. None if its file leaves it out."""
        name, path = self.locate(key)
        return value_at(self.files[name], path)

    def source_of(self, key: str) -> ValueSource:
        name, path = self.locate(key)
        if key in self.project.values:
            return "--set"
        if not same_value(value_at(self.saved_files.get(name), path), value_at(self.files[name], path)):
            return "conflict" if any(conflict.key == key for conflict in self.conflicts) else "unsaved"
        return "preset" if is_preset(name) else "file"

    # Editing.

    def edit(self, key: str, value: Any) -> bool:
        """Sets one value, or removes it from its file if `value` is None. Returns whether the edit was accepted."""
        return self.edit_all({key: value})

    def edit_all(self, values: Mapping[str, Any]) -> bool:
        """Sets several values as one undo step. If any is invalid, all are rejected and `problems` says why."""
        files = self.files
        try:
            for key, value in values.items():
                files = with_file_value(files, *self.locate(key), value)
        except (BadInput, KeyError):
            return self.reject([Problem(message(N_("{key} is not a setting."), key=key), key)])
        return self.commit(files, {key: value for key, value in self.project.values.items() if key not in values})

    def commit(self, files: ParsedFiles, values: dict[str, Any] | None = None) -> bool:
        """Replaces the files, and the `--set` values if given, as one undo step. Invalid files are rejected."""
        before = EditState(self.files, self.project.values)
        after = EditState(files, before.values if values is None else values)
        changes = diff_files(before.files, files)
        if not changes and after.values == before.values:
            return True
        try:
            edited = self._project_with(self._disk, files)
            edited.values = after.values
            if map_errors := [each for each in errors_in(edited.sources.problems) if each not in self._disk.problems]:
                raise BadInput(map_errors)
            documents = edited.documents()
            touched = [change.key if is_preset(change.file) else change.file for change in changes]
            holders = {".".join(key.split(".")[:depth]) for key in touched for depth in range(1, key.count(".") + 2)}
            for name in sorted(filter(documents.__contains__, holders)):
                validate_file(name, documents[name], self._disk.registry)
        except BadInput as error:
            return self.reject(error.problems)
        self.history.record(UndoStep(before, after))
        self._set_state(after, edited.build_valid_files(self.edited_content))
        return True

    def reject(self, problems: Sequence[Problem]) -> bool:
        """Lists why an operation failed in `problems`, until the next operation. Returns False, for the caller to
        return.
        """
        self._rejections = list(problems)
        self._rebuild()
        return False

    def revert(self, key: str) -> None:
        """Sets a value back to what is on disk."""
        name, path = self.locate(key)
        self.commit(with_file_value(self.files, name, path, value_at(self.saved_files.get(name), path)))

    def discard(self, change: ValueChange) -> None:
        """Discards an unsaved change, or settles a conflict in favour of the value on disk."""
        self.commit(with_file_value(self.files, change.file, change.path, change.before))

    def keep_edit(self, conflict: ValueChange) -> None:
        """Settles a conflict in favour of the edited value."""
        self.conflicts.remove(conflict)
        self._set_state(EditState(self.files, self.project.values))

    def undo(self) -> None:
        self._apply_step(self.history.undo())

    def redo(self) -> None:
        self._apply_step(self.history.redo())

    def _apply_step(self, step: UndoStep | None) -> None:
        if step:
            self._set_state(
                EditState(merge_files(step.before.files, step.after.files, self.files)[0], step.after.values)
            )

    def _set_state(self, version: EditState, outcome: tuple[Content, list[Problem]] | None = None) -> None:
        self.files = version.files
        self.project.values = version.values
        self._rejections = []
        self._recovery_due = self._recovery_due or time.monotonic() + RECOVERY_DELAY
        self._rebuild(outcome)

    def use_presets(self, names: Sequence[str]) -> None:
        self.project.presets = list(names)
        self._rejections = []
        self._rebuild()

    # Saving and reloading.

    def save(self, only: str = "") -> bool:
        """Writes the edits of every file, or of the file `only`. Edits that fail to be written are kept, and `problems`
        says why.
        """
        try:
            with locked(self.project.root):
                return self._merge_and_save(only)
        except OSError as error:
            return self.reject(
                [Problem(message(N_("Not saved: {reason}."), reason=error.strerror), file=error.filename or "")]
            )

    def _merge_and_save(self, only: str) -> bool:
        self._reload(None)
        self._rejections = []
        self._rebuild()
        if self.conflicts:
            return self.reject(
                [
                    Problem(
                        message(N_("Not saved: {key} also changed on disk. Choose a value."), key=self.conflicts[0].key)
                    )
                ]
            )
        if errors_in(self._content_problems) and self.changes and not only:
            return self.reject([Problem(message(N_("Not saved: the edits leave errors. Mend them, or undo.")))])
        failures = []
        written = []
        for name in [only] if only else dict.fromkeys(change.file for change in self.changes):
            try:
                self._save_one(name)
                written.append(name)
            except BadInput as error:
                failures += error.problems
        reading = self._map_set.with_documents(self.project.read())
        for name in written:
            if name in self.maps and name in reading.files:  # Writing it may have filled in what Tiled always stores.
                self.files = {**self.files, name: reading.files[name]}
            self._disk = replace(self._disk, files=with_file_value(self.saved_files, name, (), reading.files.get(name)))
        self._merge_from_disk(reading)
        self.reject(failures)
        self.write_recovery_file()
        return not failures

    def _save_one(self, name: str) -> None:
        project = self.project
        if self._map_set.with_documents(project.sources).files.get(name) is not self.saved_files.get(name):
            raise BadInput([Problem(message(N_("Not saved: mend the errors on disk first.")), file=self.file_of(name))])
        if not is_map(name):
            save_file(project, name, self.files.get(name))
        elif name in self.maps and name in self.files:
            level = name.removeprefix("levels.")
            if level not in project.level_cache.external:
                refuse_installed_copy(project)
            save_map(project.level_cache.paths()[level], self.file_of(name), self.files[name])
        else:
            raise BadInput(
                [
                    Problem(
                        message(
                            N_("Not saved: the map of {name} is gone. Restore it, or revert its changes."), name=name
                        )
                    )
                ]
            )

    def poll(self) -> list[Path]:
        """Reloads the files that changed on disk and returns their paths. Writes the recovery file if it is due."""
        if changed := self._watcher.changed_paths():
            self._reload(changed if self._link_targets.isdisjoint(changed) else None)
        if self._recovery_due and time.monotonic() > self._recovery_due:
            self.write_recovery_file()
        return changed

    def _reload(self, changed: list[Path] | None) -> None:
        before, after = self.project.sources, self.project.read(changed)
        if changed is None or self._source_files() != self._watched_files or any(path.is_symlink() for path in changed):
            self._watch_outside_files()
        if any(getattr(after, part) != getattr(before, part) for part in ("texts", "levels", "problems", "registry")):
            self.reload_count += 1
            self._rejections = []
            self._merge_from_disk(self._map_set.with_documents(after))

    def _source_files(self) -> tuple[list[Path], list[str]]:
        """The files that the levels are made from, and the project's paths of the other content files."""
        project = self.project
        plugins = (plugin.file for plugin in project.registry.plugins.values())
        return project.level_cache.source_files(), [*project.sources.paths.values(), *plugins]

    def _watch_outside_files(self) -> None:
        """Watches the files that maps use, and the real files behind links, whose changes the folders do not report."""
        map_sources, content_files = self._watched_files = self._source_files()
        paths = [*map_sources, *(self.project.root / file for file in content_files)]
        plain_folders = {folder for folder in {path.parent for path in paths} if folder.resolve() == folder}
        linked = (path for path in paths if path.parent not in plain_folders or path.is_symlink())
        self._link_targets = {path.resolve() for path in linked}.difference(paths)
        self._watcher.watch_extra_files([*map_sources, *self._link_targets])

    def _merge_from_disk(self, disk: ProjectFiles) -> None:
        """Merges a reading of the disk with the edits. A reading that has errors even without the edits is only
        reported.
        """
        renumbered = self._map_set.renumbering(self.saved_files, self.files, disk)
        files, conflicts = merge_files(self.saved_files, renumbered(self.files), disk.files)
        outcome = self._project_with(disk, files).build_valid_files(self.edited_content)
        if errors_in(outcome[1]):
            disk_problems = self._project_with(disk, disk.files).build_valid_files(self.edited_content)[1]
            if errors_in(disk_problems):
                self._disk_problems = errors_in(disk_problems)
                self._rebuild()
                return
        self._disk = disk
        self.files = files
        self.history.rewrite(renumbered)
        self._disk_problems = []
        self.conflicts += conflicts
        self._rebuild(outcome)

    def recover(self) -> None:
        """Restores the edits that an earlier run left unsaved."""
        files = self.files
        for edits in self.recovery.orphans.values():
            files, conflicts = merge_files(edits.saved, edits.edited, files)
            self.conflicts += conflicts
        if self.commit(files) and self.write_recovery_file():
            self.recovery.delete_orphans()

    def write_recovery_file(self) -> bool:
        self._recovery_due = None
        try:
            self.recovery.write(self.saved_files, self.files)
        except OSError as error:
            warning = Problem(
                message(N_("The edits would not survive a crash: {reason}."), reason=error.strerror), severity="warning"
            )
            return self.reject([*(problem for problem in self._rejections if problem != warning), warning])
        return True

    def close(self) -> None:
        self._watcher.close()
        self.write_recovery_file()

    # Building content from the files.

    def edited_project(self) -> Project:
        """The project as it would be with the edits saved."""
        return self._project_with(self._disk, self.files)

    def _project_with(self, disk: ProjectFiles, files: ParsedFiles) -> Project:
        project = copy(self.project)
        project.sources = self._map_set.with_edits(disk, files)
        project.presets = [name for name in project.presets if f"{PRESETS}.{name}" in files]
        return project

    def _rebuild(self, outcome: tuple[Content, list[Problem]] | None = None) -> None:
        edited, self._content_problems = outcome or self._project_with(self._disk, self.files).build_valid_files(
            self.edited_content
        )
        self.maps = self._map_set.of(self._disk)
        patch = ContentPatch.between(self.edited_content, edited)
        last_documents = self.edited_content.documents
        values_differ = any(repr(data) != repr(last_documents.get(name)) for name, data in patch.documents.items())
        if patch.levels or patch.registry or values_differ:
            self.edited_content = edited
        if not errors_in(self._content_problems):
            self.content = self.edited_content
        self.problems = [*self._rejections, *self._disk_problems, *self._content_problems]
        self.problems += [Problem(self._watcher.error, severity="warning")] if self._watcher.error else []
        self.changes = diff_files(self.saved_files, self.files)
        conflict_prefixes = [f"{conflict.key}." for conflict in self.conflicts]
        self.conflicts = [change for change in self.changes if f"{change.key}.".startswith(tuple(conflict_prefixes))]
        self.revision += 1
