"""What every part of a tick may see and add to. It is made for one tick and is no part of the state."""

from dataclasses import dataclass, field

from game.schema.content import Content
from game.schema.level import Level
from game.sim.events import Event
from game.sim.physics.space import Space
from game.sim.records import Actor, Cheats, Dice, Origin, World


@dataclass(slots=True)
class Call:
    """An enemy that a summon asks for."""

    kind: str
    x: float
    y: float
    origin: Origin
    limit: int


@dataclass(slots=True)
class Scene:
    content: Content
    level: Level
    world: World
    space: Space
    dice: Dice
    cheats: Cheats
    player: Actor
    foes: list[Actor]
    events: list[Event]
    explain: bool = False
    calls: list[Call] = field(default_factory=list)

    def new_id(self) -> int:
        self.world.last_id += 1
        return self.world.last_id

    def target_of(self, actor: Actor) -> Actor | None:
        """Whom an actor aims at: the player, or for the player the nearest living foe in front."""
        if actor is not self.player:
            return self.player
        ahead = [foe for foe in self.foes if foe.hp > 0 and (foe.x - actor.x) * actor.facing > 0]
        return min(ahead, key=lambda foe: abs(foe.x - actor.x) + abs(foe.y - actor.y), default=None)

    def freeze(self, length: int) -> None:
        """Hit-stop. Of two in one tick the longer stays."""
        self.world.hit_stop = max(self.world.hit_stop, length)
