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

SKIPS = {key.LEFT: -ticks(5), key.RIGHT: ticks(5)}


class Viewer:
    """The window's pilot, and the first to hear its keys."""

    def __init__(self, window: GameWindow, recording: Recording, since: int, until: int) -> None:
        self._window, self._game, self._checker = window, window.launch.game, Checker(recording)
        self._since, self._until = since, until
        self._game.seek(since, recording.log)
        window.pilot = self._next_tick
        window.push_handlers(self)

    def _next_tick(self, by_hand: Intent) -> list[Event] | None:
        game, checker = self._game, self._checker
        if game.state.tick >= self._until:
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
        elif symbol in SKIPS:
            try:
                self._game.seek(max(self._since, min(self._until, self._game.state.tick + SKIPS[symbol])))
            except Stalled as stalled:
                self._stop(stalled)
        return True

    def _stop(self, stalled: Stalled) -> None:
        print(stalled, file=sys.stderr)
        self._window.finished = True
