"""Plays a script into a game."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from game.loading.assembly import with_settings
from game.loading.keys import resolve_path, split_key
from game.loading.problems import BadInput, Problem, suggest
from game.session import trace
from game.session.game import Game
from game.session.script import OPERATORS, ChangeContent, Expect, HoldInput, RestoreState, Rewind, Script, SetValue
from game.sim.intent import NO_INPUT, Intent


class ScriptPlayback:
    """Yields a script's intent for each tick, for the caller to step the game with. It runs `!` lines in between."""

    def __init__(self, script: Script, game: Game) -> None:
        self.script = script
        self.game = game
        self.failures: list[Problem] = []

    def __iter__(self) -> Iterator[Intent]:
        game = self.game
        for line, instruction in self.script.lines:
            try:
                if isinstance(instruction, HoldInput):
                    for _ in range(instruction.ticks):
                        yield instruction.after(game.last_intent)
                elif isinstance(instruction, SetValue):
                    game.queue_content(
                        with_settings(game.next_content, {_normalise_key(instruction.key, game): instruction.value})
                    )
                elif isinstance(instruction, ChangeContent):
                    self._change_content(instruction)
                elif isinstance(instruction, RestoreState):
                    self._restore_state(instruction)
                elif isinstance(instruction, Rewind):
                    game.rewind(instruction.ticks)
                elif isinstance(instruction, Expect):
                    self._check(instruction, line)
                else:
                    game.send(instruction)
            except BadInput as bad:
                raise BadInput(
                    Problem(each.message, each.key, self.script.name, line) for each in bad.problems
                ) from None

    def _change_content(self, instruction: ChangeContent) -> None:
        from game.session.recordings.stored_content import (
            apply_stored_patch,  # Few scripts need it, and it is slow to import.
        )

        self.game.queue_content(apply_stored_patch(self.game.next_content, instruction.change))

    def _restore_state(self, resume: RestoreState) -> None:
        from game.session.recordings.reading import validated_snapshot  # Few scripts need it, and it is slow to import.

        self.game.content = self.game.next_content  # The state may refer to what the lines before it added.
        self.game.restore(validated_snapshot(resume.state, self.game.content), resume.held.after(NO_INPUT))

    def _check(self, expect: Expect, line: int) -> None:
        actual = trace_field(trace.row(self.game), expect.path)
        expected = expect.value
        if isinstance(expected, str):
            expected = None if expected.lower() == "null" else expected.lower()
        try:
            passes = OPERATORS[expect.operator](actual.lower() if isinstance(actual, str) else actual, expected)
        except TypeError:
            if actual is not None:
                raise BadInput(f"{expect.path} is {actual!r}, which cannot be compared with {expected!r}.") from None
            passes = False
        if not passes:
            claim = f"{expect.path} {expect.operator} {json.dumps(expected, default=str)}"
            message = f"Expected {claim}, but at tick {self.game.state.tick} it is {json.dumps(actual)}."
            self.failures.append(Problem(message, file=self.script.name, line=line))


def _normalise_key(key: str, game: Game) -> str:
    """The key as written if the content has it, or else in lower case."""
    documents = game.next_content.documents
    with suppress(BadInput):
        name, path = split_key(key, documents)
        if len(resolve_path(documents[name], path)) == len(path):
            return key
    return key.lower()


def trace_field(row: Any, path: str) -> Any:
    """The value at a path in a trace row. A field of a boss, an enemy or a clip that is absent is None."""
    parent = ""
    for part in path.split("."):
        if isinstance(row, list) and part.isdecimal():
            row = row[int(part)] if int(part) < len(row) else None
        elif isinstance(row, dict) and (part in row or parent == "clips"):
            row = row.get(part)
        elif row is not None:
            raise BadInput(f"{part!r} in {path} is not a field. {suggest(part, row if isinstance(row, dict) else ())}")
        parent = part
    return row
