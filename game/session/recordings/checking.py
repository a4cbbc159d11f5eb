"""Runs a recording against its checkpoints, and against other content."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, TypeVar

from game.schema.content import Content
from game.session import snapshots
from game.session.log import Stalled
from game.session.recordings import records
from game.session.recordings.reading import Recording, printable
from game.sim.state.game import GameState

MOST_NAMED = 4
T = TypeVar("T")


@dataclass(frozen=True)
class Departure:
    tick: int
    fields: list[str]  # Each names a field, and says what is known of its values.

    def __str__(self) -> str:
        more = f"; and {len(self.fields) - MOST_NAMED} more" if len(self.fields) > MOST_NAMED else ""
        return printable("; ".join(self.fields[:MOST_NAMED]) + more)


class Checker:
    """Is shown a recording's states in order, and keeps the first checkpoint that one of them fails."""

    def __init__(self, recording: Recording) -> None:
        self.recording, self._stored = recording, recording.stored
        self._checkpoints = {checkpoint.tick: checkpoint for checkpoint in self._stored.checkpoints}
        self.passed: list[int] = []
        self.departure: Departure | None = None
        self.stall: Stalled | None = None

    def run(self) -> Iterator[int]:
        """Checks the whole recording, and yields each tick. Its log gains the snapshots that make seeks quick.

        Each stored state begins a stretch afresh, so one that differs does not spoil those after it.
        """
        log = self.recording.log
        try:
            for since, until in pairwise([*sorted(self._stored.states), log.end]):
                for state, _ in log.run(since, until):
                    self.check(state)
                    yield state.tick
        except Stalled as stalled:
            self.stall = stalled

    @property
    def holds(self) -> bool:
        return not (self.departure or self.stall)

    def check(self, state: GameState) -> None:
        checkpoint, then = self._checkpoints.get(state.tick), self._stored.layout
        registry = self.recording.log.content.registry
        if checkpoint is None or self.departure:
            return
        if records.hash_of(state, then, registry) == checkpoint.hash:
            self.passed.append(state.tick)
            return
        if state.tick in self._stored.states:
            found = list(_worded(self._stored.states[state.tick], snapshots.named(state)))
        else:
            ours = records.checkpoint_of(state, then, registry).fields
            both = zip(records.fields_of(state, then), ours, checkpoint.fields, strict=False)
            found = [f"{path} is now {_short(value)}" for (path, value), a, b in both if a != b]
            found = found if len(ours) == len(checkpoint.fields) else found[:1]  # The rest are out of step.
        self.departure = Departure(state.tick, found or ["the hash"])

    def verdict(self) -> str:
        if self.stall and not self.departure:
            return printable(f"It matches its checkpoints until it crashes. {self.stall}")
        if not self.departure:
            return f"Every checkpoint matches, {len(self.passed):,} in all."
        agreed = f" It last matched at tick {self.passed[-1]}." if self.passed else ""
        return f"It differs from the checkpoint at tick {self.departure.tick}: {self.departure}.{agreed}"


def what_if(recording: Recording, today: Content) -> Departure | None:
    """The first tick on which the same input goes another way under today's content."""
    ghost = recording.ticks(today)
    for then, _ in _until_stalled(recording.ticks()):
        try:
            now, _ = next(ghost)
        except Stalled as stalled:
            return Departure(stalled.tick, [str(stalled)])
        if snapshots.save(then) != snapshots.save(now):
            named = snapshots.named(then), snapshots.named(now)
            for each in named:
                del each["room"]["world"]["digest"]  # A redrawn level counts only once it is played differently.
            if found := list(_worded(*named)):
                return Departure(now.tick, found)
    return None


def _until_stalled(ticks: Iterator[T]) -> Iterator[T]:
    """A crash report is compared as far as it ever ran."""
    with suppress(Stalled):
        yield from ticks


def _worded(then: Any, now: Any) -> Iterator[str]:
    return (f"{path} was {_short(a)} and is now {_short(b)}" for path, a, b in snapshots.differences(then, now))


def _short(value: Any) -> str:
    value = snapshots.named(value)
    if isinstance(value, list | dict):
        return f"{len(value)} {'entry' if len(value) == 1 else 'entries'}"
    return "absent" if value is None else repr(value)[:40]
