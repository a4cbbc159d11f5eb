"""The settings, and the pages that rebind the keyboard and the pad."""

import re
from functools import partial
from typing import TYPE_CHECKING, Any, get_args

from game.app.hands import Device, bindings_of
from game.app.menus.page import Move, Page, Question, Row
from game.app.settings import MOST_BINDINGS, SLOWEST, Difficulty, Settings, conflicts
from game.schema.controls import BUTTONS, DIRECTIONS, Controls, PadButton

if TYPE_CHECKING:
    from game.app.shell import Shell

NOTCHES = 10  # Of a bar from 0 to 1.
PATIENCE = 5.0  # Seconds that a rebinding waits for its key.
BUTTON_NAMES = {"soul": "Soul skill", "spirit1": "Spirit skill 1", "spirit2": "Spirit skill 2", "spring": "Drink"}
DIFFICULTIES: dict[Difficulty, str] = {
    "easy": "Bosses warn for longer and stay open for longer, and every hit is softer.",
    "normal": "The game as it is meant. You can change this at any time.",
    "hard": "Bosses warn briefly and recover quickly, and every hit is harder.",
}


def button_name(button: str) -> str:
    return BUTTON_NAMES.get(button, button.capitalize().replace("Form", "Form "))


class SettingsPage(Page):
    title, wide = "Settings", True

    def rows(self) -> list[Row]:
        shell = self.shell
        reset = Row("Reset them", partial(shell.change, Settings()), help="Keys and pad buttons are reset too.")
        return [
            self._difficulty(),
            self._bar("Game speed", "speed", "Slows the whole game, to give you more time.", SLOWEST),
            self._bar("Sound", "sound"),
            self._bar("Music", "music"),
            self._switch("Full screen", "full_screen"),
            self._bar("Shake", "shake", "How hard the picture shakes and a pad rumbles."),
            self._bar("Flashes", "flash", "How brightly hits and parries flash."),
            self._switch("Low detail", "low_detail", "Fewer backdrops and particles, for a slow computer."),
            self._device("Keyboard", "keyboard"),
            self._device("Pad", "pad"),
            Row("Reset all", lambda: shell.open(Question(shell, "Reset all settings?", "Keep them", reset))),
            Row("Back", self.back),
        ]

    def _difficulty(self) -> Row:
        presets, now = self.shell.window.launch.project.sources.presets, self.shell.settings.difficulty
        offered = [name for name in DIFFICULTIES if name in ("normal", now, *presets)]

        def turn(way: int) -> None:
            self.shell.adjust(difficulty=offered[(offered.index(now) + way) % len(offered)])

        return Row("Difficulty", partial(turn, 1), now.capitalize(), turn, help=DIFFICULTIES[now])

    def _bar(self, label: str, name: str, help: str = "", least: float = 0.0) -> Row:
        share = getattr(self.shell.settings, name)

        def turn(way: int) -> None:
            self.shell.adjust(**{name: max(least, min(1.0, (round(share * NOTCHES) + way) / NOTCHES))})

        return Row(label, partial(turn, 1 if share < 1 else -NOTCHES), f"{share:.0%}", turn, share, help)

    def _switch(self, label: str, name: str, help: str = "") -> Row:
        on = getattr(self.shell.settings, name)
        flip = partial(self.shell.adjust, **{name: not on})
        return Row(label, flip, "On" if on else "Off", lambda way: flip(), help=help)

    def _device(self, label: str, device: Device) -> Row:
        page = Bindings(self.shell, device)
        troubled = [button_name(button) for button in page.buttons() if page.trouble(button)]
        value = "Needs a look" if troubled else "Your own" if self.shell.settings.rebound(device) else "Standard"
        help = f"Shared or unbound: {', '.join(troubled)}." if troubled else "See or change what each button does."
        return Row(label, partial(self.shell.open, page), value, help=help, alarming=bool(troubled))

    def hints(self) -> dict[Move, str]:
        return {"left": "", "right": "Change", **super().hints()}


class Bindings(Page):
    """Two buttons may share a key, so that a swap can be made in two steps. Both are marked until it is settled."""

    wide = True

    def __init__(self, shell: "Shell", device: Device) -> None:
        super().__init__(shell)
        self.device, self.title = device, device.capitalize()
        self._asked: tuple[str, tuple[str, ...], float] | None = None  # The button, the keys it keeps, and since when.

    @property
    def bound(self) -> dict[str, tuple[str, ...]]:
        return bindings_of(self.shell.window.controls, self.device)

    def buttons(self) -> list[str]:
        forms = [f"form{number + 1}" for number in range(len(self.shell.game.next_content.forms))]
        return [name for name in (*DIRECTIONS, *BUTTONS) if name in forms or not name.startswith("form")]

    def trouble(self, button: str) -> str:
        buttons, bound = self.buttons(), self.bound
        if others := [button_name(other) for other in conflicts(bound, button) if other in buttons]:
            return f"also {', '.join(others)}"
        return "" if bound.get(button) or self._has_stick(button) else "unbound"

    def _has_stick(self, button: str) -> bool:
        return self.device == "pad" and button in DIRECTIONS

    def rows(self) -> list[Row]:
        reset = partial(self.shell.adjust, **{self.device: {}})
        return [*map(self._row, self.buttons()), Row("Reset these", reset), Row("Back", self.back)]

    def _row(self, button: str) -> Row:
        keys, trouble = self.bound.get(button, ()), self.trouble(button)
        if self._asked and self._asked[0] == button:
            what, left = "button on the pad" if self.device == "pad" else "key", PATIENCE + self._asked[2] - self.age
            return Row(button_name(button), value=f"Press a {what}…  {int(left) + 1}")

        def turn(way: int) -> None:
            self._ask(button, keys[: MOST_BINDINGS - 1]) if way > 0 else self._bind(button, keys[:-1])

        names = ["Left stick"] * self._has_stick(button) + [self.shell.input_label(self.device, name) for name in keys]
        value = "  —  ".join(part for part in (",  ".join(names), trouble) if part)
        return Row(button_name(button), partial(self._ask, button, ()), value, turn, alarming=bool(trouble))

    def _ask(self, button: str, kept: tuple[str, ...]) -> None:
        self._asked = button, kept, self.age

    def _bind(self, button: Any, keys: tuple[str, ...]) -> None:
        own = {**self.shell.settings.rebound(self.device), button: keys[:MOST_BINDINGS]}
        if keys == bindings_of(self.shell.game.next_content.one("controls", Controls), self.device).get(button, ()):
            del own[button]
        self.shell.adjust(**{self.device: own})

    def advance(self, seconds: float) -> None:
        super().advance(seconds)
        if self._asked and self.age - self._asked[2] >= PATIENCE:
            self._asked = None

    def hear(self, device: Device, name: str) -> bool:
        if not self._asked:
            return False
        (button, kept, _), self._asked = self._asked, None
        if device == self.device and name not in ("escape", "start"):
            if name in get_args(PadButton) if device == "pad" else not re.fullmatch(r"f\d+", name):
                self._bind(button, tuple(dict.fromkeys((*kept, name))))
            else:
                self.shell.tell(f"{self.shell.input_label(device, name)} is kept for the game's own use.")
        return True

    def steer(self, move: Move) -> None:
        if not self._asked:
            super().steer(move)

    def hints(self) -> dict[Move, str]:
        if self._asked:
            return {"pause": "Cancel"}
        return {"choose": "Replace", "right": "Add", "left": "Remove", "back": "Back"}
