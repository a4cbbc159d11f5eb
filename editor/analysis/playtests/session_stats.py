"""Replays one play session's recordings, and counts its deaths, its time in each room and its attempts at bosses."""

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
from editor.documents.messages import message
from game.language import N_
from game.loading.problems import BadInput
from game.schema.rules import DifficultyScalers
from game.session.log import TickError
from game.session.recordings.file import RecordingFile
from game.session.recordings.reading import Recording, recording_of
from game.session.recordings.verification import RecordingVerifier
from game.sim.events import Event, Hit, RoomEntered
from game.sim.state.game import GameState


@dataclass(frozen=True)
class DeathRecord:
    level: str
    x: float
    y: float
    cause: str
    when: RecordedRun
    difficulty: DifficultyScalers

    @property
    def tile(self) -> TileCoord:
        return tile_of(self.x, self.y)


@dataclass
class BossAttempt:
    """One fight against a boss. Its ending is `left` if the player left, or the recording ended, with both alive.

    If the difficulty was changed on the way, it has the one that it ended on.
    """

    boss: str
    began: RecordedRun
    difficulty: DifficultyScalers
    ending: Literal["win", "loss", "left"] = "left"
    ticks: int = 0
    scorecard: Scorecard = field(default_factory=Scorecard)


@dataclass
class SessionStats:
    tester: str
    rooms: Counter[tuple[DifficultyScalers, str]] = field(default_factory=Counter)  # Ticks, by difficulty and level.
    deaths: list[DeathRecord] = field(default_factory=list)
    attempts: list[BossAttempt] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    _attempt: BossAttempt | None = None
    _last_hit: str = ""
    _alive: bool = True

    def record_tick(self, path: Path, state: GameState, events: list[Event], difficulty: DifficultyScalers) -> None:
        room = state.room
        boss = state.room.nearest_boss()
        player = state.room.player
        self.rooms[difficulty, room.world.level] += 1
        if any(isinstance(event, RoomEntered) for event in events):
            self._attempt = None
            self._last_hit = ""
        if not self._attempt and boss and boss.hp > 0 and player.hp > 0:
            self._attempt = BossAttempt(boss.kind, RecordedRun(path, state.tick), difficulty)
        elif self._attempt and self._attempt.ticks == 1:  # Respawning in the arena and retrying at once is no attempt.
            self.attempts.append(self._attempt)
        if self._attempt:
            self._attempt.ticks += 1
            self._attempt.difficulty = difficulty
            self._attempt.scorecard.record(events)
        for event in events:
            if isinstance(event, Hit) and event.target == "player":
                self._last_hit = event.attack
        if self._alive and player.hp <= 0:  # The death event comes only later, when the player respawns.
            when = RecordedRun(path, state.tick)
            self.deaths.append(DeathRecord(room.world.level, player.x, player.y, self._last_hit, when, difficulty))
        self._alive = player.hp > 0
        if self._attempt and not (self._alive and boss and boss.hp > 0):
            self._attempt.ending = "win" if self._alive else "loss"
            self._attempt = None


def replay_session(job: tuple[PackedContent, PlaySession, list[RecordingFile]]) -> SessionStats:
    """Replays a session. The files' contents come with the job, since a worker may be on another machine."""
    packed, session, files = job
    stats = SessionStats(session.tester)
    ends = [*(span.start for span in session.spans[1:]), session.spans[-1].end]
    for span, stored, end in zip(session.spans, files, ends, strict=True):
        try:
            recording = recording_of(stored, span.path, packed.open())
            difficulty = None
            for state, events in _verified_ticks(recording, end, stats.warnings):
                if difficulty is None or state.tick in recording.log.patches or state.tick - 1 in stored.states:
                    difficulty = recording.log.content_at(state.tick).rules.difficulty
                stats.record_tick(span.path, state, events, difficulty)
        except TickError as tick_error:
            stats.warnings.append(
                message(N_("{path}: It counts only up to its crash. {error}"), path=span.path, error=tick_error)
            )
        except BadInput as error:
            stats.warnings.append(str(error))
    return stats


def _verified_ticks(recording: Recording, end: int, warnings: list[str]) -> Iterator[tuple[GameState, list[Event]]]:
    """Yields the ticks that replay as they were recorded.

    After a checkpoint differs, the play is no longer the tester's, so the ticks up to the next stored state are
    skipped.
    """
    lost = 0
    for since, until in pairwise([*(tick for tick in sorted(recording.stored.states) if tick < end), end]):
        verifier = RecordingVerifier(recording)
        for state, events in recording.log.run(since, until):
            verifier.check(state)
            if verifier.desync:
                lost += until - state.tick + 1
                break
            yield state, events
    if lost:
        warnings.append(
            message(
                N_("{caption} {ticks:,} ticks play differently now, and do not count."),
                caption=recording.log.caption.splitlines()[0],
                ticks=lost,
            )
        )
