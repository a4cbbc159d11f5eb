"""The log from which a game can be replayed: its first state, and its input, commands and content patches."""

from array import array
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from game.loading.assembly import ContentPatch, changed_entries
from game.loading.plugins.errors import PluginError
from game.loading.problems import BadInput
from game.schema.content import Content
from game.session import snapshots
from game.session.carry_over import carry_over
from game.session.marks import TimelineMark
from game.session.plugin_guard import as_plugin_error, check_after_tick
from game.sim.commands import Command
from game.sim.events import Event
from game.sim.intent import NO_INPUT, Intent
from game.sim.state.game import GameState
from game.sim.step import step

SNAPSHOT_EVERY = 60
T = TypeVar("T")


class TickError(BadInput):
    """A logged tick raised an error when it ran again, as the last one of a crash report does."""

    def __init__(self, tick: int, error: BaseException) -> None:
        self.plugin_error = error if isinstance(error, PluginError) else None
        super().__init__(f"Tick {tick} cannot be run: {self.plugin_error or f'{type(error).__name__}: {error}'}")
        self.tick = tick


@dataclass(frozen=True)
class ValidatedPatch(ContentPatch):
    """A content patch with its validated tables, so that a seek need not validate them again."""

    tables: dict[str, Any] = field(default_factory=dict)

    @staticmethod
    def between(old: Content, new: Content) -> "ValidatedPatch":
        patch = ContentPatch.between(old, new)
        return ValidatedPatch(patch.documents, patch.levels, patch.registry, changed_entries(old.tables, new.tables))

    def applied_to(self, content: Content) -> Content:
        return _apply_patches(content, [self])


def _apply_patches(content: Content, patches: Iterable[ValidatedPatch]) -> Content:
    documents: dict[str, Any] = dict(content.documents)
    levels: dict[str, Any] = dict(content.levels)
    tables = dict(content.tables)
    registry = content.registry
    for patch in patches:
        registry = patch.registry or registry
        documents |= patch.documents
        tables |= patch.tables
        levels |= patch.levels
    patched = Content(_without_removed(documents), _without_removed(tables), _without_removed(levels), registry)
    return patched.keep_indexes_of(content)


def _without_removed(entries: dict[str, Any]) -> dict[str, Any]:
    return {key: entry for key, entry in entries.items() if entry is not None}


@dataclass(eq=False)
class GameLog:
    """A game's history. Commands and patches are keyed by the tick they precede, snapshots by the one they follow."""

    content: Content  # The content at the start.
    start: int
    snapshots: dict[int, bytes]  # A log from a file starts with few, and gains the rest as it runs.
    first_intent: Intent = NO_INPUT  # The input of the tick before the first state.
    # Copies share `intents`, which only grows, and `intent_indexes` holds each tick's index in it. A list of every
    # tick's intent would be new to the garbage collector after each rewind, and cost it 4 ms for half an hour of play.
    intents: list[Intent] = field(default_factory=list)
    intent_indexes: "array[int]" = field(default_factory=lambda: array("I"))
    commands: dict[int, list[Command]] = field(default_factory=dict)
    patches: dict[int, ValidatedPatch] = field(default_factory=dict)
    marks: list[TimelineMark] = field(default_factory=list)
    caption: str = ""  # For a log from a file: the file's name, its note and the version that made it.
    _cached_content: tuple[int, Content] | None = None  # With the number of patches applied to it.
    _cached_state: tuple[int, bytes] | None = None  # Trails start from one tick over and over.

    @property
    def end(self) -> int:
        return self.start + len(self.intent_indexes)

    def intent_of(self, tick: int) -> Intent:
        return self.intents[self.intent_indexes[tick - self.start - 1]] if tick > self.start else self.first_intent

    def content_at(self, tick: int) -> Content:
        """The content under which a tick ran."""
        patches = [patch for at, patch in self.patches.items() if at <= tick]
        if patches and (self._cached_content is None or self._cached_content[0] != len(patches)):
            self._cached_content = len(patches), _apply_patches(self.content, patches)
        return self._cached_content[1] if patches and self._cached_content else self.content

    def state_at(self, tick: int) -> tuple[GameState, Content]:
        """The state exactly as it was after a tick, and the content that the tick ran under."""
        if self._cached_state and self._cached_state[0] == tick:
            content = self.content_at(tick)
            return snapshots.load(self._cached_state[1], content), content
        base = tick
        while base not in self.snapshots and base > self.start:
            base -= 1
        content = self.content_at(base)
        state = snapshots.load(self.snapshots[base], content)
        while state.tick < tick:
            content, _ = self.replay_tick(state, content)
        self._cached_state = tick, snapshots.save(state)
        return state, content

    def replay_tick(self, state: GameState, content: Content, explain: bool = False) -> tuple[Content, list[Event]]:
        """Runs the tick after a state exactly as it ran before. Returns the content that it used, and its events."""
        tick = state.tick + 1
        if tick in self.patches:
            content = self.patches[tick].applied_to(content)
            if self.patches[tick].registry:
                carry_over(state, content)
        events = self.step_with_logged_input(state, content, explain)
        if tick % SNAPSHOT_EVERY == 0 and tick not in self.snapshots:
            self.snapshots[tick] = snapshots.save(state)
        return content, events

    def step_with_logged_input(self, state: GameState, content: Content, explain: bool = False) -> list[Event]:
        """Runs the tick after a state with its logged input and commands, under any content."""
        tick = state.tick + 1
        try:
            events = step(state, self.intent_of(tick), content, self.commands.get(tick, ()), explain)
            if content.registry.plugins:
                check_after_tick(state, content)
        except (Exception, SystemExit) as error:  # A log from a file can hold anything.
            raise TickError(tick, as_plugin_error(error, tick) if content.registry.plugins else error) from error
        return events

    def run(
        self, since: int, until: int, other_content: Content | None = None, explain: bool = False
    ) -> Iterator[tuple[GameState, list[Event]]]:
        """Yields the state and events of each tick after `since`, as logged or under other content.

        The same state object is changed in place and yielded each time.
        """
        state, content = self.state_at(since)
        if other_content:
            carry_over(state, other_content)
        while state.tick < min(until, self.end):
            if other_content:
                events = self.step_with_logged_input(state, other_content, explain)
            else:
                content, events = self.replay_tick(state, content, explain)
            yield state, events

    def until(self, tick: int) -> "GameLog":
        """A copy of the log that ends at a tick."""

        def kept(track: Mapping[int, T]) -> dict[int, T]:
            return {at: entry for at, entry in track.items() if at <= tick}

        return replace(
            self,
            snapshots=kept(self.snapshots),
            intent_indexes=self.intent_indexes[: tick - self.start],
            commands=kept(self.commands),
            patches=kept(self.patches),
            marks=[mark for mark in self.marks if mark.tick <= tick],
            _cached_content=None,
            _cached_state=None,
        )
