"""Undo and redo. A step is merged into the current files, so it still applies after a save or a reload."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from editor.documents.diff import ParsedFiles, diff_files
from editor.documents.messages import Message


@dataclass(frozen=True)
class EditState:
    """Everything that an edit can change: the files, and the `--set` values, which an edit of their key removes."""

    files: ParsedFiles
    values: dict[str, Any]


@dataclass(frozen=True)
class UndoStep:
    """One edit, or one drag, that can be undone."""

    before: EditState
    after: EditState

    @property
    def name(self) -> str:
        changes = diff_files(self.before.files, self.after.files)
        return (
            changes[0].key if len(changes) == 1 else Message.ngettext("{count} change", "{count} changes", len(changes))
        )


class UndoHistory:
    def __init__(self) -> None:
        self.undo_stack: list[UndoStep] = []
        self.redo_stack: list[UndoStep] = []
        self._grouping = False
        self._group_has_step = False

    def begin_group(self) -> None:
        """Makes the edits from now until `end_group` one step, as for a drag. An open group stays open."""
        self._grouping = True

    def end_group(self) -> None:
        self._grouping = False
        self._group_has_step = False

    def record(self, step: UndoStep) -> None:
        if self._group_has_step and self.undo_stack[-1].after.files is step.before.files:
            step = replace(step, before=self.undo_stack.pop().before)
        self.undo_stack.append(step)
        self.redo_stack = []
        self._group_has_step = self._grouping

    def rewrite(self, change: Callable[[ParsedFiles], ParsedFiles]) -> None:
        """Changes the files of every step alike."""
        for stack in (self.undo_stack, self.redo_stack):
            stack[:] = [
                UndoStep(*(replace(it, files=change(it.files)) for it in (step.before, step.after))) for step in stack
            ]

    def undo(self) -> UndoStep | None:
        """Moves the last step to the redo stack, and returns its reverse for the caller to apply."""
        if not self.undo_stack:
            return None
        self.redo_stack.append(step := self.undo_stack.pop())
        self._group_has_step = False
        return UndoStep(step.after, step.before)

    def redo(self) -> UndoStep | None:
        """Moves the last undone step back to the undo stack, and returns it for the caller to apply."""
        if not self.redo_stack:
            return None
        self.undo_stack.append(self.redo_stack.pop())
        return self.undo_stack[-1]
