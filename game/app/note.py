"""The report key: holds the game still, takes a typed note, and saves it with a screenshot and the recording."""

import io
from pathlib import Path
from typing import TYPE_CHECKING

import arcade
import pyglet
from arcade import key

import game.view
from game.app.reports import save_report
from game.loading.problems import BadInput

if TYPE_CHECKING:
    from game.app.window import GameWindow

REPORT_KEY = key.F12
LONGEST_NOTE = 2000
FONT_FILE, FONT = Path(game.view.__file__).parent / "fonts" / "NotoSansSC-subset.otf", "Noto Sans CJK SC"
PROMPT = "What happened? Enter saves a report, and Esc goes back."


class NoteBox:
    """While it is open it is the window's `modal`, and takes every key."""

    def __init__(self, window: "GameWindow") -> None:
        self.window, self.note, self.outcome, self._trouble = window, "", "", ""
        self._screenshot = self._game_alone()
        arcade.load_font(FONT_FILE)
        self._text = arcade.Text("", 0, 0, font_name=FONT, font_size=15, multiline=True, width=600, anchor_y="top")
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
        window, text = self.window, self._text
        width = min(760, window.width - 60)
        words = self.outcome or f"{PROMPT}\n\n{self.note}_{self._trouble}"
        if (text.text, text.width) != (words, width):
            text.text, text.width = words, width
        text.position = (window.width - width) // 2, (window.height + text.content_height) // 2
        window.default_camera.use()
        box = arcade.XYWH(window.width / 2, window.height / 2, width + 40, text.content_height + 40)
        arcade.draw_rect_filled(box, (24, 24, 30, 240))
        text.draw()
