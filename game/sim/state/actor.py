"""The state that the player, enemies and bosses have in common."""

from typing import ClassVar

from msgspec import field

from game.sim.animation.mixer import Mixer
from game.sim.events import Target
from game.sim.state.attacks import ActiveStatus, DamageSource, PatternRun
from game.sim.state.body import Body

LEVEL_ID = 0  # The owner of damage that comes from the level or from a command.
PLAYER_ID = 1


class Actor(Body, kw_only=True):
    id: int
    hp: int
    mixer: Mixer
    stagger: int = 0  # Ticks left.
    pattern_run: PatternRun | None = field(default=None, name="performance")
    statuses: list[ActiveStatus] = field(default_factory=list, name="afflictions")
    summoned_by: DamageSource | None = None
    held: int = 0  # Ticks until it is free, unless the grab that holds it goes on.
    condition_clocks: dict[str, int] = {}  # The ticks for which each condition before a `for` has held.

    @property
    def is_held(self) -> bool:
        return self.held > 0 and self.hp > 0

    @property
    def is_attacking(self) -> bool:
        """Whether it is in any stage of a pattern."""
        return self.pattern_run is not None

    @property
    def as_target(self) -> Target:
        """What events call it."""
        return self.id


class Foe(Actor, kw_only=True):
    """An enemy or a boss."""

    update_order: ClassVar[int]  # Foes act in this order, and then in the order of their ids.
    kind: str  # Its key in `Content.foes`.
    object_id: int = field(default=0, name="thing")  # The level object that spawned it, or 0.
    true_triggers: list[str] = []  # Those whose conditions held on the last tick.

    @property
    def is_corpse(self) -> bool:
        """Whether its death has been handled."""
        raise NotImplementedError
