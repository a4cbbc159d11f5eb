"""The state of attacks: patterns under way, what they leave in the room, and statuses."""

from typing import ClassVar, Literal

from msgspec import Struct, field

from game.sim.state.base import Component, Record

ParryRule = Literal["parryable", "perfect_only", "unblockable"]


class DamageSource(Struct, array_like=True, frozen=True, gc=False):
    """Who made an attack, and how it can be met. What outlives a skill keeps this, so its counters still apply."""

    stored_as: ClassVar[str] = "Origin"
    owner: int  # An actor's id, or 0 for the level.
    attack: str  # Its name in events.
    use: int = 0  # Tells one use of a skill from the next.
    parry: ParryRule = "unblockable"
    reflectable: bool = False
    power: float = 1.0  # Times its damage.
    reach: float = 1.0  # Times the size of its hitboxes and the flight of its shots.
    dashable: bool = False  # Once dodged it stays dodged, even if the dash ends inside it.
    melee: bool = False  # A swing of the player's weapon.


class AttachedHitbox(Record):
    """A hitbox that an effect holds open, and that goes with the attacker."""

    stored_as = "Hitbox"
    id: int
    effect: str
    already_hit: list[int] = field(default_factory=list, name="struck")


class PatternRun(Record):
    """A pattern under way."""

    stored_as = "Performance"
    source: DamageSource = field(name="origin")
    pattern: str
    stage: int = -1  # An index of STAGES, once it has begun.
    clock: int = 0  # Ticks spent in the stage.
    aim_x: float = 0.0  # Where the target stood when the wind-up began.
    sets_velocity: bool = field(default=False, name="driving")  # An effect has set the attacker's velocity this tick.
    cut_short: bool = False  # The stage ends on the next tick.
    hitboxes: list[AttachedHitbox] = []
    aim_y: float = 0.0  # The height of the target's middle when the wind-up began.
    length: int = 0  # Ticks in the stage.
    speed: float = 1.0  # Of a swing, as it was when the swing began.
    paused_by: str = ""  # The key of an effect that the pattern waits for.


class Entity(Component):
    """What an effect leaves in the room, such as a shot. It lives on after its pattern."""

    id: int
    source: DamageSource = field(name="origin")
    pattern: str
    effect: str
    x: float
    y: float


class ActiveStatus(Record):
    """A status that an actor has."""

    stored_as = "Affliction"
    status: str
    source: DamageSource = field(name="origin")
    clock: int = 0
