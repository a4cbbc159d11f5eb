"""The plain records that all actors share. They hold keys and clocks, and look their numbers up in the content."""

from typing import Literal

from msgspec import Struct

from game.sim.animation.mixer import Mixer
from game.sim.events import Target
from game.sim.physics.mover import Body

NEVER = -1_000_000  # The time of something that has not happened.
PLAYER_ID = 1
ParryRule = Literal["parryable", "perfect_only", "unblockable"]


class Record(Struct, array_like=True, gc=False):
    pass


class Origin(Struct, array_like=True, frozen=True, gc=False):
    """Where a danger came from. Whatever outlives a skill keeps this, so that the skill's counters still apply."""

    owner: int
    attack: str  # Its name in events.
    use: int = 0  # Tells one use of a skill from the next.
    parry: ParryRule = "unblockable"
    reflectable: bool = False
    power: float = 1.0
    reach: float = 1.0
    dashable: bool = False  # Once dodged it stays dodged, even if the dash ends inside it.


class Hitbox(Record):
    """An open strike."""

    id: int
    effect: str
    struck: list[int] = []


class Performance(Record):
    """A pattern under way."""

    origin: Origin
    pattern: str
    stage: int = -1  # An index of STAGES, once it has begun.
    clock: int = 0  # Ticks spent in the stage.
    aim_x: float = 0.0
    driving: bool = False  # Whether an effect set the performer's velocity this tick.
    cut_short: bool = False
    hitboxes: list[Hitbox] = []


class Shot(Record):
    id: int
    origin: Origin
    pattern: str
    effect: str
    x: float
    y: float
    vx: float
    vy: float
    clock: int = 0
    wall_at: int | None = None  # The tick on which a straight shot meets the terrain.
    spent: bool = False
    struck: list[int] = []


class Zone(Record):
    """One copy of an area effect."""

    id: int
    origin: Origin
    pattern: str
    effect: str
    x: float
    y: float
    facing: int
    copy: int
    clock: int = 0
    struck: list[int] = []


class Affliction(Record):
    """A status that an actor has."""

    status: str
    origin: Origin
    clock: int = 0


class Change(Record):
    """An arena event that is coming or that holds. Undoing one is forgetting it."""

    id: int
    key: str
    origin: Origin
    clock: int = 0
    begun: bool = False


class Coin(Record):
    x: float
    y: float
    value: int
    clock: int = 0


class Actor(Body, kw_only=True):
    id: int
    hp: int
    mixer: Mixer
    stagger: int = 0  # Ticks left.
    performance: Performance | None = None
    afflictions: list[Affliction] = []
    summoned_by: Origin | None = None

    @property
    def as_target(self) -> Target:
        return self.id


class World(Record):
    """What a room holds besides its actors."""

    level: str
    digest: str
    clock: int = 0
    hit_stop: int = 0
    last_id: int = PLAYER_ID
    shots: list[Shot] = []
    zones: list[Zone] = []
    coins: list[Coin] = []
    changes: list[Change] = []
    travelled: dict[int, float] = {}  # How far each moving platform has gone.


class Dice(Record):
    """The simulation's random numbers: SplitMix64."""

    state: int

    def roll(self) -> float:
        """From 0 up to but not including 1."""
        self.state = z = (self.state + 0x9E3779B97F4A7C15) % 2**64
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
        return ((z ^ z >> 31) >> 11) / 2**53


class Cheats(Record):
    god: bool = False
    infinite: bool = False
    ai: bool = True
