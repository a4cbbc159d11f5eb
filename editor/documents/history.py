"""Undo and redo. A step is laid over the files as they are now, so it outlives saves and reloads."""

from dataclasses import dataclass, replace
from typing import Any

from editor.documents.changes import Files, between


@dataclass(frozen=True)
class Version:
    """All that an edit can change: the files, and the values given with --set, which give way to one."""

    files: Files
    values: dict[str, Any]


@dataclass(frozen=True)
class Step:
    before: Version
    after: Version

    @property
    def name(self) -> str:
        changes = between(self.before.files, self.after.files)
        return changes[0].key if len(changes) == 1 else f"{len(changes)} changes"


class History:
    def __init__(self) -> None:
        self.done: list[Step] = []
        self.undone: list[Step] = []
        self._holding = self._joining = False

    def hold(self, holding: bool) -> None:
        """While a drag is held, its edits make one step."""
        self._holding, self._joining = holding, self._joining and holding

    def record(self, step: Step) -> None:
        if self._joining and self.done[-1].after.files is step.before.files:
            step = replace(step, before=self.done.pop().before)
        self.done.append(step)
        self.undone, self._joining = [], self._holding

    def back(self) -> Step | None:
        """The step that undoes the last."""
        if not self.done:
            return None
        self.undone.append(step := self.done.pop())
        self._joining = False
        return Step(step.after, step.before)

    def forward(self) -> Step | None:
        if not self.undone:
            return None
        self.done.append(self.undone.pop())
        return self.done[-1]
