"""Plays one sitting's recordings again, and notes the deaths, the time in each room and the attempts at bosses."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Literal

from editor.analysis.executor import PackedContent
from editor.analysis.fights.fight import TileCoord, tile_of
from editor.analysis.fights.scores import Scorecard
from editor.analysis.playtests.play_sessions import PlaySession
from editor.analysis.runs import RecordedRun
from game.loading.problems import BadInput
from game.session.log import Stalled
from game.session.recordings.checking import Checker
from game.session.recordings.file import Stored
from game.session.recordings.reading import Recording, recording_of
from game.sim.events import Event, Hit, RoomEntered
from game.sim.state.game import GameState


@dataclass(frozen=True)
class DeathRecord:
    level: str
    x: float
    y: float
    cause: str
    when: RecordedRun

    @property
    def tile(self) -> TileCoord:
        return tile_of(self.x, self.y)


@dataclass
class BossAttempt:
    """It is `left` if the player went away, or the recording ended, with both alive."""

    boss: str
    began: RecordedRun
    ending: Literal["win", "loss", "left"] = "left"
    ticks: int = 0
    card: Scorecard = field(default_factory=Scorecard)


@dataclass
class SessionStats:
    tester: str
    rooms: Counter[str] = field(default_factory=Counter)  # Ticks in each.
    deaths: list[DeathRecord] = field(default_factory=list)
    attempts: list[BossAttempt] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    _attempt: BossAttempt | None = None
    _last_hit: str = ""
    _alive: bool = True

    def take(self, path: Path, state: GameState, events: list[Event]) -> None:
        room, boss, me = state.room, state.room.nearest_boss(), state.room.player
        self.rooms[room.world.level] += 1
        if any(isinstance(event, RoomEntered) for event in events):
            self._attempt, self._last_hit = None, ""
        if not self._attempt and boss and boss.hp > 0 and me.hp > 0:
            self._attempt = BossAttempt(boss.kind, RecordedRun(path, state.tick))
        elif self._attempt and self._attempt.ticks == 1:  # Waking in the arena, only to retry at once, is no attempt.
            self.attempts.append(self._attempt)
        if self._attempt:
            self._attempt.ticks += 1
            self._attempt.card.note(events)
        for event in events:
            if isinstance(event, Hit) and event.target == "player":
                self._last_hit = event.attack
        if self._alive and me.hp <= 0:  # The event of a death comes only later, as the player wakes elsewhere.
            self.deaths.append(DeathRecord(room.world.level, me.x, me.y, self._last_hit, RecordedRun(path, state.tick)))
        self._alive = me.hp > 0
        if self._attempt and not (self._alive and boss and boss.hp > 0):
            self._attempt.ending, self._attempt = "win" if self._alive else "loss", None


def replay_session(job: tuple[PackedContent, PlaySession, list[Stored]]) -> SessionStats:
    """The files come with the job, since a worker may be on another machine."""
    parcel, sitting, files = job
    notes, ends = SessionStats(sitting.tester), [*(span.start for span in sitting.spans[1:]), sitting.spans[-1].end]
    for span, stored, end in zip(sitting.spans, files, ends, strict=True):
        try:
            for state, events in _verified_ticks(recording_of(stored, span.path, parcel.open()), end, notes.warnings):
                notes.take(span.path, state, events)
        except Stalled as stalled:
            notes.warnings.append(f"{span.path}: It counts only up to its crash. {stalled}")
        except BadInput as bad:
            notes.warnings.append(str(bad))
    return notes


def _verified_ticks(recording: Recording, end: int, warnings: list[str]) -> Iterator[tuple[GameState, list[Event]]]:
    """Once a stretch differs from a checkpoint it is not what the tester did, so it is left for the next state."""
    lost = 0
    for since, until in pairwise([*(tick for tick in sorted(recording.stored.states) if tick < end), end]):
        checker = Checker(recording)
        for state, events in recording.log.run(since, until):
            checker.check(state)
            if checker.departure:
                lost += until - state.tick + 1
                break
            yield state, events
    if lost:
        warnings.append(
            f"{recording.log.caption.splitlines()[0]} {lost:,} ticks play differently now, and do not count."
        )
