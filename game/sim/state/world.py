"""The state of a room besides its actors, and the random numbers and cheats of the whole game."""

from typing import Any, Generic

from msgspec import field
from typing_extensions import TypeVar

from game.sim.state.actor import PLAYER_ID
from game.sim.state.attacks import DamageSource, Entity
from game.sim.state.base import C, Component, Record

# A snapshot's decoder fills this in with the entities that the project's registry has.
E = TypeVar("E", bound=Entity, default=Entity)
T = TypeVar("T", bound=Component)


class RunningAction(Record):
    """An action that waits out its delay, or that holds. Removing it undoes it."""

    stored_as = "Change"
    id: int
    key: str
    source: DamageSource = field(name="origin")
    clock: int = 0
    begun: bool = False


class Conversation(Record):
    stored_as = "Conversation"
    dialogue: str
    node: str = ""
    line: int = 0
    selected: int = 0  # An index of the choices on offer.
    aim: int = 0  # Where the stick pointed on the last tick.


class Coin(Record):
    stored_as = "Coin"
    x: float
    y: float
    value: int
    clock: int = 0


class World(Record, Generic[E, C]):
    stored_as = "World"
    level: str
    digest: str  # Of the level as it was when its foes were placed.
    clock: int = 0
    hit_stop: int = 0
    last_id: int = PLAYER_ID
    entities: list[E] = []
    coins: list[Coin] = []
    actions: list[RunningAction] = field(default_factory=list, name="changes")
    components: dict[str, dict[int, C]] = {}  # By stored name, and then by a level object's id or minus an actor's.
    flags: list[str] = []  # The room's flags that are on.
    absent: list[int] = []  # The level objects that are not there now.
    placed: dict[int, str] = {}  # The level objects whose foes have been spawned, each as it then was.
    conversation: Conversation | None = None

    def find_component(self, struct: type[T], owner_id: int) -> T | None:
        by_owner: Any = self.components.get(str(struct.__struct_config__.tag))
        return by_owner.get(owner_id) if by_owner else None

    def entities_of(self, struct: type[T]) -> list[T]:
        return [entity for entity in self.entities if isinstance(entity, struct)]


class Rng(Record):
    """The simulation's random numbers: SplitMix64."""

    stored_as = "Dice"
    state: int

    def random(self) -> float:
        """From 0 up to but not including 1."""
        self.state = z = (self.state + 0x9E3779B97F4A7C15) % 2**64
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
        return ((z ^ z >> 31) >> 11) / 2**53


class Cheats(Record):
    stored_as = "Cheats"
    god: bool = False
    infinite: bool = False
    ai: bool = True
