"""The title, the save slots and the credits."""

from functools import partial
from typing import TYPE_CHECKING

from game.app.menus.atlas import room_name
from game.app.menus.options import SettingsPage
from game.app.menus.page import Move, Page, Question, Row
from game.session.saves import SCRATCH, SLOTS, Found, Slot
from game.session.stored import OffLimits
from game.view.screen import ScreenCanvas

if TYPE_CHECKING:
    from game.app.shell import Shell

SLOT_NAMES = {name: f"Slot {number}" for number, name in enumerate(SLOTS, 1)} | {SCRATCH: "Scratch"}
ROLL = 60.0  # Units that the credits rise in a second.


def clock(seconds: float) -> str:
    return f"{seconds // 3600:.0f}:{seconds // 60 % 60:02.0f}:{int(seconds % 60):02}"


class Title(Page):
    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self.look()

    def look(self) -> None:
        slots = [Slot.of(self.shell.game.next_content, name) for name in SLOT_NAMES]
        self.found = {slot: slot.read() for slot in slots}
        saved = [slot for slot in slots if self.found[slot].save and slot.name != SCRATCH]
        self._latest = max(saved, key=Slot.written_at, default=None)

    def rows(self) -> list[Row]:
        shell, rows = self.shell, []
        if slot := self._latest:
            rows.append(Row("Continue", partial(shell.begin, slot), help=self.summary(self.found[slot])))
        return [
            *rows,
            Row("New game", self._new_game),
            Row("Saved games", lambda: shell.open(Slots(shell, self))),
            Row("Settings", lambda: shell.open(SettingsPage(shell))),
            Row("Credits", lambda: shell.open(Credits(shell))),
            Row("Quit", shell.window.on_close),
        ]

    def _new_game(self) -> None:
        if empty := [slot for slot, found in self.found.items() if found == Found() and slot.name != SCRATCH]:
            self.shell.begin(empty[0])
        else:
            self.shell.tell("Every slot is in use. Erase one to begin a new game in it.")
            self.shell.open(Slots(self.shell, self))

    def summary(self, found: Found) -> str:
        if not (save := found.save):
            return "Cannot be opened" if found.off_limits else "Damaged" if found.trouble else "Empty"
        content = self.shell.game.next_content
        bosses = f"{len(set(save.bosses) & content.bosses.keys())} of {len(content.bosses)} bosses"
        parts = room_name(save.level, content), "finished" if save.finished else bosses, f"{save.geo} geo"
        return "  ·  ".join([*parts, clock(save.seconds)])

    def hints(self) -> dict[Move, str]:
        return {"choose": "Choose"}

    def back(self) -> None:
        self.at = len(self.rows()) - 1

    def draw(self, screen: ScreenCanvas) -> None:
        self.shell.brush.title(self)


class Slots(Page):
    title, wide = "Saved games", True

    def __init__(self, shell: "Shell", front: Title) -> None:
        super().__init__(shell)
        self._front = front
        front.look()

    def rows(self) -> list[Row]:
        shell, rows, erasers = self.shell, [], []
        for slot, found in self._front.found.items():
            name, summary = SLOT_NAMES[slot.name], self._front.summary(found)
            if slot.name == SCRATCH and found == Found():
                continue
            purpose = "Go on with this game." if found.save else "Begin a new game here."
            purpose = "The last game that the editor, a cheat or a script changed." if slot.name == SCRATCH else purpose
            begin = partial(shell.begin, slot)
            rows.append(Row(name, begin, summary, help=found.trouble or purpose, alarming=bool(found.trouble)))
            if found.save:
                erase = Row("Erase it", partial(self._erase, slot), help=summary)
                question = Question(shell, f"Erase {name.lower()}?", "Keep it", erase)
                erasers.append(Row(f"Erase {name.lower()}", partial(shell.open, question)))
        return [*rows, *erasers, Row("Back", self.back)]

    def _erase(self, slot: Slot) -> None:
        try:
            slot.erase()
        except (OSError, OffLimits) as error:
            self.shell.tell(f"It could not be erased: {error}")
        self._front.look()
        self.at, self._front.at = list(self._front.found).index(slot), 0


class Credits(Page):
    def __init__(self, shell: "Shell", lines: tuple[str, ...] = ()) -> None:
        """`lines` tell of the game that has just been finished."""
        super().__init__(shell)
        self.lines, self.deaf_for = (*shell.story.credits, *lines), 2.0 if lines else 0.0

    def steer(self, move: Move) -> None:
        if move in ("choose", "back", "pause"):
            self.back()

    def hints(self) -> dict[Move, str]:
        return {"choose": "Go on"}

    def draw(self, screen: ScreenCanvas) -> None:
        self.shell.brush.credits(self, self.lines, self.age * ROLL)
