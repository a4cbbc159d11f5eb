"""Shows a recording in the window, with no editor. Space pauses, the arrows skip, and Esc closes."""

import sys

from arcade import key

from game.app.window import GameWindow
from game.schema.declare import ticks
from game.session.log import Stalled
from game.session.recordings.checking import Checker
from game.session.recordings.reading import Recording
from game.sim.events import Event
from game.sim.intent import Intent

SKIP_TICKS = {key.LEFT: -ticks(5), key.RIGHT: ticks(5)}


class ReplayViewer:
    """Replaces the window's `tick_runner`, and takes every key press."""

    def __init__(self, window: GameWindow, recording: Recording, first_tick: int, last_tick: int) -> None:
        self._window = window
        self._game = window.launch.game
        self._checker = Checker(recording)
        self._first_tick, self._last_tick = first_tick, last_tick
        self._game.seek(first_tick, recording.log)
        window.tick_runner = self._run_tick
        window.push_handlers(self)

    def _run_tick(self, live_input: Intent) -> list[Event] | None:
        game = self._game
        checker = self._checker
        if game.state.tick >= self._last_tick:
            self._window.finished = True
            return None
        try:
            events = game.repeat()
        except Stalled as stalled:
            self._stop(stalled)
            return None
        if not checker.departure:
            checker.check(game.state)
            if checker.departure:
                print(checker.verdict(), file=sys.stderr)
        return events

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        if symbol == key.SPACE:
            self._window.pacer.paused = not self._window.pacer.paused
        elif symbol == key.ESCAPE:
            self._window.finished = True
        elif symbol in SKIP_TICKS:
            try:
                self._game.seek(max(self._first_tick, min(self._last_tick, self._game.state.tick + SKIP_TICKS[symbol])))
            except Stalled as stalled:
                self._stop(stalled)
        return True

    def _stop(self, stalled: Stalled) -> None:
        print(stalled, file=sys.stderr)
        self._window.finished = True
