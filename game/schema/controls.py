"""The game's buttons, and the keys and pad buttons bound to them."""

from typing import Annotated, Literal

from game.schema.declare import Fraction, Ref, about, table
from game.schema.names import DIRECTIONS
from game.schema.registry import Registered

Control = Annotated[str, Registered("button", also=tuple(DIRECTIONS))]  # A direction or a button.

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
    keyboard: dict[Control, tuple[Annotated[str, Ref("key")], ...]] = about("The keys for each button.")
    pad: dict[Control, tuple[PadButton, ...]] = about("The pad's buttons, as on an Xbox pad.")


FILES = {"controls": Controls}
