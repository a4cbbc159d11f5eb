"""The player's input for one tick."""

from msgspec import Struct

from game.schema.names import BUILT_IN_BUTTONS

STICK_STEPS = 100  # A stick is rounded to whole steps, so that a log of it replays the same everywhere.
# The bits of the built-in buttons. A registry's `button_bits` has these and those that its plug-ins add.
BUTTON_BITS: dict[str, int] = {button: 1 << index for index, button in enumerate(BUILT_IN_BUTTONS)}


class Intent(Struct, array_like=True, frozen=True, gc=False):
    """The stick in steps, and buttons as bits. A tap shorter than a tick is pressed and released but not held."""

    x: int = 0
    y: int = 0
    held: int = 0
    pressed: int = 0
    released: int = 0

    def then(self, x: int, y: int, held: int) -> "Intent":
        """The intent of the next tick, if these are the stick and the buttons that are down."""
        return Intent(x, y, held, held & ~self.held, self.held & ~held)


def stick_steps(tilt: float) -> int:
    return round(max(-1.0, min(1.0, tilt)) * STICK_STEPS)


NO_INPUT = Intent()
