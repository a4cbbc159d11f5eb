"""The root of the state."""

from typing import Generic

from msgspec import field

from game.sim.state.base import C, Record
from game.sim.state.boss import Boss
from game.sim.state.enemy import Enemy
from game.sim.state.player import Player, Progress
from game.sim.state.world import Cheats, E, Rng, World

# Goes up with any change that makes the same content and input play out differently.
RULES_VERSION = 2


class Room(Record, Generic[E, C]):
    stored_as = "Room"
    world: World[E, C]
    player: Player
    foes: list[Enemy | Boss] = []

    @property
    def enemies(self) -> list[Enemy]:
        return [foe for foe in self.foes if isinstance(foe, Enemy)]

    @property
    def bosses(self) -> list[Boss]:
        return [foe for foe in self.foes if isinstance(foe, Boss)]

    def find_boss(self, kind: str) -> Boss | None:
        """A boss of this kind: a living one, if there is any."""
        return max((boss for boss in self.bosses if boss.kind == kind), key=lambda boss: boss.hp > 0, default=None)

    def nearest_boss(self) -> Boss | None:
        """The boss that is nearest the player: a living one, if there is any."""
        if len(bosses := self.bosses) == 1:
            return bosses[0]
        return min(bosses, key=lambda boss: (boss.hp <= 0, abs(boss.x - self.player.x)), default=None)

    def find_actor(self, actor_id: int) -> Player | Enemy | Boss | None:
        return self.player if actor_id == self.player.id else next((f for f in self.foes if f.id == actor_id), None)


class GameState(Record, Generic[E, C]):
    """Everything that decides what happens next, besides content and input."""

    stored_as = "State"
    progress: Progress[C]
    room: Room[E, C]
    rng: Rng = field(name="dice")
    cheats: Cheats
    tick: int = 0
    frozen: bool = False  # The last tick was one of hit-stop.
