"""An enemy's state."""

from msgspec import field

from game.sim.state.actor import Foe
from game.sim.state.base import NEVER


class Enemy(Foe, kw_only=True, tag="Enemy"):
    update_order = 0
    state: str
    clock: int = 0  # Ticks in its state.
    forced: bool = field(default=False, name="ordered")  # A command chose its state, so it runs with the AI off.
    sees_target: bool = field(default=False, name="sees")
    seen_at: int = NEVER
    cooldown: int = 0
    attacks_made: int = 0
    waypoint: int = 0  # How many it has reached.

    @property
    def is_corpse(self) -> bool:
        return self.state == "dead"
