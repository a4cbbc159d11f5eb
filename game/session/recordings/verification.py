"""Verifies a recording against its checkpoints, and compares it with a run under other content."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, TypeVar

from game.schema.content import Content
from game.session import snapshots
from game.session.log import TickError
from game.session.recordings import versioning
from game.session.recordings.reading import Recording, printable
from game.sim.state.game import GameState

MAX_FIELDS_SHOWN = 4
T = TypeVar("T")


@dataclass(frozen=True)
class Desync:
    """The first tick on which a replay differs from what was recorded."""

    tick: int
    fields: list[str]  # Each names a field, and says what is known of its values.

    def __str__(self) -> str:
        more = f"; and {len(self.fields) - MAX_FIELDS_SHOWN} more" if len(self.fields) > MAX_FIELDS_SHOWN else ""
        return printable("; ".join(self.fields[:MAX_FIELDS_SHOWN]) + more)


class RecordingVerifier:
    """Compares a recording's states, in order, with its checkpoints, and keeps the first desync."""

    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self._stored = recording.stored
        self._checkpoints = {checkpoint.tick: checkpoint for checkpoint in self._stored.checkpoints}
        self.passed: list[int] = []
        self.desync: Desync | None = None
        self.tick_error: TickError | None = None

    def run(self) -> Iterator[int]:
        """Verifies the whole recording, and yields each tick. Its log gains the snapshots that make seeks quick.

        The run restarts from each stored state, so a desync does not carry over past the next one.
        """
        log = self.recording.log
        try:
            for since, until in pairwise([*sorted(self._stored.states), log.end]):
                for state, _ in log.run(since, until):
                    self.check(state)
                    yield state.tick
        except TickError as tick_error:
            self.tick_error = tick_error

    @property
    def is_in_sync(self) -> bool:
        return not (self.desync or self.tick_error)

    def check(self, state: GameState) -> None:
        checkpoint = self._checkpoints.get(state.tick)
        stored_layout = self._stored.layout
        registry = self.recording.log.content.registry
        if checkpoint is None or self.desync:
            return
        if versioning.hash_of(state, stored_layout, registry) == checkpoint.hash:
            self.passed.append(state.tick)
            return
        if state.tick in self._stored.states:
            found = list(_describe_differences(self._stored.states[state.tick], snapshots.named(state)))
        else:
            actual = versioning.checkpoint_of(state, stored_layout, registry).fields
            both = zip(versioning.flat_fields(state, stored_layout), actual, checkpoint.fields, strict=False)
            found = [f"{path} is now {_abbreviate(value)}" for (path, value), a, b in both if a != b]
            found = found if len(actual) == len(checkpoint.fields) else found[:1]  # The rest are out of step.
        self.desync = Desync(state.tick, found or ["the hash"])

    def verdict(self) -> str:
        if self.tick_error and not self.desync:
            return printable(f"It matches its checkpoints until it crashes. {self.tick_error}")
        if not self.desync:
            return f"Every checkpoint matches, {len(self.passed):,} in all."
        last_match = f" It last matched at tick {self.passed[-1]}." if self.passed else ""
        return f"It differs from the checkpoint at tick {self.desync.tick}: {self.desync}.{last_match}"


def what_if(recording: Recording, current: Content) -> Desync | None:
    """The first tick on which the recorded input gives a different state under the current content."""
    rerun = recording.ticks(current)
    for recorded, _ in _until_tick_error(recording.ticks()):
        try:
            now, _ = next(rerun)
        except TickError as tick_error:
            return Desync(tick_error.tick, [str(tick_error)])
        if snapshots.save(recorded) != snapshots.save(now):
            named = snapshots.named(recorded), snapshots.named(now)
            for each in named:
                del each["room"]["world"]["digest"]  # A redrawn level counts only once it is played differently.
            if found := list(_describe_differences(*named)):
                return Desync(now.tick, found)
    return None


def _until_tick_error(ticks: Iterator[T]) -> Iterator[T]:
    """Yields ticks until one raises, so that a crash report is compared as far as it ran."""
    with suppress(TickError):
        yield from ticks


def _describe_differences(recorded: Any, now: Any) -> Iterator[str]:
    return (
        f"{path} was {_abbreviate(a)} and is now {_abbreviate(b)}"
        for path, a, b in snapshots.differences(recorded, now)
    )


def _abbreviate(value: Any) -> str:
    value = snapshots.named(value)
    if isinstance(value, list | dict):
        return f"{len(value)} {'entry' if len(value) == 1 else 'entries'}"
    return "absent" if value is None else repr(value)[:40]
