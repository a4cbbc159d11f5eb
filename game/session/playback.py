"""Plays a script into a game."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from game.loading.assembly import retuned
from game.loading.keys import reach, split_key
from game.loading.problems import BadInput, Problem, suggest
from game.session import trace
from game.session.game import Game
from game.session.script import OPERATORS, ChangeContent, Expect, Hold, Resume, Rewind, Script, Set
from game.sim.intent import NO_INPUT, Intent


class Playback:
    """Iterating gives the intent for each tick, which the caller steps the game with. `!` lines act on the way."""

    def __init__(self, script: Script, game: Game) -> None:
        self.script, self.game = script, game
        self.failures: list[Problem] = []

    def __iter__(self) -> Iterator[Intent]:
        game = self.game
        for line, instruction in self.script.lines:
            try:
                if isinstance(instruction, Hold):
                    for _ in range(instruction.ticks):
                        yield instruction.after(game.last_intent)
                elif isinstance(instruction, Set):
                    game.retune(retuned(game.next_content, {_spelt(instruction.key, game): instruction.value}))
                elif isinstance(instruction, ChangeContent):
                    self._change_content(instruction)
                elif isinstance(instruction, Resume):
                    self._resume(instruction)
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
        from game.session.recordings.contents import changed_content  # Few scripts need it, and it is slow to import.

        self.game.retune(changed_content(self.game.next_content, instruction.change))

    def _resume(self, resume: Resume) -> None:
        from game.session.recordings.reading import sound_snapshot  # Few scripts need it, and it is slow to import.

        self.game.content = self.game.next_content  # The state may refer to what the lines before it added.
        self.game.restore(sound_snapshot(resume.state, self.game.content), resume.held.after(NO_INPUT))

    def _check(self, expect: Expect, line: int) -> None:
        found, wanted = field(trace.row(self.game), expect.path), expect.value
        if isinstance(wanted, str):
            wanted = None if wanted.lower() == "null" else wanted.lower()
        try:
            holds = OPERATORS[expect.operator](found.lower() if isinstance(found, str) else found, wanted)
        except TypeError:
            if found is not None:
                raise BadInput(f"{expect.path} is {found!r}, which cannot be compared with {wanted!r}.") from None
            holds = False
        if not holds:
            claim = f"{expect.path} {expect.operator} {json.dumps(wanted, default=str)}"
            message = f"Expected {claim}, but at tick {self.game.state.tick} it is {json.dumps(found)}."
            self.failures.append(Problem(message, file=self.script.name, line=line))


def _spelt(key: str, game: Game) -> str:
    """A key in lower case, unless the content has it as it is written."""
    documents = game.next_content.documents
    with suppress(BadInput):
        name, path = split_key(key, documents)
        if len(reach(documents[name], path)) == len(path):
            return key
    return key.lower()


def field(row: Any, path: str) -> Any:
    """A field of a trace row. One inside a boss, an enemy or a clip that is not there is null."""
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
