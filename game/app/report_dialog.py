"""The dialog that F12 opens. It takes a typed note, and saves a report with a screenshot and the recording."""

from collections.abc import Callable

from arcade import key

from game.app.reports import save_report
from game.language import _
from game.loading.problems import BadInput
from game.session.game import Game
from game.view.screen import ScreenCanvas

REPORT_KEY = key.F12
MAX_NOTE_LENGTH = 2000
TEXT_SIZE = 18
LINE_HEIGHT = 28
WIDTH = 760
MARGIN = 40
MAX_LINES = 20  # A longer note shows its end.


class ReportDialog:
    """A pyglet event handler that takes every key, and the window's `Modal` while it is open."""

    def __init__(self, game: Game, screen: ScreenCanvas, screenshot: bytes, close: Callable[[], None]) -> None:
        self.note = ""
        self._game = game
        self._screen = screen
        self._screenshot = screenshot
        self._close = close
        self._success_text = ""
        self._error_text = ""

    def on_text(self, text: str) -> bool:
        if text.isprintable() and not self._success_text:
            self.note = (self.note + text)[:MAX_NOTE_LENGTH]
        return True

    def on_text_motion(self, motion: int) -> bool:
        if motion == key.MOTION_BACKSPACE:
            self.note = self.note[:-1]
        return True

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        enter = symbol in (key.ENTER, key.NUM_ENTER)
        if symbol == key.ESCAPE or (enter and self._success_text):
            self._close()
        elif enter:
            self._save()
        return True

    def _save(self) -> None:
        try:
            path = save_report(self._game, self.note.strip(), self._screenshot)
            self._success_text = _("Saved, and not sent anywhere. Enter goes back.\n\n{path}").format(path=path)
        except (OSError, BadInput) as error:
            self._error_text = _("It could not be saved: {reason}").format(reason=error)

    def draw(self, width: int, height: int) -> None:
        screen = self._screen
        screen.begin((0, 0, width, height))
        prompt = _("What happened? Enter saves a report, and Esc goes back.")
        text = self._success_text or f"{prompt}\n\n{self.note}_\n\n{self._error_text}".rstrip()
        lines = screen.wrapped(text, TEXT_SIZE, WIDTH)[-MAX_LINES:]
        left = (screen.width - WIDTH) / 2
        top = (screen.height + LINE_HEIGHT * len(lines)) / 2
        screen.panel((left - MARGIN, screen.height - top - MARGIN, left + WIDTH + MARGIN, top + MARGIN), alpha=1)
        for row, line in enumerate(lines):
            screen.plain_text(line, left, top - LINE_HEIGHT * (row + 0.5), TEXT_SIZE)
        screen.finish()
