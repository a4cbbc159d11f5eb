"""Shows a recording in the window, with no editor. Space pauses, the arrows skip, and Esc closes."""

import sys

from arcade import key

from game.app.window import GameWindow
from game.schema.declare import ticks
from game.session.log import TickError
from game.session.recordings.reading import Recording
from game.session.recordings.verification import RecordingVerifier
from game.sim.events import Event
from game.sim.intent import Intent

SKIP_TICKS = {key.LEFT: -ticks(5), key.RIGHT: ticks(5)}


class ReplayViewer:
    """Replaces the window's `tick_runner`, and takes every key press."""

    def __init__(self, window: GameWindow, recording: Recording, first_tick: int, last_tick: int) -> None:
        self._window = window
        self._game = window.launch.game
        self._verifier = RecordingVerifier(recording)
        self._first_tick, self._last_tick = first_tick, last_tick
        self._game.seek(first_tick, recording.log)
        window.tick_runner = self._run_tick
        window.push_handlers(self)

    def _run_tick(self, live_input: Intent) -> list[Event] | None:
        game = self._game
        verifier = self._verifier
        if game.state.tick >= self._last_tick:
            self._window.finished = True
            return None
        try:
            events = game.replay_tick()
        except TickError as tick_error:
            self._stop(tick_error)
            return None
        if not verifier.desync:
            verifier.check(game.state)
            if verifier.desync:
                print(verifier.verdict(), file=sys.stderr)
        return events

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        if symbol == key.SPACE:
            self._window.pacer.paused = not self._window.pacer.paused
        elif symbol == key.ESCAPE:
            self._window.finished = True
        elif symbol in SKIP_TICKS:
            try:
                self._game.seek(max(self._first_tick, min(self._last_tick, self._game.state.tick + SKIP_TICKS[symbol])))
            except TickError as tick_error:
                self._stop(tick_error)
        return True

    def _stop(self, tick_error: TickError) -> None:
        print(tick_error, file=sys.stderr)
        self._window.finished = True
