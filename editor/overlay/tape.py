"""The editor's place in time: the log on the timeline, the stretch that is run again, and the trails."""

import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from editor.analysis.contrasts import Contrast, contrasts
from editor.analysis.trails import AT_ONCE, SLICE, Trails
from game.app.window import GameWindow
from game.schema.content import Content
from game.schema.declare import ticks
from game.session.game import Game
from game.session.log import Log, Stalled
from game.session.recordings.checking import Checker
from game.session.recordings.reading import Recording, printable
from game.sim.events import Event
from game.sim.intent import AT_REST, Intent

LONGEST_TRAIL = ticks(30)
RECENT, RECALLED = ticks(0.5), ticks(5)  # The past that panels get during a scrub, and once it has settled.
SETTLING = 12  # Frames.


@dataclass(frozen=True)
class Rerun:
    """A stretch whose logged input is really played, under today's content. Its log is left as it is."""

    log: Log
    since: int
    until: int
    loops: bool


class Tape:
    def __init__(self, window: GameWindow) -> None:
        self.stretch: tuple[int, int] | None = None  # Chosen on the timeline, to loop or to export.
        self.rerun: Rerun | None = None
        self.checker: Checker | None = None  # Of the recording that was last opened.
        self.checking: Iterator[int] | None = None
        self.trails, self.trail_ticks = Trails(), AT_ONCE
        self.contrasts: dict[str, list[Contrast]] = {}  # For each ghost.
        self.notice = ""
        self._window, self._live = window, window.pilot
        self._worded: object = None
        self._jumps = self._recalled = self.game.jumps  # As of the rerun's last lap, and of the panels' histories.
        self._settling = 0

    @property
    def game(self) -> Game:
        return self._window.launch.game

    @property
    def log(self) -> Log:
        return self.rerun.log if self.rerun else self.game.log

    def go_to(self, tick: int, log: Log | None = None) -> None:
        """Pauses at a tick of this log, or of another. The log that is left can be gone back to."""
        game, left = self.game, self.log
        self._window.pacer.paused, self._window.pilot, self.notice = True, self._fly, ""
        try:
            game.seek(tick, log or left)
        except Stalled as stalled:
            game.seek(stalled.tick - 1, log or left)
            self.notice = printable(str(stalled))
        self.rerun = None
        if game.log is not left:
            game.former_log, self.stretch = left, None

    def open(self, recording: Recording, tick: int | None = None) -> None:
        """Goes to a tick of a recording, or else to its own moment, and begins to check it."""
        self.go_to(recording.stored.moment if tick is None else tick, recording.log)
        self.checker = Checker(recording)
        self.checking = self.checker.run()

    def take_over(self) -> None:
        """Drops the future, and plays on from here."""
        self._keep_rerun()
        self.game.take_over()
        self._window.pacer.paused = False

    def run_again(self, since: int, until: int, loops: bool) -> None:
        """Without `loops` it pauses at the end, and what was played then replaces the old future."""
        self.go_to(since)
        since, until = self.game.state.tick, min(until, self.log.end)
        if since < until:
            self.rerun, self._jumps = Rerun(self.log, since, until, loops), self.game.jumps
            self._window.pacer.paused = False

    def _keep_rerun(self) -> None:
        if self.rerun and self.game.log is not self.rerun.log:
            self.game.former_log = self.rerun.log
        self.rerun = None

    def _fly(self, by_hand: Intent) -> list[Event] | None:
        """The window's pilot, once the game has been moved in time."""
        game = self.game
        if by_hand != AT_REST or game.commands or game.jumps != self._jumps:
            self._keep_rerun()
        try:
            return self._run_again(self.rerun) if self.rerun else self._live(by_hand)
        except Stalled as stalled:
            self.go_to(game.state.tick)
            self.notice = printable(str(stalled))
            return None

    def _run_again(self, rerun: Rerun) -> list[Event] | None:
        game = self.game
        if game.state.tick >= rerun.until:
            game.seek(rerun.since, rerun.log)
            self._jumps = game.jumps
            return None
        events = game.rehearse(rerun.log)
        if game.state.tick == rerun.until and not rerun.loops:
            self._keep_rerun()
            self._window.pacer.paused = True
        return events

    def ticks_to_recall(self) -> int | None:
        """Asked once a frame: how much of the past the panels should be shown afresh, if any."""
        if self._recalled != self.game.jumps:
            self._recalled, self._settling = self.game.jumps, SETTLING
            return RECENT
        self._settling = self._settling - 1 if self._window.pacer.paused else 0
        return RECALLED if self._settling == 1 else None

    def work(self, contents: Mapping[str, Content]) -> None:
        """One frame's share of the trails, one for each of `contents`, and of checking a recording."""
        self._trace(contents)
        deadline = time.perf_counter() + SLICE
        while self.checking and time.perf_counter() < deadline:
            if next(self.checking, None) is None:
                self.checking = None

    def _trace(self, contents: Mapping[str, Content]) -> None:
        """Trails start at the cursor, and stay put while their stretch plays."""
        log, tick, old = self.log, self.game.state.tick, self.trails.original
        if self.rerun and self.rerun.loops:
            since, until = self.rerun.since, min(self.rerun.until, self.rerun.since + LONGEST_TRAIL)
        elif self._window.pacer.paused and not self.rerun and tick < log.end:
            since, until = tick, tick + self.trail_ticks
        elif old and old.log is log and old.since <= tick < old.until:
            since, until = old.since, old.until
        else:
            self.trails.clear()
            self.contrasts = {}
            return
        trails = self.trails
        trails.aim(log, since, until, contents)
        trails.work()
        progress = [(trail, min(len(trail.spots), AT_ONCE), trail.is_whole) for trail in trails]
        if trails.original and progress != self._worded:
            self._worded = progress
            self.contrasts = {name: contrasts(trails.original, ghost) for name, ghost in trails.ghosts.items()}
