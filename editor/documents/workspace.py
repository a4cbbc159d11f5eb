"""The content as the designer has it now: the files, the presets and the edits that are not saved yet."""

import time
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

from editor.documents.changes import Change, Files, between, carried, is_preset, same, with_part
from editor.documents.history import History, Step, Version
from editor.documents.saving import save_file
from editor.documents.userfiles import Journal
from editor.documents.watcher import Watcher
from game.loading.assembly import Patch, validated
from game.loading.keys import path_in, split_key, value_at
from game.loading.problems import BadInput, Problem, errors_in
from game.loading.project import Project, Sources
from game.schema.catalogue import PRESETS, file_of
from game.schema.content import Content

Origin = Literal["file", "preset", "--set", "unsaved", "conflict"]
JOURNAL_DELAY = 0.3  # Seconds from an edit until it is safe from a crash. A drag then writes few copies.


class Workspace:
    """`content` is the last that was good, and `problems` says what is wrong with anything newer.

    An edit goes to where its value comes from: the last active preset that sets it, or else its own file.
    """

    def __init__(self, project: Project, content: Content) -> None:
        self.project, self.content = project, content
        self.shown = content  # With every edit, even one that the game cannot have yet, such as a broken reference.
        self.files: Files = project.sources.files
        self.changes: list[Change] = []
        self.conflicts: list[Change] = []  # Each from the value on disk to the edit.
        self.problems: list[Problem] = []
        self.history, self.journal = History(), Journal(project.root)
        self.reloads = 0
        self.revision = 0  # Goes up with any change here, for those who cache.
        self._disk = project.sources  # The last reading that was good.
        self._disk_problems: list[Problem] = []
        self._refusals: list[Problem] = []
        self._journal_due: float | None = None
        self._watcher = Watcher([project.root / "content", project.root / "levels"])
        self._watcher.also_watch(project.shelf.sources())
        self._rebuild()

    # What there is.

    @property
    def saved(self) -> Files:
        return self._disk.files

    @property
    def presets(self) -> list[str]:
        """Those that are active."""
        return [name for name in self.project.presets if f"{PRESETS}.{name}" in self.files]

    def home_of(self, key: str) -> tuple[str, list[str]]:
        """The file that a value comes from, and its path there."""
        for name in reversed(self.presets):
            if path := path_in(self.files[f"{PRESETS}.{name}"], key):
                return f"{PRESETS}.{name}", path
        return split_key(key, self.files)

    def written(self, key: str) -> Any:
        """A value as its file has it, with any edit; None if it is left out."""
        name, path = self.home_of(key)
        return value_at(self.files[name], path)

    def origin(self, key: str) -> Origin:
        name, path = self.home_of(key)
        if key in self.project.values:
            return "--set"
        if not same(value_at(self.saved.get(name), path), value_at(self.files[name], path)):
            return "conflict" if any(each.key == key for each in self.conflicts) else "unsaved"
        return "preset" if is_preset(name) else "file"

    # Editing.

    def edit(self, key: str, value: Any) -> bool:
        """None takes the value out of its file."""
        return self.edit_all({key: value})

    def edit_all(self, values: Mapping[str, Any]) -> bool:
        """One step. What its own file could not hold is refused, and `problems` says why."""
        files = self.files
        try:
            for key, value in values.items():
                files = with_part(files, *self.home_of(key), value)
        except (BadInput, KeyError):
            return self.refuse([Problem(f"{key} is not a setting.", key)])
        return self.commit(files, {key: value for key, value in self.project.values.items() if key not in values})

    def commit(self, files: Files, values: dict[str, Any] | None = None) -> bool:
        """Takes another version of the files, as one step."""
        before = Version(self.files, self.project.values)
        after = Version(files, before.values if values is None else values)
        changes = between(before.files, files)
        if not changes and after.values == before.values:
            return True
        try:
            documents = self._project_with(self._disk, files).documents()
            touched = {each.key if is_preset(each.file) else each.file for each in changes}
            for name in documents:
                if name in touched or any(key.startswith(f"{name}.") for key in touched):
                    validated(name, documents[name])
        except BadInput as bad:
            return self.refuse(bad.problems)
        self.history.record(Step(before, after))
        self._become(after)
        return True

    def refuse(self, problems: Sequence[Problem]) -> bool:
        """Says why something was not done, until the next thing is."""
        self._refusals = list(problems)
        self._rebuild()
        return False

    def revert(self, key: str) -> None:
        name, path = self.home_of(key)
        self.commit(with_part(self.files, name, path, value_at(self.saved.get(name), path)))

    def drop(self, change: Change) -> None:
        """Goes back to what is on disk."""
        self.commit(with_part(self.files, change.file, change.path, change.before))

    def keep(self, conflict: Change) -> None:
        """Settles a conflict for the edit."""
        self.conflicts.remove(conflict)
        self._become(Version(self.files, self.project.values))

    def undo(self) -> None:
        self._replay(self.history.back())

    def redo(self) -> None:
        self._replay(self.history.forward())

    def _replay(self, step: Step | None) -> None:
        if step:
            self._become(Version(carried(step.before.files, step.after.files, self.files)[0], step.after.values))

    def _become(self, version: Version) -> None:
        self.files, self.project.values, self._refusals = version.files, version.values, []
        self._journal_due = self._journal_due or time.monotonic() + JOURNAL_DELAY
        self._rebuild()

    def use_presets(self, names: Sequence[str]) -> None:
        self.project.presets, self._refusals = list(names), []
        self._rebuild()

    # The disk.

    def save(self, only: str = "") -> bool:
        """Writes the edits of every file, or of one. Those that cannot be written are kept, and `problems` says why."""
        self._reload(None)
        self._refusals = []
        self._rebuild()
        if self.conflicts:
            return self.refuse([Problem(f"Not saved: {self.conflicts[0].key} also changed on disk. Choose a value.")])
        if errors_in(self._own_problems) and self.changes and not only:
            return self.refuse([Problem("Not saved: the edits leave errors. Mend them, or undo.")])
        failures, written = [], []
        for name in [only] if only else dict.fromkeys(change.file for change in self.changes):
            try:
                if self.project.sources.files.get(name) is not self.saved.get(name):
                    raise BadInput([Problem("Not saved: mend the errors on disk first.", file=file_of(name))])
                save_file(self.project, name, self.files.get(name))
                written.append(name)
            except BadInput as bad:
                failures += bad.problems
        now = self.project.read()
        for name in written:
            self._disk = replace(self._disk, files=with_part(self.saved, name, (), now.files.get(name)))
        self._take_in(now)
        self.refuse(failures)
        self.write_journal()
        return not failures

    def poll(self) -> list[Path]:
        """Takes in what has changed on disk, and returns the paths that were written to."""
        if changed := self._watcher.settled():
            self._reload(changed)
        if self._journal_due and time.monotonic() > self._journal_due:
            self.write_journal()
        return changed

    def _reload(self, changed: list[Path] | None) -> None:
        before, after = self.project.sources, self.project.read(changed)
        if after.levels is not before.levels:
            self._watcher.also_watch(self.project.shelf.sources())
        if (after.texts, after.levels, after.problems) != (before.texts, before.levels, before.problems):
            self.reloads += 1
            self._refusals = []
            self._take_in(after)

    def _take_in(self, disk: Sources) -> None:
        """Merges a reading with the edits, unless it has errors of its own."""
        files, clashes = carried(self.saved, self.files, disk.files)
        outcome = self._project_with(disk, files).survey(self.shown)
        if errors_in(outcome[1]):
            alone = self._project_with(disk, disk.files).survey(self.shown)[1]
            if errors_in(alone):
                self._disk_problems = errors_in(alone)
                self._rebuild()
                return
        self._disk, self.files, self._disk_problems = disk, files, []
        self.conflicts += clashes
        self._rebuild(outcome)

    def recover(self) -> None:
        """Takes back the edits that an earlier run left unsaved."""
        files = self.files
        for each in self.journal.left_behind.values():
            files, clashes = carried(each.saved, each.edited, files)
            self.conflicts += clashes
        if self.commit(files) and self.write_journal():
            self.journal.forget_the_past()

    def write_journal(self) -> bool:
        self._journal_due = None
        try:
            self.journal.keep(self.saved, self.files)
        except OSError as error:
            warning = Problem(f"The edits would not survive a crash: {error.strerror}.", severity="warning")
            return self.refuse([*(each for each in self._refusals if each != warning), warning])
        return True

    def close(self) -> None:
        self._watcher.close()
        self.write_journal()

    # Assembly.

    def _project_with(self, disk: Sources, files: Files) -> Project:
        project = copy(self.project)
        project.sources = replace(disk, files=files)
        project.presets = [name for name in project.presets if f"{PRESETS}.{name}" in files]
        return project

    def _rebuild(self, outcome: tuple[Content, list[Problem]] | None = None) -> None:
        shown, self._own_problems = outcome or self._project_with(self._disk, self.files).survey(self.shown)
        patch, last = Patch.between(self.shown, shown), self.shown.documents
        if patch.levels or any(repr(data) != repr(last.get(name)) for name, data in patch.documents.items()):
            self.shown = shown
        if not errors_in(self._own_problems):
            self.content = self.shown
        self.problems = [*self._refusals, *self._disk_problems, *self._own_problems]
        self.problems += [Problem(self._watcher.failure, severity="warning")] if self._watcher.failure else []
        self.changes = between(self.saved, self.files)
        contested = [f"{each.key}." for each in self.conflicts]
        self.conflicts = [each for each in self.changes if f"{each.key}.".startswith(tuple(contested))]
        self.revision += 1
