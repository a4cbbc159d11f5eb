"""All that it takes to run a game again: its start, and three tracks of what it was given."""

from array import array
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from game.loading.assembly import Patch
from game.loading.problems import BadInput
from game.schema.content import Content
from game.session import snapshots
from game.session.marks import Mark
from game.sim.commands import Command
from game.sim.events import Event
from game.sim.intent import NO_INPUT, Intent
from game.sim.state.game import GameState
from game.sim.step import step

SNAPSHOT_EVERY = 60
T = TypeVar("T")


class Stalled(BadInput):
    """A logged tick raised an error when it ran again, as the last one of a crash report does."""

    def __init__(self, tick: int, error: Exception) -> None:
        super().__init__(f"Tick {tick} cannot be run: {type(error).__name__}: {error}")
        self.tick = tick


@dataclass(frozen=True)
class Edit(Patch):
    """A patch that keeps its validated tables, so that a seek need not check them again."""

    tables: dict[str, Any] = field(default_factory=dict)

    @staticmethod
    def between(old: Content, new: Content) -> "Edit":
        patch = Patch.between(old, new)
        return Edit(patch.documents, patch.levels, {name: new.tables.get(name) for name in patch.documents})

    def applied_to(self, content: Content) -> Content:
        return _edited(content, [self])


def _edited(content: Content, edits: Iterable[Edit]) -> Content:
    documents: dict[str, Any] = dict(content.documents)
    levels: dict[str, Any] = dict(content.levels)
    tables = dict(content.tables)
    for edit in edits:
        documents |= edit.documents
        tables |= edit.tables
        levels |= edit.levels
    return Content(_present(documents), _present(tables), _present(levels), content.registry)


def _present(entries: dict[str, Any]) -> dict[str, Any]:
    return {key: entry for key, entry in entries.items() if entry is not None}


@dataclass(eq=False)
class Log:
    """Commands and patches are filed under the tick that they come before, and snapshots under the one they follow."""

    content: Content  # As it was at the start.
    start: int
    snapshots: dict[int, bytes]  # One read from a file has few, and gains the rest as it is run.
    first_intent: Intent = NO_INPUT  # That of the tick which the start follows.
    # Copies share the pool, which only grows, and `picks` holds each tick's place in it. A list of every tick's intent
    # would be new to the collector after each rewind, and cost it 4 ms for half an hour of play.
    pool: list[Intent] = field(default_factory=list)
    picks: "array[int]" = field(default_factory=lambda: array("I"))
    commands: dict[int, list[Command]] = field(default_factory=dict)
    patches: dict[int, Edit] = field(default_factory=dict)
    marks: list[Mark] = field(default_factory=list)
    caption: str = ""  # Of one from a file: its name, its note and what made it.
    _last_made: tuple[int, Content] | None = None  # By how many patches it has had.
    _last_sought: tuple[int, bytes] | None = None  # Trails start from one tick over and over.

    @property
    def end(self) -> int:
        return self.start + len(self.picks)

    def intent_of(self, tick: int) -> Intent:
        return self.pool[self.picks[tick - self.start - 1]] if tick > self.start else self.first_intent

    def content_at(self, tick: int) -> Content:
        """The content under which a tick ran."""
        edits = [edit for at, edit in self.patches.items() if at <= tick]
        if edits and (self._last_made is None or self._last_made[0] != len(edits)):
            self._last_made = len(edits), _edited(self.content, edits)
        return self._last_made[1] if edits and self._last_made else self.content

    def state_at(self, tick: int) -> tuple[GameState, Content]:
        """The state exactly as it was after a tick, and the content of that time."""
        if self._last_sought and self._last_sought[0] == tick:
            return snapshots.load(self._last_sought[1], self.content), self.content_at(tick)
        base = tick
        while base not in self.snapshots and base > self.start:
            base -= 1
        state, content = snapshots.load(self.snapshots[base], self.content), self.content_at(base)
        while state.tick < tick:
            content, _ = self.repeat(state, content)
        self._last_sought = tick, snapshots.save(state)
        return state, content

    def repeat(self, state: GameState, content: Content, explain: bool = False) -> tuple[Content, list[Event]]:
        """Runs the tick after a state just as it ran before. Gives the content that it ran under, and its events."""
        tick = state.tick + 1
        if tick in self.patches:
            content = self.patches[tick].applied_to(content)
        events = self.rehearse(state, content, explain)
        if tick % SNAPSHOT_EVERY == 0 and tick not in self.snapshots:
            self.snapshots[tick] = snapshots.save(state)
        return content, events

    def rehearse(self, state: GameState, content: Content, explain: bool = False) -> list[Event]:
        """Runs the tick after a state with its logged input and commands, under any content."""
        tick = state.tick + 1
        try:
            return step(state, self.intent_of(tick), content, self.commands.get(tick, ()), explain)
        except Exception as error:  # A log from a file can hold anything.
            raise Stalled(tick, error) from error

    def run(
        self, since: int, until: int, under: Content | None = None, explain: bool = False
    ) -> Iterator[tuple[GameState, list[Event]]]:
        """Each tick after `since`, as it was or under other content. The one state is changed in place."""
        state, content = self.state_at(since)
        while state.tick < min(until, self.end):
            if under:
                events = self.rehearse(state, under, explain)
            else:
                content, events = self.repeat(state, content, explain)
            yield state, events

    def until(self, tick: int) -> "Log":
        """A copy without all that came after a tick."""

        def kept(track: Mapping[int, T]) -> dict[int, T]:
            return {at: entry for at, entry in track.items() if at <= tick}

        return replace(
            self,
            snapshots=kept(self.snapshots),
            picks=self.picks[: tick - self.start],
            commands=kept(self.commands),
            patches=kept(self.patches),
            marks=[mark for mark in self.marks if mark.tick <= tick],
            _last_made=None,
            _last_sought=None,
        )
