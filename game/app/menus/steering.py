"""Turns keys, pad buttons and the stick into menu moves. These cannot be rebound, so no binding locks a player out."""

from game.app.hands import Device, Hands
from game.app.menus.page import Move
from game.schema.controls import DIRECTIONS

MOVES: dict[Device, dict[Move, tuple[str, ...]]] = {
    "keyboard": {
        "up": ("up", "w"),
        "down": ("down", "s"),
        "left": ("left", "a"),
        "right": ("right", "d"),
        "choose": ("enter", "space", "num_enter"),
        "back": ("escape", "backspace"),
        "pause": ("escape",),
        "map": ("tab", "m"),
    },
    "pad": {
        "up": ("dpup",),
        "down": ("dpdown",),
        "left": ("dpleft",),
        "right": ("dpright",),
        "choose": ("a",),
        "back": ("b",),
        "pause": ("start",),
        "map": ("back",),
    },
}
PUSHED, LET_GO = 0.6, 0.35  # Tilts of the stick, apart so that one which trembles at the edge moves once.
FIRST_REPEAT, NEXT_REPEAT = 0.4, 0.11  # Seconds.


def moves_of(device: Device, name: str) -> list[Move]:
    return [move for move, names in MOVES[device].items() if name in names]


class Steering:
    """A press is one move, which the shell makes. This adds those of the stick and of a direction that is held."""

    def __init__(self, hands: Hands) -> None:
        self._hands = hands
        self._way: Move | None = None
        self._wait = 0.0

    def poll(self, seconds: float) -> Move | None:
        pressed, way = self._held(), self._tilted()
        way, fresh = pressed or way, (pressed or way) != self._way
        self._way, self._wait = way, FIRST_REPEAT if fresh else self._wait - seconds
        if fresh:
            return None if pressed else way
        if self._wait > 0:
            return None
        self._wait = NEXT_REPEAT
        return way

    def settle(self) -> None:
        """What is held as a page opens, such as a run to the right, does not move in it."""
        self._way, self._wait = self._held() or self._tilted(), float("inf")

    def _held(self) -> Move | None:
        return next(
            (move for each in reversed(self._hands.down) for move in moves_of(*each) if move in DIRECTIONS), None
        )

    def _tilted(self) -> Move | None:
        x, y = self._hands.stick
        tilts: dict[Move, float] = {"left": -x, "right": x, "up": y, "down": -y}
        if self._way and tilts[self._way] > LET_GO:
            return self._way
        return max(tilts, key=tilts.__getitem__) if max(tilts.values()) > PUSHED else None
