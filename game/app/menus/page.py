"""What every menu is made of: a page of rows, and the few moves that work it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from game.app.hands import Device

if TYPE_CHECKING:
    from game.app.shell import Shell
    from game.view.screen import ScreenCanvas

Move = Literal["up", "down", "left", "right", "choose", "back", "pause", "map"]


@dataclass(frozen=True)
class Row:
    """`turn` gets -1 or 1 for left and right. A `share` shows as a bar, and `help` while the row is picked."""

    label: str
    choose: Callable[[], object] | None = None
    value: str = ""
    turn: Callable[[int], object] | None = None
    share: float | None = None
    help: str = ""
    alarming: bool = False


class Page:
    """Its rows are made afresh whenever they are wanted, so they never go stale."""

    title = ""
    wide = False  # Its rows have values.
    deaf_for = 0.0  # Seconds, for a page that may open while buttons are being hammered.

    def __init__(self, shell: "Shell") -> None:
        self.shell = shell
        self.at = 0
        self.age = 0.0
        self.is_first = False  # It opened straight from the game.

    def rows(self) -> list[Row]:
        return []

    def hints(self) -> dict[Move, str]:
        return {"choose": "Choose", "back": "Back"}

    def advance(self, seconds: float) -> None:
        self.age += seconds

    def hear(self, device: Device, name: str) -> bool:
        """Gets each press before it is taken for a move, and says whether it has used it."""
        return False

    def steer(self, move: Move) -> None:
        rows = self.rows()
        self.at = min(self.at, max(0, len(rows) - 1))
        row = rows[self.at] if rows else Row("")
        if move in ("back", "pause"):
            self.back()
        elif move in ("up", "down") and rows:
            self.at = (self.at + (1 if move == "down" else -1)) % len(rows)
        elif move in ("left", "right") and row.turn:
            row.turn(1 if move == "right" else -1)
        elif move == "choose" and row.choose:
            row.choose()

    def back(self) -> None:
        self.shell.close_page()

    def draw(self, screen: "ScreenCanvas") -> None:
        self.shell.brush.sheet(self)


class Question(Page):
    """Opens on the answer that does nothing."""

    def __init__(self, shell: "Shell", title: str, no: str, yes: Row) -> None:
        super().__init__(shell)
        self.title, self._no, self._yes = title, no, yes

    def rows(self) -> list[Row]:
        return [Row(self._no, self.back, help=self._yes.help), Row(self._yes.label, self._agree, help=self._yes.help)]

    def _agree(self) -> None:
        self.back()
        if self._yes.choose:
            self._yes.choose()
