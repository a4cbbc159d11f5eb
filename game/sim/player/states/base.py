"""What a state can do. States keep nothing of their own: all that they remember is in the player."""

from game.schema.declare import ticks
from game.sim.events import Refusal
from game.sim.player.frame import Frame
from game.sim.player.movement import fall


class State:
    is_action = False  # It runs in the action slot, on top of the body's state.
    is_free = False  # The contacts and the stick choose it, also under an action.

    def refusal(self, f: Frame) -> Refusal | None:
        """Why it cannot start now."""
        return None

    def enter(self, f: Frame) -> None:
        pass

    def update(self, f: Frame) -> bool:
        """Runs at the start of each later tick. Returns False when the state is over."""
        return True

    def move(self, f: Frame) -> None:
        """Moves the body. By default it stands or falls, with no steering."""
        f.me.vx = 0.0
        fall(f)

    def exit(self, f: Frame) -> None:
        """Runs however the state ends."""


def cooling(f: Frame, since: int, seconds: float, key: str) -> Refusal | None:
    return Refusal("cooldown", key, f.me.now - since, ticks(seconds)) if f.within(since, seconds) else None
