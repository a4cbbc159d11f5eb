"""The content as the designer has it now: the files, the presets and the edits that are not saved yet."""

from typing import Any

from editor.documents.saving import save_values
from editor.documents.watcher import Watcher
from game.loading.problems import BadInput, Problem
from game.loading.project import Project
from game.schema.content import Content


class Workspace:
    """`content` is the last that was good, and `problems` says what is wrong with anything newer."""

    def __init__(self, project: Project, content: Content) -> None:
        self.project, self.content = project, content
        self.edits: dict[str, Any] = {}
        self.problems: list[Problem] = []
        self.reloads = 0
        self._watcher = Watcher([project.root / "content", project.root / "levels", *project.shelf.outside.values()])
        self._rebuild()

    def edit(self, key: str, value: Any) -> None:
        self.edits[key] = value
        self._rebuild()

    def save(self) -> None:
        """Writes the edits. If that fails they are kept, and `problems` says why."""
        try:
            self.project.read()
            save_values(self.project, self.edits)
        except BadInput as bad:
            self.problems = bad.problems
            return
        self.edits = {}
        self.project.read()
        self._rebuild()

    def poll(self) -> None:
        """Takes in what has changed on disk."""
        if changed := self._watcher.settled():
            before, folder = self.project.sources, self.project.root / "content"
            files = [path for path in changed if path.exists() or path.suffix == ".toml"]
            plain = files and all(
                path.suffix == ".toml" and path.is_file() and folder in path.parents for path in files
            )
            after = self.project.read(files if plain else None)
            if (after.texts, after.levels, after.problems) != (before.texts, before.levels, before.problems):
                self.reloads += 1
                self._rebuild()

    def _rebuild(self) -> None:
        content, self.problems = self.project.build(self.edits, self.content)
        self.content = content or self.content

    def close(self) -> None:
        self._watcher.close()
