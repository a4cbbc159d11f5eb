"""The game's buttons, and the keys and pad buttons bound to them."""

from typing import Annotated, Literal, get_args

from game.schema.declare import Fraction, Ref, about, table

Direction = Literal["left", "right", "up", "down"]
Button = Literal[
    "jump", "dash", "attack", "parry", "soul", "spirit1", "spirit2", "spring", "interact",
    "form1", "form2", "form3", "form4", "form5", "form6", "form7", "form8", "form9",
]  # fmt: skip
DIRECTIONS: dict[str, tuple[int, int]] = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}
BUTTONS: tuple[Button, ...] = get_args(Button)

KEYS = (
    *"abcdefghijklmnopqrstuvwxyz0123456789",
    *("space", "enter", "tab", "backspace", "left", "right", "up", "down"),
    *("lshift", "rshift", "lctrl", "rctrl", "lalt", "ralt"),
    *("comma", "period", "slash", "semicolon", "apostrophe", "bracketleft", "bracketright", "minus", "equal"),
)
PadButton = Literal[
    "a", "b", "x", "y", "leftshoulder", "rightshoulder", "lefttrigger", "righttrigger", "leftstick", "rightstick",
    "dpleft", "dpright", "dpup", "dpdown",
]  # fmt: skip


@table
class Controls:
    dead_zone: Fraction = about("A stick or trigger moved less than this is at rest.")
    keyboard: dict[Direction | Button, tuple[Annotated[str, Ref("key")], ...]] = about("The keys for each button.")
    pad: dict[Direction | Button, tuple[PadButton, ...]] = about("The pad's buttons, as on an Xbox pad.")


FILES = {"controls": Controls}
