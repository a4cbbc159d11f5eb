"""The report key: holds the game still, takes a typed note, and saves it with a screenshot and the recording."""

import io
from typing import TYPE_CHECKING

import arcade
import pyglet
from arcade import key

from game.app.reports import save_report
from game.loading.problems import BadInput
from game.view.screen import wrapped

if TYPE_CHECKING:
    from game.app.window import GameWindow

REPORT_KEY = key.F12
LONGEST_NOTE = 2000
TEXT_SIZE = 18
LINE_HEIGHT = 28
WIDTH = 760
MARGIN = 40
MOST_LINES = 20  # A longer note shows its end.
PROMPT = "What happened? Enter saves a report, and Esc goes back."


class NoteBox:
    """While it is open it is the window's `modal`, and takes every key."""

    def __init__(self, window: "GameWindow") -> None:
        self.window, self.note, self.outcome, self._trouble = window, "", "", ""
        self._screenshot = self._game_alone()
        window.hands.let_go("keyboard")
        window.modal = self
        window.push_handlers(self)

    def _game_alone(self) -> bytes:
        """Without the editor, whose panels may show the user's folders."""
        window, jpeg = self.window, io.BytesIO()
        window.paint_game(0.0)
        arcade.get_image(*window.game_area).convert("RGB").save(jpeg, format="JPEG", quality=75)
        return jpeg.getvalue()

    def on_text(self, text: str) -> bool:
        if text.isprintable() and not self.outcome:
            self.note = (self.note + text)[:LONGEST_NOTE]
        return True

    def on_text_motion(self, motion: int) -> bool:
        if motion == pyglet.window.key.MOTION_BACKSPACE:
            self.note = self.note[:-1]
        return True

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        enter = symbol in (key.ENTER, key.NUM_ENTER)
        if symbol == key.ESCAPE or (enter and self.outcome):
            self.window.modal = None
            self.window.remove_handlers(self)
        elif enter:
            self._save()
        return True

    def _save(self) -> None:
        try:
            path = save_report(self.window.launch.game, self.note.strip(), self._screenshot)
            self.outcome = f"Saved, and not sent anywhere. Enter goes back.\n\n{path}"
        except (OSError, BadInput) as error:
            self._trouble = f"\n\nIt could not be saved: {error}"

    def draw(self) -> None:
        screen = self.window.picture.screen
        screen.begin((0, 0, self.window.width, self.window.height))
        lines = wrapped(self.outcome or f"{PROMPT}\n\n{self.note}_{self._trouble}", TEXT_SIZE, WIDTH)[-MOST_LINES:]
        left = (screen.width - WIDTH) / 2
        top = (screen.height + LINE_HEIGHT * len(lines)) / 2
        screen.panel((left - MARGIN, screen.height - top - MARGIN, left + WIDTH + MARGIN, top + MARGIN), alpha=1)
        for row, line in enumerate(lines):
            screen.plain_text(line, left, top - LINE_HEIGHT * (row + 0.5), TEXT_SIZE)
        screen.finish()
