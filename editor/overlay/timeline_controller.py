"""Moves the game through time: seeking in its log, replaying a range of input, and keeping the trails up to date."""

import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from editor.analysis.trail_diff import TrailDifference, compare_trails
from editor.analysis.trails import FRAME_BUDGET, IMMEDIATE_TICKS, Trails
from game.app.pacing import Pacer
from game.app.window import GameWindow
from game.loading.plugins.errors import PluginError
from game.schema.content import Content
from game.schema.declare import ticks
from game.session.game import Game
from game.session.log import GameLog, TickError
from game.session.recordings.reading import Recording, printable
from game.session.recordings.verification import RecordingVerifier
from game.sim.events import Event
from game.sim.intent import NO_INPUT, Intent

MAX_TRAIL_TICKS = ticks(30)
SCRUB_HISTORY_TICKS = ticks(0.5)  # How much history the panels are given after each jump of a scrub.
SETTLED_HISTORY_TICKS = ticks(5)  # How much they are given once the scrub has settled.
SETTLE_FRAMES = 12  # Frames without a jump, after which a scrub has settled.


@dataclass(frozen=True)
class Rerun:
    """A range of ticks whose logged input is being played again under the current content. Its log is not changed."""

    log: GameLog
    since: int
    until: int
    loops: bool


class TimelineController:
    def __init__(self, game: Game, pacer: Pacer, window: GameWindow) -> None:
        self.selected_range: tuple[int, int] | None = None  # The ticks selected on the timeline, to loop or export.
        self.rerun: Rerun | None = None
        self.verifier: RecordingVerifier | None = None  # Verifies the recording that was last opened.
        self.checking: Iterator[int] | None = None  # The checker's remaining work.
        self.trails = Trails()
        self.trail_ticks = IMMEDIATE_TICKS
        self.contrasts: dict[str, list[TrailDifference]] = {}  # How each ghost trail differs from the original.
        self.notice = ""  # An error for the Timeline panel to show.
        self.on_plugin_error: Callable[[PluginError], None] = lambda error: None  # For one in a logged tick.
        self._game = game
        self._pacer = pacer
        self._window = window
        self._live_tick_runner = window.tick_runner
        self._contrasted_progress: object = None  # How far the trails had run when `contrasts` was worked out.
        self._rerun_seek_count = game.seek_count  # The game's seek count when the rerun's current lap began.
        self._history_seek_count = game.seek_count  # The count when the panels' histories were last rebuilt.
        self._frames_to_settle = 0

    @property
    def log(self) -> GameLog:
        """The log that the timeline shows. During a rerun, that is the log being replayed."""
        return self.rerun.log if self.rerun else self._game.log

    def go_to(self, tick: int, log: GameLog | None = None) -> None:
        """Pauses at a tick of the current log, or of another. The log that is replaced becomes `game.former_log`."""
        game = self._game
        previous_log = self.log
        self._pacer.paused = True
        self._window.tick_runner = self._run_tick
        self.notice = ""
        try:
            game.seek(tick, log or previous_log)
        except TickError as tick_error:
            game.seek(tick_error.tick - 1, log or previous_log)
            self.notice = printable(str(tick_error))
        self.rerun = None
        if game.log is not previous_log:
            game.former_log = previous_log
            self.selected_range = None

    def open(self, recording: Recording, tick: int | None = None) -> None:
        """Goes to a tick of a recording, by default the moment that it was saved for, and starts to verify it."""
        self.go_to(recording.stored.moment if tick is None else tick, recording.log)
        self.verifier = RecordingVerifier(recording)
        self.checking = self.verifier.run()

    def take_over(self) -> None:
        """Discards the logged future and resumes live play from the current tick."""
        self._end_rerun()
        self._game.take_over()
        self._pacer.paused = False

    def start_rerun(self, since: int, until: int, loops: bool) -> None:
        """Replays a range of logged input under the current content.

        If it does not loop, the game pauses at the end, and the new result replaces the old future.
        """
        self.go_to(since)
        since, until = self._game.state.tick, min(until, self.log.end)
        if since < until:
            self.rerun = Rerun(self.log, since, until, loops)
            self._rerun_seek_count = self._game.seek_count
            self._pacer.paused = False

    def _end_rerun(self) -> None:
        if self.rerun and self._game.log is not self.rerun.log:
            self._game.former_log = self.rerun.log
        self.rerun = None

    def _run_tick(self, live_input: Intent) -> list[Event] | None:
        """Runs one tick, of the rerun or of live play. It is the window's `tick_runner` after the first seek."""
        game = self._game
        if live_input != NO_INPUT or game.commands or game.seek_count != self._rerun_seek_count:
            self._end_rerun()
        try:
            return self._run_rerun_tick(self.rerun) if self.rerun else self._live_tick_runner(live_input)
        except TickError as tick_error:
            self.go_to(game.state.tick)
            self.notice = printable(str(tick_error))
            if tick_error.plugin_error:
                self.on_plugin_error(tick_error.plugin_error)
            return None

    def _run_rerun_tick(self, rerun: Rerun) -> list[Event] | None:
        game = self._game
        if game.state.tick >= rerun.until:
            game.seek(rerun.since, rerun.log)
            self._rerun_seek_count = game.seek_count
            return None
        events = game.step_with_logged_input(rerun.log)
        if game.state.tick == rerun.until and not rerun.loops:
            self._end_rerun()
            self._pacer.paused = True
        return events

    def history_ticks_due(self) -> int | None:
        """Call once a frame. Returns how many past ticks to rebuild the panels' histories from, if that is due."""
        if self._history_seek_count != self._game.seek_count:
            self._history_seek_count = self._game.seek_count
            self._frames_to_settle = SETTLE_FRAMES
            return SCRUB_HISTORY_TICKS
        self._frames_to_settle = self._frames_to_settle - 1 if self._pacer.paused else 0
        return SETTLED_HISTORY_TICKS if self._frames_to_settle == 1 else None

    def update(self, contents: Mapping[str, Content]) -> None:
        """Does one frame's share of running the trails, one for each of `contents`, and of verifying a recording."""
        self._update_trails(contents)
        deadline = time.perf_counter() + FRAME_BUDGET
        while self.checking and time.perf_counter() < deadline:
            if next(self.checking, None) is None:
                self.checking = None

    def _update_trails(self, contents: Mapping[str, Content]) -> None:
        """Trails start at the current tick, and stay in place while their range is being played."""
        log = self.log
        tick = self._game.state.tick
        original = self.trails.original
        if self.rerun and self.rerun.loops:
            since, until = self.rerun.since, min(self.rerun.until, self.rerun.since + MAX_TRAIL_TICKS)
        elif self._pacer.paused and not self.rerun and tick < log.end:
            since, until = tick, tick + self.trail_ticks
        elif original and original.log is log and original.since <= tick < original.until:
            since, until = original.since, original.until
        else:
            self.trails.clear()
            self.contrasts = {}
            return
        trails = self.trails
        trails.aim(log, since, until, contents)
        trails.work()
        progress = [(trail, min(len(trail.points), IMMEDIATE_TICKS), trail.is_complete) for trail in trails]
        if trails.original and progress != self._contrasted_progress:
            self._contrasted_progress = progress
            self.contrasts = {name: compare_trails(trails.original, ghost) for name, ghost in trails.ghosts.items()}
