"""The word "Saved", which shows in a corner of the screen after each save."""

from game.app.save_session import SaveSession
from game.language import _
from game.session.saves import SCRATCH
from game.view.screen import ScreenCanvas

VISIBLE_SECONDS = 1.6


class SaveIndicator:
    def __init__(self, saves: SaveSession) -> None:
        self._saves = saves
        self._seen_count = 0
        self._seconds_left = 0.0

    def update(self, seconds: float) -> None:
        self._seconds_left -= seconds
        if self._saves.save_count != self._seen_count:
            self._seen_count = self._saves.save_count
            self._seconds_left = VISIBLE_SECONDS

    def draw(self, screen: ScreenCanvas) -> None:
        if self._seconds_left > 0:
            text = _("Saved to the scratch slot") if self._saves.slot.name == SCRATCH else _("Saved")
            screen.caption(text, screen.width, 12, 14, min(1.0, self._seconds_left * 3))
