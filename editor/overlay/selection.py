"""What the designer has selected, which several panels and gizmos follow."""

from dataclasses import dataclass
from typing import Literal

from game.session.game import Game
from game.sim.boss.records import Boss
from game.sim.enemy.records import Enemy
from game.sim.records import Actor

BossFolder = Literal["skills", "sequences"]


@dataclass
class Selection:
    game: Game

    def __post_init__(self) -> None:
        self.actor_id: int | None = None  # The actor that was last clicked in the game view, or picked in a panel.
        self.boss_files: dict[BossFolder, str] = {"skills": "", "sequences": ""}  # The selected key in each folder.

    def actors(self) -> list[Actor]:
        """Every actor that can be selected."""
        room = self.game.state.room
        return [actor for actor in (room.player, *room.enemies, room.boss) if actor]

    def actor(self) -> Actor:
        """The selected actor, or the player if none in this room is selected."""
        return next((actor for actor in self.actors() if actor.id == self.actor_id), self.game.state.room.player)

    def label_of(self, actor: Actor) -> str:
        """An actor's name in the editor. An enemy's has its id, to tell it from others of its kind."""
        if isinstance(actor, Enemy):
            return f"{self.game.content.enemies[actor.kind].name} {actor.id}"
        return self.game.content.bosses[actor.kind].kind.name if isinstance(actor, Boss) else "Player"
