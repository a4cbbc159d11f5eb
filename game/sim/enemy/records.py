"""An enemy's part of the state."""

from game.schema.enemies import EnemyState
from game.sim.records import NEVER, Actor


class Enemy(Actor, kw_only=True):
    kind: str
    state: EnemyState
    thing: int = 0  # The level's object that it came from.
    clock: int = 0  # Ticks in its state.
    ordered: bool = False  # Its state was forced, so it runs with the AI off.
    sees: bool = False
    seen_at: int = NEVER
    cooldown: int = 0
    attacks_made: int = 0
    waypoint: int = 0  # How many it has reached.
